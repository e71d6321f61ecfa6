// EC_POINT_mul, on a named curve if the library has a name for it, so that it picks its best code. The group,
// the context, the numbers and the points are made once.
#include "algos/base/errors.hpp"
#include "algos/base/lists.hpp"
#include "algos/engine/multiplier.hpp"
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

/// Given is the problem of the operation.
template <class Given>
class LibcryptoMultiplier final : public BatchEngine<PointBatch<Given>> {
public:
    LibcryptoMultiplier(const Libcrypto& library, const Task& task)
        : library_(library),
          operation_(task.operation),
          field_words_(words_for(task.curve->field.bits())),
          order_words_(words_for(task.curve->order.bit_length())),
          can_share_(!task.curve->field.is_binary() && library.fork == Libcrypto::Fork::kOpenSsl &&
                     library.points_make_affine != nullptr && library.point_get_jacobian != nullptr),
          group_(libcrypto_group(library, *task.curve)) {
        make_room(1);
    }

    void set_up(PointBatch<Given> batch) override {
        while (products_.size() < (can_share_ ? std::max<std::size_t>(1, batch.size()) : 1))
            products_.push_back(owned_products_.emplace_back(new_point()).get());
        if constexpr (std::is_same_v<Given, SumProblem>) {
            for (const SumProblem& sum : batch.problems) make_room(sum.count);
        }
    }

    void compute(PointBatch<Given> batch) override {
        const auto& [problems, results] = batch;
        // The shared inversion is of a slower kind than a single point's, so it pays only for several.
        const bool shares = can_share_ && batch.size() >= 8;
        for (std::size_t i = 0; i < problems.size(); ++i) {
            product_ = products_[shares ? i : 0];
            library_.require(multiply(problems[i]) == 1);
            if (!shares) store(results[i], product_, false);
        }
        if (!shares) return;
        library_.require(
            library_.points_make_affine(group_.get(), batch.size(), products_.data(), context_.get()) == 1);
        for (std::size_t i = 0; i < problems.size(); ++i) store(results[i], products_[i], true);
    }

private:
    using Number = Libcrypto::Owned<Libcrypto::Number>;
    using EcPoint = Libcrypto::Owned<Libcrypto::Point>;

    bool x_only() const { return operation_ == Operation::kXOnlyMul; }
    EcPoint new_point() const { return library_.own(library_.point_new(group_.get()), library_.point_free); }

    void make_room(std::size_t terms) {
        while (owned_.size() < terms) {
            const auto& [k, point] = owned_.emplace_back(library_.new_number(), new_point());
            scalars_.push_back(k.get());
            points_.push_back(point.get());
        }
    }

    Libcrypto::Number* load(Libcrypto::Number* number, const Natural& value, int words) const {
        library_.load(number, std::span(value.words).first(words));
        return number;
    }

    void load_term(std::size_t i, const ScalarProblem& term) {
        load(scalars_[i], term.k, order_words_);
        const Libcrypto::Number* x = load(x_.get(), term.point.x, field_words_);
        library_.require((x_only()
                              ? library_.point_set_compressed(group_.get(), points_[i], x, 0, context_.get())
                              : library_.point_set_affine(group_.get(), points_[i], x,
                                                          load(y_.get(), term.point.y, field_words_),
                                                          context_.get())) == 1);
    }

    /// Either part may be null.
    int multiply(const Natural* g, const ScalarProblem* term) {
        if (term != nullptr) load_term(0, *term);
        return library_.point_mul(
            group_.get(), product_, g != nullptr ? load(g_.get(), *g, order_words_) : nullptr,
            term != nullptr ? points_[0] : nullptr, term != nullptr ? scalars_[0] : nullptr, context_.get());
    }
    int multiply(const ScalarProblem& problem) {
        return operation_ == Operation::kFixedBaseMul ? multiply(&problem.k, nullptr)
                                                      : multiply(nullptr, &problem);
    }
    int multiply(const DoubleBaseProblem& problem) { return multiply(&problem.g, &problem.term); }
    int multiply(const SumProblem& sum) {
        for (std::size_t i = 0; i < sum.count; ++i) load_term(i, sum.terms[i]);
        return library_.points_mul(group_.get(), product_, nullptr, sum.count, points_.data(),
                                   scalars_.data(), context_.get());
    }

    void store(AffinePoint& result, const Libcrypto::Point* product, bool is_affine) const {
        result = {.infinity = library_.point_is_at_infinity(group_.get(), product) == 1};
        if (result.infinity) return;
        Libcrypto::Number* y = x_only() ? nullptr : y_.get();
        library_.require(
            (is_affine
                 ? library_.point_get_jacobian(group_.get(), product, x_.get(), y, nullptr, context_.get())
                 : library_.point_get_affine(group_.get(), product, x_.get(), y, context_.get())) == 1);
        library_.store(std::span(result.x.words).first(field_words_), x_.get());
        if (!x_only()) library_.store(std::span(result.y.words).first(field_words_), y_.get());
    }

    const Libcrypto& library_;
    Operation operation_;
    int field_words_;
    int order_words_;
    bool can_share_;  ///< Whether a batch can share one inversion.
    EcGroup group_;
    Libcrypto::Owned<Libcrypto::Context> context_ = library_.new_context();
    Number g_ = library_.new_number();
    Number x_ = library_.new_number();
    Number y_ = library_.new_number();
    std::vector<EcPoint> owned_products_;
    std::vector<Libcrypto::Point*> products_;
    Libcrypto::Point* product_ = nullptr;  ///< Of the problem at hand.
    std::vector<std::pair<Number, EcPoint>> owned_;
    std::vector<Libcrypto::Number*> scalars_;
    std::vector<Libcrypto::Point*> points_;
};

}  // namespace

EcGroup libcrypto_group(const Libcrypto& library, const Curve& curve) {
    EcGroup group = explicit_group(library, curve);
    const Curve* twin = built_in_twin(curve);
    int name = twin != nullptr ? library.curve_nist2nid(std::string(twin->name).c_str()) : 0;
    if (name == 0 && library.group_check_named_curve != nullptr)
        name = library.group_check_named_curve(group.get(), 0, nullptr);
    if (name > 0) group.reset(library.group_new_by_curve_name(name));
    if (!group) throw Unavailable("{} was built without {}", library.version(), curve.name);
    return group;
}

std::unique_ptr<Engine> libcrypto_multiplier(const Libcrypto& library, const Task& task) {
    if (task.operation == Operation::kDoubleBaseMul)
        return std::make_unique<LibcryptoMultiplier<DoubleBaseProblem>>(library, task);
    if (task.operation != Operation::kMultiScalarMul)
        return std::make_unique<LibcryptoMultiplier<ScalarProblem>>(library, task);
    if (library.points_mul == nullptr)
        throw Unavailable("{} was built without EC_POINTs_mul", library.version());
    return std::make_unique<LibcryptoMultiplier<SumProblem>>(library, task);
}

bool libcrypto_is_generic_on(const Libcrypto& library, const Curve& curve) {
    if (curve.model != &kWeierstrass) return curve.field.is_binary();
    if (library.fork == Libcrypto::Fork::kOpenSsl) {
        return library.group_method_of != nullptr &&
               library.is_generic_method(library.group_method_of(libcrypto_group(library, curve).get()));
    }
    // The forks have no call for it. But a group starts with a pointer to its method, and one that is made
    // from parameters always has the generic one.
    const auto method_of = [](const EcGroup& group) {
        return *reinterpret_cast<const void* const*>(group.get());
    };
    static const Curve& unnamed = *find_in(built_in_curves(), "brainpoolP256r1", &Curve::name);
    return method_of(libcrypto_group(library, curve)) == method_of(explicit_group(library, unnamed));
}

}  // namespace ecbench
