// The keys and inputs of RSA, and the reference's answers.
#pragma once

#include <gmpxx.h>

#include "algos/base/operation.hpp"
#include "algos/base/random.hpp"
#include "algos/engine/scheme.hpp"

namespace ecbench {

std::shared_ptr<RsaKey> rsa_public_key(const mpz_class& modulus, const mpz_class& e);
/// For distinct odd primes. Null if d has no inverse, which is the public exponent.
std::shared_ptr<RsaKey> rsa_private_key(const mpz_class& p, const mpz_class& q, const mpz_class& d);
/// With a modulus of exactly that many bits, from 16 up, and e = 65537. It depends only on the arguments.
std::shared_ptr<RsaKey> random_rsa_key(int bits, Word seed);

/// The input is below the modulus.
Request rsa_request(std::shared_ptr<RsaKey> key, const mpz_class& input);
mpz_class random_below_modulus(const RsaKey& key, Random& random);
/// The one table of edge cases: on this key, and with `any_size` on odd keys of other sizes.
std::vector<Request> rsa_edge_requests(const std::shared_ptr<RsaKey>& key, bool any_size);

/// One exponentiation modulo the whole modulus.
Reply rsa_reference(Operation operation, const Request& request);

}  // namespace ecbench
