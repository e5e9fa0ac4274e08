/* The results that a stated value and its tolerance accept. */
#ifndef REFERENCE_USER_TOLERANCE_H
#define REFERENCE_USER_TOLERANCE_H

#include "reference/user/launch.h"

/* The least and the greatest accepted value of each scalar, without padding. A NaN accepts any NaN. */
struct bounds {
    enum scalar type;
    size_t count;
    void *low, *high;
};

/* A NaN and an infinity accept only their like, and no number accepts them; the two zeros are equal.
 * With `may_flush`, zero is accepted wherever a subnormal number is. */
struct bounds bounds_of(struct arena *arena, struct array expected, struct tolerance tolerance,
                        bool may_flush);
/* The index of the first scalar that is not accepted, or `bounds.count`. */
size_t bounds_first_miss(struct bounds bounds, const void *got);

#endif
