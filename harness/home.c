#include "harness/home.h"

#include <libgen.h>
#include <stdlib.h>

char *home_path(struct arena *arena, const char *name)
{
    char *self = realpath("/proc/self/exe", NULL);
    char *path = arena_printf(arena, "%s/%s", self ? dirname(self) : ".", name);
    free(self);
    return path;
}
