// EC_POINT_mul on a named curve, so that OpenSSL picks its best code. The group, the context, the numbers
// and the points are made once.
#include "algos/modular/options.hpp"
#include "algos/peers/modular_peers.hpp"
#include "algos/peers/peers.hpp"

#if defined(ECBENCH_HAVE_OPENSSL)
#include <openssl/ec.h>
#include <openssl/objects.h>

#include "algos/peers/openssl_support.hpp"
#endif

namespace ecbench {
namespace {

#if defined(ECBENCH_HAVE_OPENSSL)

constexpr std::string_view kMissing;

using openssl::BigNumber;
using openssl::Owned;
using openssl::require;

class OpenSsl final : public Multiplier {
public:
    explicit OpenSsl(const Curve& curve)
        : group_(EC_GROUP_new_by_curve_name(EC_curve_nist2nid(std::string(curve.name).c_str()))) {
        if (!group_) throw Unavailable("this OpenSSL was built without " + std::string(curve.name));
        point_.reset(EC_POINT_new(group_.get()));
        product_.reset(EC_POINT_new(group_.get()));
        require(context_ && point_ && product_);
    }

    void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) override {
        for (std::size_t i = 0; i < problems.size(); ++i) multiply(results[i], problems[i]);
    }

private:
    void multiply(AffinePoint& result, const ScalarProblem& problem) {
        const EC_GROUP* group = group_.get();
        k_.load(problem.k.words);
        x_.load(problem.point.x.words);
        y_.load(problem.point.y.words);
        require(EC_POINT_set_affine_coordinates(group, point_.get(), x_.get(), y_.get(), context_.get()) ==
                1);
        require(EC_POINT_mul(group, product_.get(), nullptr, point_.get(), k_.get(), context_.get()) == 1);
        if (EC_POINT_is_at_infinity(group, product_.get()) == 1) {
            result = kInfinity;
            return;
        }
        require(EC_POINT_get_affine_coordinates(group, product_.get(), x_.get(), y_.get(), context_.get()) ==
                1);
        x_.store(result.x.words);
        y_.store(result.y.words);
        result.infinity = false;
    }

    Owned<EC_GROUP, EC_GROUP_free> group_;
    Owned<BN_CTX, BN_CTX_free> context_{BN_CTX_new()};
    BigNumber k_;
    BigNumber x_;
    BigNumber y_;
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

constexpr std::array kOpenSslRoutines{kExponentiationChoices.front(), kExponentiationChoices.back()};
constexpr Option kOpenSslRoutine{.name = "exponentiation",
                                 .help = "BN_mod_exp_mont, or its constant-time twin",
                                 .choices = kOpenSslRoutines,
                                 .only_for = Operation::kModExp};

/// The constant-time routine is the faster one only at the size for which it has code of its own.
void resolve_openssl_modular(const ModularTask& task, Settings& settings) {
    settings.choose(kOpenSslRoutine,
                    task.bits == 512 ? Exponentiation::kConstantTime : Exponentiation::kSlidingWindow);
}

}  // namespace

#if !defined(ECBENCH_HAVE_OPENSSL)
std::unique_ptr<ModularEngine> prepare_openssl_modular(const ModularSetup& /*setup*/) {
    throw Unavailable(std::string(kMissing));
}
#endif

Algorithm openssl_peer() {
    return {.name = "openssl",
            .summary = "OpenSSL's EC_POINT_mul and BN_mod_exp_mont",
            .operations = {Operation::kScalarMul, Operation::kModExp, Operation::kModMul},
            .options = {&kOpenSslRoutine},
            .peer = true,
            .constant_time = true,
            .variable_time = {Operation::kModExp, Operation::kModMul},
            .missing = [] { return std::string(kMissing); },
            .objection = openssl_objection,
            .prepare = prepare_openssl,
            .resolve_modular = resolve_openssl_modular,
            .prepare_modular = prepare_openssl_modular};
}

}  // namespace ecbench
