/* A plugin for mod-mul on one word, whose option says how it misbehaves. ECBENCH_TEST_FAULT spoils its
 * loading. */
#include <ecbench/plugin.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Version 1 of the interface, on which built plugins rely. */
_Static_assert(sizeof(ecbench_point) == 152 && sizeof(ecbench_scalar_problem) == 224, "a point has changed");
_Static_assert(offsetof(ecbench_curve, generator) == 376 && offsetof(ecbench_setup, processors) == 32,
               "the setup has changed");
_Static_assert(sizeof(ecbench_modular_problem) == 48 && sizeof(ecbench_option) == 40,
               "a problem has changed");
_Static_assert(offsetof(ecbench_algorithm, takes_montgomery_and_edwards) == 96 &&
                   offsetof(ecbench_algorithm, set_moduli) == 80,
               "an algorithm has changed");

enum {
    kNone,
    kWrong,
    kCrashes,
    kCrashesLate,
    kHangs,
    kExits,
    kPrints,
    kScribbles,
    kOverruns,
    kBreaksAPipe,
    kSpins,
    kForks,
    kInapplicable,
    kUnavailable,
    kFails
};

static const char* const fault_names[] = {"none",         "wrong",         "crashes", "crashes-late",
                                          "hangs",        "exits",         "prints",  "scribbles",
                                          "overruns",     "breaks-a-pipe", "spins",   "forks",
                                          "inapplicable", "unavailable",   "fails",   NULL};

typedef struct {
    int fault;
    int rests;
    int work;
} engine;

static void crash(void) {
    signal(SIGSEGV, SIG_DFL); /* Past a sanitizer's handler. */
    raise(SIGSEGV);
}

static bool is_asked(const char* fault) {
    const char* asked = getenv("ECBENCH_TEST_FAULT");
    return asked != NULL && strcmp(asked, fault) == 0;
}

static atomic_bool spinning;

static void* spin(void* unused) {
    while (spinning) {
    }
    return unused;
}

/* A daemon, whose number goes into the file "orphan". */
static void leave_an_orphan(void) {
    const pid_t child = fork();
    if (child != 0) {
        waitpid(child, NULL, 0);
        return;
    }
    setsid();
    const pid_t orphan = fork();
    if (orphan == 0) sleep(60);
    FILE* file = orphan != 0 ? fopen("orphan", "w") : NULL;
    if (file != NULL) {
        fprintf(file, "%d", orphan);
        fclose(file);
    }
    _exit(0);
}

__attribute__((destructor)) static void say_goodbye(void) {
    if (is_asked("chatter")) puts("chatter");
}

static ecbench_status prepare(const ecbench_setup* setup, void** state, const char** reason) {
    const int fault = setup->options[0];
    *reason = "as it was told";
    if (fault >= kInapplicable) return (ecbench_status)(ECBENCH_INAPPLICABLE + fault - kInapplicable);
    *reason = "an earlier case's thread is still there";
    if (spinning) return ECBENCH_FAILED;
    spinning = fault == kSpins;
    pthread_t thread;
    if (spinning && pthread_create(&thread, NULL, spin, NULL) == 0) pthread_detach(thread);
    if (fault == kForks) leave_an_orphan();
    engine* e = malloc(sizeof *e);
    if (e == NULL) return ECBENCH_FAILED;
    *e = (engine){fault, 0, setup->options[1]};
    *state = e;
    return ECBENCH_OK;
}

static void rest(void* state) {
    ++((engine*)state)->rests;
}

static void mod_mul(void* state, const ecbench_modular_problem* problems, size_t count) {
    const engine* e = state;
    if (e->fault == kCrashes || (e->fault == kCrashesLate && e->rests > 1)) crash();
    if (e->fault == kExits) _exit(0);
    if (e->fault == kPrints) puts("chatter");
    if (e->fault == kBreaksAPipe) raise(SIGPIPE);
    while (e->fault == kHangs) pause();
    if (e->work > 0) usleep(1000 * e->work);
    for (const ecbench_modular_problem* p = problems; p < problems + count; ++p) {
        if (e->fault == kScribbles) *(uint64_t*)p->a = 0;
        if (e->fault == kOverruns) p->result[1] = 0;
        const unsigned __int128 product = (unsigned __int128)p->a[0] * p->b[0];
        p->result[0] = (uint64_t)(product % p->modulus.words[0]) ^ (e->fault == kWrong);
    }
}

const ecbench_plugin* ecbench_plugin_entry(void) {
    static ecbench_option options[] = {{.name = "fault", .help = "what goes wrong", .choices = fault_names},
                                       {.name = "sleep", .help = "milliseconds in each call", .max = 1000}};
    static ecbench_algorithm algorithm = {.name = "faulty",
                                          .options = options,
                                          .option_count = 2,
                                          .prepare = prepare,
                                          .release = free,
                                          .mod_mul = mod_mul,
                                          .rest = rest};
    static ecbench_plugin plugin = {ECBENCH_PLUGIN_VERSION, &algorithm, 1};
    if (is_asked("crash")) crash();
    if (is_asked("chatter")) puts("chatter");
    if (is_asked("version")) plugin.version = 99;
    if (is_asked("first")) plugin.version = 1;
    if (is_asked("empty")) plugin.count = 0;
    if (is_asked("taken")) algorithm.name = "ladder";
    if (is_asked("name")) algorithm.name = "a name";
    if (is_asked("idle")) algorithm.mod_mul = NULL;
    if (is_asked("key")) options[1].name = "batch";
    if (is_asked("default")) options[1].usual = -1;
    return &plugin;
}
