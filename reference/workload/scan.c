#include "reference/workload/scan.h"

const struct scan_image scan_images[] = {{400, 300},   {640, 480},   {800, 600},   {1024, 768},
                                         {1600, 1200}, {1920, 1080}, {2560, 1440}, {2048, 2048},
                                         {3600, 2400}, {4096, 4096}, {8192, 8192}};
const unsigned scan_tile_sides[] = {16, 32};

size_t scan_tile_count(struct scan_image image, unsigned tile_side)
{
    return (size_t)(image.width / tile_side) * (image.height / tile_side);
}

uint64_t scan_combine(struct scan_operation operation, uint64_t first, uint64_t second)
{
    enum scalar type = operation.type;
    if (operation.composes) {
        uint16_t scale = (second >> 16) * (first >> 16), shift = (second >> 16) * (uint16_t)first + second;
        return (uint64_t)scale << 16 | shift;
    }
    if (scalar_types[type].is_float)
        return float_from_double(type, float_to_double(type, first) + float_to_double(type, second), RTE);
    return (first + second) & scalar_mask(type);
}

void scan_reference(struct scan_operation operation, const void *input, size_t length, void *prefixes)
{
    uint64_t prefix = operation.composes ? 1 << 16 : 0;
    for (size_t i = 0; i < length; i++) {
        scalar_store(operation.type, prefixes, i, prefix);
        prefix = scan_combine(operation, prefix, scalar_load(operation.type, input, i));
    }
    scalar_store(operation.type, prefixes, length, prefix);
}

void scan_draw_exact(struct scan_operation operation, struct random *random, void *input, size_t length)
{
    enum scalar type = operation.type;
    const struct scalar_type *traits = &scalar_types[type];
    uint64_t room = traits->is_float ? (uint64_t)1 << traits->precision : scalar_mask(type) / 2;
    int64_t most = (int64_t)(room / (length + 2));
    for (size_t i = 0; i < length; i++) {
        /* An even scale would soon make a composition forget its beginning. */
        uint64_t bits = traits->is_float || traits->is_signed
                            ? (uint64_t)random_between(random, -most, most)
                            : random_bits(random) | operation.composes << 16;
        if (traits->is_float)
            bits = float_round(type, scalar_unpack(I64, bits), RTE);
        scalar_store(type, input, i, bits);
    }
}

size_t scan_block_count(size_t length, size_t block)
{
    return length ? (length - 1) / block + 1 : 1;
}

/* On each level: up the tree, down it, and the addition of the blocks before. */
unsigned scan_depth(size_t length, size_t block)
{
    unsigned depth = 0;
    do
        depth += 2 * (unsigned)__builtin_ctzll(block) + 1;
    while ((length = scan_block_count(length, block)) > 1);
    return depth;
}

void scan_draw_inexact(enum scalar type, struct random *random, void *input, size_t length)
{
    uint64_t one = float_from_double(type, 1, RTE);
    for (size_t i = 0; i < length; i++)
        scalar_store(type, input, i,
                     one | (random_bits(random) & (scalar_sign_bit(type) | (float_min_normal(type) - 1))));
}

/* Higham's gamma, depth * u / (1 - depth * u), is depth divided by this. */
static wide_int gamma_divisor(enum scalar type, enum rounding rounding, unsigned depth)
{
    return ((wide_int)1 << (scalar_types[type].precision - (rounding != RTE))) - depth;
}

/* A unit is the last place of 1. Every sum is a whole number of them, so none is subnormal. */
static uint64_t round_units(enum scalar type, wide_int units, enum rounding rounding)
{
    struct dyadic value = {.negative = units < 0, .exponent = 1 - scalar_types[type].precision};
    wide_int magnitude = units < 0 ? -units : units;
    for (; magnitude >> 64; value.exponent++)
        magnitude = magnitude >> 1 | (magnitude & 1);
    value.significand = (uint64_t)magnitude;
    return float_round(type, value, rounding);
}

void scan_bounds(enum scalar type, enum rounding rounding, unsigned depth, const void *input, size_t length,
                 void *lowest, void *highest)
{
    wide_int sum = 0, magnitudes = 0, divisor = gamma_divisor(type, rounding, depth);
    for (size_t i = 0;; i++) {
        wide_int error = magnitudes * depth / divisor;
        scalar_store(type, lowest, i, round_units(type, sum - error, RTP));
        scalar_store(type, highest, i, round_units(type, sum + error, RTN));
        if (i == length)
            return;
        uint64_t bits = scalar_load(type, input, i), one = float_min_normal(type);
        wide_int units = one | (bits & (one - 1));
        sum += float_is_negative(type, bits) ? -units : units;
        magnitudes += units;
    }
}

/* The error is below 2 * length * gamma, and an input is at least 1. */
bool scan_bounds_bite(enum scalar type, enum rounding rounding, unsigned depth, size_t length)
{
    return (wide_int)4 * length * depth <= gamma_divisor(type, rounding, depth);
}
