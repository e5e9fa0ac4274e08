/* The body of every case of the family: it generates programs and judges their kernels. */
#ifndef CASES_COMPILER_HUNT_H
#define CASES_COMPILER_HUNT_H

#include "harness/trial.h"

/* `trial->data` is a struct recipe. */
void hunt(struct trial *trial);

#endif
