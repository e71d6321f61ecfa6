// An operation of a standard by a library's own function for it, which takes one request at a time.
#pragma once

#include <functional>

#include "algos/engine/scheme.hpp"

namespace ecbench {

inline std::string why_not_for_a_library(const Request& request) {
    return request.is_unusual ? "a library takes no given nonce or context, and no key, input or signature "
                                "of an unusual kind"
                              : "";
}

class EntryPoint final : public SchemeEngine {
public:
    /// The timed part. It writes the bytes of the reply, and returns whether the request was accepted.
    using Call = std::function<bool(Bytes&)>;
    /// Makes the library's objects for a private key, or for a key of RSA. The request outlasts the call.
    using Prepare = std::function<Call(const Request&)>;

    explicit EntryPoint(Prepare prepare) : prepare_(std::move(prepare)) {}

    std::string why_inapplicable(SchemeBatch problem) override {
        return why_not_for_a_library(*problem.requests[0]);
    }

    void set_up(SchemeBatch batch) override {
        calls_.clear();
        for (const Request* request : batch.requests) calls_.push_back(prepare_(*request));
    }

    void compute(SchemeBatch batch) override {
        for (std::size_t i = 0; i < batch.size(); ++i) {
            Reply& reply = batch.replies[i];
            reply.accepted = 1;
            if (!calls_[i](reply.bytes)) reply.accept_if(0);
        }
    }

    std::size_t grain() const override { return 0; }

private:
    Prepare prepare_;
    std::vector<Call> calls_;
};

/// For a function of the request and the bytes that needs no objects.
inline std::unique_ptr<Engine> plain_entry_point(auto function) {
    return std::make_unique<EntryPoint>([function](const Request& request) mutable {
        return EntryPoint::Call([&function, &request](Bytes& out) { return function(request, out); });
    });
}

/// Ed25519's private key as the libraries after NaCl hold it: the seed, and then the public key.
inline std::array<std::uint8_t, 64> seed_and_key(const Request& request) {
    std::array<std::uint8_t, 64> both{};
    std::ranges::copy(request.public_key, std::ranges::copy(low_bytes(request.secret, 32), both.begin()).out);
    return both;
}

}  // namespace ecbench
