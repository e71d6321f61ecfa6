#include "cli/results/origin.hpp"

#include "cli/text/format.hpp"

namespace ecbench {

std::string origin_of(const Json& record) {
    return json_text(field(record, "/machine")) + json_text(field(record, "/build"));
}

std::vector<Records> by_origin(const Records& records) {
    return grouped(records, origin_of);
}

std::string origin_difference(const Json& older, const Json& newer) {
    for (const char* part : {"machine", "build"}) {
        const Json& theirs = field(older, concat("/", part));
        for (const auto& [key, value] : field(newer, concat("/", part)).items()) {
            const Json old = theirs.is_object() ? theirs.value(key, Json()) : Json();
            if (old != value)
                return concat("another ", part, " (", key, " was ", json_text(old), " and is ",
                              json_text(value), ")");
        }
    }
    return "";
}

std::string Definitions::add(const Json& record) {
    for (const auto& [what, name, path] :
         {std::tuple{"another build of the plugin for ", "/case/algorithm", "/plugin/hash"},
          {"another curve named ", "/case/curve", "/curve_parameters"}}) {
        const Json& meaning = field(record, path);
        if (meaning.is_null()) continue;
        const auto known =
            meanings_.try_emplace(what + quote(plain_text(field(record, name))), meaning).first;
        if (known->second != meaning) return known->first;
    }
    return "";
}

}  // namespace ecbench
