/* OpenCL C's eleven scalar types. A value travels as its bits, zero-extended to 64. */
#ifndef REFERENCE_SCALAR_H
#define REFERENCE_SCALAR_H

#include "reference/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum scalar { I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64, SCALAR_COUNT };

/* Holds every value of every integer type. */
typedef __int128 wide_int;

struct scalar_type {
    const char *id;   /* as in case ids: "u16" */
    const char *name; /* in OpenCL C: "ushort" */
    unsigned size, bits;
    bool is_float, is_signed;
    int precision;    /* floats: significand bits, the hidden one included */
    int max_exponent; /* floats: of the largest finite value; the smallest normal one has 1 - max_exponent */
};

extern const struct scalar_type scalar_types[SCALAR_COUNT];

enum scalar scalar_integer_type(unsigned size, bool is_signed);

static inline uint64_t scalar_mask(enum scalar type)
{
    return UINT64_MAX >> (64 - scalar_types[type].bits);
}

static inline uint64_t scalar_sign_bit(enum scalar type)
{
    return (uint64_t)1 << (scalar_types[type].bits - 1);
}

static inline uint64_t scalar_load(enum scalar type, const void *array, size_t index)
{
    uint64_t bits = 0;
    const char *bytes = array;
    switch (scalar_types[type].size) { /* hosts are little-endian */
    case 1:
        memcpy(&bits, bytes + index, 1);
        break;
    case 2:
        memcpy(&bits, bytes + index * 2, 2);
        break;
    case 4:
        memcpy(&bits, bytes + index * 4, 4);
        break;
    default:
        memcpy(&bits, bytes + index * 8, 8);
    }
    return bits;
}

static inline void scalar_store(enum scalar type, void *array, size_t index, uint64_t bits)
{
    char *bytes = array;
    switch (scalar_types[type].size) {
    case 1:
        memcpy(bytes + index, &bits, 1);
        break;
    case 2:
        memcpy(bytes + index * 2, &bits, 2);
        break;
    case 4:
        memcpy(bytes + index * 4, &bits, 4);
        break;
    default:
        memcpy(bytes + index * 8, &bits, 8);
    }
}

/* The value of an integer. */
static inline wide_int scalar_integer(enum scalar type, uint64_t bits)
{
    uint64_t sign = scalar_types[type].is_signed ? scalar_sign_bit(type) : 0;
    return (wide_int)(bits ^ sign) - sign;
}

static inline wide_int scalar_min(enum scalar type)
{
    return scalar_types[type].is_signed ? -(wide_int)scalar_sign_bit(type) : 0;
}

static inline wide_int scalar_max(enum scalar type)
{
    return scalar_mask(type) >> scalar_types[type].is_signed;
}

static inline uint64_t scalar_wrap(enum scalar type, wide_int value)
{
    return (uint64_t)value & scalar_mask(type);
}

static inline uint64_t scalar_saturate(enum scalar type, wide_int value)
{
    wide_int low = scalar_min(type), high = scalar_max(type);
    return scalar_wrap(type, value < low ? low : value > high ? high : value);
}

/* A value's place in its type's order: neighbours differ by one, -0 is just below +0, and the NaNs lie
 * beyond the infinities. */
wide_int scalar_rank(enum scalar type, uint64_t bits);
uint64_t scalar_at_rank(enum scalar type, wide_int rank);

/* For people: decimal integers and hexadecimal floats. */
const char *scalar_text(struct arena *arena, enum scalar type, uint64_t bits);
/* An OpenCL C constant expression of exactly that type and those bits. */
const char *scalar_literal(struct arena *arena, enum scalar type, uint64_t bits);

#endif
