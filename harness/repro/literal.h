/* Values and data as C source. */
#ifndef HARNESS_REPRO_LITERAL_H
#define HARNESS_REPRO_LITERAL_H

#include "reference/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* One string literal for each line. */
const char *literal_string(struct arena *arena, const char *text, size_t length);
/* "CL_DEVICE_NAME" for 0x102b, and the number where OpenCL has no name for it. */
const char *literal_constant(struct arena *arena, uint64_t value);
/* Appends statements that put `data` at `offset` in the block `name`, with runs, series and seeded random
 * bytes spelled as such. `zeroed` says that the block holds zeros. Gives up once `out` exceeds `limit`. */
bool literal_data(struct text *out, const char *name, size_t offset, const void *data, size_t size,
                  bool zeroed, size_t limit);

/* The build makes these, with mk/repro.sh. */
extern const struct named_constant {
    const char *name;
    unsigned value;
} opencl_constants[];
extern const unsigned char repro_helpers[];

#endif
