/* What the two halves of the printf family share. */
#ifndef CASES_PRINTF_PRINTF_H
#define CASES_PRINTF_PRINTF_H

#include "harness/expect.h"
#include "harness/sweep.h"
#include "opencl/printf/printer.h"

family_function printf_cases, printf_output_cases;

/* Skips the case unless the device has printf and its output reaches standard output. */
struct printer require_printer(struct trial *trial, const struct statement *statements, size_t count);
/* In double quotes, with newlines written out. */
const char *quoted_output(struct trial *trial, const char *output);

#endif
