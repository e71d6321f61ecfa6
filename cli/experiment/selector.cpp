#include "cli/experiment/selector.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ecbench {
namespace {

/// The value as a case would record it, with the first algorithm that accepts it.
Json recorded(std::string_view key, const Axis::Value& value, const Registry& registry) {
    std::exception_ptr refusal;
    for (const Algorithm& algorithm : registry.algorithms) {
        if (!is_common_key(key) && find_option(algorithm, key) == nullptr) continue;
        Case sample{.algorithm = &algorithm, .settings = Settings(algorithm.options)};
        try {
            if (key == "dependency") sample.operation = Operation::kFieldMul;
            assign(sample, key, value, registry);
            return sample.to_json().value(std::string(key), Json());
        } catch (const UsageError&) {
            refusal = std::current_exception();
        }
    }
    std::rethrow_exception(refusal);
}

}  // namespace

Json make_selector(const Axes& axes, const Registry& registry) {
    Json selector = Json::object();
    for (const Axis& axis : axes) {
        Json& values = selector[std::string(axis.key)];
        for (const Axis::Value& value : axis.values) values.push_back(recorded(axis.key, value, registry));
    }
    return selector;
}

Json read_filters(std::span<const std::string> filters, const Registry& registry) {
    const Location flag{"--filter"};
    Axes axes;
    for (const std::string& filter : filters) {
        const auto [key, values] = split_assignment(flag, filter);
        axes.push_back(make_axis(flag, key, values, registry));
    }
    return make_selector(axes, registry);
}

bool selects(const Json& selector, const Json& fields) {
    const auto items = selector.items();
    return std::all_of(items.begin(), items.end(), [&](const auto& item) {
        const Json& values = item.value();
        const Json value = fields.value(item.key(), Json());
        // A device that is named without its number stands for all of its API.
        const Json api = item.key() == "device" ? Json(split(plain_text(value), ':').front()) : value;
        return std::any_of(values.begin(), values.end(),
                           [&](const Json& v) { return v == value || v == api; });
    });
}

}  // namespace ecbench
