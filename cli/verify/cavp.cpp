#include "cli/verify/cavp.hpp"

#include <utility>

#include "cli/curves.hpp"
#include "cli/text/input.hpp"
#include "cli/text/integers.hpp"
#include "cli/text/names.hpp"
#include "cli/text/terminal.hpp"

namespace ecbench {
namespace {

/// A run of "name = value" lines. It ends at a blank line, or where a name comes again.
struct Entry {
    std::map<std::string, std::string, std::less<>> values;
    Location where;

    bool has(std::string_view name) const { return values.contains(name); }

    const std::string& text(std::string_view name) const {
        const auto found = values.find(name);
        if (found == values.end()) where.fail("the entry lacks ", name);
        return found->second;
    }

    mpz_class integer(std::string_view name) const {
        return parse_natural(where, name, text(name), BareDigits::kHexadecimal);
    }

    Natural coordinate(std::string_view name) const {
        const mpz_class value = integer(name);
        if (!fits_natural(value)) where.fail(name, " is too long for any curve");
        return to_natural(value);
    }

    AffinePoint point(std::string_view name) const {
        return {coordinate(concat(name, "x")), coordinate(concat(name, "y"))};
    }
    bool is_test() const { return !values.empty() && !(values.size() == 1 && (has("N") || has("COUNT"))); }
};

void add_entry(CurveVectors& vectors, const Reference& reference, const Entry& entry) {
    const Curve& curve = reference.curve();
    const mpz_class order = to_integer(curve.order);
    const auto add = [&](const mpz_class& k, const AffinePoint& point, const AffinePoint& expected,
                         bool x_only) {
        vectors.products.push_back({{to_natural(k % order), point}, expected, x_only, entry.where});
    };
    const auto validate = [&](std::string_view name, bool should_pass) {
        const bool passes = reference.check(entry.integer(concat(name, "x")),
                                            entry.integer(concat(name, "y"))) == PointFault::kNone;
        ++vectors.validations;
        if (passes != should_pass) {
            vectors.disagreements.push_back(concat(entry.where.str(), ": the file ",
                                                   should_pass ? "accepts" : "rejects",
                                                   " a point that ecbench ", passes ? "accepts" : "rejects"));
        }
        return passes;
    };
    if (entry.has("dIUT") || entry.has("QCAVSx")) {
        add(entry.integer("dIUT"), curve.generator, entry.point("QIUT"), false);
        const AffinePoint shared{.x = entry.coordinate("ZIUT")};
        if (validate("QCAVS", true))
            add(entry.integer("dIUT") * to_integer(curve.cofactor), entry.point("QCAVS"), shared, true);
    } else if (entry.has("d")) {
        add(entry.integer("d"), curve.generator, entry.point("Q"), false);
    } else if (validate("Q", entry.text("Result").starts_with('P'))) {
        // A valid point has order r, so (r - 1)Q = -Q. That much gives the algorithms something to compute.
        const AffinePoint q = entry.point("Q");
        add(order - 1, q, reference.multiply(order - 1, q), false);
    }
}

/// RSADP calls the input c and the result k; RSASP1 calls them EM and S.
void add_rsa_entry(Vectors& vectors, const Entry& entry) {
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
    const std::shared_ptr<Modulus> modulus = make_modulus(n);
    vectors.powers.push_back({{Operation::kModExp, modulus, input, entry.integer("d")}, result, entry.where});
    vectors.powers.push_back({{Operation::kModExp, modulus, result, entry.integer("e")}, input, entry.where});
}

/// Takes a file's lines, and hands each whole entry to the reader for its section.
class VectorFile {
public:
    explicit VectorFile(Vectors& vectors) : vectors_(vectors) {}

    void take(std::string_view line, const Location& where) {
        const std::size_t equals = line.find('=');
        if (line.starts_with('#')) return;
        if (line.empty()) {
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
            where.fail("expected NAME = VALUE, not ", quote(line));
        }
    }

    /// Returns how many tests the file had.
    std::size_t finish() {
        end_entry();
        return tests_;
    }

private:
    void start_section(std::string_view title) {
        end_entry();
        if (title.starts_with("B.4.")) return;  // A subheading: the section of FIPS 186 that made the keys.
        rsa_ = title.starts_with("mod");
        const Curve* curve = curve_named(title);
        reference_ = curve != nullptr ? Reference::of(*curve) : nullptr;
    }

    void end_entry() {
        const Entry entry = std::exchange(entry_, {});
        if (!entry.is_test()) return;
        ++tests_;
        if (reference_) return add_entry(vectors_.curves[&reference_->curve()], *reference_, entry);
        if (rsa_ && (entry.has("c") || entry.has("EM"))) return add_rsa_entry(vectors_, entry);
        ++vectors_.skipped;
    }

    Vectors& vectors_;
    std::unique_ptr<Reference> reference_;
    bool rsa_ = false;
    Entry entry_;
    std::size_t tests_ = 0;
};

}  // namespace

void Vectors::read(const std::string& path) {
    LineReader reader(path);
    VectorFile file(*this);
    while (const auto line = reader.next()) {
        const Location where{path, reader.line()};
        require_short_line(where, *line);
        file.take(trim(*line), where);
    }
    if (file.finish() == 0)
        warn(concat(
            path,
            " holds no test vectors; expected a KeyPair, PKV, ECC CDH, RSADP or RSASP1 file of NIST's"));
}

}  // namespace ecbench
