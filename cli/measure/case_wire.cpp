// A runnable case on its way to a Sandbox's worker, and back.

#include "cli/experiment/curves.hpp"
#include "cli/experiment/registry.hpp"
#include "cli/measure/runner.hpp"

namespace ecbench {

Json pack_case(const Case& spec) {
    Json settings = Json::array();
    for (const Settings::Entry& entry : spec.settings.entries())
        settings.push_back(Json::array({Archive::write(entry.value), entry.unused}));
    return {{"algorithm", spec.algorithm->name},
            {"operation", spec.operation},
            {"curve", spec.curve != nullptr ? Archive::write(parameters_of(*spec.curve)) : Json()},
            {"bits", spec.bits},
            {"terms", spec.terms},
            {"sharing", spec.sharing},
            {"batch", spec.batch},
            {"workers", spec.workers},
            {"measure", spec.measure},
            {"dependency", spec.dependency},
            {"settings", settings}};
}

Case unpack_case(const Json& packed) {
    const Algorithm& algorithm = find_algorithm({}, packed.at("algorithm").get<std::string>());
    Case spec = Case::of(algorithm, {.operation = packed.at("operation"),
                                     .bits = packed.at("bits"),
                                     .terms = packed.at("terms"),
                                     .batch = packed.at("batch"),
                                     .sharing = packed.at("sharing"),
                                     .dependency = packed.at("dependency")});
    spec.workers = packed.at("workers");
    spec.measure = packed.at("measure");
    if (const Json& curve = packed.at("curve"); !curve.is_null()) {
        spec.curve = curve_named(curve.at("name").get<std::string>());
        if (spec.curve == nullptr || Archive::write(parameters_of(*spec.curve)) != curve)
            spec.curve = &read_curve(parse_document(json_text(curve), {}), "");
    }
    adopt_settings(spec, packed);
    return spec;
}

void adopt_settings(Case& spec, const Json& packed) {
    const std::vector<const Option*>& options = spec.algorithm->options;
    for (std::size_t i = 0; i < options.size(); ++i) {
        const Json& entry = packed.at("settings").at(i);
        if (!entry.at(0).is_null()) spec.settings.set(*options[i], entry.at(0).get<int>());
        if (entry.at(1) == true) spec.settings.mark_unused(*options[i]);
    }
}

}  // namespace ecbench
