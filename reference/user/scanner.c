#include "reference/user/scanner.h"

#include "reference/floating.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

enum { LONGEST_QUOTE = 32, LONGEST_NAME = 200 };

bool scan_try(struct scanner *scanner, void (*parse)(struct scanner *, void *), void *argument)
{
    jmp_buf escape;
    scanner->escape = &escape;
    scanner->mistake = NULL;
    if (setjmp(escape) == 0)
        parse(scanner, argument);
    scanner->escape = NULL;
    return !scanner->mistake;
}

void scan_fail(struct scanner *scanner, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    scanner->mistake = arena_vprintf(scanner->arena, format, arguments);
    va_end(arguments);
    longjmp(*scanner->escape, 1);
}

bool scan_ended(struct scanner *scanner)
{
    while (isspace((unsigned char)*scanner->at))
        scanner->at++;
    return !*scanner->at;
}

void scan_expected(struct scanner *scanner, const char *what)
{
    if (scan_ended(scanner))
        scan_fail(scanner, "expected %s, but the line ends", what);
    int length = 0;
    while (length < LONGEST_QUOTE && (unsigned char)scanner->at[length] > ' ')
        length++;
    scan_fail(scanner, "expected %s, but found '%.*s'", what, length, scanner->at);
}

static bool is_name_letter(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

size_t scan_peek_name(struct scanner *scanner)
{
    size_t length = 0;
    if (!scan_ended(scanner) && !isdigit((unsigned char)*scanner->at))
        while (is_name_letter(scanner->at[length]))
            length++;
    return length;
}

bool scan_takes(struct scanner *scanner, const char *token)
{
    size_t length = strlen(token);
    if (scan_ended(scanner) || strncasecmp(scanner->at, token, length) != 0 ||
        (is_name_letter(*token) && is_name_letter(scanner->at[length])))
        return false;
    scanner->at += length;
    return true;
}

void scan_require(struct scanner *scanner, const char *token)
{
    if (!scan_takes(scanner, token))
        scan_expected(scanner, arena_printf(scanner->arena, "'%s'", token));
}

unsigned scan_choice(struct scanner *scanner, const char *what, const char *const *words, size_t count)
{
    for (unsigned i = 0; i < count; i++)
        if (scan_takes(scanner, words[i]))
            return i;
    struct text choices = {.arena = scanner->arena};
    for (size_t i = 0; i < count; i++)
        text_append(&choices, "%s%s", i == 0 ? "" : i + 1 < count ? ", " : " or ", words[i]);
    scan_expected(scanner, arena_printf(scanner->arena, "%s (%s)", what, choices.data));
}

const char *scan_name(struct scanner *scanner, const char *what)
{
    size_t length = scan_peek_name(scanner);
    if (length == 0)
        scan_expected(scanner, what);
    if (length > LONGEST_NAME)
        scan_fail(scanner, "%s has at most %d characters", what, LONGEST_NAME);
    scanner->at += length;
    return memcpy(arena_alloc(scanner->arena, length + 1, 1), scanner->at - length, length);
}

/* Whether the number from `start` to `end` is one, and a whole word. */
static bool is_whole(const char *start, const char *end)
{
    return end != start && !is_name_letter(*end) && *end != '.';
}

uint64_t scan_count(struct scanner *scanner, const char *what, uint64_t least, uint64_t most)
{
    if (scan_ended(scanner) || !isdigit((unsigned char)*scanner->at))
        scan_expected(scanner, what);
    char *end;
    errno = 0;
    uint64_t count = strtoull(scanner->at, &end, strncasecmp(scanner->at, "0x", 2) == 0 ? 16 : 10);
    if (!is_whole(scanner->at, end) || errno || count < least || count > most)
        scan_expected(scanner,
                      arena_printf(scanner->arena, "%s from %" PRIu64 " to %" PRIu64, what, least, most));
    scanner->at = end;
    return count;
}

static uint64_t read_float(enum scalar type, const char *text, char **end)
{
    if (type != F32)
        return float_from_double(type, strtod(text, end), RTE);
    float value = strtof(text, end); /* by way of a double it would be rounded twice */
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static uint64_t read_integer(enum scalar type, const char *text, char **end, bool as_in_c)
{
    int base = as_in_c || strncasecmp(text + (*text == '-'), "0x", 2) == 0 ? 0 : 10;
    errno = 0;
    wide_int value = *text == '-' ? (wide_int)strtoll(text, end, base) : (wide_int)strtoull(text, end, base);
    if (errno || (!as_in_c && (value < scalar_min(type) || value > scalar_max(type))))
        *end = (char *)text;
    return scalar_wrap(type, value);
}

static uint64_t scan_value(struct scanner *scanner, enum scalar type, bool as_in_c)
{
    char *end;
    scan_ended(scanner);
    uint64_t bits = scalar_types[type].is_float ? read_float(type, scanner->at, &end)
                                                : read_integer(type, scanner->at, &end, as_in_c);
    if (!is_whole(scanner->at, end) || *end == '-' || *end == '+')
        scan_expected(scanner, arena_printf(scanner->arena, "a value of type %s", scalar_types[type].name));
    scanner->at = end;
    return bits;
}

uint64_t scan_scalar(struct scanner *scanner, enum scalar type)
{
    return scan_value(scanner, type, false);
}

uint64_t scan_c_scalar(struct scanner *scanner, enum scalar type)
{
    return scan_value(scanner, type, true);
}
