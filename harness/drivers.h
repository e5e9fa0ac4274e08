/* The driver libraries that an ICD loader would load, and the environment that steers them. */
#ifndef HARNESS_DRIVERS_H
#define HARNESS_DRIVERS_H

#include "harness/flags.h"
#include "harness/json.h"
#include "reference/arena.h"

/* From OCL_ICD_FILENAMES, then from OCL_ICD_VENDORS or the vendors folder. Where those name nothing the
 * list is one empty string, because libOpenCL may itself be the driver. */
struct words drivers_list(struct arena *arena);
/* Hides every driver but this library or .icd file from the processes that this one starts. */
void drivers_restrict(const char *path);
/* The library or .icd file that drivers_restrict was given, or NULL. */
const char *drivers_restriction(void);
/* Tells two builds of one version apart. Empty if the file cannot be read. */
const char *drivers_digest(struct arena *arena, const char *library);
/* The variables of this process that loaders and drivers read, by name. */
json_t *drivers_environment(void);

#endif
