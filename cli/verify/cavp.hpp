// NIST's CAVP response files, as they are published: KeyPair, PKV, ECC CDH, RSADP and RSASP1.
#pragma once

#include <map>

#include "algos/reference/modular.hpp"
#include "algos/reference/problems.hpp"
#include "cli/error.hpp"

namespace ecbench {

/// What the files say of one curve.
struct CurveVectors {
    struct Product {
        ScalarProblem problem;
        AffinePoint expected;
        bool x_only = false;
        Location where;
    };

    std::vector<Product> products;
    /// Points that the file accepts or rejects, and the places where our check of input points disagrees.
    std::size_t validations = 0;
    std::vector<std::string> disagreements;
};

/// Each entry gives two: the private operation, and the public one that undoes it.
struct RsaPower {
    ModularInput input;
    mpz_class expected;
    Location where;
};

struct Vectors {
    std::vector<RsaPower> powers;
    /// RSA entries that are meant to fail, for an input above the modulus. They have no result to compare.
    std::size_t out_of_range = 0;
    std::map<const Curve*, CurveVectors> curves;
    std::size_t skipped = 0;  ///< Entries for other curves or other operations.

    void read(const std::string& path);
};

}  // namespace ecbench
