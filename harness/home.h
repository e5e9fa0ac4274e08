/* The folder of the executable, which also holds the reports' code and the shipped baselines. */
#ifndef HARNESS_HOME_H
#define HARNESS_HOME_H

#include "reference/arena.h"

char *home_path(struct arena *arena, const char *name);

#endif
