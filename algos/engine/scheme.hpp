// The engine of the operations of the standards: key exchange, signatures and RSA.
#pragma once

#include <memory>

#include "algos/base/bytes.hpp"
#include "algos/engine/engine.hpp"
#include "algos/engine/modulus.hpp"

namespace ecbench {

struct RsaKey {
    /// One of the two primes, and d modulo one less than that, in as many words.
    struct Half {
        std::shared_ptr<Modulus> prime;
        std::vector<Word> exponent;
    };

    std::shared_ptr<Modulus> modulus;
    std::vector<Word> e;
    int e_bits = 0;
    /// A public key has none of these.
    std::vector<Word> d{};
    std::array<Half, 2> halves{};
    std::vector<Word> q_inverse{};  ///< Modulo p, in as many words.
};

/// The inputs of one operation. The byte strings have lengths that the standard allows, and any content. A
/// private key is valid.
struct Request {
    /// The private key. That of RFC 7748 or RFC 8032 is its bytes, in little-endian order.
    Natural secret{};
    /// Of ECDSA, below the order. Without one, signing draws its own.
    std::optional<Natural> nonce{};
    /// The other party's, or for eddsa-sign the signer's. In SEC 1 it starts with 02, 03 or 04.
    Bytes public_key{};
    /// For ECDSA the digest. For RSA the input, which is below the modulus and as long.
    Bytes message{};
    Bytes signature{};
    Bytes context{};  ///< Of Ed448.
    std::shared_ptr<RsaKey> key{};
    /// Whether libraries refuse it, or follow another rule on it than ecbench does. That holds for any nonce
    /// that must be used.
    bool is_unusual = false;
};

struct Reply {
    /// The shared secret, the signature or the result, or zeros if the request was rejected. An engine keeps
    /// its length.
    Bytes bytes{};
    /// 1 if the signature is valid, or the bytes are the answer. Otherwise 0.
    Word accepted = 0;

    /// Without a branch on the mask, which is all ones or 0.
    void accept_if(Word mask) {
        accepted = mask & 1;
        for (std::uint8_t& byte : bytes) byte &= mask;
    }

    friend bool operator==(const Reply&, const Reply&) = default;
};

struct SchemeBatch {
    std::span<const Request* const> requests;
    std::span<Reply> replies;

    std::size_t size() const { return requests.size(); }
    SchemeBatch subspan(std::size_t first, std::size_t count) const {
        return {requests.subspan(first, count), replies.subspan(first, count)};
    }
};

using SchemeEngine = BatchEngine<SchemeBatch>;
extern template class BatchEngine<SchemeBatch>;

/// What an engine has that is built on another.
class Layered {
public:
    explicit Layered(std::unique_ptr<Engine> inner) : inner_(std::move(inner)) {}

    Engine& inner() const { return *inner_; }
    /// The one at the bottom.
    static Engine& innermost(Engine& engine) {
        const auto* layered = dynamic_cast<Layered*>(&engine);
        return layered != nullptr ? innermost(layered->inner()) : engine;
    }

protected:
    template <class Problems>
    BatchEngine<Problems>& inner_for() const {
        return static_cast<BatchEngine<Problems>&>(*inner_);
    }

    /// For problems on a curve, which exist only once the timed call has begun.
    template <class Problems>
    void solve(Problems problems) const {
        if (problems.size() == 0) return;
        inner_for<Problems>().set_up(problems);
        inner_for<Problems>().compute(problems);
        inner_for<Problems>().complete(problems);
    }

private:
    std::unique_ptr<Engine> inner_;
};

/// An operation of a standard, on the engine of a simpler one. Its buffers grow in the first calls.
class LayeredScheme : public SchemeEngine, public Layered {
public:
    using Layered::Layered;

    void rest() final { inner().rest(); }
    std::size_t grain() const override { return inner().grain(); }
    Work work(std::size_t count) const override { return inner().work(count); }
    std::size_t table_bytes() const final { return inner().table_bytes(); }
};

}  // namespace ecbench
