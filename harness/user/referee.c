#include "harness/user/referee.h"

#include "harness/file.h"
#include "harness/user/child.h"

#include <regex.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SOURCE, CODE, LOG, ARGUMENTS, FILE_COUNT };

/* Debian's PoCL brings a clang that has only a versioned name. */
static const char command[] =
    "for clang in clang /usr/bin/clang-[0-9]*; do command -v $clang >/dev/null && "
    "exec $clang -target spir64 -S -emit-llvm -O0 -o - @/proc/self/fd/3 -xcl -; done; "
    "exit 127";

/* The first line that matches, or NULL. */
static const char *find_line(struct arena *arena, const char *text, const char *pattern)
{
    regex_t regex;
    regmatch_t match;
    if (regcomp(&regex, pattern, REG_EXTENDED | REG_NEWLINE | REG_ICASE) != 0)
        return NULL;
    bool found = text && regexec(&regex, text, 1, &match, 0) == 0;
    regfree(&regex);
    return found ? arena_printf(arena, "%.*s", (int)(match.rm_eo - match.rm_so), text + match.rm_so) : NULL;
}

/* Gives clang the device's extensions and features, and no others. Its header has builtins that its built-in
 * declarations lack. */
static const char *arguments_for(struct arena *arena, const struct device *device, const char *options)
{
    struct text text = {.arena = arena};
    text_append(&text, "-cl-no-stdinc -Xclang -finclude-default-header ");
    text_append(&text, "-U__SPIR__ -Wno-macro-redefined -D__OPENCL_VERSION__=%u -Xclang -cl-ext=-all %s",
                device->version, device->images ? "-D__IMAGE_SUPPORT__=1" : "-U__IMAGE_SUPPORT__");
    const char *features = strstr(options, "-cl-std=CL3") ? device->features : "";
    for (char *rest = arena_printf(arena, "%s %s", device->extensions, features), *name;
         (name = strsep(&rest, " "));)
        if (*name)
            text_append(&text, " -Xclang -cl-ext=+%s -D%s=1", name, name);
    text_append(&text, " %s", options);
    return text.data;
}

/* Returns whether it built the program. */
static bool ask_clang(struct trial *trial, const char *source, const char *options,
                      const char *texts[FILE_COUNT])
{
    int files[FILE_COUNT];
    for (int i = 0; i < FILE_COUNT; i++)
        files[i] = memfd_create("clcheck-referee", MFD_CLOEXEC);
    dprintf(files[SOURCE], "%s", source);
    lseek(files[SOURCE], 0, SEEK_SET);
    dprintf(files[ARGUMENTS], "%s", arguments_for(trial->arena, trial->device, options));
    const char *end = child_run(trial->arena, (const char *[]){"/bin/sh", "-c", command, NULL}, files,
                                FILE_COUNT, CHILD_COMPILE_SECONDS + trial->options->timeout);
    for (int i = 0; i < FILE_COUNT; i++) {
        file_read_open(trial->arena, files[i], &texts[i]);
        close(files[i]);
    }
    return !end;
}

/* The names of builtins are mangled, but for printf. */
static const char *undefined_function(struct arena *arena, const char *code)
{
    for (const char *line = code;
         line && (line = strstr(line, "\ndeclare ")) && (line = strchr(line, '@'));) {
        const char *name = arena_printf(arena, "%.*s", (int)strcspn(line + 1, "("), line + 1);
        if (*name != '_' && strncmp(name, "llvm.", 5) != 0 && strcmp(name, "printf") != 0)
            return arena_printf(arena, "the function %s is declared, but not defined", name);
    }
    return NULL;
}

const char *referee_objection(struct trial *trial, const struct trouble *refusal, const char *options)
{
    struct arena *arena = trial->arena;
    const char *texts[FILE_COUNT] = {0};
    if (ask_clang(trial, refusal->source, options, texts))
        return undefined_function(arena, texts[CODE]);
    const char *line = find_line(arena, texts[LOG], "^.*error: .*");
    if (line)
        return arena_printf(arena, "clang refuses it too: %s", line);
    line = refusal->status == CL_INVALID_BUILD_OPTIONS
               ? refusal->message
               : find_line(arena, refusal->log, "^.*(error.*(:|line )[0-9]+:|(:|line )[0-9]+:.*error).*");
    return line
               ? arena_printf(arena, "if that is the driver's fault, clang can tell once installed: %s", line)
               : NULL;
}
