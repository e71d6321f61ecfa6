#include <unistd.h>

#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/commands/commands.hpp"
#include "cli/experiment/case.hpp"
#include "cli/measure/device_log.hpp"
#include "cli/results/rows.hpp"
#include "cli/text/terminal.hpp"
#include "gpu/devices.hpp"

namespace ecbench {
namespace {

std::vector<const Curve*> curves_of(const Algorithm& algorithm) {
    std::vector<const Curve*> curves;
    for (const Curve& curve : built_in_curves()) {
        if (algorithm.works_on_curves() && algorithm.objection(curve).empty()) curves.push_back(&curve);
    }
    return curves;
}

/// Why this machine can run the value on no curve, or on no modulus. Empty if it can on some.
std::string why_unavailable(const Algorithm& algorithm, const Option& option, int value) {
    std::string reason;
    const bool on_moduli = !needs_curve(option.only_for.value_or(algorithm.operations.front()));
    for (const Curve* curve : on_moduli ? std::vector<const Curve*>{nullptr} : curves_of(algorithm)) {
        Case spec{.algorithm = &algorithm,
                  .operation = option.only_for.value_or(algorithm.operations.front()),
                  .curve = curve,
                  .settings = Settings(algorithm.options)};
        spec.settings.set(option, value);
        spec.resolve();
        if (spec.skip_reason.empty()) return "";
        if (spec.unavailable) reason = spec.skip_reason;
    }
    return reason;
}

Json describe_option(const Algorithm& algorithm, const Option& option) {
    Json json{{"default", option.fallback ? option_json(option, *option.fallback) : Json("auto")},
              {"help", option.help}};
    if (option.choices.empty()) {
        json["min"] = option.min;
        json["max"] = option.max;
    } else if (!option.fallback) {
        json["values"].push_back("auto");
    }
    for (const Choice& choice : option.choices) {
        json["values"].push_back(option_json(option, choice.value));
        const std::string reason = why_unavailable(algorithm, option, choice.value);
        if (!reason.empty()) json["unavailable"][std::string(choice.name)] = reason;
    }
    if (option.needs != nullptr)
        json["needs"][std::string(option.needs->name)] = option_json(*option.needs, option.needed_value);
    if (option.only_for) json["needs"]["operation"] = name_of(*option.only_for);
    return json;
}

Json describe_algorithm(const Algorithm& algorithm) {
    const std::string missing = algorithm.missing();
    Json json{{"name", algorithm.name},
              {"summary", algorithm.summary},
              {"operations", Json::array()},
              {"curves", Json::array()},
              {"options", Json::object()},
              {"peer", algorithm.peer},
              {"constant_time", algorithm.constant_time},
              {"available", missing.empty()},
              {"reason", missing.empty() ? Json() : Json(missing)}};
    if (algorithm.is_plugin()) json["plugin"] = algorithm.plugin;
    for (const Operation operation : algorithm.operations) json["operations"].push_back(name_of(operation));
    for (const Operation operation : algorithm.variable_time)
        json["constant_time_except"].push_back(name_of(operation));
    for (const Curve* curve : curves_of(algorithm)) json["curves"].push_back(curve->name);
    for (const Option* option : algorithm.options)
        json["options"][std::string(option->name)] = describe_option(algorithm, *option);
    return json;
}

Json describe_curve(const Curve& curve) {
    std::vector<std::string_view> aliases(curve.aliases.begin(), curve.aliases.end());
    std::erase(aliases, "");
    return {{"name", curve.name},
            {"form", kCurveFormNames.at(static_cast<int>(curve.form))},
            {"bits", curve.field_bits()},
            {"cofactor", curve.cofactor.words[0]},
            {"aliases", aliases}};
}

std::string joined(const Json& list, std::string_view separator) {
    std::vector<std::string> items;
    for (const Json& item : list) items.push_back(plain_text(item));
    return join(items, separator);
}

void print_algorithm(const Json& algorithm, std::set<std::string>& unavailable) {
    std::cout << plain_text(algorithm["name"]) << ": " << plain_text(algorithm["summary"])
              << (algorithm.contains("plugin") ? "; from " + printable(plain_text(algorithm["plugin"])) : "")
              << (algorithm["peer"] == true ? "; a peer" : "")
              << (algorithm["constant_time"] == true ? "; constant time" : "");
    if (algorithm.contains("constant_time_except"))
        std::cout << ", except " << joined(algorithm["constant_time_except"], " and ");
    std::cout << "\n";
    if (algorithm["available"] == false)
        std::cout << "  unavailable: " << plain_text(algorithm["reason"]) << "\n";
    std::cout << "  operations: " << joined(algorithm["operations"], " ") << "\n";
    if (!algorithm["curves"].empty()) std::cout << "  curves: " << joined(algorithm["curves"], " ") << "\n";
    for (const auto& [name, option] : algorithm["options"].items()) {
        const std::string range = option.contains("values")
                                      ? joined(option["values"], "|")
                                      : concat(plain_text(option["min"]), "..", plain_text(option["max"]));
        std::cout << "  " << name << "=" << range << " (default " << plain_text(option["default"])
                  << ")\n      " << plain_text(option["help"]) << "\n";
        for (const Json& reason : field(option, "/unavailable")) unavailable.insert(plain_text(reason));
    }
    std::cout << "\n";
}

}  // namespace

int list_command(bool json, const Registry& registry) {
    Json listing;
    for (const Algorithm& algorithm : registry.algorithms)
        listing["algorithms"].push_back(describe_algorithm(algorithm));
    for (const Curve& curve : built_in_curves()) listing["curves"].push_back(describe_curve(curve));
    listing["devices"] = Json::array();
    for (const Api api : {Api::kCuda, Api::kOpenCl}) {
        for (const auto& device : runtime_of(api).devices)
            listing["devices"].push_back(device_json(device->info()));
    }
    if (json) {
        std::cout << json_text(listing, 2) << "\n";
        return kSuccess;
    }

    std::set<std::string> unavailable;
    for (const Json& algorithm : listing["algorithms"]) print_algorithm(algorithm, unavailable);
    Table curves{.columns = {{"curve"}, {"form"}, {"bits", true}, {"also called"}}};
    for (const Json& c : listing["curves"]) {
        curves.rows.push_back({plain_text(c["name"]), plain_text(c["form"]), plain_text(c["bits"]),
                               joined(c["aliases"], ", ")});
    }
    Table devices{.columns = {{"device"}, {"type"}, {"name"}, {"units", true}, {"memory (MiB)", true}}};
    for (const Json& d : listing["devices"]) {
        devices.rows.push_back({plain_text(d["id"]), plain_text(d["type"]), plain_text(d["name"]),
                                plain_text(d["units"]), concat(d["memory_bytes"].get<std::size_t>() >> 20)});
    }
    std::vector<Table> tables{curves};
    if (!devices.rows.empty()) tables.push_back(devices);
    for (const std::string& reason : unavailable)
        tables.back().notes.push_back(concat("Unavailable here: ", reason, "."));
    std::cout << render(tables, Format::kTable, use_colour(STDOUT_FILENO));
    return kSuccess;
}

}  // namespace ecbench
