// The JSON Schema of experiment files, from the algorithms' descriptions. The reader takes more spellings.
#include <iostream>
#include <map>

#include "cli/commands/commands.hpp"
#include "cli/experiment/experiment.hpp"
#include "cli/experiment/presentation.hpp"
#include "cli/experiment/registry.hpp"

namespace ecbench {
namespace {

Json reference_to(std::string_view name) {
    return {{"$ref", fmt::format("#/definitions/{}", name)}};
}

Json integer_schema(std::int64_t min, std::int64_t max) {
    return {{"type", "integer"}, {"minimum", min}, {"maximum", max}};
}

Json any_of(const std::vector<Json>& schemas) {
    return {{"anyOf", schemas}};
}

Json one_or_list(const Json& item) {
    return any_of({item, {{"type", "array"}, {"minItems", 1}, {"items", item}}});
}

Json closed_object(const Json& properties) {
    return {{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
}

Json described(Json schema, std::string_view text) {
    schema["description"] = text;
    return schema;
}

/// The values of one key in all the algorithms that have it.
struct KeyValues {
    std::vector<Json> choices{"auto", nullptr};
    std::optional<std::pair<int, int>> range;
    std::vector<std::string> patterns;
    std::vector<std::string> helps;

    void add(const Option& option) {
        append_once(helps, std::string(option.help));
        for (const Choice& choice : option.choices) {
            append_once(choices, Archive::write(option_value(option, choice.value)));
            if (option.indexed) append_once(patterns, fmt::format("{}:[0-9]+", choice.name));
        }
        if (!option.choices.empty()) return;
        const auto [min, max] = range.value_or(std::pair(option.min, option.max));
        range = {std::min(min, option.min), std::max(max, option.max)};
    }

    Json schema() const {
        std::vector<Json> kinds{{{"enum", choices}}};
        if (range) kinds.push_back(integer_schema(range->first, range->second));
        if (range || std::ranges::any_of(choices, &Json::is_number)) kinds.push_back(reference_to("range"));
        if (!patterns.empty())
            kinds.push_back(
                {{"type", "string"}, {"pattern", fmt::format("^({})$", fmt::join(patterns, "|"))}});
        return described(kinds.size() == 1 ? kinds.front() : any_of(kinds), joined(helps, ". Or: "));
    }
};

/// One value of each key of a case.
Json value_schemas() {
    const auto count = [](int min, int max) {
        return any_of({integer_schema(min, max), reference_to("range")});
    };
    Json values{
        {"algorithm", {{"enum", mapped(registry(), &Algorithm::name)}}},
        {"operation", {{"enum", operation_names()}}},
        {"curve", described({{"type", "string"}, {"examples", mapped(built_in_curves(), &Curve::name)}},
                            "a curve's name, or the path of its file")},
        {"bits", count(Modulus::kMinBits, Modulus::kMaxBits)},
        {"terms", described(any_of({count(1, Case::kMaxTerms), {{"enum", {"auto", nullptr}}}}),
                            "how many terms a timed sum has")},
        {"batch", count(1, Case::kMaxBatch)},
        {"workers", any_of({count(1, Case::kMaxWorkers), {{"const", "all"}}})},
        {"shared", {{"enum", names_of(Sharing{})}}},
        {"measure", {{"enum", names_of(Measure{})}}},
        {"dependency", {{"enum", names_of(Dependency{})}}},
        {"label", {{"type", "string"}}},
        {"scalar_bits", count(1, Natural::kBits)},
        {"exponent_bits", count(1, Modulus::kMaxBits)},
        {"scalars", {{"enum", names_of(Scalars{})}}},
        {"inputs_file", described({{"type", "string"}}, "JSON lines, as compute takes them")},
        {"compiler", described({{"type", "string"}}, "default, or a name from --compiler")},
        {"field", described({{"type", "string"}}, "default, or a name from --field")}};

    std::map<std::string_view, KeyValues> options;
    for (const Option* option : all_options()) options[option->name].add(*option);
    for (const auto& [name, key] : options) values[std::string(name)] = key.schema();
    return values;
}

/// A case of a single algorithm takes only that one's options.
Json case_schema() {
    Json rules = Json::array({reference_to("selector")});
    for (const Algorithm& algorithm : registry()) {
        const auto options = mapped(algorithm.options, &Option::name);
        const Json common = reference_to("common_key");
        rules.push_back(
            {{"if",
              {{"properties", {{"algorithm", {{"const", algorithm.name}}}}},
               {"required", Json::array({"algorithm"})}}},
             {"then",
              {{"description", algorithm.summary},
               {"propertyNames", options.empty() ? common : any_of({common, {{"enum", options}}})}}}});
    }
    return {{"allOf", rules}};
}

Json schema_definitions() {
    Json definitions;
    Json keys;
    const Json values = value_schemas();
    for (const auto& [key, value] : values.items()) {
        definitions["one_" + key] = value;
        keys[key] = one_or_list(reference_to("one_" + key));
    }
    const Json integer{{"type", "integer"}};
    definitions["range"] =
        closed_object({{"from", integer}, {"to", integer}, {"step", {{"type", "integer"}, {"minimum", 1}}}});
    definitions["range"]["required"] = Json::array({"from", "to"});
    definitions["common_key"] = {{"enum", keys_of_ecbench()}};
    definitions["selector"] = closed_object(keys);
    Json record_keys = keys;
    for (const std::string_view key : kOriginKeys)
        record_keys[std::string(key)] = one_or_list({{"type", "string"}});
    definitions["record_selector"] = closed_object(record_keys);
    definitions["case"] = case_schema();
    const auto bounded = [](double least, double most) {
        return Json{{"type", "number"}, {"minimum", least}, {"maximum", most}};
    };
    const Json samples = integer_schema(1, Experiment::kMaxSamples);
    definitions["method"] = closed_object(
        {{"inputs", described(samples, "distinct timed calls")},
         {"repeats", described(samples, "how often each is timed")},
         {"precision",
          described(bounded(0.01, 100), "in percent; rounds go on until the intervals are that narrow")},
         {"seconds", described(bounded(0.001, 86400), "for each case; rounds go on until they are spent")},
         {"burst", described(bounded(0.001, 10'000), "milliseconds for which a case is timed at a stretch")},
         {"patience",
          described(bounded(0, 86400), "seconds that a group may spend on making up for disturbances")},
         {"time_limit", described({{"type", "number"}, {"exclusiveMinimum", 0}}, "seconds for each case")},
         {"measure", keys["measure"]}});
    return definitions;
}

Json experiment_schema() {
    const Json work{{"method", reference_to("method")},
                    {"defaults", reference_to("selector")},
                    {"cases", one_or_list(reference_to("case"))}};
    Json smaller = work;
    smaller["quick"] = closed_object(work);
    const Json text{{"type", "string"}};
    // Their other keys depend on their kind, and are left to the reader.
    const Json item{
        {"type", "object"},
        {"properties", {{"id", text}, {"title", text}, {"where", reference_to("record_selector")}}}};
    const Json items = any_of({item, {{"type", "array"}, {"items", item}}});
    Json keys{{"$schema", text},
              {"format", {{"enum", {1, 2}}}},
              {"name", text},
              {"title", text},
              {"paper", text},
              {"description", text},
              {"seed", {{"type", "integer"}, {"minimum", 0}}},
              {"measure", one_or_list(reference_to("one_measure"))}};
    keys.update(smaller);
    keys.update({{"without_gpu", closed_object(smaller)},
                 {"baseline", reference_to("selector")},
                 {"print", {{"type", "object"}, {"propertyNames", {{"enum", kFigureLookKeys}}}}},
                 {"figures", items},
                 {"tables", items},
                 {"claims", items}});
    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "An ecbench experiment"}};
    schema.update(closed_object(keys));
    schema["required"] = Json::array({"cases"});
    schema["definitions"] = schema_definitions();
    return schema;
}

/// Indented, but with whatever is short on one line.
std::string compact_text(const Json& value, const std::string& indent) {
    constexpr std::size_t kShort = 200;
    std::string line = json_text(value);
    if (line.size() <= kShort || !value.is_structured()) return line;
    std::vector<std::string> members;
    for (const auto& [key, member] : value.items())
        members.push_back(fmt::format("{}  {}{}", indent, value.is_object() ? json_text(key) + ": " : "",
                                      compact_text(member, indent + "  ")));
    return fmt::format("{}{}\n{}{}", line.front() == '{' ? "{\n" : "[\n", fmt::join(members, ",\n"), indent,
                       line.substr(line.size() - 1));
}

}  // namespace

int schema_command(const Arguments& /*arguments*/) {
    std::cout << compact_text(experiment_schema(), "") << "\n";
    return kSuccess;
}

}  // namespace ecbench
