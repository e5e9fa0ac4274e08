/* The directives of OpenCL C's printf, and the text that each may print for a value. */
#ifndef REFERENCE_PRINTF_DIRECTIVE_H
#define REFERENCE_PRINTF_DIRECTIVE_H

#include "reference/floating.h"

enum { NO_PRECISION = -1, BARE_POINT = -2 /* a precision of zero, written "." */ };

struct directive {
    char conversion; /* or 0 for ordinary characters */
    char flags[6];
    int width, precision;
    enum scalar type;     /* of a numeric argument, or of its lanes */
    unsigned lanes;       /* 1 for a scalar */
    const char *modifier; /* "z" or "t" in place of the type's own; or NULL */
    const char *text;     /* the ordinary characters, or the argument of %s */
};

bool directive_takes_number(const struct directive *directive);
bool directive_is_float(const struct directive *directive);
/* As it stands in a format: "%+.3v4hlf". */
const char *directive_format(struct arena *arena, const struct directive *directive);
/* One of the texts that are allowed for a lane. */
const char *directive_print(struct arena *arena, const struct directive *directive, uint64_t bits);
/* Whether `text` is allowed for a lane. Decimal digits are rounded to nearest, with ties either way; if the
 * device's `rounding` is RTZ, also toward zero. */
bool directive_allows(struct arena *arena, const struct directive *directive, uint64_t bits,
                      enum rounding rounding, const char *text);

#endif
