// Which instructions this processor and its operating system allow.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace ecbench {

/// Those of the instruction sets that matter to ecbench, by the compiler's names.
const std::vector<std::string_view>& instruction_sets();
/// For an emulator that has more than it says. The name lasts.
void assume_instruction_set(std::string_view name);

/// The first of `needed` that is not allowed here. Empty if all are.
std::string_view first_missing(std::span<const std::string_view> needed);

bool is_zen5_or_later();

/// Whether IFMA does as many products of 512 bits in a cycle as of 256. AMD's cores do from Zen 5 on. Zen 4
/// and Intel's do half as many.
inline bool has_two_wide_multipliers() {
    return is_zen5_or_later();
}

/// Whether QEMU is translating this program's instructions. Other emulators go unnoticed.
bool emulated();

}  // namespace ecbench
