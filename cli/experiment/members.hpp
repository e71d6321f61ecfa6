// Checks one optional member of an object in an experiment file, and copies it in a plain form.
#pragma once

#include "cli/experiment/axis.hpp"

namespace ecbench {

/// Without the member, the first value.
void copy_choice(Json& to, const Node& from, const std::string& key,
                 std::initializer_list<std::string_view> valid);
void copy_selector(Json& to, const Node& from, const std::string& key, const Registry& registry);
void copy_text(Json& to, const Node& from, const std::string& key);
/// Above 0.
void copy_number(Json& to, const Node& from, const std::string& key);

/// A finite decimal number, in quotes or not.
double read_number(const Node& node);

/// The items of a list, which may be empty, or else the node itself.
std::span<const Node> items_of(const Node& list);

}  // namespace ecbench
