/* Lays a reproducer's steps out in `main`, or in several threads if some of them overlapped. */
#ifndef HARNESS_REPRO_THREADS_H
#define HARNESS_REPRO_THREADS_H

#include "reference/arena.h"

#include <jansson.h>
#include <stdbool.h>

enum { MOST_LANES = 16 }; /* as in helpers.c.in */

struct weave {
    struct arena *arena;
    struct text plain, variables;
    struct lane {
        struct text code;
        const json_t **steps;
        size_t count, awaited[MOST_LANES]; /* how many steps of each lane it has waited for */
    } lanes[MOST_LANES];
    size_t count;
};

/* Takes the tape's steps in their order, each with its statements. Returns false if too many overlap. */
bool weave_add(struct weave *weave, const json_t *step, size_t index, const char *code);
/* `opening` and `closing` are the statements before and after all steps. */
const char *weave_program(struct weave *weave, const char *opening, const char *closing);

#endif
