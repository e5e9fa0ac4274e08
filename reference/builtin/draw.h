/* Draws whole inputs of an operation: values of every kind, often related to each other in the ways that
 * make rounding, cancellation and carries show. */
#ifndef REFERENCE_BUILTIN_DRAW_H
#define REFERENCE_BUILTIN_DRAW_H

#include "reference/builtin/operation.h"
#include "reference/builtin/values.h"

struct drawer {
    const struct operation *operation;
    struct random random;
    unsigned elements;
    enum scalar types[MOST_ELEMENTS];
    uint64_t specials[SCALAR_COUNT][SPECIALS];
};

void drawer_start(struct drawer *drawer, const struct operation *operation, struct random random);
/* Always a legal one. */
void draw_input(struct drawer *drawer, uint64_t *in);
/* Each element is one of the first `choices` special values, where that is legal. */
void draw_special_input(struct drawer *drawer, size_t choices, uint64_t *in);
/* Gives `in` the shared arguments of `model`, or makes it a copy if that would not be legal. */
void draw_share(const struct drawer *drawer, const uint64_t *model, uint64_t *in);

#endif
