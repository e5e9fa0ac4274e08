/* Shrinks a kernel that a driver gets wrong. The evaluator accepts every step before the driver sees it. */
#ifndef REFERENCE_COMPILER_REDUCE_H
#define REFERENCE_COMPILER_REDUCE_H

#include "reference/compiler/evaluate.h"

enum reduction_answer { STILL_FAILS, NO_LONGER_FAILS, STOP_REDUCING };

struct reduction {
    enum reduction_answer (*test)(void *context, const struct specimen *specimen,
                                  const struct evaluation *expected);
    void *context;
    const struct variable *wrong_buffer; /* a hint; may be NULL */
};

/* Changes the specimen in place. Returns false if `test` stopped it before it had tried everything. */
bool specimen_reduce(struct specimen *specimen, struct reduction reduction);

#endif
