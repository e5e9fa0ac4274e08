/* Reads words and numbers from a string. The first mistake leaves the parser at once, through scan_try. */
#ifndef REFERENCE_USER_SCANNER_H
#define REFERENCE_USER_SCANNER_H

#include "reference/scalar.h"

#include <setjmp.h>

struct scanner {
    struct arena *arena;
    const char *at; /* after a mistake, where it is */
    const char *mistake;
    jmp_buf *escape;
};

/* Returns whether `parse` got to its end. */
bool scan_try(struct scanner *scanner, void (*parse)(struct scanner *, void *), void *argument);
_Noreturn void scan_fail(struct scanner *scanner, const char *format, ...) PRINTF_LIKE(2);
/* "expected WHAT, but found …" */
_Noreturn void scan_expected(struct scanner *scanner, const char *what);

/* Each of the others first passes over white space. */
bool scan_ended(struct scanner *scanner);
/* The length of the identifier that comes next, which is left in place. */
size_t scan_peek_name(struct scanner *scanner);
/* Takes `token` if it comes next: punctuation, or a whole word in any letter case. */
bool scan_takes(struct scanner *scanner, const char *token);
void scan_require(struct scanner *scanner, const char *token);
/* Takes one of `words`, and returns its index. */
unsigned scan_choice(struct scanner *scanner, const char *what, const char *const *words, size_t count);
const char *scan_name(struct scanner *scanner, const char *what);
/* Decimal, or hexadecimal after 0x. */
uint64_t scan_count(struct scanner *scanner, const char *what, uint64_t least, uint64_t most);
/* A value's bits. A float is rounded to nearest. An integer is decimal or hexadecimal, and has to fit. */
uint64_t scan_scalar(struct scanner *scanner, enum scalar type);
/* The same, but an integer is read and converted as in C: it may be octal, and keeps its low bits. */
uint64_t scan_c_scalar(struct scanner *scanner, enum scalar type);

#endif
