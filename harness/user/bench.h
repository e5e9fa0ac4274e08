/* The command line of `clcheck bench`, which its worker parses too, and the tables that it prints. */
#ifndef HARNESS_USER_BENCH_H
#define HARNESS_USER_BENCH_H

#include "harness/user/timing.h"

#include <stdio.h>

struct bench {
    struct options options;
    struct bench_settings settings;
    bool csv;
};

/* The catalogue points into `bench`. */
struct catalogue bench_parse(struct bench *bench, int argc, char **argv);
/* `results` is an array of {"id", "device", "timings"}. */
void bench_print(FILE *out, const json_t *results, bool csv);

#endif
