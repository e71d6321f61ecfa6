#include "algos/schemes/modulo.hpp"

#include <utility>

#include "algos/algorithm/code.hpp"
#include "algos/field/prime/safegcd.hpp"

namespace ecbench {

Module Modulo::module() {
    return module_of({"algos/schemes/modulo_kernels.hpp", "modulo_kernels<>", Arithmetic::kNone}, {}, {});
}

Modulo::Modulo(const Natural& prime)
    : prime_(prime),
      words_(words_for(prime.bit_length())),
      inverse_(negative_inverse(prime.words[0])),
      one_(power_of_two(words_ * kWordBits, prime)),
      r_squared_(power_of_two(2 * words_ * kWordBits, prime)),
      kernels_(module().load<ModuloKernels (*)(int)>()(words_)) {}

Natural Modulo::reduce(ByteSpan bytes) const {
    const std::size_t length = words_ * sizeof(Word);
    const Natural low = times(little_endian(bytes.first(std::min(length, bytes.size()))), one_);
    return bytes.size() <= length ? low : add(low, enter(reduce(bytes.subspan(length))));
}

void Modulo::invert_all(std::span<Natural> residues, Values values) {
    if (residues.empty()) return;
    products_.assign(1, residues[0]);
    for (const Natural& residue : residues.subspan(1)) products_.push_back(times(products_.back(), residue));
    const auto invert = values == Values::kSecret ? modular_inverse : modular_inverse_variable_time;
    Natural inverse = enter(invert(leave(products_.back()), prime_));
    for (std::size_t i = residues.size() - 1; i > 0; --i)
        inverse = times(inverse, std::exchange(residues[i], times(inverse, products_[i - 1])));
    residues[0] = inverse;
}

}  // namespace ecbench
