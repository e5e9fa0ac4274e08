/* What a benchmark's body gets from `clcheck bench`: the settings, and repeated timing. */
#ifndef HARNESS_USER_TIMING_H
#define HARNESS_USER_TIMING_H

#include "harness/trial.h"
#include "opencl/user/stopwatch.h"

struct bench_settings {
    uint64_t warm_up, repeats; /* no repeats: the benchmark's own number */
    bool no_validation, no_timing;
};

/* The data of a benchmark's case. */
struct benchmark {
    const struct bench_settings *settings;
    const void *data;
};

/* One point of a benchmark. */
struct timed {
    /* Does the work once. It judges the result if `validates`, and otherwise only laps the stopwatch. */
    void (*once)(struct trial *trial, void *argument, struct stopwatch *stopwatch, bool validates);
    void *argument;
    size_t items;
    unsigned repeats; /* 0 for the usual number */
};

/* Validates, and if the result is right, times it and adds a row to the result's "timings". The row omits a
 * phase that took no time. Returns it, or NULL if there is none. A benchmark that has a table of its own adds
 * "columns" to the row: the text under each heading. */
json_t *timing_measure(struct trial *trial, struct timed timed);

extern const char *const phase_names[PHASE_COUNT + 1]; /* the last is "total" */

/* These two are defined in cases/. The first adds the built-in benchmarks, and returns how many of them,
 * from the first on, run when none is named. The second is the body that times a struct kernel_file. */
size_t benchmarks_add(struct catalogue *catalogue);
void benchmark_file(struct trial *trial);

#endif
