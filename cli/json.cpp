#include "cli/json.hpp"

#include <nlohmann/json.hpp>

namespace ecbench {

std::string json_text(const Json& value, int indent) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string plain_text(const Json& value) {
    if (value.is_null()) return "";
    return value.is_string() ? value.get<std::string>() : json_text(value);
}

}  // namespace ecbench
