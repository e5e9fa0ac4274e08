/* Stream compaction: the right answer, and the masks to ask about. */
#ifndef REFERENCE_WORKLOAD_COMPACT_H
#define REFERENCE_WORKLOAD_COMPACT_H

#include "reference/random.h"

#include <stddef.h>

enum mask_kind {
    MASK_SPARSE, /* one entry in twenty, as in the application */
    MASK_EMPTY,
    MASK_FULL,
    MASK_FIRST,
    MASK_LAST,
    MASK_SINGLE,
    MASK_ALTERNATING,
    MASK_CLUSTERED,
    MASK_BYTES, /* set entries take every value from 1 to 255 */
    MASK_KIND_COUNT
};

enum { COMPACT_TYPICAL_LENGTH = 500 * 333 };

extern const char *const mask_kind_names[MASK_KIND_COUNT];

void compact_draw_mask(enum mask_kind kind, struct random *random, uint8_t *mask, size_t length);
/* Writes the ascending indices of the entries that are not zero, and returns their count. */
uint32_t compact_reference(const uint8_t *mask, size_t length, uint32_t *indices);

#endif
