#include "harness/command.h"

#include "harness/terminal.h"

#include <stdlib.h>
#include <unistd.h>

static void complain(const char *format, va_list arguments)
{
    struct arena arena = {0};
    fflush(stdout);
    terminal_print(stderr, "clcheck: %s\n", arena_vprintf(&arena, format, arguments));
    arena_free(&arena);
}

void warn_user(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
}

void fatal(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    _exit(giving_up_status);
}

void fatal_lack_of_memory(void)
{
    fputs("clcheck: out of memory\n", stderr);
    _exit(giving_up_status);
}
