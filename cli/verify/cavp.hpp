// NIST's CAVP response files, as they are published: KeyPair, PKV and ECC CDH.
#pragma once

#include <map>

#include "algos/reference/problems.hpp"
#include "cli/error.hpp"

namespace ecbench {

/// What the files say of one built-in curve.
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

struct Vectors {
    std::map<const Curve*, CurveVectors> curves;
    std::size_t skipped = 0;  ///< Entries for other curves or other operations.

    void read(const std::string& path);
};

}  // namespace ecbench
