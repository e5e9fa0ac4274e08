/* The driver libraries that an ICD loader would load, and the environment that steers them. */
#ifndef HARNESS_DRIVERS_H
#define HARNESS_DRIVERS_H

#include "harness/flags.h"
#include "harness/json.h"
#include "reference/arena.h"

/* From OCL_ICD_FILENAMES, then from OCL_ICD_VENDORS or the vendors folder. Where those name nothing the
 * list is one empty string, because libOpenCL may itself be the driver. */
struct words drivers_list(struct arena *arena);
/* The variables of this process that loaders and drivers read, by name. */
json_t *drivers_environment(void);

#endif
