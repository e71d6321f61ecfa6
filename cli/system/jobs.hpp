// Untimed work, such as compiling, on every core.
#pragma once

#include <functional>
#include <string_view>

namespace ecbench {

/// Calls job(i) for each i below `count`. This thread tells `progress` the fraction that has been started.
/// The first exception of either ends the work, once the jobs under way have ended.
void for_each_on_cores(std::size_t count, const std::function<void(double)>& progress,
                       const std::function<void(std::size_t)>& job);

/// The same with a progress bar.
void for_each_on_cores(std::size_t count, std::string_view activity,
                       const std::function<void(std::size_t)>& job);

}  // namespace ecbench
