/* The exhaustive profile: one piece of a sweep over 2^32 inputs, on several host threads. */
#ifndef CASES_BUILTIN_BULK_H
#define CASES_BUILTIN_BULK_H

#include "harness/trial.h"

enum { BULK_PIECES = 16 };

void bulk_run(struct trial *trial);

#endif
