#include "harness/terminal.h"

#include <string.h>

void terminal_print(FILE *stream, const char *format, ...)
{
    struct arena arena = {0};
    struct text safe = {.arena = &arena};
    va_list arguments;
    va_start(arguments, format);
    const unsigned char *raw = (unsigned char *)arena_vprintf(&arena, format, arguments);
    va_end(arguments);
    for (; *raw; raw++) {
        if (raw[0] == 0xc2 && raw[1] >= 0x80 && raw[1] < 0xa0) /* U+0080 to U+009F are controls too */
            text_append(&safe, "\\u%04x", *++raw);
        else if ((*raw < ' ' && *raw != '\n' && *raw != '\t') || *raw == 0x7f)
            text_append(&safe, "\\x%02x", *raw);
        else
            text_append(&safe, "%c", *raw);
    }
    if (safe.data)
        fputs(safe.data, stream);
    arena_free(&arena);
}

const char *shell_quote(struct arena *arena, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=,./:@%";
    if (*word && word[strspn(word, plain)] == '\0')
        return word;
    return arena_printf(arena, "'%s'", arena_replace(arena, word, "'", "'\\''"));
}
