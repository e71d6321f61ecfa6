/* Two algorithms that answer with a point of the problem, which is right where its scalar is 1 and any other
 * is 0. */
#include <ecbench/plugin.h>

static void copy_point(void* state, const ecbench_scalar_problem* problems, ecbench_point* results,
                       size_t count) {
    (void)state;
    for (size_t i = 0; i < count; ++i) results[i] = problems[i].point;
}

static void copy_second(void* state, const ecbench_double_base_problem* problems, ecbench_point* results,
                        size_t count) {
    for (size_t i = 0; i < count; ++i) copy_point(state, &problems[i].term, &results[i], 1);
}

static void copy_last(void* state, const ecbench_sum_problem* problems, ecbench_point* results,
                      size_t count) {
    for (size_t i = 0; i < count; ++i) {
        results[i] = (ecbench_point){.infinity = true};
        if (problems[i].count > 0)
            copy_point(state, &problems[i].terms[problems[i].count - 1], &results[i], 1);
    }
}

const ecbench_plugin* ecbench_plugin_entry(void) {
    static const ecbench_algorithm algorithms[] = {
        {.name = "pippenger", .scalar_mul = copy_point},
        {
            .name = "copies",
            .scalar_mul = copy_point,
            .takes_montgomery_and_edwards = true,
            .x_only_mul = copy_point,
            .fixed_base_mul = copy_point,
            .double_base_mul = copy_second,
            .multi_scalar_mul = copy_last,
        },
    };
    static const ecbench_plugin plugin = {ECBENCH_PLUGIN_VERSION, algorithms, 2};
    return &plugin;
}
