/* OpenCL C "Integer Functions". */
#include "reference/builtin/operation.h"

typedef unsigned __int128 wide_bits;

static wide_int absolute(const struct integers *x)
{
    return x->a < 0 ? -x->a : x->a;
}

static wide_int abs_diff(const struct integers *x)
{
    return x->a < x->b ? x->b - x->a : x->a - x->b;
}

static wide_int add_sat(const struct integers *x)
{
    return scalar_saturate(x->type, x->a + x->b);
}

static wide_int sub_sat(const struct integers *x)
{
    return scalar_saturate(x->type, x->a - x->b);
}

static wide_int hadd(const struct integers *x)
{
    return (x->a + x->b) >> 1;
}

static wide_int rhadd(const struct integers *x)
{
    return (x->a + x->b + 1) >> 1;
}

static wide_int greater(const struct integers *x)
{
    return x->a < x->b ? x->b : x->a;
}

static wide_int lesser(const struct integers *x)
{
    return x->b < x->a ? x->b : x->a;
}

static wide_int clamp(const struct integers *x)
{
    return x->b > x->c ? UNDEFINED : x->a < x->b ? x->b : x->a > x->c ? x->c : x->a;
}

static wide_int clz(const struct integers *x)
{
    return x->a ? __builtin_clzll(scalar_wrap(x->type, x->a)) - (64 - x->bits) : x->bits;
}

static wide_int ctz(const struct integers *x)
{
    return x->a ? (unsigned)__builtin_ctzll((uint64_t)x->a) : x->bits;
}

static wide_int popcount(const struct integers *x)
{
    return __builtin_popcountll(scalar_wrap(x->type, x->a));
}

static wide_int mul_hi(const struct integers *x)
{
    return (uint64_t)((wide_bits)x->a * (wide_bits)x->b >> x->bits);
}

static wide_int mad_hi(const struct integers *x)
{
    wide_int sum = scalar_integer(x->type, scalar_wrap(x->type, mul_hi(x))) + x->c;
    bool overflows = sum < scalar_min(x->type) || sum > scalar_max(x->type);
    return overflows && scalar_types[x->type].is_signed ? UNDEFINED : sum;
}

static wide_int mad_sat(const struct integers *x)
{
    wide_int result; /* only ulong can overflow this, and only upward */
    if (__builtin_mul_overflow(x->a, x->b, &result) || __builtin_add_overflow(result, x->c, &result))
        return scalar_max(x->type);
    return scalar_saturate(x->type, result);
}

static wide_int rotate(const struct integers *x)
{
    wide_bits shifted = (wide_bits)scalar_wrap(x->type, x->a) << (x->b & (x->bits - 1));
    return (uint64_t)(shifted | shifted >> x->bits);
}

static wide_int upsample(const struct integers *x)
{
    return x->a * ((wide_int)1 << x->bits) + x->b;
}

static wide_int low_24_bits(enum scalar type, wide_int value)
{
    wide_int sign = scalar_types[type].is_signed << 23;
    return ((value & 0xffffff) ^ sign) - sign;
}

/* Also mul24, whose c is zero. Whether a signed result wraps is not said. */
static wide_int mad24(const struct integers *x)
{
    wide_int product = x->a * x->b, sum = product + x->c;
    bool overflows = x->type == I32 && (product != (int32_t)product || sum != (int32_t)sum);
    return overflows || x->a != low_24_bits(x->type, x->a) || x->b != low_24_bits(x->type, x->b) ? UNDEFINED
                                                                                                 : sum;
}

static void shape_24_bits(const struct operation *operation, struct random *random, uint64_t *in)
{
    enum scalar type = operation->type;
    for (int i = 0; i < 2; i++)
        in[i] = scalar_wrap(type, low_24_bits(type, in[i]));
    uint64_t *smaller = in + random_below(random, 2);
    if (type == I32)
        *smaller = scalar_wrap(type, scalar_integer(type, *smaller) >> random_below(random, 24));
}

static void shape_clamp(const struct operation *operation, struct random *random, uint64_t *in)
{
    (void)random;
    uint64_t low = in[1];
    if (!operation_is_legal(operation, in)) {
        in[1] = in[2];
        in[2] = low;
    }
}

static wide_int bitfield_insert(const struct integers *x)
{
    if (x->c + x->d > x->bits)
        return UNDEFINED;
    wide_bits field = (((wide_bits)1 << x->d) - 1) << x->c;
    return (uint64_t)(((wide_bits)x->a & ~field) | ((wide_bits)x->b << x->c & field));
}

static wide_int bitfield_extract(const struct integers *x)
{
    if (x->b + x->c > x->bits)
        return UNDEFINED;
    wide_int size = (wide_int)1 << x->c, sign = scalar_types[x->result].is_signed ? size / 2 : 0;
    return ((x->a >> x->b & (size - 1)) ^ sign) - sign;
}

static void shape_bitfield(const struct operation *operation, struct random *random, uint64_t *in)
{
    unsigned bits = scalar_types[operation->type].bits;
    uint64_t *offset = in + operation->argument_count - 2, *count = offset + 1;
    *offset = random_below(random, 4) ? random_below(random, bits + 1) : 0;
    *count = random_below(random, 4) ? random_below(random, bits - *offset + 1) : bits - *offset;
}

static wide_int bit_reverse(const struct integers *x)
{
    uint64_t reversed = 0;
    for (unsigned i = 0; i < x->bits; i++)
        reversed = reversed << 1 | (uint64_t)(x->a >> i & 1);
    return reversed;
}

/* The row's parameter says which of the two vectors of bytes are signed. */
enum { UU = 0, SU = 1, US = 2, SS = 3 };

static bool exact_dot(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    bool packed = !operation->length;
    enum scalar result = operation->results[0].type;
    wide_int sum = operation->argument_count == 3 ? scalar_integer(result, in[packed ? 2 : 8]) : 0;
    for (int lane = 0; lane < 4; lane++) {
        wide_int product = 1;
        for (int side = 0; side < 2; side++)
            product *= scalar_integer(operation->function->parameter >> side & 1 ? I8 : U8,
                                      packed ? in[side] >> 8 * lane & 0xff : in[4 * side + lane]);
        sum += product;
    }
    *out = scalar_saturate(result, sum);
    return true;
}

#define ONLY_32 .types = 1 << I32 | 1 << U32, .integer = mad24, .shape = shape_24_bits
#define BIT_OPERATION                                                                                        \
    .types = INTEGERS, .needs = "cl_khr_extended_bit_ops", .core = 310, .section = "Extended Bit Operations"
#define BITFIELD BIT_OPERATION, .avoid_undefined = true, .shape = shape_bitfield
#define DOT .lengths = 1 << 4, .exact = exact_dot, .needs = "__opencl_c_integer_dot_product_input_4x8bit"
#define PACKED                                                                                               \
    .lengths = 0, .types = 1 << U32, .exact = exact_dot, .scalar_only = true,                                \
    .needs = "__opencl_c_integer_dot_product_input_4x8bit_packed"

// clang-format off
static const struct function rows[] = {
    {.name = "abs", .signature = "U(T)", .types = INTEGERS, .integer = absolute},
    {.name = "abs_diff", .signature = "U(T,T)", .types = INTEGERS, .integer = abs_diff},
    {.name = "add_sat", .signature = "T(T,T)", .types = INTEGERS, .integer = add_sat},
    {.name = "clamp", .signature = "T(T,T,T)", .types = INTEGERS, .integer = clamp, .mixtures = "vss",
     .avoid_undefined = true, .shape = shape_clamp},
    {.name = "clz", .signature = "T(T)", .types = INTEGERS, .integer = clz},
    {.name = "ctz", .signature = "T(T)", .types = INTEGERS, .integer = ctz, .since = 200},
    {.name = "hadd", .signature = "T(T,T)", .types = INTEGERS, .integer = hadd},
    {.name = "mad_hi", .signature = "T(T,T,T)", .types = INTEGERS, .integer = mad_hi},
    {.name = "mad_sat", .signature = "T(T,T,T)", .types = INTEGERS, .integer = mad_sat},
    {.name = "max", .signature = "T(T,T)", .types = INTEGERS, .integer = greater, .mixtures = "vs"},
    {.name = "min", .signature = "T(T,T)", .types = INTEGERS, .integer = lesser, .mixtures = "vs"},
    {.name = "mul_hi", .signature = "T(T,T)", .types = INTEGERS, .integer = mul_hi},
    {.name = "popcount", .signature = "T(T)", .types = INTEGERS, .integer = popcount, .since = 120},
    {.name = "rhadd", .signature = "T(T,T)", .types = INTEGERS, .integer = rhadd},
    {.name = "rotate", .signature = "T(T,T)", .types = INTEGERS, .integer = rotate},
    {.name = "sub_sat", .signature = "T(T,T)", .types = INTEGERS, .integer = sub_sat},
    {.name = "upsample", .signature = "W(T,U)", .types = INTEGERS & ~(1 << I64 | 1 << U64), .integer = upsample},
    {.name = "mad24", .signature = "T(T,T,T)", ONLY_32},
    {.name = "mul24", .signature = "T(T,T)", ONLY_32},

    {.name = "bit_reverse", .signature = "T(T)", .integer = bit_reverse, BIT_OPERATION},
    {.name = "bitfield_extract_signed", .signature = "S(T,J1,J1)", .integer = bitfield_extract, BITFIELD},
    {.name = "bitfield_extract_unsigned", .signature = "U(T,J1,J1)", .integer = bitfield_extract, BITFIELD},
    {.name = "bitfield_insert", .signature = "T(T,T,J1,J1)", .integer = bitfield_insert, BITFIELD},

    {.name = "dot", .form = "uu", .signature = "J(Un,Un)", .types = 1 << U8, .parameter = UU, DOT},
    {.name = "dot", .form = "us", .signature = "I(Un,Sn)", .types = 1 << U8, .parameter = US, DOT},
    {.name = "dot", .form = "ss", .signature = "I(Sn,Sn)", .types = 1 << I8, .parameter = SS, DOT},
    {.name = "dot", .form = "su", .signature = "I(Sn,Un)", .types = 1 << I8, .parameter = SU, DOT},
    {.name = "dot_acc_sat", .form = "uu", .signature = "J(Un,Un,J)", .types = 1 << U8, .parameter = UU, DOT},
    {.name = "dot_acc_sat", .form = "us", .signature = "I(Un,Sn,I)", .types = 1 << U8, .parameter = US, DOT},
    {.name = "dot_acc_sat", .form = "ss", .signature = "I(Sn,Sn,I)", .types = 1 << I8, .parameter = SS, DOT},
    {.name = "dot_acc_sat", .form = "su", .signature = "I(Sn,Un,I)", .types = 1 << I8, .parameter = SU, DOT},
    {.name = "dot_4x8packed_uu_uint", .signature = "J(J,J)", .parameter = UU, PACKED},
    {.name = "dot_4x8packed_us_int", .signature = "I(J,J)", .parameter = US, PACKED},
    {.name = "dot_4x8packed_ss_int", .signature = "I(J,J)", .parameter = SS, PACKED},
    {.name = "dot_4x8packed_su_int", .signature = "I(J,J)", .parameter = SU, PACKED},
    {.name = "dot_acc_sat_4x8packed_uu_uint", .signature = "J(J,J,J)", .parameter = UU, PACKED},
    {.name = "dot_acc_sat_4x8packed_us_int", .signature = "I(J,J,I)", .parameter = US, PACKED},
    {.name = "dot_acc_sat_4x8packed_ss_int", .signature = "I(J,J,I)", .parameter = SS, PACKED},
    {.name = "dot_acc_sat_4x8packed_su_int", .signature = "I(J,J,I)", .parameter = SU, PACKED},
};
// clang-format on

const struct function_table integer_functions = {"integer", "Integer Functions", rows, LENGTH(rows)};
