// EdDSA's signature: R = r·G and s = r + ea, where hashes of the private key give a and r.
#include "algos/engine/multiplier.hpp"
#include "algos/schemes/schemes.hpp"
#include "algos/schemes/schnorr_format.hpp"

namespace ecbench {
namespace {

class EddsaSigner final : public LayeredScheme {
public:
    EddsaSigner(const Curve& curve, Basis basis) : LayeredScheme(std::move(basis.engine)), curve_(curve) {}

    void compute(SchemeBatch batch) override {
        problems_.clear();
        secrets_.clear();
        for (const Request* request : batch.requests) {
            const auto [secret, nonce] = format_.secret_and_nonce(*request);
            secrets_.push_back(secret);
            problems_.push_back({nonce, curve_.generator});
        }
        results_.assign(batch.size(), {});
        solve(ScalarBatch{problems_, results_});
        const Modulo& scalars = format_.scalars();
        const std::size_t length = format_.length();
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const Natural r = format_.encoded(results_[i]);
            const Natural e = format_.challenge(low_bytes(r, length), *batch.requests[i]);
            const Natural s = scalars.add(problems_[i].k, scalars.times(scalars.enter(e), secrets_[i]));
            Reply& reply = batch.replies[i];
            std::ranges::copy(low_bytes(s, length),
                              std::ranges::copy(low_bytes(r, length), reply.bytes.begin()).out);
            reply.accepted = 1;
        }
    }

private:
    const Curve& curve_;
    SchnorrFormat format_{curve_};
    std::vector<Natural> secrets_;
    std::vector<ScalarProblem> problems_;
    std::vector<AffinePoint> results_;
};

}  // namespace

std::unique_ptr<Engine> eddsa_signer(const Curve& curve, Basis basis) {
    return std::make_unique<EddsaSigner>(curve, std::move(basis));
}

}  // namespace ecbench
