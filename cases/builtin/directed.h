/* Runs a builtin on directed inputs, on constants, and around its worst errors, under each variant. */
#ifndef CASES_BUILTIN_DIRECTED_H
#define CASES_BUILTIN_DIRECTED_H

#include "harness/trial.h"

void directed_run(struct trial *trial);

#endif
