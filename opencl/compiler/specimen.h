/* Between a device and the generator. */
#ifndef OPENCL_COMPILER_SPECIMEN_H
#define OPENCL_COMPILER_SPECIMEN_H

#include "opencl/compiler/launch.h"
#include "reference/compiler/tree.h"

struct target target_of(const struct device *device, unsigned language);
/* The caller fills in the source, the options and the kernel's name. */
struct launch specimen_launch(struct arena *arena, const struct specimen *specimen);

#endif
