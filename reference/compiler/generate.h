/* Draws kernels for which the specification allows exactly one outcome. */
#ifndef REFERENCE_COMPILER_GENERATE_H
#define REFERENCE_COMPILER_GENERATE_H

#include "reference/compiler/tree.h"

enum feature {
    WITH_VECTORS = 1 << 0,
    WITH_FLOATS = 1 << 1,
    WITH_BUILTINS = 1 << 2,
    WITH_IDIOMS = 1 << 3,
    WITH_WIDE_SHIFTS = 1 << 4, /* counts beyond the operand's width, which C leaves undefined */
    WITH_AGGREGATES = 1 << 5,
    WITH_UNIONS = 1 << 6,
    WITH_POINTERS = 1 << 7,
    WITH_CALLS = 1 << 8,
    WITH_BRANCHES = 1 << 9,
    WITH_SWITCHES = 1 << 10,
    WITH_LOOPS = 1 << 11,
    WITH_LONG_LOOPS = 1 << 12,
    WITH_JUMPS = 1 << 13,
    WITH_DEAD_CODE = 1 << 14,
    WITH_BARRIERS = 1 << 15,
    WITH_ATOMICS = 1 << 16,
    EVERY_FEATURE = (1 << 17) - 1,
};

/* Each kernel gets about half of the optional features. */
struct recipe {
    unsigned required, optional;
};

struct specimen *specimen_generate(struct arena *arena, struct random random, struct target target,
                                   struct recipe recipe);

#endif
