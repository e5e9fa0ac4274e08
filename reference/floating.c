#include "reference/floating.h"

const char *const rounding_names[ROUNDING_COUNT] = {"rte", "rtz", "rtp", "rtn"};

/* The exponent of the last place of a subnormal number. */
static int least_exponent(enum scalar type)
{
    return 2 - scalar_types[type].max_exponent - scalar_types[type].precision;
}

struct dyadic scalar_unpack(enum scalar type, uint64_t bits)
{
    if (!scalar_types[type].is_float) {
        wide_int value = scalar_integer(type, bits);
        return (struct dyadic){value < 0, (uint64_t)(value < 0 ? -value : value), 0};
    }
    uint64_t hidden = float_min_normal(type), fraction = bits & (hidden - 1);
    int field = (int)(float_magnitude(type, bits) >> (scalar_types[type].precision - 1));
    return (struct dyadic){float_is_negative(type, bits), field ? fraction | hidden : fraction,
                           least_exponent(type) + (field ? field - 1 : 0)};
}

static bool rounds_away(enum rounding rounding, bool negative)
{
    return rounding == (negative ? RTN : RTP);
}

/* |value| / 2^exponent, rounded to an integer. A result beyond 2^64 is only known to be beyond it. */
static wide_int quantise(struct dyadic value, int exponent, enum rounding rounding)
{
    int dropped = exponent - value.exponent;
    if (dropped <= 0)
        return value.significand == 0                          ? 0
               : -dropped > __builtin_clzll(value.significand) ? (wide_int)1 << 65
                                                               : (wide_int)value.significand << -dropped;
    wide_int unit = (wide_int)1 << (dropped > 66 ? 66 : dropped);
    wide_int kept = dropped < 64 ? value.significand >> dropped : 0, rest = value.significand & (unit - 1);
    if (rounding == RTE)
        return kept + (2 * rest + (kept & 1) > unit);
    return kept + (rest && rounds_away(rounding, value.negative));
}

uint64_t float_round(enum scalar type, struct dyadic value, enum rounding rounding)
{
    uint64_t sign = value.negative ? scalar_sign_bit(type) : 0, infinity = float_infinity(type);
    if (value.significand == 0)
        return sign;
    int last_place = value.exponent + 64 - __builtin_clzll(value.significand) - scalar_types[type].precision;
    if (last_place < least_exponent(type))
        last_place = least_exponent(type);
    /* The hidden bit, and a carry out of the significand, both add to the exponent field. */
    wide_int magnitude = (wide_int)(last_place - least_exponent(type)) * float_min_normal(type) +
                         quantise(value, last_place, rounding);
    if (magnitude >= infinity)
        return sign | (rounding == RTE || rounds_away(rounding, value.negative) ? infinity : infinity - 1);
    return sign | (uint64_t)magnitude;
}

static uint64_t to_float(enum scalar from, enum scalar to, uint64_t bits, enum rounding rounding)
{
    if (!scalar_types[from].is_float || float_is_finite(from, bits))
        return float_round(to, scalar_unpack(from, bits), rounding);
    return (float_is_negative(from, bits) ? scalar_sign_bit(to) : 0) |
           (float_is_nan(from, bits) ? float_nan(to) : float_infinity(to));
}

double float_to_double(enum scalar type, uint64_t bits)
{
    double value;
    uint64_t widened = type == F64 ? bits : to_float(type, F64, bits, RTE);
    memcpy(&value, &widened, sizeof value);
    return value;
}

uint64_t float_from_double(enum scalar type, double value, enum rounding rounding)
{
    uint64_t bits = scalar_load(F64, &value, 0);
    return type == F64 ? bits : to_float(F64, type, bits, rounding);
}

bool scalar_convert(enum scalar from, enum scalar to, uint64_t bits, enum rounding rounding, bool saturate,
                    uint64_t *result)
{
    if (scalar_types[to].is_float) {
        *result = to_float(from, to, bits, rounding);
        return true;
    }
    if (!scalar_types[from].is_float) {
        *result = (saturate ? scalar_saturate : scalar_wrap)(to, scalar_integer(from, bits));
        return true;
    }
    if (float_is_nan(from, bits)) {
        *result = 0;
        return saturate;
    }
    struct dyadic value = scalar_unpack(from, bits);
    wide_int sign = value.negative ? -1 : 1;
    wide_int beyond =
        float_is_finite(from, bits) ? quantise(value, 0, value.negative ? RTN : RTP) : (wide_int)1 << 65;
    *result =
        scalar_saturate(to, sign * (float_is_finite(from, bits) ? quantise(value, 0, rounding) : beyond));
    /* "Out-of-Range Behavior" speaks of the operand, before rounding: -0.5 is out of range for uint. */
    return saturate || (sign * beyond >= scalar_min(to) && sign * beyond <= scalar_max(to));
}
