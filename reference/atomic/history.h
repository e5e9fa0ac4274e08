/* What the atomic functions compute, and whether the values that they returned from one object can have come
 * about in any order: OpenCL API "Atomic Operations". */
#ifndef REFERENCE_ATOMIC_HISTORY_H
#define REFERENCE_ATOMIC_HISTORY_H

#include "reference/random.h"
#include "reference/scalar.h"

enum atomic_operation {
    ATOMIC_ADD,
    ATOMIC_SUB,
    ATOMIC_INC,
    ATOMIC_DEC,
    ATOMIC_MIN,
    ATOMIC_MAX,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_EXCHANGE, /* from here on, the final value depends on the order */
    ATOMIC_CMPXCHG,  /* returns only the old value */
    ATOMIC_STRONG,   /* these two also say whether they stored */
    ATOMIC_WEAK,
    ATOMIC_STORE_LOAD, /* stores the operand, then loads */
};

struct atomic_call {
    uint64_t operand, comparand;
    uint64_t returned;
    bool stored;
};

struct history {
    enum atomic_operation operation;
    enum scalar type;
    uint64_t initial, final;
    struct atomic_call *calls; /* in any order, each from a work-item of its own */
    size_t count;
};

/* Chooses the initial value and the operands, at the edges of sign and range. Floats are chosen so that every
 * sum is exact, which needs a count of at most MOST_FLOAT_CALLS. */
enum { MOST_FLOAT_CALLS = 1000 };
void history_draw(struct history *history, struct random *random);
/* The object's value after a call that found `old` in it. */
uint64_t atomic_apply(const struct history *history, uint64_t old, const struct atomic_call *call);
/* The final value if the calls are made in the order of the array. */
uint64_t history_in_order(const struct history *history);
/* NULL if some order of the calls explains what they returned and the final value; otherwise why none does.
 */
const char *history_flaw(struct arena *arena, const struct history *history);

#endif
