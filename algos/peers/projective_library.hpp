// What the pairing libraries share: G1 in arrays of words, a routine for sums, and one inversion for a batch.
#pragma once

#include "algos/algorithm/algorithm.hpp"
#include "algos/engine/multiplier.hpp"

namespace ecbench {

/// One library's calls for one curve. A result has three coordinates, of which the last is 0 if it is
/// neutral. Points and scalars come in two packed arrays, as the libraries' own bindings pass them.
class ProjectiveLibrary : Uncopyable {
public:
    static constexpr int kScalarWords = 4;

    ProjectiveLibrary(int field_words, int coordinates)
        : words(field_words), point_words(coordinates * words) {}
    virtual ~ProjectiveLibrary() = default;

    /// Ahead of a sum of that many terms. It is not timed.
    virtual void reserve(std::size_t /*terms*/) {}
    virtual void load(Word* point, Word* scalar, const ScalarProblem& term) const = 0;
    virtual void multiply_each(Word* results, Word* points, const Word* scalars, std::size_t count) const = 0;
    /// There is at least one term.
    virtual void sum(Word* result, Word* points, const Word* scalars, std::size_t count) = 0;
    /// There is at least one result, and none is neutral.
    virtual void to_affine(Word* points, const Word* results, std::size_t count) const = 0;
    virtual void store(Natural& coordinate, const Word* element) const = 0;

    const int words;
    const int point_words;
};

std::unique_ptr<Engine> projective_engine(std::unique_ptr<ProjectiveLibrary> library, const Task& task);

}  // namespace ecbench
