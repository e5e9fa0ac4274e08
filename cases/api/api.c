#include "cases/api/api.h"

#include <inttypes.h>
#include <time.h>

enum { ROOM_AFTER_ANSWER = sizeof(cl_name_version), LONGEST_ANSWER = 1 << 26 };

void api_add(struct catalogue *catalogue, const char *batch, const struct test_case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct test_case test = cases[i];
        test.batch = batch;
        test.cost = test.cost ? test.cost : 0.01;
        catalogue_add(catalogue, test);
    }
}

void api_add_errors(struct catalogue *catalogue, const struct error_case *cases, size_t count)
{
    for (const struct error_case *row = cases; row < cases + count; row++)
        for (int nulls = 0; nulls <= !row->no_nulls; nulls++) {
            const char *id =
                arena_printf(&catalogue->arena, "api/%s/%s", nulls ? "null" : "error", row->name);
            api_add(catalogue, "api/errors",
                    &(struct test_case){id, row->body, row->data, .cost = nulls ? 0 : row->cost}, 1);
        }
}

bool at_flaw(struct trial *trial, const char *flaw)
{
    const char *id = trial->test->id;
    return !strstr(id, strstr(flaw, "null") ? "api/error/" : "api/null/") &&
           trial_at(trial, "flaw", "%s", flaw);
}

void api_cases(struct catalogue *catalogue)
{
    api_device_cases(catalogue);
    api_object_cases(catalogue);
    api_lifetime_cases(catalogue);
    api_runtime_cases(catalogue);
    api_program_cases(catalogue);
    api_macro_cases(catalogue);
    api_call_error_cases(catalogue);
    api_command_error_cases(catalogue);
    api_program_error_cases(catalogue);
}

void require_version(struct trial *trial, unsigned version)
{
    if (trial->device->version < version)
        trial_skip(trial, "OpenCL %u.%u", version / 100, version / 10 % 10);
}

void require_images(struct trial *trial)
{
    if (!trial->device->images)
        trial_skip(trial, "images");
}

cl_device_svm_capabilities svm_capabilities(struct trial *trial)
{
    return trial->device->version >= 200 ? device_query_number(trial->session, CL_DEVICE_SVM_CAPABILITIES)
                                         : 0;
}

unsigned spirv_versions(struct trial *trial)
{
    const char *claimed =
        trial->device->version >= 210 ? device_query_value(trial->session, CL_DEVICE_IL_VERSION) : "";
    unsigned versions = 0;
    for (unsigned minor = 0; minor <= 6; minor++)
        versions |= (strstr(claimed, arena_printf(trial->arena, "SPIR-V_1.%u", minor)) != NULL) << minor;
    return versions;
}

static const char *query_rule(struct trial *trial, struct subject subject)
{
    return arena_printf(trial->arena, "OpenCL API, the table and the errors of %s",
                        query_function(subject.kind));
}

void expect_range(struct trial *trial, const char *what, uint64_t got, uint64_t least, uint64_t most,
                  const char *rule)
{
    const char *format = least == most        ? "%" PRIu64
                         : most == UINT64_MAX ? "at least %" PRIu64
                                              : "[%" PRIu64 ", %" PRIu64 "]";
    expect_that(trial, least <= got && got <= most,
                &(struct mismatch){.input = what,
                                   .got = arena_printf(trial->arena, "%" PRIu64, got),
                                   .accepted = arena_printf(trial->arena, format, least, most),
                                   .rule = rule});
}

const void *expect_answered(struct trial *trial, struct subject subject, cl_uint name, const char *label,
                            size_t *size)
{
    if (!trial_at(trial, "query", "%s", label))
        return NULL;
    struct session *session = trial->session;
    const char *rule = query_rule(trial, subject),
               *its_size = arena_printf(trial->arena, "the size of %s", label);
    size_t needed = SIZE_MAX, again = SIZE_MAX;
    if (!expect_status(trial, label, query(session, subject, name, 0, NULL, &needed), CL_SUCCESS, rule))
        return NULL;
    expect_range(trial, its_size, needed, *size, *size ? *size : LONGEST_ANSWER, rule);
    if (needed > LONGEST_ANSWER)
        return NULL;
    char *answer =
        memset(arena_alloc(trial->arena, needed + ROOM_AFTER_ANSWER, 1), POISON, needed + ROOM_AFTER_ANSWER);
    if (needed > 1)
        expect_status(trial, arena_printf(trial->arena, "%s with one byte too few", label),
                      query(session, subject, name, needed - 1, answer, NULL), CL_INVALID_VALUE, rule);
    if (needed &&
        expect_status(trial, label, query(session, subject, name, needed, answer, &again), CL_SUCCESS, rule))
        expect_range(trial, its_size, again, needed, needed, rule);
    expect_untouched(trial, "the bytes after the answer", answer + needed, NULL, ROOM_AFTER_ANSWER);
    memset(answer + needed, 0, ROOM_AFTER_ANSWER);
    *size = needed;
    return answer;
}

void expect_bytes(struct trial *trial, struct subject subject, cl_uint name, const char *label,
                  const void *expected, size_t size)
{
    size_t got_size = size;
    const void *got = expect_answered(trial, subject, name, label, &got_size);
    enum scalar type = size % 8 == 0 ? U64 : size % 4 == 0 ? U32 : U8;
    if (got && size == 0)
        expect_range(trial, arena_printf(trial->arena, "the size of %s", label), got_size, 0, 0,
                     query_rule(trial, subject));
    else if (got && got_size == size)
        expect_values(trial, (struct comparison){label, query_rule(trial, subject), type,
                                                 size / scalar_types[type].size, got, expected, NULL});
}

void expect_text(struct trial *trial, struct subject subject, cl_uint name, const char *label,
                 const char *expected)
{
    size_t size = ANY_SIZE_OF_ANSWER;
    const char *got = expect_answered(trial, subject, name, label, &size);
    if (got)
        expect_that(
            trial, strcmp(got, expected) == 0 && size == strlen(expected) + 1,
            &(struct mismatch){.input = label,
                               .got = arena_printf(trial->arena, "\"%.300s\" in %zu bytes", got, size),
                               .accepted = arena_printf(trial->arena, "\"%.300s\" and a null byte", expected),
                               .rule = query_rule(trial, subject)});
}

void expect_unknown_name_refused(struct trial *trial, struct subject subject)
{
    cl_ulong answer[16];
    if (trial_at(trial, "query", "unknown"))
        expect_status(trial, "a name that is not defined",
                      query(trial->session, subject, UNKNOWN_NAME, sizeof answer, answer, NULL),
                      CL_INVALID_VALUE, query_rule(trial, subject));
}

void expect_same_names(struct trial *trial, const char *what, struct names got, struct names expected,
                       const char *rule)
{
    for (size_t i = 0; i < expected.count; i++)
        expect_range(trial, arena_printf(trial->arena, "how often %s lists %s", what, expected.items[i]),
                     names_count(got, expected.items[i]), 1, 1, rule);
    const char *extra = names_missing(got, expected);
    expect_that(trial, !extra,
                &(struct mismatch){.input = what, .got = extra, .accepted = "no such name", .rule = rule});
}

void expect_answer(struct trial *trial, cl_program program, cl_int answer, const char *rule)
{
    struct buffer *value = buffer_create(trial->session, &(cl_int){1000}, sizeof(cl_int));
    cl_kernel kernel = kernel_create(trial->session, program, "answer");
    KERNEL_SET(trial->session, kernel, ARG(value->memory));
    kernel_launch(trial->session, kernel, range_covering(1, 1));
    expect_values(trial, (struct comparison){"3000 + ANSWER", rule, I32, 1,
                                             expect_guarded(trial, "the value", value),
                                             &(cl_int){3000 + answer}, NULL});
}

void expect_calls(struct trial *trial, const char *what, atomic_uint *calls, unsigned expected,
                  const char *rule)
{
    for (size_t waited = 0; *calls < expected && (double)waited < trial->options->timeout * 500; waited++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    trial->tainted |= *calls < expected; /* it may yet come, when its memory is gone */
    expect_range(trial, arena_printf(trial->arena, "the calls of %s", what), *calls, expected, expected,
                 rule);
}

void expect_refusal(struct trial *trial, const char *call, cl_int got, cl_int expected, cl_int alternative)
{
    trial->tainted |= got == CL_SUCCESS; /* whatever the driver did then, later cases should not pay for it */
    expect_status(
        trial, call, got, got == alternative ? alternative : expected,
        arena_printf(trial->arena, "OpenCL API, the errors of %.*s", (int)strcspn(call, "( "), call));
}

void expect_not_created(struct trial *trial, const char *call, const void *object, cl_int expected,
                        cl_int alternative)
{
    cl_int status = trial->session->status;
    trial->session->status = CL_SUCCESS;
    expect_refusal(trial, call, status, expected, alternative);
    if (status != CL_SUCCESS)
        expect_that(trial, !object,
                    &(struct mismatch){.input = call,
                                       .got = "an object and an error",
                                       .accepted = "NULL",
                                       .rule = "OpenCL API: a call that fails returns a NULL value"});
}
