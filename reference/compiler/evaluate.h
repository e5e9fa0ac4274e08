/* The oracle: runs a specimen for all its work-items, and rejects it unless the specification allows exactly
 * one outcome. */
#ifndef REFERENCE_COMPILER_EVALUATE_H
#define REFERENCE_COMPILER_EVALUATE_H

#include "reference/compiler/tree.h"

/* What an OUTPUT starts with. */
enum { UNWRITTEN = 0xd7 };

enum objection {
    LEGAL,
    MALFORMED,
    UNDEFINED_RESULT, /* or a result that may differ between devices */
    OUT_OF_BOUNDS,
    UNINITIALISED,
    OVERLAPPING_ASSIGNMENT,
    DATA_RACE,
    DIVERGENT_BARRIER,
    TOO_LONG,
};

struct evaluation {
    enum objection objection;
    struct node *culprit;                  /* the expression of an UNDEFINED_RESULT; otherwise a statement */
    unsigned char *memory[MOST_VARIABLES]; /* what each buffer ends with */
    unsigned char *probed;                 /* the probe's first value in each work-item, or zero */
};

/* A copy of what a buffer starts with. */
unsigned char *buffer_contents(struct arena *arena, const struct specimen *specimen,
                               const struct variable *buffer);
/* `probe` is NULL, or an expression of a VALUE type. */
struct evaluation specimen_evaluate(struct arena *arena, const struct specimen *specimen,
                                    const struct node *probe);

#endif
