/* Exclusive scan: the right answer, inputs that have only one, and a bound for floats that have several. */
#ifndef REFERENCE_WORKLOAD_SCAN_H
#define REFERENCE_WORKLOAD_SCAN_H

#include "reference/floating.h"
#include "reference/random.h"

/* Addition in `type`; or, on U32, composition of the maps x -> high half * x + low half modulo 2^16, which
 * does not commute. */
struct scan_operation {
    enum scalar type;
    bool composes;
};

uint64_t scan_combine(struct scan_operation operation, uint64_t first, uint64_t second);
/* Writes `length` prefixes and then the total. */
void scan_reference(struct scan_operation operation, const void *input, size_t length, void *prefixes);
/* Inputs on which no order of combining rounds or overflows a signed type; up to 2^24 of them. */
void scan_draw_exact(struct scan_operation operation, struct random *random, void *input, size_t length);

/* At least one. */
size_t scan_block_count(size_t length, size_t block);
/* The most additions that an input passes through on its way to a prefix. */
unsigned scan_depth(size_t length, size_t block);
/* Floats of either sign and of magnitude in [1, 2), with full significands. */
void scan_draw_inexact(enum scalar type, struct random *random, void *input, size_t length);
/* For such inputs: the range of each prefix, and then of the total, when additions nested `depth` deep are
 * correctly rounded. */
void scan_bounds(enum scalar type, enum rounding rounding, unsigned depth, const void *input, size_t length,
                 void *lowest, void *highest);
/* Whether every such range is so narrow that losing any one input leaves it. */
bool scan_bounds_bite(enum scalar type, enum rounding rounding, unsigned depth, size_t length);

/* The benchmark scans one counter for each whole tile of an image. */
struct scan_image {
    unsigned width, height;
};

extern const struct scan_image scan_images[11];
extern const unsigned scan_tile_sides[2];

size_t scan_tile_count(struct scan_image image, unsigned tile_side);

#endif
