/* The last word, against answers taken from the specification. */
#include "reference/builtin/decide.h"
#include "tests/unit/exercise.h"

#include <criterion/criterion.h>

enum regime { PLAIN, FLUSHING, EMBEDDED_RTZ, RELAXED, ROUNDED };

static struct rules rules_of(enum regime regime)
{
    return (struct rules){.embedded = regime == EMBEDDED_RTZ,
                          .relaxed = regime == RELAXED,
                          .rounded_divide_sqrt = regime == ROUNDED,
                          .flushes = {[F32] = regime == FLUSHING || regime == RELAXED},
                          .finite_only = {[F32] = regime == RELAXED},
                          .rounding = {[F32] = regime == EMBEDDED_RTZ ? RTZ : RTE}};
}

static uint64_t bits_of(enum scalar type, double value)
{
    return scalar_types[type].is_float ? float_from_double(type, value, RTE)
                                       : scalar_wrap(type, (wide_int)value);
}

static const struct row {
    const char *id;
    double in[4];
    double allowed, refused; /* neighbours, where there is a limit */
    enum regime regime;
    unsigned element;
} rows[] = {
#define ROW(name, yes, no, ...) .id = name, .allowed = yes, .refused = no, .in = {__VA_ARGS__}
    /* Limits in ULPs. At a power of two the smaller spacing is the ULP. */
    {ROW("math/exp2/f32", 0x1.fffffap+0, 0x1.fffff8p+0, 1)},
    {ROW("math/exp2/f32", 0x1.000002p+1, 0x1.000004p+1, 1)},
    {ROW("math/exp/f32", 0x1.5bf0aep+1, 0x1.5bf0bp+1, 1)},
    {ROW("math/exp/f32", 0x1.5bf0bp+1, 0x1.5bf0b2p+1, 1), .regime = EMBEDDED_RTZ},
    {ROW("math/cbrt/f64", 0x1.8000000000002p+1, 0x1.8000000000003p+1, 27)},
    {ROW("math/sqrt/f16", 0x1.804p+1, 0x1.808p+1, 9)},
    {ROW("math/divide/f32", 0x1.800004p+1, 0x1.800006p+1, 9, 3)},
    {ROW("math/divide/f32", 3, 0x1.800002p+1, 9, 3), .regime = ROUNDED},
    {ROW("math/half_sqrt/f32", 0x1.804p+1, 0x1.804002p+1, 9)},
    {ROW("geometric/length/f32", 0x1.800006p+1, 0x1.800008p+1, 3)},
    /* Overflow within the limit, and beyond it. */
    {ROW("math/divide/f32", INFINITY, 0x1.fffff8p+127, 0x1.fffffep+127, 1)},
    {ROW("math/divide/f32", 0x1.fffffep+127, INFINITY, 0x1.fffffap+127, 1)},
    {ROW("math/exp/f32", INFINITY, 0x1.fffffep+127, 100)},
    {ROW("math/multiply/f32", 0x1.fffffep+127, INFINITY, 0x1p127, 4), .regime = EMBEDDED_RTZ},
    /* Correct rounding. */
    {ROW("math/add/f32", 0x1.000004p+0, 0x1.000002p+0, 0x1.000002p+0, 0x1p-24)},
    {ROW("math/add/f32", 0x1.000002p+0, 0x1.000004p+0, 0x1.000002p+0, 0x1p-24), .regime = EMBEDDED_RTZ},
    {ROW("math/fma/f32", 0x1p-46, 0, 0x1.000002p+0, 0x1.000002p+0, -0x1.000004p+0)},
    {ROW("math/mad/f32", 0, 0x1p-47, 0x1.000002p+0, 0x1.000002p+0, -0x1.000004p+0)},
    {ROW("math/ldexp/f32", 0x1p-149, 0, 0x1.000002p+0, -150)},
    /* Absolute limits. */
    {ROW("common/mix/f32", 0.5009, 0.5011, 0, 1, 0.5)},
    {ROW("common/smoothstep/f32", 0.500009, 0.500011, 0, 1, 0.5)},
    {ROW("geometric/dot/f32", 0x1.000002p+0, 0x1.000004p+0, 1, 1)},
    /* Prescribed edge cases. */
    {ROW("math/sinpi/f32", 0.0, -0.0, 1)},
    {ROW("math/sinpi/f64", -0.0, 0.0, -2)},
    {ROW("math/cospi/f32", 0.0, -0.0, 0.5)},
    {ROW("math/tanpi/f32", -0.0, 0.0, 1)},
    {ROW("math/tanpi/f32", -INFINITY, INFINITY, 1.5)},
    {ROW("math/cos/f32", 1, 0x1.fffffep-1, 0)},
    {ROW("math/tanh/f32", 1, 0x1.fffffep-1, INFINITY)},
    {ROW("math/atan2pi/f32", -0.75, -0x1.800002p-1, -INFINITY, -INFINITY)},
    {ROW("math/pow/f32", 1, 0x1.000002p+0, 1, 3.5)},
    {ROW("math/pow/f32", 1, NAN, NAN, 0)},
    {ROW("math/pown/f32", -INFINITY, INFINITY, -0.0, -3)},
    {ROW("math/powr/f32", NAN, 1, 1, NAN)},
    {ROW("math/powr/f32", NAN, 1, 0, 0)},
    {ROW("math/powr/f32", NAN, 1, INFINITY, 0)},
    {ROW("math/powr/f32", INFINITY, -INFINITY, -0.0, -3)},
    {ROW("math/rootn/f32", NAN, 1, 2, 0)},
    {ROW("math/rootn/f32", 0.0, -0.0, -0.0, 2)},
    {ROW("math/rootn/f32", -INFINITY, INFINITY, -0.0, -3)},
    {ROW("math/ceil/f32", -0.0, 0.0, -0.5)},
    {ROW("math/fract/f32", 0x1.fffffep-1, 1, -0x1p-60)},
    {ROW("math/fract/f32", -0.0, 0.0, -INFINITY)},
    {ROW("math/modf/f32", -0.0, 0.0, -3)},
    {ROW("math/fmax/f32", 2, NAN, NAN, 2)},
    {ROW("math/frexp/f32", 0, 129, INFINITY), .element = 1},
    {ROW("math/lgamma_r/f32", 0, -1, -3), .element = 1},
    {ROW("math/lgamma_r/f32", -1, 1, -0.5), .element = 1},
    {ROW("math/remquo/f32", -130, 126, -130, 1), .element = 1},
    {ROW("math/ilogb/f32", -INT32_MAX, INT32_MAX, 0)},
    {ROW("math/nextafter/f32", 0x1p-149, 0x1p-126, -0.0, 1)},
    {ROW("common/sign/f32", -0.0, 0.0, -0.0)},
    {ROW("geometric/normalize/f32", NAN, 0, NAN)},
    /* Flushing, of a result and of an argument. */
    {ROW("math/multiply/f32", 0x1p-127, 0, 0x1p-126, 0.5)},
    {ROW("math/multiply/f32", -0.0, 0x1p-128, 0x1p-126, 0.5), .regime = FLUSHING},
    {ROW("math/multiply/f32", 0x1p-126, 0, 0x1p-125, 0.5), .regime = FLUSHING},
    {ROW("math/log/f32", -INFINITY, NAN, 0x1p-140), .regime = FLUSHING},
    {ROW("math/nextafter/f32", 0x1p-126, 0x1.000002p-126, -0.0, 1), .regime = FLUSHING},
    {ROW("relational/select/f32", 0x1p-140, 0, 0x1p-140, 1, 0), .regime = FLUSHING},
    {ROW("math/half_recip/f32", 0, 0x1p-126, 0x1p127)},
    /* Relaxed math. */
    {ROW("math/half_log/f32", 0x1p-21, 0x1.000002p-21, 1), .regime = RELAXED},
    {ROW("math/sin/f32", 0x1p-11, 0x1.000002p-11, 0), .regime = RELAXED},
    {ROW("math/exp2/f32", 0x1.000016p+10, 0x1.000032p+10, 10), .regime = RELAXED},
    {ROW("math/log/f32", 0x1p-21, 0x1.000002p-21, 1), .regime = RELAXED},
    {ROW("math/expm1/f32", 0, 0x1p-19, 0x1p-30), .regime = RELAXED},
    {ROW("math/pow/f32", -0.0, 1, 0, 2), .regime = RELAXED},
    /* Integers. */
    {ROW("integer/mad_sat/i64", -40, -0x1p63, -5, 9, 5)},
    {ROW("integer/mad_sat/u64", -1, 0, -1, -1, -1)},
    {ROW("integer/mul_hi/u64", -2, -1, -1, -1)},
    {ROW("integer/mul_hi/i8", -1, 0, -1, 1)},
    {ROW("integer/rhadd/i32", -1, -2, -1, -2)},
    {ROW("integer/abs_diff/i8", 255, 1, -128, 127)},
    {ROW("integer/rotate/u8", 3, 2, 129, 9)},
    {ROW("integer/clz/i16", 16, 32, 0)},
    {ROW("integer/upsample/i8", -255, 257, -1, 1)},
    {ROW("integer/bitfield_extract_signed/u8", -2, 6, 0x60, 4, 3)},
    {ROW("operator/shift-left/u8", 512, 2, 1, 9)},
    {ROW("operator/remainder/i32", -1, 2, -7, 3)},
};

static void decide_row(const struct row *row, struct accepted *out)
{
    struct operation operation = operation_named(row->id, NULL);
    uint64_t in[4];
    operation.rules = rules_of(row->regime);
    for (unsigned i = 0; i < operation_elements(&operation); i++)
        in[i] = bits_of(operands_type(operation.arguments, i), row->in[i]);
    decide(&operation, in, out);
}

Test(decide, allows_and_refuses_what_the_specification_does)
{
    for (const struct row *row = rows; row < rows + LENGTH(rows); row++) {
        struct accepted all[MOST_ELEMENTS], *accepted = &all[row->element];
        decide_row(row, all);
        cr_expect(accepted_holds(accepted, bits_of(accepted->type, row->allowed)), "%s(%a) may be %a",
                  row->id, row->in[0], row->allowed);
        cr_expect_not(accepted_holds(accepted, bits_of(accepted->type, row->refused)), "%s(%a) may not be %a",
                      row->id, row->in[0], row->refused);
    }
}

Test(decide, a_move_keeps_the_bits_of_a_quiet_nan)
{
    struct operation operation = operation_named("convert/u32/f32", "as");
    struct accepted accepted;
    decide(&operation, &(uint64_t){0x7fc00123}, &accepted);
    cr_expect(accepted_holds(&accepted, 0x7fc00123) && !accepted_holds(&accepted, 0x7fc00000));
    decide(&operation, &(uint64_t){0x7f800123}, &accepted);
    cr_expect(accepted_holds(&accepted, 0x7fc00123));
}

Test(decide, leaves_open_what_the_specification_does)
{
    static const struct row open[] = {
        {ROW("convert/f32/i32", 0, 0, NAN)},
        {ROW("convert/f32/u8", 0, 0, 256)},
        {ROW("common/clamp/f32", 0, 0, 0, 2, 1)},
        {ROW("common/max/f32", 0, 0, INFINITY, 1)},
        {ROW("math/half_sin/f32", 0, 0, 1e6)},
        {ROW("integer/mul24/u32", 0, 0, 0x1p24, 1)},
        {ROW("integer/mad_hi/i32", 0, 0, -1, 1, INT32_MIN)},
        {ROW("operator/add/i32", 0, 0, INT32_MAX, 1)},
        {ROW("math/sin/f32", 0, 0, 4), .regime = RELAXED},
    };
    for (const struct row *row = open; row < open + LENGTH(open); row++) {
        struct accepted accepted;
        decide_row(row, &accepted);
        cr_expect(accepted.undefined, "%s", row->id);
    }
}
