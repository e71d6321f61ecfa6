#include "algos/algorithm/algorithm.hpp"

#include <algorithm>

#include "algos/base/lists.hpp"

namespace ecbench {

std::vector<Operation> Algorithm::operations() const {
    std::vector<Operation> all;
    for (const OperationInfo& info : kOperationTable) {
        if (does(info.operation)) all.push_back(info.operation);
    }
    return all;
}

bool Algorithm::works_on(Domain domain) const {
    return std::ranges::any_of(kOperationTable, [&](const OperationInfo& info) {
        return info.domain == domain && does(info.operation);
    });
}

bool Algorithm::is_constant_time(Operation operation, const Settings& settings) const {
    return settings.chosen_constant_time().value_or(constant_time && !contains(variable_time, operation));
}

std::string Algorithm::why_inapplicable(const Task& task) const {
    if (task.curve != nullptr && !contains(accepts.models, task.curve->model))
        return std::string(accepts.otherwise);
    return restriction(task);
}

const Factory* Algorithm::factory_for(Operation operation) const {
    return find_in(factories, true,
                   [&](const Factory& factory) { return contains(factory.operations, operation); });
}

}  // namespace ecbench
