/* Comparisons and selections, which the relational functions and the operators share. */
#ifndef REFERENCE_BUILTIN_RELATION_H
#define REFERENCE_BUILTIN_RELATION_H

#include "reference/builtin/operation.h"

enum relation { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

enum relation relation_of(enum scalar type, uint64_t left, uint64_t right);
/* 1 for a scalar and all ones for a lane. */
uint64_t relation_truth(const struct operation *operation, bool holds);
/* Whether the arguments stand in one of the relations of the row's `parameter`. */
bool exact_relation(const struct operation *operation, const uint64_t *in, uint64_t *out);
/* The second argument if the third is true, otherwise the first. */
bool exact_select(const struct operation *operation, const uint64_t *in, uint64_t *out);

#endif
