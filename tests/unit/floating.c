#include "reference/builtin/real.h"

#include <criterion/criterion.h>

Test(floating, known_conversions)
{
    static const struct {
        enum scalar from, to;
        enum rounding rounding;
        uint64_t bits, expected;
    } rows[] = {
        {F32, F16, RTE, 0x477ff000, 0x7c00},     {F32, F16, RTZ, 0x477ff000, 0x7bff},
        {F32, F16, RTE, 0x33000000, 0},          {F32, F16, RTP, 0x00000001, 1},
        {F32, F16, RTN, 0x80000001, 0x8001},     {U64, F32, RTE, 0x8000008000000001, 0x5f000001},
        {U64, F32, RTZ, UINT64_MAX, 0x5f7fffff}, {F32, I32, RTE, 0x40200000, 2},
        {F32, I32, RTN, 0x80000001, 0xffffffff}, {F32, I32, RTZ, 0x7fc00000, 0},
        {F64, U8, RTP, 0x4070000000000000, 255}, {I8, U16, RTZ, 0x80, 0},
    };
    for (size_t i = 0; i < LENGTH(rows); i++) {
        uint64_t got;
        cr_assert(scalar_convert(rows[i].from, rows[i].to, rows[i].bits, rows[i].rounding, true, &got));
        cr_expect_eq(got, rows[i].expected, "row %zu", i);
    }
}

Test(floating, narrowing_agrees_with_mpfr)
{
    static const mpfr_rnd_t modes[] = {
        [RTE] = MPFR_RNDN, [RTZ] = MPFR_RNDZ, [RTP] = MPFR_RNDU, [RTN] = MPFR_RNDD};
    MPFR_DECL_INIT(real, 64);
    struct random random = {1};
    for (int i = 0; i < 100000; i++) {
        struct dyadic value = {.negative = i & 4, .significand = random_bits(&random) << i % 61};
        value.exponent = (int)random_between(&random, -230, 80);
        mpfr_set_uj_2exp(real, value.significand, value.exponent, MPFR_RNDN);
        mpfr_setsign(real, real, value.negative, MPFR_RNDN);
        union {
            float value;
            uint32_t bits;
        } expected = {mpfr_get_flt(real, modes[i % 4])};
        if (float_round(F32, value, i % 4) != expected.bits)
            cr_assert_fail("draw %d", i);
    }
}
