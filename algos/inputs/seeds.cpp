#include "algos/inputs/seeds.hpp"

#include <map>

#include "algos/base/integer.hpp"

#if defined(ECBENCH_HAVE_OPENSSL)
#include <openssl/sha.h>
#endif

namespace ecbench {
namespace {

std::map<mpz_class, Natural>& known_seeds() {
    static std::map<mpz_class, Natural> seeds;
    return seeds;
}

}  // namespace

std::optional<Natural> scalar_of_seed([[maybe_unused]] const Curve& curve,
                                      [[maybe_unused]] const Natural& seed) {
#if defined(ECBENCH_HAVE_OPENSSL)
    if (const Curve* twin = built_in_twin(curve); twin != nullptr && twin->name == "Ed25519") {
        std::array<Word, 8> hash{};
        SHA512(reinterpret_cast<const unsigned char*>(&seed), 32,
               reinterpret_cast<unsigned char*>(hash.data()));
        const mpz_class top = mpz_class(1) << 254;
        const mpz_class scalar = (top + to_integer(hash) % top / 8 * 8) % to_integer(curve.order);
        known_seeds()[scalar] = seed;
        return to_natural(scalar);
    }
#endif
    return std::nullopt;
}

const Natural* seed_of(const Natural& scalar) {
    const auto found = known_seeds().find(to_integer(scalar));
    return found != known_seeds().end() ? &found->second : nullptr;
}

}  // namespace ecbench
