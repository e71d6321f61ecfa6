#include "cli/experiment/curves.hpp"
#include "algos/base/named_fields.hpp"
#include "cli/record/migration.hpp"

#include <deque>
#include <map>
#include <set>

#include "algos/base/lists.hpp"
#include "cli/text/format.hpp"
#include "cli/text/terminal.hpp"
#include "cli/text/typed.hpp"

namespace ecbench {
namespace {

struct UserCurve {
    std::string name;
    std::filesystem::path file;
    Curve curve;
};

std::deque<UserCurve>& user_curves() {
    static std::deque<UserCurve> curves;
    return curves;
}

/// Whether a file may take the curve's name. Stored files have names that the catalogue gained later.
bool may_be_shadowed(const Curve& curve) {
    return is_built_in(curve) && !is_papers_curve(curve);
}

const Curve& read_curve_file(const Location& where, std::string_view name) {
    namespace fs = std::filesystem;
    // A sweep asks again for each of its cases.
    static std::map<std::pair<std::string, std::string>, const Curve*> known;
    const Curve*& curve = known[{where.source, std::string(name)}];
    if (curve != nullptr) return *curve;
    std::error_code ignored;
    const fs::path beside = fs::path(where.source).parent_path() / name;
    const fs::path file = where.line > 0 && fs::exists(beside, ignored) ? beside : fs::path(name);
    curve = &read_curve(read_curve_description(where, file), file);
    if (const Curve* hidden = built_in_named(curve->name);
        hidden != nullptr && !hidden->same_parameters(*curve))
        note(fmt::format("{} is the curve in {} here, and not the built-in one.", curve->name,
                         printable(file.string())));
    return *curve;
}

}  // namespace

const Curve* built_in_named(std::string_view name) {
    if (const Curve* exact = find_in(built_in_curves(), name, &Curve::name)) return exact;
    return find_in(built_in_curves(), true, [&](const Curve& curve) {
        return same_name(name, curve.name) || std::ranges::any_of(curve.aliases, [&](std::string_view alias) {
                   return !alias.empty() && same_name(name, alias);
               });
    });
}

const Curve* curve_named(std::string_view name) {
    for (const UserCurve& user : user_curves()) {
        if (same_name(name, user.name)) return &user.curve;
    }
    return built_in_named(name);
}

bool names_curve_file(std::string_view name) {
    const Curve* named = curve_named(name);
    std::error_code ignored;
    return (named == nullptr || may_be_shadowed(*named)) &&
           (name.find_first_of("/.") != std::string_view::npos ||
            std::filesystem::is_regular_file(trim(name), ignored));
}

const Curve& find_curve(const Location& where, std::string_view name) {
    if (names_curve_file(name)) return read_curve_file(where, trim(name));
    if (const Curve* curve = curve_named(name)) return *curve;
    if (same_name(name, kAmbiguousCurve))
        where.fail("{} is ambiguous; write Robert-25519 for Robert's curve, or Wei25519 for NIST's",
                   kAmbiguousCurve);
    auto names = mapped(built_in_curves(), &Curve::name);
    for (const UserCurve& user : user_curves()) append_once(names, std::string_view(user.name));
    try {
        fail_unknown(where, "curve", name, names, is_misspelt_curve);
    } catch (const UsageError& error) {
        throw UsageError("{} (any other curve is named by the path of its file)", error.what());
    }
}

const Curve& read_curve(const Node& description, const std::filesystem::path& file) {
    const Curve curve = described_curve(description);
    const Node* node = description.find("name");
    const std::string name(trim(node != nullptr ? node->scalar("\"name\"") : file.stem().string()));
    const Location& where = node != nullptr ? node->where : description.where;
    if (name.empty() || name.size() > 100 || printable(name) != name)
        where.fail("a curve's name is one line of up to 100 bytes; this one is {}", quote(name));
    if (same_name(name, kAmbiguousCurve)) {
        const Curve* twin = built_in_twin(curve);
        if (twin != nullptr && twin->field.p == kPrime25519) return *twin;
        where.fail("the name {} belongs to NIST's curve, which has other parameters; choose another",
                   quote(name));
    }
    const Curve* other = curve_named(name);
    if (other != nullptr && may_be_shadowed(*other)) {
        // Under another spelling it stays the file's, since ids and inputs follow from the name.
        if (other->name == name && other->same_parameters(curve)) return *other;
    } else if (other != nullptr) {
        if (other->same_parameters(curve)) return *other;
        where.fail("the name {} belongs to {}, which has other parameters; choose another", quote(name),
                   is_built_in(*other) ? fmt::format("the built-in {}", other->name)
                                       : fmt::format("the curve in {}", file_of(*other).string()));
    }
    UserCurve& user = user_curves().emplace_back(UserCurve{name, file, curve});
    user.curve.name = user.name;
    return user.curve;
}

std::filesystem::path file_of(const Curve& curve) {
    for (const UserCurve& user : user_curves()) {
        if (&user.curve == &curve) return user.file;
    }
    return {};
}

bool is_built_in(const Curve& curve) {
    return std::ranges::any_of(built_in_curves(), [&](const Curve& known) { return &known == &curve; });
}

}  // namespace ecbench
