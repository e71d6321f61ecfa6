// EC_POINT_mul, on a named curve if the library has a name for it, so that it picks its best code. The group,
// the context, the numbers and the points are made once.
#include "algos/algorithm/multiplier.hpp"
#include "algos/base/errors.hpp"
#include "algos/base/lists.hpp"
#include "algos/peers/libcrypto.hpp"

namespace ecbench {
namespace {

using EcGroup = Libcrypto::Owned<Libcrypto::Group>;

EcGroup explicit_group(const Libcrypto& library, const Curve& curve) {
    const auto number = [&](const Natural& value) {
        auto made = library.new_number();
        library.load(made.get(), value.words);
        return made;
    };
    auto* const new_curve =
        curve.field.is_binary() ? library.group_new_curve_gf2m : library.group_new_curve_gfp;
    if (new_curve == nullptr) throw Unavailable("{} was built without binary fields", library.version());
    EcGroup group = library.own(
        new_curve(number(curve.field.value()).get(), number(curve.a).get(), number(curve.b).get(), nullptr),
        library.group_free);
    const auto generator = library.own(library.point_new(group.get()), library.point_free);
    library.require(library.point_set_affine(group.get(), generator.get(), number(curve.generator.x).get(),
                                             number(curve.generator.y).get(), nullptr) == 1 &&
                    library.group_set_generator(group.get(), generator.get(), number(curve.order).get(),
                                                number(curve.cofactor).get()) == 1);
    return group;
}

EcGroup fastest_group(const Libcrypto& library, const Curve& curve) {
    EcGroup group = explicit_group(library, curve);
    const Curve* twin = built_in_twin(curve);
    int name = twin != nullptr ? library.curve_nist2nid(std::string(twin->name).c_str()) : 0;
    if (name == 0 && library.group_check_named_curve != nullptr)
        name = library.group_check_named_curve(group.get(), 0, nullptr);
    if (name > 0) group.reset(library.group_new_by_curve_name(name));
    if (!group) throw Unavailable("{} was built without {}", library.version(), curve.name);
    return group;
}

class LibcryptoMultiplier final : public Multiplier {
public:
    LibcryptoMultiplier(const Libcrypto& library, const Curve& curve, bool x_only)
        : library_(library),
          x_only_(x_only),
          field_words_(words_for(curve.field.bits())),
          order_words_(words_for(curve.order.bit_length())),
          group_(fastest_group(library, curve)) {}

    void compute(ScalarBatch batch) override {
        const auto& [problems, results] = batch;
        for (std::size_t i = 0; i < problems.size(); ++i) multiply(results[i], problems[i]);
    }

private:
    void multiply(AffinePoint& result, const ScalarProblem& problem) {
        const Libcrypto& lib = library_;
        const Libcrypto::Group* group = group_.get();
        lib.load(k_.get(), std::span(problem.k.words).first(order_words_));
        lib.load(x_.get(), std::span(problem.point.x.words).first(field_words_));
        Libcrypto::Number* y = x_only_ ? nullptr : y_.get();
        if (!x_only_) lib.load(y, std::span(problem.point.y.words).first(field_words_));
        lib.require((x_only_ ? lib.point_set_compressed(group, point_.get(), x_.get(), 0, context_.get())
                             : lib.point_set_affine(group, point_.get(), x_.get(), y, context_.get())) == 1);
        lib.require(lib.point_mul(group, product_.get(), nullptr, point_.get(), k_.get(), context_.get()) ==
                    1);
        result = {.infinity = lib.point_is_at_infinity(group, product_.get()) == 1};
        if (result.infinity) return;
        lib.require(lib.point_get_affine(group, product_.get(), x_.get(), y, context_.get()) == 1);
        lib.store(std::span(result.x.words).first(field_words_), x_.get());
        if (!x_only_) lib.store(std::span(result.y.words).first(field_words_), y);
    }

    using Number = Libcrypto::Owned<Libcrypto::Number>;
    using EcPoint = Libcrypto::Owned<Libcrypto::Point>;

    EcPoint new_point() const { return library_.own(library_.point_new(group_.get()), library_.point_free); }

    const Libcrypto& library_;
    bool x_only_;
    int field_words_;
    int order_words_;
    EcGroup group_;
    Libcrypto::Owned<Libcrypto::Context> context_ = library_.new_context();
    Number k_ = library_.new_number();
    Number x_ = library_.new_number();
    Number y_ = library_.new_number();
    EcPoint point_ = new_point();
    EcPoint product_ = new_point();
};

}  // namespace

std::unique_ptr<Engine> libcrypto_multiplier(const Libcrypto& library, const Task& task) {
    return std::make_unique<LibcryptoMultiplier>(library, *task.curve,
                                                 task.operation == Operation::kXOnlyMul);
}

bool libcrypto_is_generic_on(const Libcrypto& library, const Curve& curve) {
    if (curve.model != &kWeierstrass) return curve.field.is_binary();
    if (library.fork == Libcrypto::Fork::kOpenSsl) {
        return library.group_method_of != nullptr &&
               library.is_generic_method(library.group_method_of(fastest_group(library, curve).get()));
    }
    // The forks hide their methods, so this is from their sources.
    const std::vector<std::string_view> tuned =
        library.fork == Libcrypto::Fork::kAwsLc
            ? std::vector<std::string_view>{"P-224", "P-256", "P-384", "P-521"}
            : std::vector<std::string_view>{"P-224", "P-256"};
    const Curve* twin = built_in_twin(curve);
    return twin == nullptr || !contains(tuned, twin->name);
}

}  // namespace ecbench
