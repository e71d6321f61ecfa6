// What `compute` needs of each kind of operation: to read a line, and to answer those read so far in one
// call.
#pragma once

#include "cli/experiment/case.hpp"
#include "cli/text/integers.hpp"

namespace ecbench {

class Questions {
public:
    Questions() = default;
    Questions(const Questions&) = delete;
    Questions& operator=(const Questions&) = delete;
    virtual ~Questions() = default;

    /// Returns the answer if it needs no computing, and otherwise keeps the question. Throws UsageError.
    virtual std::optional<std::string> ask(const Node& line) = 0;
    /// The JSON text of the answer to each question that was kept, in order. They are then forgotten.
    virtual std::vector<std::string> answer() = 0;
};

std::unique_ptr<Questions> scalar_questions(Case& spec, BareDigits bare);
std::unique_ptr<Questions> modular_questions(Case& spec, BareDigits bare);

}  // namespace ecbench
