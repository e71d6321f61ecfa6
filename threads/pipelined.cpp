#include "threads/pipelined.hpp"

#include "algos/base/lists.hpp"
#include "algos/scalar/groups.hpp"
#include "threads/algorithms.hpp"
#include "threads/clock.hpp"

namespace ecbench {

Pipelined::Pipelined(const Chain& chain, const Natural& order, const Plan& plan)
    : ParallelMultiplier({chain.halves() ? "halvings" : "doublings", "additions"}, plan.launch,
                         plan.placement),
      plan_(plan),
      recoder_(chain.sole_recoder(order, plan.width)),
      pipeline_(chain, plan.width, plan.sync, plan.initial_batch, plan.placement.crowded()) {}

std::optional<double> Pipelined::rescue_rate() const {
    return plan_.sync == Sync::kGate ? std::optional(pipeline_.rescue_rate()) : std::nullopt;
}

void Pipelined::play(int member, const ScalarProblem& problem, EventRecorder& events) {
    member == 0 ? pipeline_.produce(recoder_, problem, events)
                : pipeline_.consume(product_, recoder_, problem, events, 0);
}

void Pipelined::finish(AffinePoint& result, EventRecorder& events) {
    pipeline_.chain().group().to_affine(result, product_);
    events.mark(Activity::kToAffine);
}

namespace {

constexpr std::array<Choice, 4> kSyncChoices{
    {{"spin", Sync::kSpin}, {"mutex", Sync::kMutex}, {"signal", Sync::kSignal}, {"gate", Sync::kGate}}};
constexpr Option kSync{
    .name = "sync",
    .help = "how the adding thread waits for points; gate is Robert's single mutex with a rescue",
    .choices = kSyncChoices,
    .fallback = static_cast<int>(Sync::kSpin)};
constexpr Option kInitialBatch{
    .name = "initial_batch",
    .help = "doublings or halvings before the gate opens; 0 follows each scalar's weight",
    .max = Natural::kBits,
    .needs = &kSync,
    .needed_value = static_cast<int>(Sync::kGate),
    .counts_scalar_bits = true};

/// The time of an addition over that of a step of the chain.
double measure_addition_cost(const Chain& chain, const AffinePoint& point) {
    constexpr int kCount = 16;
    Point link;
    Point sum;
    chain.start(link, point);
    chain.group().from_affine(sum, point);
    // Each ratio is of neighbouring moments, so a change in the core's speed spoils only one.
    std::array<double, 41> ratios{};
    for (double& ratio : ratios) {
        const double steps = time_ns([&] { chain.advance(link, link, kCount); });
        const double additions = time_ns([&] {
            for (int i = 0; i < kCount; ++i) chain.add(sum, link, false);
        });
        ratio = additions / steps;
    }
    std::ranges::sort(ratios);
    return ratios[ratios.size() / 2];
}

std::unique_ptr<Multiplier> prepare_pipeline(const Chain& chain, const Setup& setup) {
    const Settings& settings = setup.settings;
    Pipelined::Plan plan{.width = digit_width(settings),
                         .sync = settings.get<Sync>(kSync),
                         .launch = settings.get<Launch>(kLaunch),
                         .placement = {setup.first_core, setup.all_threads}};
    if (plan.sync == Sync::kGate) {
        plan.initial_batch = {settings.get(kInitialBatch)};
        // The margin covers runs of zeros, which put the consumer ahead of its average pace.
        constexpr int kMargin = 24;
        if (plan.initial_batch.steps == 0) {
            plan.initial_batch = {kMargin, measure_addition_cost(chain, setup.curve().generator)};
        }
    }
    return std::make_unique<Pipelined>(chain, setup.curve().order, plan);
}

void resolve_pipeline(const Task& task, Settings& settings) {
    resolve_arithmetic(task, settings);
    if (settings.takes(kEndomorphism)) resolve_endomorphism(*task.curve, settings);
    settings.choose(kWindow, 3);
    settings.choose(kInitialBatch, 0);
}

Algorithm pipelined(std::string_view name, std::string_view summary) {
    return {.name = name,
            .summary = summary,
            .options = {&kRecoding, &kWindow, &kSync, &kLaunch, &kInitialBatch},
            .resolve = resolve_pipeline,
            .modules = modules_of<kGroupCode>,
            .threads = [](const Settings&) { return 2; }};
}

}  // namespace

Algorithm pipelined_double_and_add() {
    Algorithm algorithm =
        pipelined("pipelined-double-and-add", "Robert's Algorithm 4: one thread doubles, one adds");
    append(algorithm.options, {&kEndomorphism, &kCoordinates, &kCurveIsa, &kEncoding, &kLimbs});
    algorithm.accepts = with_group();
    algorithm.factories = for_scalar_mul([](const Setup& setup) {
        return prepare_pipeline(
            Chain::doublings(make_group(setup), chosen_glv(setup.curve(), setup.settings)), setup);
    });
    return algorithm;
}

Algorithm pipelined_halve_and_add() {
    Algorithm algorithm =
        pipelined("pipelined-halve-and-add", "Robert's pipeline: one thread halves, one adds");
    append(algorithm.options, {&kBinaryCoordinates, &kBinaryIsa, &kEncoding});
    algorithm.accepts = with_halving();
    algorithm.restriction = why_no_halving;
    algorithm.factories = for_scalar_mul([](const Setup& setup) {
        return prepare_pipeline(Chain::halvings(make_halving_group(setup)), setup);
    });
    return algorithm;
}

}  // namespace ecbench
