#include "tests/parsers/parsers.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include "algos/base/random.hpp"
#include "cli/experiment/curves.hpp"
#include "cli/experiment/experiment.hpp"
#include "cli/experiment/registry.hpp"
#include "cli/operations/description.hpp"
#include "cli/report/report.hpp"
#include "cli/store/store.hpp"
#include "cli/text/format.hpp"
#include "cli/text/input.hpp"
#include "cli/verify/cavp.hpp"

namespace ecbench {
namespace {

void require(bool holds, const char* property) {
    if (!holds) throw std::logic_error(property);
}

/// Good until the next call.
std::string file_with(const std::string& bytes) {
    static const int descriptor = memfd_create("input", 0);
    require(ftruncate(descriptor, 0) == 0 &&
                pwrite(descriptor, bytes.data(), bytes.size(), 0) == std::ssize(bytes),
            "the input can be stored");
    return fmt::format("/proc/self/fd/{}", descriptor);
}

std::string data_file(std::string_view name) {
    return read_bytes(fmt::format("{}/{}", ECBENCH_TEST_DATA, name));
}

bool is_same(const Node& node, const Json& json) {
    if (node.kind == Node::Kind::kString) return json == node.text;
    if (node.is_scalar()) return json == parse_json(node.text);
    if (json.size() != node.children.size() || json.is_object() != (node.kind == Node::Kind::kObject))
        return false;
    auto next = json.begin();
    return std::ranges::all_of(node.children, [&](const Node& child) {
        const auto own = next++;
        return (!json.is_object() || own.key() == child.key) && is_same(child, *own);
    });
}

void try_document(const std::string& bytes) {
    const Node root = parse_document(bytes, {"f", 1});
    const Json strict = parse_json(bytes);
    require(strict.is_discarded() || is_same(root, strict), "strict JSON keeps its meaning");
}

void try_lines(const std::string& bytes) {
    constexpr std::size_t kLimit = std::size_t{1} << 20;
    const std::string text = read_text(file_with(bytes), kLimit);
    require(text.find('\r') == std::string::npos, "every line ends in one way");
    if (std::ranges::any_of(bytes, [](unsigned char c) { return c == 0 || c > 127; })) return;
    std::string little = "\xff\xfe";
    std::string big = "\xfe\xff";
    for (const char c : bytes) {
        little += {c, '\0'};
        big += {'\0', c};
    }
    require(read_text(file_with(little), kLimit) == text && read_text(file_with(big), kLimit) == text,
            "UTF-16 reads as UTF-8 does");
}

void try_natural(const std::string& bytes) {
    const mpz_class n = parse_natural({}, "n", bytes, BareDigits::kDecimal);
    require(n >= 0 && parse_natural({}, "n", n.get_str(16), BareDigits::kHexadecimal) == n &&
                parse_natural({}, "n", hex_text(n), BareDigits::kDecimal) == n,
            "a number reads back");
}

void try_count(const std::string& bytes) {
    const std::int64_t count = parse_count({}, "n", bytes, 1, 1'000'000);
    require(
        count >= 1 && count <= 1'000'000 && static_cast<double>(count) == std::stod(std::string(trim(bytes))),
        "a count is in range, and is not rounded");
}

void try_experiment(const std::string& bytes) {
    const Experiment experiment = Experiment::read(file_with(bytes), true);
    for (const Case& spec : experiment.unresolved_cases())
        require(spec.algorithm != nullptr && spec.batch >= 1 && spec.workers >= 1, "a case is whole");
}

void try_curve(const std::string& bytes) {
    const Curve* curve = &read_curve(parse_document(bytes, {"f", 1}), hex_id(stable_hash(bytes)));
    require(&read_curve(parse_document(archived(parameters_of(*curve)), {"f", 1}), "f") == curve,
            "a curve reads back");
}

void try_compute_line(const std::string& bytes) {
    const Node line = parse_document(bytes, {"", 1});
    const Task task = line.find("modulus") != nullptr ? Task{Operation::kModExp}
                                                      : Task{Operation::kScalarMul, curve_named("P-192")};
    const Algorithm& algorithm = find_algorithm({}, "gmp");
    Settings settings(algorithm.options);
    algorithm.resolve(task, settings);
    const auto problems = description_of(task.operation).problems({task});
    if (problems->add_line(line, BareDigits::kDecimal)) return;
    Workers workers(algorithm, task, settings, 1);
    problems->solve(workers, std::array<std::size_t, 1>{0});
    problems->check(0);
}

void try_vectors(const std::string& bytes) {
    const Vectors vectors = read_vectors(std::array{std::string(file_with(bytes))});
    const auto is_rsa = [](const Vector& vector) { return vector.task.operation == Operation::kModExp; };
    require(std::ranges::count_if(vectors.all, is_rsa) % 2 == 0, "an RSA entry gives two exponentiations");
}

void try_results(const std::string& bytes) {
    const StoredResults stored = read_results(file_with(bytes));
    const auto objects = mapped(stored.records, [](const Record& record) { return &record.stored; });
    require(tidy_table(objects).rows.size() == stored.records.size(), "each record is a row");
    render(report_tables(stored.counting(), stored.presentation), Format::kTable, false);
}

std::vector<std::string> sample_records() {
    std::vector<std::string> lines = split(trim(data_file("format-1/results.jsonl")), '\n');
    for (std::string& line : lines) line += '\n';
    return lines;
}

}  // namespace

std::span<const Parser> parsers() {
    static const std::vector<Parser> all{
        {"document",
         try_document,
         {R"({"a": [1, -2.5e3, "x\"", true, null], /* c */ "b": {"c": false,}} // d)",
          R"({"a": [1, "é"], "b": {}})"}},
        {"lines",
         try_lines,
         {"one\r\ntwo\rthree\n\nfour", "\xef\xbb\xbf{}\n", {"\xff\xfe{\0\x35\xd8\x06\xdf\n\0", 10}}},
        {"natural", try_natural, {" 0x1fE0 ", "+123456789012345678901234567890"}},
        {"count", try_count, {" 12 ", "+4.0", "1e3"}},
        {"experiment",
         try_experiment,
         {data_file("format-1/experiment.json"), data_file("format-1/papers/sample/table-1.json")}},
        {"curve",
         try_curve,
         {R"({"p": 23, "a": -21, "b": 2, "order": 5, "cofactor": 4, "gx": 8, "gy": 1})",
          data_file("curves/toy-binary.json"), data_file("curves/toy-quartic.json")}},
        {"compute",
         try_compute_line,
         {R"({"k": "0x1f"})", R"({"k": 1, "infinity": true})",
          R"({"base": 2, "exponent": "10", "modulus": "0x3e9"})"}},
        {"vectors",
         try_vectors,
         {"[mod = 6]\n\nCOUNT = 0\nn = 37\ne = 3\nd = 1b\nEM = 8\nS = 2\n",
          "# c\n[P-192]\n\nd = 1\nQx = 2\nQy = 3\n\nQx = 1\nQy = 2\nResult = F\n"}},
        {"results", try_results, sample_records()}};
    return all;
}

bool accepts(const Parser& parser, const std::string& bytes) {
    try {
        parser.read(bytes);
        return true;
    } catch (const UsageError&) {
        return false;
    }
}

}  // namespace ecbench
