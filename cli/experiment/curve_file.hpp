// Curves as files describe them.
#pragma once

#include <filesystem>

#include "algos/model/curve.hpp"
#include "cli/record/provenance.hpp"
#include "cli/text/document.hpp"

namespace ecbench {

/// A file of any format that is read, as a description in ecbench's own. `where` named the file.
Node read_curve_description(const Location& where, const std::filesystem::path& file);

/// Checks a description. The curve has no name yet.
Curve described_curve(const Node& description);
/// What described_curve() reads.
CurveParameters parameters_of(const Curve& curve);

}  // namespace ecbench
