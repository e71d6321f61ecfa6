/* The constant-time example, with one read of a table at a secret index. A clock hardly sees that. */
#define ecbench_plugin_entry example_entry
#include "../../examples/plugin/window.c"  // NOLINT(bugprone-suspicious-include)
#undef ecbench_plugin_entry

static volatile char table[16];

static void indexing_scalar_mul(void* state, const ecbench_scalar_problem* problems, ecbench_point* results,
                                size_t count) {
    table[0] = table[problems->k.words[0] % 16];
    example_entry()->algorithms[0].scalar_mul(state, problems, results, count);
}

__attribute__((visibility("default"))) const ecbench_plugin* ecbench_plugin_entry(void) {
    static ecbench_algorithm algorithm;
    static const ecbench_plugin plugin = {ECBENCH_PLUGIN_VERSION, &algorithm, 1};
    algorithm = example_entry()->algorithms[0];
    algorithm.scalar_mul = indexing_scalar_mul;
    return &plugin;
}
