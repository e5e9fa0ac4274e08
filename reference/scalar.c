#include "reference/scalar.h"

#include "reference/floating.h"

#include <inttypes.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "values are copied to and from their low bytes");

const struct scalar_type scalar_types[SCALAR_COUNT] = {
    [I8] = {"i8", "char", 1, 8, .is_signed = true},
    [U8] = {"u8", "uchar", 1, 8, .is_signed = false},
    [I16] = {"i16", "short", 2, 16, .is_signed = true},
    [U16] = {"u16", "ushort", 2, 16, .is_signed = false},
    [I32] = {"i32", "int", 4, 32, .is_signed = true},
    [U32] = {"u32", "uint", 4, 32, .is_signed = false},
    [I64] = {"i64", "long", 8, 64, .is_signed = true},
    [U64] = {"u64", "ulong", 8, 64, .is_signed = false},
    [F16] = {"f16", "half", 2, 16, .is_float = true, .is_signed = true, .precision = 11, .max_exponent = 15},
    [F32] = {"f32", "float", 4, 32, .is_float = true, .is_signed = true, .precision = 24,
             .max_exponent = 127},
    [F64] = {"f64", "double", 8, 64, .is_float = true, .is_signed = true, .precision = 53,
             .max_exponent = 1023},
};

enum scalar scalar_integer_type(unsigned size, bool is_signed)
{
    return (size == 1 ? I8 : size == 2 ? I16 : size == 4 ? I32 : I64) + !is_signed;
}

wide_int scalar_rank(enum scalar type, uint64_t bits)
{
    if (!scalar_types[type].is_float)
        return scalar_integer(type, bits);
    return float_is_negative(type, bits) ? -1 - (wide_int)float_magnitude(type, bits) : (wide_int)bits;
}

uint64_t scalar_at_rank(enum scalar type, wide_int rank)
{
    return scalar_wrap(type,
                       scalar_types[type].is_float && rank < 0 ? (-1 - rank) | scalar_sign_bit(type) : rank);
}

const char *scalar_text(struct arena *arena, enum scalar type, uint64_t bits)
{
    if (scalar_types[type].is_float && float_is_nan(type, bits))
        return arena_printf(arena, "nan(0x%" PRIx64 ")", bits);
    if (scalar_types[type].is_float)
        return arena_printf(arena, "%a", float_to_double(type, bits));
    if (scalar_types[type].is_signed)
        return arena_printf(arena, "%" PRId64, (int64_t)scalar_integer(type, bits));
    return arena_printf(arena, "%" PRIu64, bits);
}

const char *scalar_literal(struct arena *arena, enum scalar type, uint64_t bits)
{
    const struct scalar_type *own = &scalar_types[type];
    return arena_printf(arena, "as_%s((%s)0x%" PRIx64 "%s)", own->name,
                        scalar_types[scalar_integer_type(own->size, false)].name, bits,
                        own->size == 8 ? "ul" : "u");
}
