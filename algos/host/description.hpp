// The options and the code of the arithmetic that a plugin borrows.
#pragma once

#include "algos/host/arithmetic.hpp"
#include "algos/scalar/groups.hpp"

namespace ecbench {

inline constexpr std::array<const Option*, 3> kHostOptions{&kCurveIsa, &kEncoding, &kLimbs};

/// The resolved settings of that code. The plugin's own options, whatever their names, stay out.
Settings host_settings(const Task& task, const Settings& of_plugin);

/// For the Algorithm of a plugin that borrows the arithmetic.
void resolve_host(const Task& task, Settings& of_plugin);
std::vector<Module> host_modules(const Task& task, const Settings& of_plugin);

/// With host_settings(). Its points are those of make_group().
std::unique_ptr<HostArithmetic> make_host_arithmetic(const Setup& setup);

}  // namespace ecbench
