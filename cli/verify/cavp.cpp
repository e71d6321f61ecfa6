#include "cli/verify/cavp.hpp"

#include <sstream>

#include "algos/model/reference.hpp"
#include "cli/experiment/curves.hpp"
#include "cli/text/format.hpp"
#include "cli/text/input.hpp"
#include "cli/text/terminal.hpp"
#include "cli/verify/scheme_vectors.hpp"

namespace ecbench {
namespace {

constexpr std::string_view kVectorKinds =
    "NIST's KeyPair, PKV, ECC CDH, SigGen, SigVer, RSADP and RSASP1; ACVP's keyGen and keyVer with curves "
    "and answers; "
    "BIP 340's CSV; Ed25519's sign.input; and the vectors of RFC 7748 and RFC 8032 as NAME = VALUE";

Value number(const mpz_class& n) {
    return Value::of(hex_text(n));
}

Pairs<Value> coordinates(const AffinePoint& p) {
    return {{"x", number(to_integer(p.x))}, {"y", number(to_integer(p.y))}};
}

void add_entry(Vectors& vectors, const Reference& reference, const VectorEntry& entry) {
    const Curve& curve = reference.curve();
    const mpz_class order = to_integer(curve.order);
    Validations& validations = vectors.curves[&curve];
    const auto add = [&](const mpz_class& k, Pairs<Value> line, const Answer& answer) {
        const auto add_for = [&](Operation operation, const Json& members, const Answer& wanted) {
            vectors.all.push_back({{operation, &curve}, json_text(members), wanted, entry.where});
        };
        const bool on_generator = line.empty();
        line.emplace_back("k", number(k));
        Json term = Archive::write(line);
        add_for(Operation::kScalarMul, term, answer);
        add_for(Operation::kMultiScalarMul, {{"terms", Json::array({term})}}, answer);
        if (on_generator) add_for(Operation::kFixedBaseMul, term, answer);
        Json sum = term;
        sum["g"] = 0;
        if (on_generator) std::swap(sum["g"], sum["k"]);
        add_for(Operation::kDoubleBaseMul, sum, answer);
        term.erase("y");
        add_for(Operation::kXOnlyMul, term, {answer.front()});
    };
    const auto validate = [&](std::string_view name, bool should_pass) {
        const bool passes = reference.check(entry.integer(fmt::format("{}x", name)),
                                            entry.integer(fmt::format("{}y", name))) == PointFault::kNone;
        ++validations.count;
        if (passes != should_pass)
            validations.disagreements.push_back(
                fmt::format("{}: the file {} a point that ecbench {}", entry.where.str(),
                            should_pass ? "accepts" : "rejects", passes ? "accepts" : "rejects"));
        return passes;
    };
    if (entry.has("dIUT") || entry.has("QCAVSx")) {
        add(entry.integer("dIUT"), {}, coordinates(entry.point("QIUT")));
        const Answer shared{{"x", number(to_integer(entry.coordinate("ZIUT")))}};
        if (!validate("QCAVS", true)) return;
        add(entry.integer("dIUT") * to_integer(curve.cofactor), coordinates(entry.point("QCAVS")), shared);
        add_ecdh_entry(vectors, curve, entry);
    } else if (entry.has("d")) {
        add(entry.integer("d"), {}, coordinates(entry.point("Q")));
    } else if (!entry.has("Qx")) {
        entry.where.fail("this entry is of no kind that verify reads; it reads {}", kVectorKinds);
    } else if (validate("Q", entry.text("Result").starts_with('P'))) {
        // A valid point has order r, so (r - 1)Q = -Q. That much gives the algorithms something to compute.
        const AffinePoint q = entry.point("Q");
        add(order - 1, coordinates(q), coordinates(reference.multiply(order - 1, q)));
    }
}

/// RSADP calls the input c and the result k; RSASP1 calls them EM and S.
void add_rsa_entry(Vectors& vectors, const VectorEntry& entry) {
    const bool signature = entry.has("EM");
    const mpz_class n = entry.integer("n");
    const mpz_class input = entry.integer(signature ? "EM" : "c");
    require_modulus(entry.where, n);
    if (same_name(entry.text(signature ? "S" : "Result").substr(0, 4), "fail")) {
        if (input < n) entry.where.fail("the entry is meant to fail, but its input is below the modulus");
        ++vectors.out_of_range;
        return;
    }
    const mpz_class result = entry.integer(signature ? "S" : "k");
    const auto add = [&](Operation operation, const Pairs<mpz_class>& members, const mpz_class& power) {
        Json line;
        for (const auto& [key, value] : members) line[key] = hex_text(value);
        vectors.all.push_back(
            {{operation, nullptr, bit_length(n)}, json_text(line), {{"result", number(power)}}, entry.where});
    };
    const mpz_class d = entry.integer("d");
    const mpz_class e = entry.integer("e");
    add(Operation::kModExp, {{"base", input}, {"exponent", d}, {"modulus", n}}, result);
    add(Operation::kModExp, {{"base", result}, {"exponent", e}, {"modulus", n}}, input);
    add(Operation::kRsaPublic, {{"input", result}, {"exponent", e}, {"modulus", n}}, input);
    if (entry.has("p"))
        add(Operation::kRsaPrivate,
            {{"p", entry.integer("p")}, {"q", entry.integer("q")}, {"d", d}, {"input", input}}, result);
}

/// Takes a file's lines, and hands each whole entry to the reader for its section.
class VectorFile {
public:
    explicit VectorFile(Vectors& vectors) : vectors_(vectors) {}

    void take(std::string_view line, const Location& where) {
        const std::size_t equals = line.find('=');
        if (line.starts_with('#')) {
            // NIST's test of the component gives the digest in place of the message.
            has_digests_ = has_digests_ || line.find("Component") != std::string_view::npos;
        } else if (!has_heading_ && add_signature_row(vectors_, line, where)) {
            ++tests_;
        } else if (line.empty()) {
            if (!rsa_) end_entry();  // RSADP has blank lines inside its entries; COUNT starts the next.
        } else if (line.starts_with('[') && line.ends_with(']')) {
            start_section(trim(line.substr(1, line.size() - 2)));
        } else if (equals != std::string_view::npos) {
            const std::string name(trim(line.substr(0, equals)));
            if (rsa_ && equals + 1 == line.size()) return;  // RSADP also has a stray "d =".
            if (entry_.has(name)) end_entry();
            if (entry_.values.empty()) entry_.where = where;
            entry_.values[name] = trim(line.substr(equals + 1));
        } else if (reference_) {
            where.fail("expected NAME = VALUE, not {}", quote(line));
        }
    }

    /// Returns how many tests the file had under its headings.
    std::size_t finish() {
        end_entry();
        return tests_;
    }

private:
    void start_section(std::string_view title) {
        end_entry();
        has_heading_ = true;
        if (title.starts_with("B.4.")) return;  // A subheading: the section of FIPS 186 that made the keys.
        rsa_ = title.starts_with("mod");
        // As in "P-256,SHA-256". FIPS 186-2 had only one hash, and its files name none.
        const std::vector<std::string> parts = split(title, ',');
        hash_ = parts.size() > 1 ? trim(parts[1]) : "SHA-1";
        const Curve* curve = parts.empty() ? nullptr : curve_named(trim(parts[0]));
        reference_ = curve != nullptr ? Reference::of(*curve) : nullptr;
    }

    void end_entry() {
        const VectorEntry entry = std::exchange(entry_, {});
        if (!entry.is_test() || !(add_rfc_entry(vectors_, entry) || has_heading_)) return;
        ++tests_;
        if (!has_heading_) return;
        if (reference_ && entry.has("Msg"))
            return add_ecdsa_entry(vectors_, reference_->curve(), entry, has_digests_ ? "" : hash_);
        if (reference_) return add_entry(vectors_, *reference_, entry);
        if (rsa_ && (entry.has("c") || entry.has("EM"))) return add_rsa_entry(vectors_, entry);
        ++vectors_.skipped;
    }

    Vectors& vectors_;
    std::unique_ptr<Reference> reference_;
    bool has_heading_ = false;
    bool rsa_ = false;
    bool has_digests_ = false;
    std::string hash_;
    VectorEntry entry_;
    std::size_t tests_ = 0;
};

/// keyGen and keyVer, with their answers. Returns how many tests the group had.
std::size_t add_acvp_group(Vectors& vectors, const Node& group) {
    const Node* name = group.find("curve");
    const Node* tests = group.find("tests");
    if (name == nullptr || tests == nullptr) return 0;
    const Curve* curve = curve_named(name->text);
    const auto reference = curve != nullptr ? Reference::of(*curve) : nullptr;
    for (const Node& test : tests->children) {
        VectorEntry entry{{}, test.where};
        for (const auto& [theirs, ours] : {std::pair{"d", "d"}, {"qx", "Qx"}, {"qy", "Qy"}}) {
            if (const Node* value = test.find(theirs)) entry.values[ours] = value->text;
        }
        if (const Node* passed = test.find("testPassed")) {
            // Such a test is of the public key alone, whatever key it was made from.
            entry.values.erase("d");
            entry.values["Result"] = passed->text == "true" ? "P" : "F";
        }
        if (test.find("r") != nullptr || test.find("message") != nullptr)
            test.where.fail("verify does not read ACVP's signatures; it reads {}", kVectorKinds);
        if (reference && entry.has("Qx") && (entry.has("d") || entry.has("Result")))
            add_entry(vectors, *reference, entry);
        else
            ++vectors.skipped;
    }
    return tests->children.size();
}

/// As the server sends it, the set of vectors follows the version in a list.
std::size_t add_acvp_file(Vectors& vectors, const Node& document) {
    std::size_t tests = 0;
    for (const Node& set : document.one_or_more("the vectors")) {
        const Node* groups = set.find("testGroups");
        if (groups == nullptr) continue;
        for (const Node& group : groups->children) tests += add_acvp_group(vectors, group);
    }
    return tests;
}

}  // namespace

Vectors read_vectors(std::span<const std::string> paths) {
    constexpr std::size_t kMaxVectorFileBytes = std::size_t{256} << 20;
    Vectors vectors;
    for (const std::string& path : paths) {
        const std::string text = read_text(path, kMaxVectorFileBytes);
        std::size_t tests = 0;
        if (const std::size_t start = text.find_first_not_of("[ \t\n");
            start < text.size() && text[start] == '{') {
            tests = add_acvp_file(vectors, parse_document(text, {path, 1}));
        } else {
            VectorFile file(vectors);
            Location where{path};
            std::istringstream lines(text);
            for (std::string line; std::getline(lines, line);) {
                ++where.line;
                require_short_line(where, line);
                file.take(trim(line), where);
            }
            tests = file.finish();
        }
        if (tests == 0)
            throw UsageError("{} holds no test vectors of a kind that verify reads; it reads {}", path,
                             kVectorKinds);
    }
    return vectors;
}

}  // namespace ecbench
