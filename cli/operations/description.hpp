// What the commands know of an operation.
#pragma once

#include <limits>

#include "cli/operations/problems.hpp"
#include "include/ecbench/plugin.h"

namespace ecbench {

struct Description {
    /// Why no algorithm can do it, on that shape and with that batch. Empty if some may.
    std::string (*why_inapplicable)(const Shape&, int batch) = nullptr;
    std::unique_ptr<Problems> (*problems)(const Shape&) = nullptr;
    /// None if the plugin, or its interface, lacks the operation.
    std::optional<Factory> (*from_plugin)(const ecbench_algorithm&, Operation) = nullptr;

    int operations_per_problem = 1;
    std::size_t max_batch = std::numeric_limits<std::size_t>::max();
    Count last_count = Count::kMixedAdd;        ///< Its records show the counts up to this one.
    std::vector<std::string_view> line_keys{};  ///< Those by which a line of `compute` is known to be for it.
    std::size_t max_line_bytes = std::size_t{16} << 20;
};

Description description_of(Operation operation);

Description describe_scalar_mul();
Description describe_x_only_mul();
Description describe_fixed_base_mul();
Description describe_double_base_mul();
Description describe_multi_scalar_mul();
Description describe_modular(Operation operation);
Description describe_curve_scheme(Operation operation);
Description describe_rsa(Operation operation);
Description describe_microbenchmark(Operation operation);

}  // namespace ecbench
