/* Small programs with barriers and control flow, and a model that runs a work-group through one in lock step.
 *
 * Each work-item has a value, and a cell that the others can read. A program is a string of statements:
 *
 *     m  changes the value           p  puts it in the own cell     g  mixes in another's cell
 *     b  barrier                     r  return      k  break        c  continue
 *
 *     U(a:b)    if and else, alike in a group         D(a:b)  ... by the work-item's value
 *     Q(a:b)    ... alike, by the first cell          T(a:b)  ... by whether its id is below a threshold
 *     S(a:b:c)  switch, alike in a group              N(a)    if, by the id, and never taken
 *     G(a)      goto past a, alike in a group         F(a)    a is the body of a called function
 *     L(a)      0 to 3 trips, alike in a group        W(a)    do-while, likewise, 1 to 3 trips
 *     V(a)      0 to 3 trips, by the value            0(a) to 5(a)  keeps the value across a, in one of six
 * forms
 *
 * Choices come from a seed for each group, which the compiler cannot see. Every program starts with a silent
 * "pb". */
#ifndef REFERENCE_BARRIER_FLOW_H
#define REFERENCE_BARRIER_FLOW_H

#include "reference/arena.h"
#include "reference/random.h"

#include <stdbool.h>

enum { FLOW_ARMS = 3, KEPT_FORMS = 6 };

struct statement {
    char kind;
    uint32_t site; /* its place in the text, which sets its constants */
    const struct statement *arms[FLOW_ARMS], *next;
};

/* The text has to be well formed. Spaces are ignored. */
const struct statement *flow_parse(struct arena *arena, const char *text);
/* A program that is legal for every seed and group size. */
const char *flow_draw(struct arena *arena, struct random *random);
/* Gives the final value of each work-item. Returns false if the run had a data race, or a barrier that only
 * some work-items reached. */
bool flow_run(struct arena *arena, const struct statement *program, uint32_t seed, size_t items,
              uint32_t *values);

#endif
