// The inputs of the standards' operations on curves.
#pragma once

#include "algos/base/operation.hpp"
#include "algos/base/random.hpp"
#include "algos/inputs/standards.hpp"

namespace ecbench {

/// With a key of its own, and a digest or a message of 32 bytes. A signature is valid.
Request random_request(const Standards& standards, Operation operation, Random& random);

/// The one table of edge cases.
std::vector<Request> edge_requests(const Standards& standards, Operation operation);

/// The request, with the public key that belongs to its private key of EdDSA.
Request with_eddsa_key(const Standards& standards, Request request);

}  // namespace ecbench
