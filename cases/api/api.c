/* The api family, and the requirements and comparisons that its files share. */
#include "cases/api/api.h"

#include "harness/process.h"

#include <inttypes.h>
#include <time.h>

void api_add(struct catalogue *catalogue, const char *batch, const struct test_case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct test_case test = cases[i];
        test.batch = batch;
        test.cost = test.cost ? test.cost : 0.01;
        catalogue_add(catalogue, test);
    }
}

void api_cases(struct catalogue *catalogue)
{
    api_device_query_cases(catalogue);
    api_device_cases(catalogue);
    api_object_cases(catalogue);
    api_program_query_cases(catalogue);
    api_signature_cases(catalogue);
    api_lifetime_cases(catalogue);
    api_leak_cases(catalogue);
    api_kernel_cases(catalogue);
    api_partition_cases(catalogue);
    api_program_cases(catalogue);
    api_option_cases(catalogue);
    api_macro_cases(catalogue);
    api_call_error_cases(catalogue);
    api_memory_error_cases(catalogue);
    api_flag_cases(catalogue);
    api_command_error_cases(catalogue);
    api_program_error_cases(catalogue);
}

void require_version(struct trial *trial, unsigned version)
{
    if (trial->device->version < version)
        trial_skip(trial, "OpenCL %u.%u", version / 100, version / 10 % 10);
}

void require_compiler(struct trial *trial)
{
    if (trial->device->offline)
        trial_skip(trial, "a compiler");
}

void require_images(struct trial *trial)
{
    if (!trial->device->images)
        trial_skip(trial, "images");
}

bool has_timers(struct trial *trial)
{
    return trial->device->version >= 210 &&
           query_number(trial->session, SUBJECT(OF_PLATFORM, trial->device->platform),
                        CL_PLATFORM_HOST_TIMER_RESOLUTION);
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

struct sweep sweep_queue_properties(struct trial *trial)
{
    struct sweep sweep = {.trial = trial, .axis = "properties"};
    cl_command_queue_properties offered = device_query_number(trial->session, CL_DEVICE_QUEUE_PROPERTIES);
    for (size_t wanted = 0; wanted <= (CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE);
         wanted++)
        sweep_add(&sweep, wanted & offered);
    return sweep;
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

void expect_truth(struct trial *trial, const char *what, bool got, bool expected, const char *rule)
{
    expect_range(trial, what, got, expected, expected, rule);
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
    double patience = trial->tainted                     ? 0.01
                      : trial->options->timeout / 2 < 10 ? trial->options->timeout / 2
                                                         : 10;
    for (double start = seconds_now(); *calls < expected && seconds_now() - start < patience;)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    trial->tainted |= *calls < expected; /* it may yet come, when its memory is gone */
    unsigned got = *calls;
    expect_that(trial, got == expected,
                &(struct mismatch){.input = arena_printf(trial->arena, "the calls of %s", what),
                                   .got = arena_printf(trial->arena, "%u", got),
                                   .accepted = arena_printf(trial->arena, "%u", expected),
                                   .rule = rule,
                                   .calls = {calls, expected}});
}
