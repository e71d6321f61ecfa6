// NIST's CAVP response files, as they are published: KeyPair, PKV, ECC CDH, RSADP and RSASP1; the
// key files of its ACVP; and those of scheme_vectors.hpp.
#pragma once

#include <map>

#include "cli/operations/problems.hpp"

namespace ecbench {

/// A line of `compute`, and members that its answer must have.
struct Vector {
    Task task;
    std::string line;
    Answer answer;
    Location where;

    bool is_for(const Task& asked) const {
        return task.operation == asked.operation && task.curve == asked.curve &&
               (asked.bits == kAnyBits || task.bits == asked.bits);
    }
};

/// Points that the files accept or reject, and the places where our check of input points disagrees.
struct Validations {
    std::size_t count = 0;
    std::vector<std::string> disagreements;
};

struct Vectors {
    std::vector<Vector> all;
    std::map<const Curve*, Validations> curves;
    /// RSA entries that are meant to fail, for an input above the modulus. They have no result to compare.
    std::size_t out_of_range = 0;
    std::size_t skipped = 0;  ///< Entries for other curves or other operations.
};

Vectors read_vectors(std::span<const std::string> paths);

}  // namespace ecbench
