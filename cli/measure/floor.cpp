// The time that an operation's multiply instructions take to issue, which no schedule of them can beat.

#include "algos/base/natural.hpp"
#include "cli/measure/core_costs.hpp"
#include "cli/measure/cycles.hpp"

namespace ecbench {
namespace {

constexpr int kIssueLoops = 500;
constexpr int kIssuesInLoop = 48;

// Twelve destinations keep even the instructions that add to theirs from waiting.
#define ECBENCH_ISSUE(text, ...)                                                      \
    for (int i = 0; i < kIssueLoops; ++i)                                             \
    asm volatile(".rept 4; .irp r,1,2,3,4,5,6,7,8,9,10,11,12; " text "; .endr; .endr" \
                 :                                                                    \
                 : "r"(Word{3})                                                       \
                 : __VA_ARGS__)

#if defined(__x86_64__)

constexpr std::array<std::string_view, 8> kInstructionNames{
    "", "mul", "pclmulqdq", "pmuludq", "vpmuludq", "vpmadd52", "vpclmulqdq", "vpclmulqdq"};

#define ECBENCH_XMM \
    "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12"

void issue(MultiplyInstruction instruction) {
    using I = MultiplyInstruction;
    if (instruction == I::kMul) ECBENCH_ISSUE("mov %0, %%rax; mul %0", "rax", "rdx", "cc");
    if (instruction == I::kPclmulqdq) ECBENCH_ISSUE("pclmulqdq $0, %%xmm0, %%xmm\\r", ECBENCH_XMM);
    if (instruction == I::kVector128) ECBENCH_ISSUE("pmuludq %%xmm0, %%xmm\\r", ECBENCH_XMM);
    if (instruction == I::kVector256) ECBENCH_ISSUE("vpmuludq %%ymm0, %%ymm0, %%ymm\\r", ECBENCH_XMM);
    if (instruction == I::kIfma) ECBENCH_ISSUE("vpmadd52luq %%zmm0, %%zmm0, %%zmm\\r", ECBENCH_XMM);
    if (instruction == I::kVpclmulqdq) ECBENCH_ISSUE("vpclmulqdq $0, %%zmm0, %%zmm0, %%zmm\\r", ECBENCH_XMM);
    if (instruction == I::kVpclmulqdq256)
        ECBENCH_ISSUE("vpclmulqdq $0, %%ymm0, %%ymm0, %%ymm\\r", ECBENCH_XMM);
    if (instruction >= I::kVector256) asm volatile("vzeroupper");
}

#elif defined(__aarch64__)

constexpr std::array<std::string_view, 8> kInstructionNames{"", "mul", "pmull", "umull"};

#define ECBENCH_V "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11", "v12"

void issue(MultiplyInstruction instruction) {
    using I = MultiplyInstruction;
    if (instruction == I::kMul) ECBENCH_ISSUE("mul x9, %0, %0; umulh x10, %0, %0", "x9", "x10");
    if (instruction == I::kPclmulqdq)
        ECBENCH_ISSUE(".arch_extension crypto; pmull v\\r\\().1q, v0.1d, v0.1d", ECBENCH_V);
    if (instruction == I::kVector128) ECBENCH_ISSUE("umull v\\r\\().2d, v0.2s, v0.2s", ECBENCH_V);
}

#else
#error "ecbench runs on x86-64 and AArch64"
#endif

/// How often one core can start the instruction.
double issue_interval_cycles(MultiplyInstruction instruction) {
    // The clock may change between timing and calibrating, so do both several times.
    std::vector<double> cycles(15);
    for (double& sample : cycles)
        sample = least_time_ns(10, [&] { issue(instruction); }) * calibrated_gigahertz();
    return median(cycles) / (kIssueLoops * kIssuesInLoop);
}

}  // namespace

Floor floor_of(MultiplyInstruction instruction, double instructions, int cores) {
    return {std::string(kInstructionNames.at(static_cast<int>(instruction))), instructions,
            instructions * issue_interval_cycles(instruction) / cores};
}

}  // namespace ecbench
