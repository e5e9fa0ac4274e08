/* The parts of the barrier family. */
#ifndef CASES_BARRIER_BARRIER_H
#define CASES_BARRIER_BARRIER_H

#include "cases/ndrange/shapes.h"

void async_copy_cases(struct catalogue *catalogue);

#endif
