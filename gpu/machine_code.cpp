// Counts instructions in CUDA's machine code, which NVIDIA's nvdisasm turns into text.

#include <unistd.h>

#include <map>
#include <sstream>

#include "algos/modules/process.hpp"
#include "algos/modules/scratch_folder.hpp"
#include "gpu/inspection.hpp"

namespace ecbench {
namespace {

struct Instruction {
    std::string opcode;
    std::string operands;
};

/// The assembler also uses IMAD to move, add and shift, and names those uses.
bool multiplies(const Instruction& instruction) {
    const std::string& opcode = instruction.opcode;
    if (!opcode.starts_with("IMAD") && !opcode.starts_with("IMUL")) return false;
    for (const char* other : {".MOV", ".IADD", ".SHL"}) {
        if (opcode.find(other) != std::string::npos) return false;
    }
    const bool wide = opcode.find(".WIDE") != std::string::npos || opcode.find(".HI") != std::string::npos;
    const auto has = [&](const char* text) { return instruction.operands.find(text) != std::string::npos; };
    return wide || !(has("RZ, RZ") || has(", 0x1,"));
}

}  // namespace

std::string nvdisasm_path() {
    std::vector<std::string> candidates{ECBENCH_NVDISASM_PATH};
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) candidates.push_back(folder + "/nvdisasm");
    if (const char* named = std::getenv("ECBENCH_NVDISASM")) candidates = {named};
    for (const std::string& candidate : candidates) {
        if (access(candidate.c_str(), X_OK) == 0) return candidate;
    }
    return "";
}

std::string disassemble(const std::string& cubin) {
    const ScratchFolder folder;
    std::string listing;
    if (run_program({nvdisasm_path(), "--print-code", folder.add("kernel.cubin", cubin)}, Errors::kShown,
                    &listing) != 0)
        throw Error("{} failed; it may be older than this NVRTC", nvdisasm_path());
    return listing;
}

ProductCost count_loop(const std::string& listing, std::span<const int> trips) {
    // An instruction is "/*address*/ [@predicate] OPCODE operands ;", and a branch names its label as
    // `(.L_x_1).
    std::vector<Instruction> code;
    std::map<std::string, std::size_t> labels;
    std::map<std::size_t, std::size_t> loops;  // From the first instruction to the last branch back to it.
    std::istringstream lines(listing);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string word;
        words >> word;
        if (word.ends_with(':')) labels["`(" + word.substr(0, word.size() - 1) + ")"] = code.size();
        if (!word.starts_with("/*") || !(words >> word) || (word.starts_with('@') && !(words >> word)))
            continue;
        Instruction& instruction = code.emplace_back(Instruction{word, ""});
        std::getline(words, instruction.operands, ';');
        for (const auto& [label, first] : labels) {
            const bool back =
                word.starts_with("BRA") && instruction.operands.find(label) != std::string::npos;
            if (back && first + 1 < code.size())
                loops[first] = code.size() - 1;  // Not the trap that ends a kernel.
        }
    }
    if (loops.empty()) throw std::runtime_error("nvdisasm's listing has no loop");

    ProductCost cost;
    for (std::size_t i = loops.begin()->first; i <= loops.begin()->second; ++i) {
        int passes = 1;
        std::size_t depth = 0;
        for (auto inner = std::next(loops.begin()); inner != loops.end() && depth < trips.size(); ++inner) {
            if (inner->first <= i && i <= inner->second) passes *= trips[depth++];
        }
        (multiplies(code[i]) ? cost.multiplies : cost.others) += passes;
    }
    return cost;
}

}  // namespace ecbench
