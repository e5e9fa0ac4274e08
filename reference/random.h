/* Seeded pseudo-random numbers (SplitMix64) that are the same on every host. C leaves the order of
 * evaluation of arguments and operands open, so draw at most once in an expression. */
#ifndef REFERENCE_RANDOM_H
#define REFERENCE_RANDOM_H

#include <stdint.h>

struct random {
    uint64_t state;
};

static inline uint64_t random_mix(uint64_t value)
{
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
    value = (value ^ value >> 27) * 0x94d049bb133111eb;
    return value ^ value >> 31;
}

static inline uint64_t random_bits(struct random *random)
{
    return random_mix(random->state += 0x9e3779b97f4a7c15);
}

/* In [0, bound). */
static inline uint64_t random_below(struct random *random, uint64_t bound)
{
    return (uint64_t)((unsigned __int128)random_bits(random) * bound >> 64);
}

/* In [low, high]. */
static inline int64_t random_between(struct random *random, int64_t low, int64_t high)
{
    return low + (int64_t)random_below(random, (uint64_t)(high - low) + 1);
}

/* In [0, 1). */
static inline double random_unit(struct random *random)
{
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

static inline void random_fill(struct random *random, void *bytes, uint64_t size)
{
    uint64_t bits = 0;
    for (uint64_t i = 0; i < size; i++, bits >>= 8) {
        if (i % 8 == 0)
            bits = random_bits(random);
        ((unsigned char *)bytes)[i] = (unsigned char)bits;
    }
}

/* An independent stream, named after what it is for. */
static inline struct random random_named(struct random parent, const char *name)
{
    do
        parent.state = random_bits(&parent) ^ (unsigned char)*name;
    while (*name++);
    return parent;
}

#endif
