// A prepared case whose secret, the scalar or the exponent, is either fixed or random. All else is random in
// both classes. The fixed secret has full length and two bits set.
#pragma once

#include "cli/experiment/case.hpp"

namespace ecbench {

class Subject {
public:
    Subject() = default;
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    virtual ~Subject() = default;

    static std::unique_ptr<Subject> of(Case& spec, Word seed);

    /// Makes the inputs of a block of calls, so that nothing between two calls depends on their class.
    virtual void draw(const std::vector<bool>& fixed) = 0;
    virtual double time_call(std::size_t call) = 0;
    /// Compares the first result of a call that has been made with the reference. Throws WrongResult.
    virtual void check(std::size_t call) = 0;
};

}  // namespace ecbench
