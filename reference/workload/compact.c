#include "reference/workload/compact.h"

#include <string.h>

const char *const mask_kind_names[] = {"sparse", "empty",       "full",      "first", "last",
                                       "single", "alternating", "clustered", "bytes"};

/* Runs and gaps of up to 4096 entries, most of them short. */
static void draw_clusters(struct random *random, uint8_t *mask, size_t length)
{
    for (size_t start = 0, set = random_below(random, 2); start < length; set = !set) {
        size_t longest = (size_t)1 << random_below(random, 13), run = 1 + random_below(random, longest);
        run = run < length - start ? run : length - start;
        memset(mask + start, (int)set, run);
        start += run;
    }
}

void compact_draw_mask(enum mask_kind kind, struct random *random, uint8_t *mask, size_t length)
{
    memset(mask, kind == MASK_FULL, length);
    if (kind == MASK_CLUSTERED)
        draw_clusters(random, mask, length);
    if (length && (kind == MASK_FIRST || kind == MASK_LAST || kind == MASK_SINGLE))
        mask[kind == MASK_FIRST ? 0 : kind == MASK_LAST ? length - 1 : random_below(random, length)] = 1;
    for (size_t i = 0; i < length; i++) {
        if (kind == MASK_SPARSE)
            mask[i] = random_below(random, 20) == 0;
        if (kind == MASK_ALTERNATING)
            mask[i] = i % 2;
        if (kind == MASK_BYTES && random_below(random, 2))
            mask[i] = (uint8_t)random_between(random, 1, 255);
    }
}

uint32_t compact_reference(const uint8_t *mask, size_t length, uint32_t *indices)
{
    uint32_t count = 0;
    for (size_t i = 0; i < length; i++)
        if (mask[i])
            indices[count++] = (uint32_t)i;
    return count;
}
