/* Between OpenCL's types and doubles, and making inputs in bulk. */
#include "reference/random.h"
#include "reference/screen/lanes/lanes.h"

#define EACH(statement)                                                                                      \
    for (size_t i = 0; i < count; i++)                                                                       \
    statement

/* Stores the low bits of each expression in an array of `type`. */
#define STORE_EACH(type, out, expression)                                                                    \
    switch (scalar_types[type].size) {                                                                       \
    case 1:                                                                                                  \
        EACH(((uint8_t *restrict)(out))[i] = (uint8_t)(expression));                                         \
        break;                                                                                               \
    case 2:                                                                                                  \
        EACH(((uint16_t *restrict)(out))[i] = (uint16_t)(expression));                                       \
        break;                                                                                               \
    case 4:                                                                                                  \
        EACH(((uint32_t *restrict)(out))[i] = (uint32_t)(expression));                                       \
        break;                                                                                               \
    default:                                                                                                 \
        EACH(((uint64_t *restrict)(out))[i] = (uint64_t)(expression));                                       \
    }

static inline double from_half(uint64_t bits)
{
    uint64_t size = bits & 0x7fff;
    union binary64 wide = {.bits = (size << 42) + ((uint64_t)(size >= 0x7c00 ? 2047 - 31 : 1023 - 15) << 52)};
    wide.value = size < 0x400 ? (int32_t)size * 0x1p-24 : wide.value;
    wide.bits |= bits >> 15 << 63;
    return wide.value;
}

/* For a value that a half can hold. */
static inline uint64_t to_half(double value)
{
    union binary64 size = {fabs(value)}, steps = {fabs(value) * 0x1p24 + 0x1p52}, whole = {value};
    uint64_t normal = (size.bits >> 42) - ((1023 - 15) << 10), beyond = isnan(value) ? 0x7e00 : 0x7c00;
    return (size.value < 0x1p-14  ? steps.bits & 0x3ff
            : size.value < 0x1p16 ? normal
                                  : beyond) |
           whole.bits >> 63 << 15;
}

void NAMED(screen_widen)(enum scalar type, const void *restrict values, double *restrict out, size_t count)
{
    switch (type) {
    case I8:
        EACH(out[i] = ((const int8_t *)values)[i]);
        break;
    case U8:
        EACH(out[i] = ((const uint8_t *)values)[i]);
        break;
    case I16:
        EACH(out[i] = ((const int16_t *)values)[i]);
        break;
    case U16:
        EACH(out[i] = ((const uint16_t *)values)[i]);
        break;
    case I32:
        EACH(out[i] = ((const int32_t *)values)[i]);
        break;
    case U32:
        EACH(out[i] = ((const uint32_t *)values)[i]);
        break;
    case I64:
        EACH(out[i] = (double)((const int64_t *)values)[i]);
        break;
    case U64:
        EACH(out[i] = (double)((const uint64_t *)values)[i]);
        break;
    case F16:
        EACH(out[i] = from_half(((const uint16_t *)values)[i]));
        break;
    case F32:
        EACH(out[i] = ((const float *)values)[i]);
        break;
    default:
        memcpy(out, values, count * sizeof *out);
    }
    for (size_t i = count; i % 8; i++)
        out[i] = 0;
}

void NAMED(screen_spread)(enum scalar type, const void *restrict values, uint64_t *restrict out, size_t step,
                          size_t count)
{
    EACH(out[i * step] = scalar_load(type, values, i));
}

void NAMED(screen_gather)(enum scalar type, const uint64_t *restrict values, void *restrict out, size_t count)
{
    STORE_EACH(type, out, values[i])
}

void NAMED(screen_round)(enum scalar type, enum rounding rounding, double *values, size_t count)
{
    vec place = two_to(all(1 - scalar_types[type].precision)), infinity = all(INFINITY);
    vec largest = all(float_to_double(type, float_infinity(type) - 1));
    vec high = rounding == RTE || rounding == RTP ? infinity : largest,
        low = rounding == RTE || rounding == RTN ? -infinity : -largest;
    for (size_t i = 0; i < count && type != F64; i += LANES) {
        vec x = load(values + i), ulp = binade(type, x) * place;
        vec rounded = to_whole(x * (vec)(2 * (mask)all(1) - (mask)ulp), rounding) * ulp;
        store(values + i,
              pick(is_finite(x), pick(rounded > largest, high, pick(rounded < -largest, low, rounded)), x));
    }
}

static void to_integers(enum scalar to, enum rounding rounding, bool saturate, double *restrict values,
                        void *restrict out, uint8_t *restrict undefined, size_t count)
{
    /* The greatest 64-bit integers are no doubles: `high` is then the power of two just beyond. */
    double low = (double)scalar_min(to), high = (double)scalar_max(to), beyond = (double)(scalar_max(to) + 1);
    uint64_t most = (uint64_t)scalar_max(to);
    EACH(undefined[i] = !saturate & !((values[i] >= low) & (values[i] <= high) & (values[i] < beyond)));
    for (size_t i = 0; i < count; i += LANES) {
        vec x = load(values + i);
        store(values + i, pick(is_nan(x), all(0), clamped(to_whole(x, rounding), all(low), all(high))));
    }
    if (to == U64)
        EACH(((uint64_t *)out)[i] = values[i] >= beyond ? most : (uint64_t)values[i]);
    else
        STORE_EACH(to, out, values[i] >= beyond ? (int64_t)most : (int64_t)values[i])
}

void NAMED(screen_convert)(enum scalar from, enum scalar to, enum rounding rounding, bool saturate,
                           double *restrict values, void *restrict out, uint8_t *restrict undefined,
                           size_t count)
{
    memset(undefined, 0, count);
    if (!scalar_types[to].is_float && !scalar_types[from].is_float && !saturate) {
        STORE_EACH(to, out, (int64_t)values[i])
    } else if (!scalar_types[to].is_float) {
        to_integers(to, rounding, saturate, values, out, undefined, count);
    } else {
        NAMED(screen_round)(to, rounding, values, count);
        if (to == F16)
            EACH(((uint16_t *)out)[i] = (uint16_t)to_half(values[i]));
        else if (to == F32)
            EACH(((float *)out)[i] = (float)values[i]);
        else
            memcpy(out, values, count * sizeof *values);
    }
}

void NAMED(screen_enumerate)(enum scalar type, uint64_t first, uint64_t stride, unsigned shift, void *out,
                             size_t count)
{
    if (stride == 1) {
        STORE_EACH(type, out, (uint32_t)((uint32_t)first + (uint32_t)i) >> shift)
    } else {
        STORE_EACH(type, out,
                   ((first + i) * stride + ((random_mix(first + i) >> 32) * stride >> 32)) >> shift)
    }
}

void NAMED(screen_sample)(enum scalar type, uint64_t seed, bool moderate, void *out, size_t count)
{
    const struct scalar_type *own = &scalar_types[type];
    uint64_t kept = UINT64_MAX, added = 0;
    if (moderate && own->is_float) {
        kept = scalar_sign_bit(type) | (16 * float_min_normal(type) - 1);
        added = (uint64_t)(own->max_exponent - 8) * float_min_normal(type);
    } else if (moderate) {
        kept = 0xff;
        added = own->is_signed ? (uint64_t)-128 : 0;
    }
    STORE_EACH(type, out, (random_mix(seed + i) & kept) + added)
}
