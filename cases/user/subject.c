#include "cases/user/subject.h"

#include "harness/expect.h"
#include "harness/file.h"
#include "harness/user/referee.h"
#include "harness/user/sources.h"
#include "opencl/program.h"
#include "opencl/user/signature.h"

#include <ctype.h>
#include <math.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>

void subject_mistake(struct trial *trial, const struct subject *subject, unsigned line, const char *format,
                     ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause = arena_vprintf(trial->arena, format, arguments);
    va_end(arguments);
    trial_error(trial, "%s:%u: %s", subject->path, line, cause);
}

/* The directive makes the compiler's log name the user's file and line. */
static const char *located(struct arena *arena, const char *source, const char *path, unsigned line)
{
    return strpbrk(path, "\"\\\n") ? source : arena_printf(arena, "#line %u \"%s\"\n%s", line, path, source);
}

/* Returns the path of the program's source. */
static const char *load(struct trial *trial, struct subject *subject)
{
    struct test_file *file = &subject->file;
    const char *text, *path = subject->path, *problem = sources_read(trial, path, &text);
    bool is_program = file_has_extension(path, ".cl");
    unsigned line;
    if (problem)
        trial_error(trial, "%s: cannot be read: %s", path, problem);
    if (!is_program && !file_has_extension(path, ".program_test"))
        trial_error(trial, "%s: a test file's name ends in .cl or .program_test", path);
    if ((problem = test_file_parse(trial->arena, text, is_program, file, &line)))
        subject_mistake(trial, subject, line, "%s", problem);
    if (file->source_file) {
        path = file_beside(trial->arena, path, file->source_file);
        if ((problem = sources_read(trial, path, &file->source)))
            subject_mistake(trial, subject, file->source_line, "cannot read %s: %s", path, problem);
    }
    if (!file->source[strspn(file->source, " \t\n")])
        subject_mistake(trial, subject, file->source_line, "the program is empty");
    subject->source = located(trial->arena, file->source, path, file->source_file ? 1 : file->source_line);
    return path;
}

static void require_name(struct trial *trial, const struct subject *subject, const char *key,
                         const char *pattern, const char *name)
{
    regex_t compiled;
    if (!pattern)
        return;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        subject_mistake(trial, subject, subject->file.line, "%s is not a regular expression: %s", key,
                        pattern);
    bool matches = regexec(&compiled, name, 0, NULL, 0) == 0;
    regfree(&compiled);
    if (!matches)
        trial_skip(trial, "a name that matches the %s %s", key, pattern);
}

static const char *platform_extensions(struct session *session)
{
    size_t size = 0;
    cl_platform_id platform = session->device->platform;
    CL_CHECK(session, clGetPlatformInfo(platform, CL_PLATFORM_EXTENSIONS, 0, NULL, &size));
    char *names = arena_alloc(&session->arena, size + 1, 1);
    CL_CHECK(session, clGetPlatformInfo(platform, CL_PLATFORM_EXTENSIONS, size, names, NULL));
    return arena_printf(&session->arena, " %s ", names);
}

static void require_extensions(struct trial *trial, const char *names, bool of_platform)
{
    for (char *rest = names ? arena_printf(trial->arena, "%s", names) : NULL, *name;
         (name = strsep(&rest, " \t"));)
        if (*name && !of_platform)
            trial_require(trial, name);
        else if (*name &&
                 !strstr(platform_extensions(trial->session), arena_printf(trial->arena, " %s ", name)))
            trial_skip(trial, "a platform with %s", name);
}

/* OpenCL C 1.2, or the nearest version that the file allows and the device has. */
static unsigned language_for(struct trial *trial, const struct test_file *file)
{
    unsigned chosen = 0, most = !file->most_language        ? UINT32_MAX
                                : file->most_language < 110 ? 110
                                                            : file->most_language;
    for (const unsigned *language = trial->device->languages; *language; language++)
        if (*language >= file->least_language && *language <= most && (!chosen || *language <= 120))
            chosen = *language;
    bool is_other_2x =
        file->least_language / 100 == 2 && chosen / 100 != 2; /* 3.0 makes its features optional */
    if (!chosen || is_other_2x)
        trial_skip(trial, "OpenCL C %u.%u", file->least_language / 100, file->least_language / 10 % 10);
    return chosen;
}

/* A driver is right to refuse a version that it does not claim. */
static void require_stated_language(struct trial *trial, const char *option)
{
    unsigned stated = 0;
    if (strncmp(option, "-cl-std=CL", 10) == 0 && isdigit((unsigned char)option[10]))
        stated = (unsigned)lround(100 * strtod(option + 10, NULL));
    if (stated > 100 && !device_has_language(trial->device, stated))
        trial_skip(trial, "OpenCL C %u.%u", stated / 100, stated / 10 % 10);
}

static const char *build_options(struct trial *trial, const struct subject *subject, const char *source_path)
{
    const struct test_file *file = &subject->file;
    unsigned language = language_for(trial, file);
    struct text options = {.arena = trial->arena};
    text_append(&options, "%s%s" SIGNATURE_OPTION, file->options, *file->options ? " " : "");
    const char *stated = strstr(file->options, "-cl-std=");
    if (!stated)
        text_append(&options, " %s", program_language_option(trial->session, language));
    else if (!file->expect_build_failure)
        require_stated_language(trial, stated);
    if (language < 120) /* the format promises this macro, which older languages lack */
        text_append(&options, " -D__OPENCL_C_VERSION__=%u",
                    file->most_language ? file->most_language : language);
    const char *folder = file_beside(trial->arena, source_path, ".");
    if (strstr(file->source, "include") && !strchr(folder, '"'))
        text_append(&options, strchr(folder, ' ') ? " -I \"%s\"" : " -I %s", folder);
    return options.data;
}

struct build {
    struct session *session;
    struct subject *subject;
    const char *options;
};

static void build(void *argument)
{
    struct build *build = argument;
    build->subject->program = program_build_verbatim(build->session, build->subject->source, build->options);
}

/* Ends the case as an error if it is the user who is wrong. */
static void clear_user(struct trial *trial, const struct subject *subject, const char *source_path,
                       struct trouble refusal, const char *options)
{
    const char *objection = referee_objection(trial, &refusal, options);
    if (!objection)
        return;
    const char *mark = arena_printf(trial->arena, "%s:", source_path), *place = strstr(objection, mark);
    refusal.kind = TROUBLE_OURS;
    snprintf(refusal.message, sizeof refusal.message, "%s:%lu: the program does not build; %s",
             place ? source_path : subject->path,
             place ? strtoul(place + strlen(mark), NULL, 10) : subject->file.line, objection);
    session_raise(trial->session, &refusal);
}

static void judge_build(struct trial *trial, struct subject *subject, const char *source_path)
{
    const struct test_file *file = &subject->file;
    const char *options = build_options(trial, subject, source_path);
    sources_add_headers(trial, source_path, file->source, options);
    bool built = session_try(trial->session, build, &(struct build){trial->session, subject, options});
    struct trouble trouble = trial->session->trouble;
    if (!built && trouble.kind != TROUBLE_NOT_BUILT)
        session_raise(trial->session, &trouble);
    if (!built && !file->expect_build_failure)
        clear_user(trial, subject, source_path, trouble, options);
    if (built != file->expect_build_failure && file->count)
        return;
    expect_that(trial, built != file->expect_build_failure,
                &(struct mismatch){
                    .input = subject->path,
                    .got = built ? "the program was built" : trouble.message,
                    .accepted = built ? "a build that fails" : "CL_SUCCESS",
                    .rule = built
                                ? "the file's expect_build_fail"
                                : "a legal program has to build: OpenCL API \"Building Program Executables\"",
                    .source = built ? NULL : trouble.source,
                    .log = built ? NULL : trouble.log});
}

/* A board builds its own copy of the kernel, and says nothing about itself. */
static void refuse_for_board(struct trial *trial, const struct subject *subject)
{
    const struct test_file *file = &subject->file;
    const char *obstacle = *file->options                                   ? "build_options"
                           : file->expect_build_failure || file->count == 0 ? "a test that only builds"
                           : file->device_pattern || file->platform_pattern
                               ? "a device_regex or platform_regex"
                           : file->device_extensions || file->platform_extensions ? "required extensions"
                                                                                  : NULL;
    if (obstacle)
        subject_mistake(trial, subject, file->line, "the board protocol cannot express %s", obstacle);
}

bool subject_open(struct trial *trial, struct subject *subject)
{
    const struct test_file *file = &subject->file;
    trial_attach(trial, "file", json_text(subject->path));
    trial_liable(trial, LIABLE_US);
    const char *source_path = load(trial, subject);
    if (trial->options->board) {
        refuse_for_board(trial, subject);
        return true;
    }
    require_name(trial, subject, "device_regex", file->device_pattern, trial->device->name);
    require_name(trial, subject, "platform_regex", file->platform_pattern, trial->device->platform_name);
    trial_liable(trial, LIABLE_CASE);
    require_extensions(trial, file->device_extensions, false);
    require_extensions(trial, file->platform_extensions, true);
    if (file->needs_images && !trial->device->images)
        trial_skip(trial, "images");
    judge_build(trial, subject, source_path);
    if (subject->program && file->kernel && !file->count && !file->expect_build_failure)
        subject_kernel(trial, subject, file->kernel, file->line);
    return subject->program;
}

cl_kernel subject_kernel(struct trial *trial, const struct subject *subject, const char *name, unsigned line)
{
    cl_kernel kernel = signature_find(trial->session, subject->program, subject->file.source, name);
    if (!kernel)
        subject_mistake(trial, subject, line, "the program has no kernel %s", name);
    return kernel;
}
