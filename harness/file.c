#include "harness/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_FILE = 64 << 20 };

size_t file_mark_length(const char *text)
{
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

static void unify_line_ends(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++)
        if (from[0] != '\r' || from[1] != '\n')
            *to++ = *from == '\r' ? '\n' : *from;
    *to = '\0';
}

const char *file_read_open(struct arena *arena, int fd, const char **text)
{
    struct stat status;
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
        return "it is not a regular file";
    if (status.st_size > LARGEST_FILE)
        return arena_printf(arena, "it is larger than the limit of %d MiB", LARGEST_FILE >> 20);
    char *bytes = arena_alloc(arena, (size_t)status.st_size + 1, 1);
    ssize_t length = pread(fd, bytes, (size_t)status.st_size, 0);
    if (length < 0)
        return strerror(errno);
    if (strlen(bytes) != (size_t)length)
        return "it holds a zero byte; save it as UTF-8 text";
    unify_line_ends(bytes);
    *text = bytes + file_mark_length(bytes);
    return NULL;
}

const char *file_read(struct arena *arena, const char *path, const char **text)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return strerror(errno);
    const char *problem = file_read_open(arena, fd, text);
    close(fd);
    return problem;
}

bool file_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const char *file_beside(struct arena *arena, const char *path, const char *name)
{
    const char *slash = strrchr(path, '/');
    return *name == '/' || !slash ? name : arena_printf(arena, "%.*s/%s", (int)(slash - path), path, name);
}
