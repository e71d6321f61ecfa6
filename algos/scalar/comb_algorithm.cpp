#include "algos/backends/dispatch.hpp"
#include "algos/scalar/algorithms.hpp"

namespace ecbench {
namespace {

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

std::unique_ptr<Engine> prepare_comb(const Setup& setup) {
    std::unique_ptr<Comb> engine = make_comb(setup);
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
            .yields_name = true,
            .resolve = resolve_comb};
}

}  // namespace ecbench
