#include "opencl/printf/capture.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LONGEST_OUTPUT = 16 << 20 };

static const char *contents(struct arena *arena, int file)
{
    off_t size = lseek(file, 0, SEEK_END);
    size = size < 0 ? 0 : size < LONGEST_OUTPUT ? size : LONGEST_OUTPUT;
    char *bytes = arena_alloc(arena, (size_t)size + 1, 1);
    const char *end = bytes + pread(file, bytes, (size_t)size, 0);
    struct text text = {.arena = arena};
    text_append(&text, "%s", bytes);
    while ((bytes += strlen(bytes) + 1) <= end)
        text_append(&text, "\\0%s", bytes);
    return text.data;
}

const char *capture_output(struct session *session, void (*work)(void *), void *argument)
{
    fflush(stdout);
    int file = memfd_create("printf", MFD_CLOEXEC), saved = dup(STDOUT_FILENO);
    if (file < 0 || saved < 0 || dup2(file, STDOUT_FILENO) < 0) {
        int cause = errno;
        close(file);
        close(saved);
        session_leave(session, TROUBLE_OURS, "cannot capture standard output: %s", strerror(cause));
    }
    bool finished = session_try(session, work, argument);
    fflush(stdout);
    dup2(saved, STDOUT_FILENO);
    close(saved);
    const char *output = contents(&session->arena, file);
    close(file);
    if (!finished)
        session_raise(session, &session->trouble);
    return output;
}
