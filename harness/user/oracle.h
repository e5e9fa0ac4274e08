/* A user's C reference. It runs as a program of its own, so that nothing it does can be taken for the
 * driver's doing, and no floating-point state that the driver sets can reach it. */
#ifndef HARNESS_USER_ORACLE_H
#define HARNESS_USER_ORACLE_H

#include "harness/trial.h"
#include "reference/user/recipe.h"

struct oracle {
    const char *origin; /* "file:line" of its section, for errors */
    const char *path, *function;
    enum rounding rounding;
};

/* Sets the expected values of the launch's outputs. Any trouble ends the case as an error. */
void oracle_ask(struct trial *trial, const struct oracle *oracle, struct sizes sizes, struct launch *launch);

#endif
