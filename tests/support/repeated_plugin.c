/* The example's power, computed REPEATS times over: two builds of it differ by a known share of their work.
 */
#define ecbench_plugin_entry example_entry
#include "../../examples/plugin/power.c"  // NOLINT(bugprone-suspicious-include)
#undef ecbench_plugin_entry

static void repeated_mod_exp(void* state, const ecbench_modular_problem* problems, size_t count) {
    for (int i = 0; i < REPEATS; ++i) mod_exp(state, problems, count);
}

__attribute__((visibility("default"))) const ecbench_plugin* ecbench_plugin_entry(void) {
    static ecbench_algorithm algorithm;
    static const ecbench_plugin plugin = {ECBENCH_PLUGIN_VERSION, &algorithm, 1};
    algorithm = example_entry()->algorithms[0];
    algorithm.mod_exp = repeated_mod_exp;
    return &plugin;
}
