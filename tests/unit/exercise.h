/* Finding operations by the id of their case. */
#ifndef TESTS_UNIT_EXERCISE_H
#define TESTS_UNIT_EXERCISE_H

#include "cases/builtin/builtin.h"
#include "reference/builtin/judge.h"

/* The operation of the case's form of that name, or of its first. */
struct operation operation_named(const char *id, const char *form);
/* Calls `visit` for each form of each matching case. */
void each_form(const char *pattern, void (*visit)(const char *id, const struct form *form));

#endif
