/* What the build knows, written by mk/index.sh: a folder cases/NAME defines `NAME_cases`, and a file
 * harness/commands/NAME.c defines `NAME_command`. Both lists end with NULL. */
#ifndef HARNESS_INDEX_H
#define HARNESS_INDEX_H

#include "harness/catalogue.h"
#include "harness/command.h"

extern const char suite_version[];
extern const char suite_revision[]; /* a digest of the C and OpenCL C sources */
extern const char suite_python[];
extern family_function *const suite_families[];
extern const struct command *const suite_commands[];

#endif
