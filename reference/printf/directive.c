#include "reference/printf/directive.h"

#include <ctype.h>
#include <math.h>
#include <mpfr.h>
#include <stdlib.h>

static bool is_one_of(const struct directive *directive, const char *conversions)
{
    return directive->conversion && strchr(conversions, directive->conversion);
}

static bool has_flag(const struct directive *directive, char flag)
{
    return strchr(directive->flags, flag);
}

bool directive_is_float(const struct directive *directive)
{
    return is_one_of(directive, "aAeEfFgG");
}

bool directive_takes_number(const struct directive *directive)
{
    return directive_is_float(directive) || is_one_of(directive, "diouxXc");
}

/* Up to the vector specifier. */
static const char *opening(struct arena *arena, const struct directive *directive)
{
    int precision = directive->precision;
    return arena_printf(arena, "%%%s%.0d%s%.*d", directive->flags, directive->width,
                        precision == NO_PRECISION ? "" : ".", precision >= 0, precision >= 0 ? precision : 0);
}

const char *directive_format(struct arena *arena, const struct directive *directive)
{
    static const char *const modifiers[] = {[1] = "hh", [2] = "h", [4] = "hl", [8] = "l"};
    if (!directive->conversion)
        return directive->text;
    unsigned size = scalar_types[directive->type].size;
    const char *modifier = directive->modifier ? directive->modifier : "";
    if (directive->lanes > 1)
        modifier = arena_printf(arena, "v%u%s", directive->lanes, modifiers[size]);
    else if (is_one_of(directive, "diouxX") && size != 4 && !directive->modifier)
        modifier = modifiers[size];
    return arena_printf(arena, "%s%s%c", opening(arena, directive), modifier, directive->conversion);
}

static int precision_or(const struct directive *directive, int absent)
{
    return directive->precision == NO_PRECISION ? absent
           : directive->precision == BARE_POINT ? 0
                                                : directive->precision;
}

/* Puts a sign, a base and the digits of a float into its field. */
static const char *float_field(struct arena *arena, const struct directive *directive, bool negative,
                               const char *base, const char *digits)
{
    const char *sign = negative ? "-" : has_flag(directive, '+') ? "+" : has_flag(directive, ' ') ? " " : "";
    int width = directive->width, zeros = width - (int)(strlen(sign) + strlen(base) + strlen(digits));
    if (zeros < 0 || !has_flag(directive, '0') || has_flag(directive, '-') ||
        !isxdigit((unsigned char)*digits))
        zeros = 0;
    const char *number = arena_printf(arena, "%s%s%.*d%s", sign, base, zeros, 0, digits);
    return arena_printf(arena, "%*s", has_flag(directive, '-') ? -width : width, number);
}

static const char *in_case_of(struct arena *arena, const struct directive *directive, const char *lower)
{
    char *text = arena_printf(arena, "%s", lower);
    for (char *next = text; isupper((unsigned char)directive->conversion) && *next; next++)
        *next = (char)toupper((unsigned char)*next);
    return text;
}

/* MPFR makes the digits, so that they do not depend on the host's C library. `nudge` breaks a tie. */
static const char *print_decimal(struct arena *arena, const struct directive *directive, double value,
                                 mpfr_rnd_t rounding, int nudge)
{
    MPFR_DECL_INIT(magnitude, 256);
    mpfr_set_d(magnitude, fabs(value), MPFR_RNDN);
    if (nudge && value != 0)
        (nudge > 0 ? mpfr_nextabove : mpfr_nextbelow)(magnitude);
    char digits[512];
    const char *format =
        arena_printf(arena, "%%%s.*R*%c", has_flag(directive, '#') ? "#" : "", directive->conversion);
    mpfr_snprintf(digits, sizeof digits, format, precision_or(directive, 6), rounding, magnitude);
    return float_field(arena, directive, signbit(value), "", digits);
}

static const char *print_float(struct arena *arena, const struct directive *directive, double value)
{
    if (!isfinite(value))
        return float_field(arena, directive, signbit(value), "",
                           in_case_of(arena, directive, isnan(value) ? "nan" : "inf"));
    if (is_one_of(directive, "aA"))
        return arena_printf(
            arena, arena_printf(arena, "%s%c", opening(arena, directive), directive->conversion), value);
    return print_decimal(arena, directive, value, MPFR_RNDN, 0);
}

/* C leaves nothing open about integers, characters and strings, and OpenCL C prints them alike. */
const char *directive_print(struct arena *arena, const struct directive *directive, uint64_t bits)
{
    const char *start = opening(arena, directive);
    switch (directive->conversion) {
    case 0:
        return directive->text;
    case '%':
        return "%";
    case 'p':
        return "(any text)";
    case 's':
        return arena_printf(arena, arena_printf(arena, "%ss", start), directive->text);
    case 'c':
        return arena_printf(arena, arena_printf(arena, "%sc", start), (unsigned char)bits);
    default:
        if (directive_is_float(directive))
            return print_float(arena, directive, float_to_double(directive->type, bits));
        enum scalar type =
            scalar_integer_type(scalar_types[directive->type].size, is_one_of(directive, "di"));
        return arena_printf(arena, arena_printf(arena, "%sll%c", start, directive->conversion),
                            (long long)scalar_integer(type, bits));
    }
}

/* The text without its spaces and sign. */
static char *unsigned_part(struct arena *arena, const char *text)
{
    text += strspn(text, " +-");
    return arena_printf(arena, "%.*s", (int)strcspn(text, " "), text);
}

/* [-]inf or [-]infinity; [-]nan or [-]nan(anything). No conversion has to keep the sign of a NaN. */
static bool allows_special(struct arena *arena, const struct directive *directive, double value,
                           const char *text)
{
    const char *word = unsigned_part(arena, text);
    bool spelt;
    if (isnan(value))
        spelt = strncmp(word, in_case_of(arena, directive, "nan"), 3) == 0 &&
                (!word[3] || (word[3] == '(' && word[strlen(word) - 1] == ')'));
    else
        spelt = strcmp(word, in_case_of(arena, directive, "inf")) == 0 ||
                strcmp(word, in_case_of(arena, directive, "infinity")) == 0;
    bool negative = isnan(value) ? text[strspn(text, " ")] == '-' : value < 0;
    return spelt && strcmp(text, float_field(arena, directive, negative, "", word)) == 0;
}

/* `digits` is h.hhhp+d. The first digit is the implementation's choice, so the text is judged by its value.
 */
static bool hexadecimal_fits(struct arena *arena, const struct directive *directive, double magnitude,
                             enum rounding rounding, const char *digits)
{
    const char *alphabet = in_case_of(arena, directive, "0123456789abcdef");
    if (strspn(digits, alphabet) != 1 || (*digits == '0') != (magnitude == 0))
        return false;
    bool point = digits[1] == '.';
    int places = point ? (int)strspn(digits + 2, alphabet) : 0;
    const char *tail = digits + 1 + point + places;
    long exponent = *tail ? strtol(tail + 1, NULL, 10) : 0;
    if (strcmp(tail, in_case_of(arena, directive, arena_printf(arena, "p%+ld", exponent))) != 0 ||
        places != precision_or(directive, places) || (magnitude == 0 && exponent != 0) ||
        (!point && has_flag(directive, '#')) || (point && !places && !has_flag(directive, '#')))
        return false;
    MPFR_DECL_INIT(error, 256);
    mpfr_set_str(error, digits, 16, MPFR_RNDN);
    mpfr_sub_d(error, error, magnitude, MPFR_RNDN);
    mpfr_mul_2si(error, error, 4 * places - exponent, MPFR_RNDN); /* in units of the last place */
    if (directive->precision == NO_PRECISION)
        return mpfr_zero_p(error);
    return mpfr_cmp_d(error, 0.5) <= 0 && mpfr_cmp_d(error, rounding == RTZ ? -1 : -0.5) >= 0;
}

static bool allows_hexadecimal(struct arena *arena, const struct directive *directive, double value,
                               enum rounding rounding, const char *text)
{
    const char *base = in_case_of(arena, directive, "0x"), *digits = unsigned_part(arena, text);
    if (strncmp(digits, base, 2) != 0)
        return false;
    for (digits += 2; digits[0] == '0' && isxdigit((unsigned char)digits[1]);)
        digits++;
    return hexadecimal_fits(arena, directive, fabs(value), rounding, digits) &&
           strcmp(text, float_field(arena, directive, signbit(value), base, digits)) == 0;
}

bool directive_allows(struct arena *arena, const struct directive *directive, uint64_t bits,
                      enum rounding rounding, const char *text)
{
    if (directive->conversion == 'p')
        return *text;
    if (!directive_is_float(directive))
        return strcmp(text, directive_print(arena, directive, bits)) == 0;
    double value = float_to_double(directive->type, bits);
    if (!isfinite(value))
        return allows_special(arena, directive, value, text);
    if (is_one_of(directive, "aA"))
        return allows_hexadecimal(arena, directive, value, rounding, text);
    return strcmp(text, print_decimal(arena, directive, value, MPFR_RNDN, -1)) == 0 ||
           strcmp(text, print_decimal(arena, directive, value, MPFR_RNDN, 1)) == 0 ||
           (rounding == RTZ && strcmp(text, print_decimal(arena, directive, value, MPFR_RNDZ, 0)) == 0);
}
