// Each reader of text that the project wrote, as a function of bytes. libFuzzer and the seeded test share
// them.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace ecbench {

struct Parser {
    std::string_view name;
    /// Bad input may throw UsageError. Any other exception is a fault, and a broken property throws one.
    void (*read)(const std::string& bytes);
    std::vector<std::string> samples;  ///< Good input.
};

std::span<const Parser> parsers();

/// Returns whether the input was good.
bool accepts(const Parser& parser, const std::string& bytes);

}  // namespace ecbench
