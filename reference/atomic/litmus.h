/* Litmus tests: a few threads of a few accesses, and the outcomes that the memory model allows.
 *
 * Each test has just enough ordering that OpenCL API "Memory Ordering Rules" allows no outcome beyond those
 * of an interleaving of its threads. So the model needs only to try every interleaving. */
#ifndef REFERENCE_ATOMIC_LITMUS_H
#define REFERENCE_ATOMIC_LITMUS_H

#include "reference/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum { LITMUS_THREADS = 4, LITMUS_ACCESSES = 3, LITMUS_LOCATIONS = 3 };

/* UNORDERED: in a litmus test, an access that is not atomic; elsewhere, a call that names no order. */
enum order { RELAXED, ACQUIRE, RELEASE, ACQ_REL, SEQ_CST, UNORDERED };

struct litmus_access {
    /* An unordered load is made only if the access before it read something other than 0. */
    enum { NO_ACCESS, LOAD, STORE, FETCH_ADD, FENCE } kind;
    enum order order;
    unsigned location, value;
};

struct litmus {
    const char *name;
    bool legacy; /* with the 1.x functions and fences */
    struct litmus_access threads[LITMUS_THREADS][LITMUS_ACCESSES];
};

/* Everything starts as 0. */
struct outcome {
    uint8_t read[LITMUS_THREADS][4]; /* by each access; padded to a word */
    uint32_t final[LITMUS_LOCATIONS];
};

struct outcomes {
    struct outcome *list;
    size_t count;
};

extern const struct litmus litmus_tests[];
extern const size_t litmus_test_count;

unsigned litmus_threads(const struct litmus *test);
struct outcomes litmus_allowed(struct arena *arena, const struct litmus *test);
bool outcomes_hold(const struct outcomes *outcomes, const struct outcome *outcome);
/* "x=1, y=1 | read y=1, read x=0; in the end x=1 y=1" */
const char *outcome_text(struct arena *arena, const struct litmus *test, const struct outcome *outcome);

#endif
