// Modules as the program generates them, for the linter. Nothing here is linked.
#include "algos/scalar/lane_ladder/binary.hpp"
#include "algos/base/named_fields.hpp"
#include "algos/curve/binary/formulas.hpp"
#include "algos/field/binary/words.hpp"
#include "algos/scalar/new_group.hpp"
#include "algos/schemes/binary_keys.hpp"

namespace ecbench {

template Group* new_group<BinaryFormulas<BinaryWords<kModulus163>, false>>(const Curve&, Coordinates, bool);
template bool is_binary_key<BinaryFormulas<BinaryWords<kModulus163>, false>>(const Curve&, AffinePoint&,
                                                                             bool);
template LadderSteps* new_binary_lane_ladder<BinaryFormulas<BinaryLanes<kModulus163, BlockQuad>, false>>(
    const Curve&, int);

}  // namespace ecbench
