#include "algos/scalar/algorithms.hpp"
#include "algos/scalar/comb/engine.hpp"
#include "algos/scalar/counted.hpp"
#include "algos/scalar/groups.hpp"

namespace ecbench {
namespace {

constexpr Code kCombCode{"algos/scalar/comb/engine.hpp", "new_comb"};

constexpr std::array kTableSamples{4, 24};
constexpr Option kTableKib{.name = "table_kib",
                           .help = "the most that the tables may take, in KiB; the record has their size",
                           .min = 1,
                           .max = 1 << 16,
                           .samples = kTableSamples};

void resolve_comb(const Task& task, Settings& settings) {
    resolve_simd(task, settings, task.batch >= 8);
    // An entry in lanes holds its point once for each.
    settings.choose(kTableKib, settings.get<bool>(kSimd) ? 256 : 32);
}

std::vector<Module> comb_modules(const Task& task, const Settings& settings) {
    return {module_of(as_simd_says(kCombCode, settings), task, settings),
            module_of(kGroupCode, task, settings)};
}

std::unique_ptr<Engine> prepare_comb(const Setup& setup) {
    if (setup.settings.get<bool>(kSimd)) refuse_counting_in_lanes(setup);
    const auto make = compiled_or_counted(as_simd_says(kCombCode, setup.settings), setup,
                                          []<class K>(K) { return &new_comb<K>; });
    std::unique_ptr<Comb> engine(make(setup.curve()));
    engine->build(setup.curve(), *make_group(setup), 1024 * setup.settings.get<std::size_t>(kTableKib));
    return engine;
}

}  // namespace

Algorithm comb() {
    return {.name = "comb",
            .summary = "signed combs over tables of the generator's multiples",
            .factories = {{{Operation::kFixedBaseMul}, prepare_comb}},
            .options = {&kTableKib, &kSimd, &kSumIsa, &kEncoding},
            .accepts = every_model(),
            .constant_time = true,
            .resolve = resolve_comb,
            .modules = comb_modules};
}

}  // namespace ecbench
