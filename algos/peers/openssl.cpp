// EC_POINT_mul on a named curve, so that OpenSSL picks its best code. The group, the context, the numbers
// and the points are made once.
#include "algos/peers/peers.hpp"

#if defined(ECBENCH_HAVE_OPENSSL)
#include <openssl/bn.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/objects.h>
#endif

namespace ecbench {
namespace {

#if defined(ECBENCH_HAVE_OPENSSL)

constexpr std::string_view kMissing;

template <auto Free>
struct Deleter {
    void operator()(auto* object) const { Free(object); }
};
template <class T, auto Free>
using Owned = std::unique_ptr<T, Deleter<Free>>;

void require(bool success) {
    if (success) return;
    const char* reason = ERR_reason_error_string(ERR_get_error());
    throw std::runtime_error(std::string("OpenSSL: ") + (reason != nullptr ? reason : "unknown error"));
}

class OpenSsl final : public Multiplier {
public:
    explicit OpenSsl(const Curve& curve)
        : group_(EC_GROUP_new_by_curve_name(EC_curve_nist2nid(std::string(curve.name).c_str()))) {
        if (!group_) throw Unavailable("this OpenSSL was built without " + std::string(curve.name));
        point_.reset(EC_POINT_new(group_.get()));
        product_.reset(EC_POINT_new(group_.get()));
        require(context_ && k_ && x_ && y_ && point_ && product_);
    }

    void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) override {
        for (std::size_t i = 0; i < problems.size(); ++i) multiply(results[i], problems[i]);
    }

private:
    static void load(BIGNUM* number, const Natural& n) {
        require(BN_lebin2bn(reinterpret_cast<const unsigned char*>(&n), sizeof n, number) != nullptr);
    }

    static void store(Natural& n, const BIGNUM* number) {
        require(BN_bn2lebinpad(number, reinterpret_cast<unsigned char*>(&n), sizeof n) > 0);
    }

    void multiply(AffinePoint& result, const ScalarProblem& problem) {
        const EC_GROUP* group = group_.get();
        load(k_.get(), problem.k);
        load(x_.get(), problem.point.x);
        load(y_.get(), problem.point.y);
        require(EC_POINT_set_affine_coordinates(group, point_.get(), x_.get(), y_.get(), context_.get()) ==
                1);
        require(EC_POINT_mul(group, product_.get(), nullptr, point_.get(), k_.get(), context_.get()) == 1);
        if (EC_POINT_is_at_infinity(group, product_.get()) == 1) {
            result = kInfinity;
            return;
        }
        require(EC_POINT_get_affine_coordinates(group, product_.get(), x_.get(), y_.get(), context_.get()) ==
                1);
        store(result.x, x_.get());
        store(result.y, y_.get());
        result.infinity = false;
    }

    Owned<EC_GROUP, EC_GROUP_free> group_;
    Owned<BN_CTX, BN_CTX_free> context_{BN_CTX_new()};
    Owned<BIGNUM, BN_free> k_{BN_new()};
    Owned<BIGNUM, BN_free> x_{BN_new()};
    Owned<BIGNUM, BN_free> y_{BN_new()};
    Owned<EC_POINT, EC_POINT_free> point_;
    Owned<EC_POINT, EC_POINT_free> product_;
};

std::unique_ptr<Multiplier> prepare_openssl(const Setup& setup) {
    return std::make_unique<OpenSsl>(setup.curve);
}

#else

constexpr std::string_view kMissing = "built without OpenSSL; install libssl-dev and build again";

std::unique_ptr<Multiplier> prepare_openssl(const Setup& /*setup*/) {
    throw Unavailable(std::string(kMissing));
}

#endif

std::string_view openssl_objection(const Curve& curve) {
    return curve.aliases[0].empty() ? "OpenSSL is timed on its named curves only" : "";
}

}  // namespace

Algorithm openssl_peer() {
    return {.name = "openssl",
            .summary = "OpenSSL's EC_POINT_mul",
            .peer = true,
            .constant_time = true,
            .missing = kMissing,
            .objection = openssl_objection,
            .prepare = prepare_openssl};
}

}  // namespace ecbench
