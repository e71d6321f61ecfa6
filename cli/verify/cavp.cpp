#include "cli/verify/cavp.hpp"

#include "cli/registry.hpp"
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
            add(entry.integer("dIUT") * curve.cofactor, entry.point("QCAVS"), shared, true);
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

}  // namespace

void Vectors::read(const std::string& path) {
    LineReader reader(path);
    std::unique_ptr<Reference> reference;
    bool rsa = false;
    Entry entry;
    std::size_t tests = 0;
    const auto end_entry = [&] {
        if (entry.is_test()) {
            ++tests;
            if (reference) {
                add_entry(curves[&reference->curve()], *reference, entry);
            } else {
                rsa && (entry.has("c") || entry.has("EM")) ? add_rsa_entry(*this, entry) : void(++skipped);
            }
        }
        entry = {};
    };
    while (const auto raw = reader.next()) {
        const std::string_view line = trim(*raw);
        const std::size_t equals = line.find('=');
        if (line.starts_with('#')) continue;
        if (line.empty()) {
            if (!rsa) end_entry();  // RSADP has blank lines inside its entries; COUNT starts the next.
        } else if (line.starts_with('[') && line.ends_with(']')) {
            end_entry();
            const std::string_view title = trim(line.substr(1, line.size() - 2));
            if (title.starts_with("B.4."))
                continue;  // A subheading: the section of FIPS 186 that made the keys.
            rsa = title.starts_with("mod");
            const Curve* curve = curve_named(title);
            reference = curve != nullptr ? Reference::of(*curve) : nullptr;
        } else if (equals != std::string_view::npos) {
            const std::string name(trim(line.substr(0, equals)));
            if (rsa && equals + 1 == line.size()) continue;  // RSADP also has a stray "d =".
            if (entry.has(name)) end_entry();
            if (entry.values.empty()) entry.where = {path, reader.line()};
            entry.values[name] = trim(line.substr(equals + 1));
        } else if (reference) {
            Location{path, reader.line()}.fail("expected NAME = VALUE, not ", quote(line));
        }
    }
    end_entry();
    if (tests == 0)
        warn(concat(
            path,
            " holds no test vectors; expected a KeyPair, PKV, ECC CDH, RSADP or RSASP1 file of NIST's"));
}

}  // namespace ecbench
