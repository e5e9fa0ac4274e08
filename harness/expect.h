/* The comparisons that cases share. Each counts what it compares, shows the first mismatch, and returns
 * whether all was well. `rule` cites the specification; `what` names the values. */
#ifndef HARNESS_EXPECT_H
#define HARNESS_EXPECT_H

#include "harness/trial.h"
#include "opencl/buffer.h"

/* Pass `got` where the OpenCL call left it, not a copy: reproducers find the value by its address. */
struct comparison {
    const char *what, *rule;
    enum scalar type;
    size_t count;
    const void *got;
    const void *expected; /* bit for bit, except that any NaN stands for any other */
    const void *highest;  /* if set, anything from `expected` up to this is accepted */
};

/* A value from a poisoned output, as a failure shows it. */
const char *expect_got_text(struct arena *arena, enum scalar type, uint64_t got);

bool expect_values(struct trial *trial, struct comparison comparison);
bool expect_status(struct trial *trial, const char *what, cl_int got, cl_int expected, const char *rule);
/* One value, judged by the caller. */
bool expect_that(struct trial *trial, bool holds, const struct mismatch *otherwise);

/* Checks the `guard` bytes on each side of `contents`. */
void expect_guards(struct trial *trial, const char *what, const void *contents, size_t size, size_t guard);
/* Reads a buffer, checks its guards, and returns the contents. */
void *expect_guarded(struct trial *trial, const char *what, const struct buffer *buffer);
/* Checks that a buffer and its guards hold what they started with. */
bool expect_unchanged(struct trial *trial, const char *what, const struct buffer *buffer);
/* For bytes that no command may have written: they must equal `before`, or be poison if that is NULL.
 * They add to the mismatches but not to the values. */
bool expect_untouched(struct trial *trial, const char *what, const void *got, const void *before,
                      size_t size);

#endif
