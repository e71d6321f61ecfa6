/* Signed fixed windows in constant time, on any curve, with ecbench's own arithmetic.
 *
 *     cc -O2 -shared -fPIC -I include examples/plugin/window.c -o window.so */
#include <ecbench/plugin.h>

/* Digit i of k|1 is 2c + 1 - 2^w, where c is the w bits from bit wi + 1, and the top c starts with a 1. */
static void look_up_digit(const ecbench_host* host, ecbench_projective* term, const ecbench_projective* table,
                          const ecbench_number* k, int w, int i, bool top) {
    const unsigned word = (w * i + 1) / 64;
    const unsigned shift = (w * i + 1) % 64;
    const uint64_t low = word < ECBENCH_WORDS ? k->words[word] >> shift : 0;
    const uint64_t high = word + 1 < ECBENCH_WORDS ? k->words[word + 1] << 1 << (63 - shift) : 0;
    const size_t entries = (size_t)1 << (w - 1);
    const uint64_t c = ((low | high) & (2 * entries - 1)) | top * entries;
    const uint64_t negative = (c >> (w - 1)) - 1; /* All ones, or 0. */
    host->look_up(host, term, table, entries, (c ^ negative) & (entries - 1), negative & 1);
}

static void multiply(const ecbench_host* host, int w, const ecbench_scalar_problem* in, ecbench_point* out) {
    ecbench_projective table[32]; /* table[j] = (2j + 1)·P, and P is public. */
    ecbench_projective sum;
    ecbench_projective term;
    host->from_affine(host, &table[0], &in->point);
    host->twice(host, &term, &table[0], 1);
    for (int j = 1; j < 1 << (w - 1); ++j) host->add_vartime(host, &table[j], &table[j - 1], &term);
    host->normalize_vartime(host, table, (size_t)1 << (w - 1));

    /* Until the last digit, the sum is an even multiple above any digit and below the order. */
    const int top = (host->order_bits - 1) / w;
    look_up_digit(host, &sum, table, &in->k, w, top, true);
    for (int i = top - 1; i > 0; --i) {
        look_up_digit(host, &term, table, &in->k, w, i, false);
        host->twice_add(host, &sum, w, &term);
    }
    look_up_digit(host, &term, table, &in->k, w, 0, false);
    host->twice(host, &sum, &sum, w);
    host->add(host, &sum, &sum, &term);

    /* For an even k, that was (k + 1)·P. */
    host->negate_if(host, &table[0], true);
    host->add(host, &term, &sum, &table[0]);
    host->move_if(host, &sum, &term, ~in->k.words[0] & 1);
    host->to_affine(host, out, &sum);
}

static ecbench_status prepare(const ecbench_setup* setup, void** state, const char** reason) {
    (void)state; /* It stays the setup. */
    *reason = "the order must be longer than two windows";
    return setup->host->order_bits > 2 * setup->options[0] ? ECBENCH_OK : ECBENCH_INAPPLICABLE;
}

static void scalar_mul(void* state, const ecbench_scalar_problem* in, ecbench_point* out, size_t count) {
    const ecbench_setup* setup = state;
    for (size_t i = 0; i < count; ++i) multiply(setup->host, setup->options[0], &in[i], &out[i]);
}

const ecbench_plugin* ecbench_plugin_entry(void) {
    static const ecbench_option window = {
        .name = "window", .help = "bits in a signed odd digit", .usual = 4, .min = 2, .max = 6};
    static const ecbench_algorithm algorithm = {.name = "my-window",
                                                .summary = "signed fixed windows on ecbench's arithmetic",
                                                .constant_time = true,
                                                .options = &window,
                                                .option_count = 1,
                                                .prepare = prepare,
                                                .scalar_mul = scalar_mul,
                                                .borrows_arithmetic = true,
                                                .compiler = ECBENCH_COMPILER,
                                                .flags = ECBENCH_FLAGS};
    static const ecbench_plugin plugin = {ECBENCH_PLUGIN_VERSION, &algorithm, 1};
    return &plugin;
}
