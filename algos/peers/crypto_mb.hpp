// What the two halves of the peer crypto-mb share.
#pragma once

#include "algos/algorithm.hpp"

namespace ecbench {

std::string crypto_mb_missing();

std::unique_ptr<Multiplier> prepare_crypto_mb_curve(const Setup& setup);

inline void require_success(const char* routine, unsigned status) {
    if (status != 0)
        throw std::runtime_error("crypto_mb's " + std::string(routine) + " gave status " +
                                 std::to_string(status));
}

}  // namespace ecbench
