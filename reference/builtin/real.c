#include "reference/builtin/real.h"

#include "reference/builtin/relaxed.h"

/* Far beyond every type's exponents, and far within MPFR's. */
enum { FAR_EXPONENT = 100000 };

void real_set(mpfr_ptr real, enum scalar type, uint64_t bits)
{
    if (scalar_types[type].is_float && !float_is_finite(type, bits)) {
        float_is_nan(type, bits) ? mpfr_set_nan(real) : mpfr_set_inf(real, 1);
        mpfr_setsign(real, real, float_is_negative(type, bits), MPFR_RNDZ);
        return;
    }
    struct dyadic value = scalar_unpack(type, bits);
    mpfr_set_uj_2exp(real, value.significand, value.exponent, MPFR_RNDZ);
    mpfr_setsign(real, real, value.negative, MPFR_RNDZ);
}

uint64_t real_round(enum scalar type, mpfr_srcptr real, enum rounding rounding)
{
    uint64_t sign = mpfr_signbit(real) ? scalar_sign_bit(type) : 0;
    if (!mpfr_regular_p(real))
        return mpfr_nan_p(real) ? float_nan(type) : mpfr_inf_p(real) ? sign | float_infinity(type) : sign;
    MPFR_DECL_INIT(top, 64);
    bool sticky = mpfr_abs(top, real, MPFR_RNDZ);
    int exponent = (int)mpfr_get_exp(top) - 64;
    mpfr_set_exp(top, 64);
    return float_round(type, (struct dyadic){sign, mpfr_get_uj(top, MPFR_RNDZ) | sticky, exponent}, rounding);
}

/* Rounds to odd, so that any later rounding to fewer bits is as good as one of the true value. Returns
 * whether the value is exact. */
static bool evaluate(mpfr_ptr value, const struct reals *x, bool second)
{
    const struct function *function = x->operation->function;
    bool inexact = second             ? function->second(value, x)
                   : function->unary  ? function->unary(value, x->at[0], MPFR_RNDZ)
                   : function->binary ? function->binary(value, x->at[0], x->at[1], MPFR_RNDZ)
                                      : function->real(value, x);
    if (!inexact || mpfr_nan_p(value))
        return true;
    if (mpfr_min_prec(value) < REAL_PRECISION && !mpfr_inf_p(value))
        mpfr_signbit(value) ? mpfr_nextbelow(value) : mpfr_nextabove(value);
    if (mpfr_inf_p(value))
        mpfr_set_si_2exp(value, mpfr_signbit(value) ? -1 : 1, FAR_EXPONENT, MPFR_RNDZ);
    else if (mpfr_get_exp(value) > FAR_EXPONENT || mpfr_get_exp(value) < -FAR_EXPONENT)
        mpfr_set_exp(value, mpfr_get_exp(value) > 0 ? FAR_EXPONENT : -FAR_EXPONENT);
    return false;
}

/* At a power of two the two nearest numbers lie toward zero, so the smaller spacing counts. */
static long ulp_exponent(enum scalar type, mpfr_srcptr value)
{
    long most = scalar_types[type].max_exponent, least = 1 - most;
    long exponent = mpfr_zero_p(value) ? least : mpfr_get_exp(value) - 1 - (mpfr_min_prec(value) == 1);
    return (exponent < least  ? least
            : exponent > most ? most
                              : exponent) -
           (scalar_types[type].precision - 1);
}

static void note_true_value(struct accepted *accepted, mpfr_srcptr value)
{
    MPFR_DECL_INIT(rest, REAL_PRECISION);
    enum scalar type = accepted->type;
    long exponent = ulp_exponent(type, value);
    uint64_t base = real_round(type, value, RTZ);
    real_set(rest, type, base);
    mpfr_sub(rest, value, rest, MPFR_RNDN);
    mpfr_mul_2si(rest, rest, -exponent, MPFR_RNDN);
    accepted->base = float_to_double(type, base);
    accepted->offset = mpfr_get_d(rest, MPFR_RNDN);
    accepted->ulp = float_to_double(F64, float_round(F64, (struct dyadic){false, 1, (int)exponent}, RTE));
}

/* An infinity stands for the number that would follow the largest finite one. */
static uint64_t round_inward(enum scalar type, mpfr_srcptr bound, enum rounding rounding)
{
    bool overflows = mpfr_regular_p(bound) && mpfr_get_exp(bound) > scalar_types[type].max_exponent + 1;
    return real_round(type, bound, overflows ? RTE : rounding);
}

static void accept_around(struct accepted *accepted, mpfr_srcptr value, double distance, long exponent)
{
    MPFR_DECL_INIT(reach, 64);
    MPFR_DECL_INIT(low, REAL_PRECISION);
    MPFR_DECL_INIT(high, REAL_PRECISION);
    mpfr_set_d(reach, distance, MPFR_RNDU);
    mpfr_mul_2si(reach, reach, exponent, MPFR_RNDU);
    mpfr_sub(low, value, reach, MPFR_RNDU);
    mpfr_add(high, value, reach, MPFR_RNDD);
    accept_range(accepted, round_inward(accepted->type, low, RTP), round_inward(accepted->type, high, RTN));
    if (mpfr_zero_p(low) || mpfr_zero_p(high))
        accept_zeros(accepted);
}

static bool is_prescribed(const struct reals *x, mpfr_srcptr value)
{
    const struct operation *operation = x->operation;
    enum edges edges = operation->function->edges;
    if (edges == NO_EDGES || edges == ONLY_NON_FINITE || operation->rules.relaxed)
        return edges != NO_EDGES && !mpfr_number_p(value);
    bool special = !mpfr_regular_p(value) || (edges == ALSO_AT_ONE && mpfr_cmp_ui(x->at[0], 1) == 0),
         all_zero = true;
    for (unsigned i = 0; i < operation_elements(operation); i++) {
        special |= !mpfr_number_p(x->at[i]) || (mpfr_zero_p(x->at[i]) && edges != NOT_AT_ZERO);
        all_zero &= mpfr_zero_p(x->at[i]) != 0;
    }
    return edges == AT_ZERO_VECTOR ? all_zero || mpfr_nan_p(value) : special;
}

static void accept_float(const struct reals *x, const double *plain, mpfr_srcptr value, bool exact,
                         struct accepted *accepted)
{
    const struct operation *operation = x->operation;
    const struct function *function = operation->function;
    enum scalar type = accepted->type;
    double limit = operation_limit(operation);
    accept_value(accepted, real_round(type, value, operation_rounding(operation)));
    if (!function->follows_mode)
        accept_value(accepted, real_round(type, value, RTE));
    if (operation_flushes(operation, type) && mpfr_regular_p(value) &&
        float_magnitude(type, real_round(type, value, RTZ)) < float_min_normal(type))
        accept_zeros(accepted);
    if (exact && is_prescribed(x, value))
        return;
    if (!mpfr_number_p(value)) {
        accepted->undefined = limit == UNLIMITED;
        return;
    }
    if (limit == UNLIMITED)
        accepted->any = true;
    else if (function->tolerance)
        accept_around(accepted, value, function->tolerance(operation, plain), 0);
    else if (limit > 0)
        accept_around(accepted, value, limit, ulp_exponent(type, value));
    if (limit > 0)
        note_true_value(accepted, value);
}

static void accept_element(const struct reals *x, const double *plain, bool second, struct accepted *accepted)
{
    MPFR_DECL_INIT(value, REAL_PRECISION);
    const struct operation *operation = x->operation;
    enum scalar type = accepted->type;
    bool exact = evaluate(value, x, second);
    if (!scalar_types[type].is_float) {
        accepted->undefined = mpfr_nan_p(value);
        accepted->modulus = second ? operation->function->modulus : 0;
        accept_value(accepted, scalar_wrap(type, accepted->undefined ? 0 : mpfr_get_sj(value, MPFR_RNDZ)));
    } else if (operation->rules.finite_only[type] &&
               !float_is_finite(type, real_round(type, value, mpfr_signbit(value) ? RTN : RTP))) {
        accepted->undefined = true;
    } else {
        accept_float(x, plain, value, exact, accepted);
        if (operation->rules.relaxed && operation->function->relaxed)
            relaxed_accept(second ? relaxed_cos(operation, plain)
                                  : operation->function->relaxed(operation, plain),
                           accepted);
    }
}

struct loaded {
    mpfr_t reals[MOST_REAL_ELEMENTS];
    mp_limb_t limbs[MOST_REAL_ELEMENTS][64 / GMP_NUMB_BITS];
    double plain[MOST_REAL_ELEMENTS];
};

static void load(struct loaded *loaded, const struct operation *operation, const uint64_t *in)
{
    for (unsigned i = 0; i < operation_elements(operation); i++) {
        enum scalar type = operands_type(operation->arguments, i);
        mpfr_custom_init(loaded->limbs[i], 64);
        mpfr_custom_init_set(loaded->reals[i], MPFR_ZERO_KIND, 0, 64, loaded->limbs[i]);
        real_set(loaded->reals[i], type, in[i]);
        loaded->plain[i] =
            scalar_types[type].is_float ? float_to_double(type, in[i]) : (double)scalar_integer(type, in[i]);
    }
}

uint64_t real_nearest_double(const struct operation *operation, const uint64_t *in)
{
    MPFR_DECL_INIT(value, REAL_PRECISION);
    struct loaded loaded;
    load(&loaded, operation, in);
    evaluate(value, &(struct reals){operation, loaded.reals, 0}, false);
    return real_round(F64, value, RTE);
}

void real_accept(const struct operation *operation, const uint64_t *in, struct accepted *out)
{
    struct loaded loaded;
    load(&loaded, operation, in);
    bool defined = !operation->function->defined || operation->function->defined(operation, loaded.plain);
    for (unsigned result = 0; result < operation->result_count; result++)
        for (unsigned element = 0; element < operation->results[result].count; element++, out++)
            if (defined && (result || !operation->second_only))
                accept_element(&(struct reals){operation, loaded.reals, element}, loaded.plain, result == 1,
                               out);
            else
                out->undefined = true;
}
