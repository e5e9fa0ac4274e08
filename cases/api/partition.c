/* api/device: sub-devices, alone and together in a context. */
#include "cases/api/api.h"

static const char rule[] = "OpenCL API \"Partitioning a Device\"";

/* In any order, each once. */
static void expect_devices(struct trial *trial, struct subject subject, cl_uint name, const char *label,
                           cl_uint count, const cl_device_id *parts)
{
    size_t size = count * sizeof *parts;
    const cl_device_id *listed = expect_answered(trial, subject, name, label, &size);
    for (cl_uint i = 0; listed && i < count; i++) {
        unsigned matches = 0;
        for (size_t j = 0; j < size / sizeof *listed; j++)
            matches += listed[j] == parts[i];
        expect_range(trial, arena_printf(trial->arena, "how often %s lists sub-device %u", label, i), matches,
                     1, 1, rule);
    }
}

static cl_program build_for_all(struct trial *trial, cl_context context)
{
    const char *source = api_answer_cl;
    cl_program program =
        CL_CREATE(trial->session, OWN_PROGRAM, clCreateProgramWithSource(context, 1, &source, NULL, STATUS));
    CL_CHECK(trial->session, clBuildProgram(program, 0, NULL, "-D ANSWER=1", NULL, NULL));
    return program;
}

/* One buffer goes from each sub-device to the next, and only events order them. */
static void run_on_each(struct trial *trial, cl_context context, cl_program program, cl_uint count,
                        const cl_device_id *parts)
{
    struct session *session = trial->session;
    cl_int expected = 5, *value = arena_copy(trial->arena, &expected, sizeof expected);
    cl_mem buffer = CL_CREATE(session, OWN_MEMORY,
                              clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof *value, value, STATUS));
    cl_kernel kernel = kernel_create(session, program, "answer");
    KERNEL_SET(session, kernel, ARG(buffer));
    cl_command_queue queue = NULL;
    cl_event latest = NULL;
    for (cl_uint i = 0; i < count; i++) {
        queue = CL_CREATE(session, OWN_QUEUE, clCreateCommandQueue(context, parts[i], 0, STATUS));
        EXPECT_QUERY(trial, SUBJECT(OF_QUEUE, queue), CL_QUEUE_DEVICE, cl_device_id, parts[i]);
        trial_leave(trial, "query");
        latest = kernel_launch_after(session, queue, kernel, range_covering(1, 1), i > 0, i ? &latest : NULL);
        CL_CHECK(session, clFlush(queue));
        expected = 3 * expected + 1;
    }
    CL_CHECK(session, clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof *value, value, 0, NULL, NULL));
    expect_values(trial, (struct comparison){"value", rule, I32, 1, value, &expected, NULL});
}

static cl_context context_of(struct trial *trial, cl_uint count, const cl_device_id *parts)
{
    return CL_CREATE(trial->session, OWN_CONTEXT, clCreateContext(NULL, count, parts, NULL, NULL, STATUS));
}

static bool offers(struct trial *trial, cl_device_partition_property scheme)
{
    const cl_device_partition_property *offered =
        device_query_value(trial->session, CL_DEVICE_PARTITION_PROPERTIES);
    while (*offered && *offered != scheme)
        offered++;
    return *offered && device_query_number(trial->session, CL_DEVICE_PARTITION_MAX_SUB_DEVICES) >= 2;
}

struct partition {
    const char *name;
    cl_device_partition_property properties[5];
    cl_uint count, last_units;
};

static void check_partition(struct trial *trial, const struct partition *partition, bool run)
{
    struct session *session = trial->session;
    cl_device_id device = trial->device->id,
                 *parts = arena_alloc(trial->arena, partition->count, sizeof *parts);
    cl_uint count = 0;
    CL_CHECK(session, clCreateSubDevices(device, partition->properties, 0, NULL, &count));
    expect_range(trial, "the number of sub-devices", count, partition->count, partition->count, rule);
    CL_CHECK(session, clCreateSubDevices(device, partition->properties, partition->count, parts, NULL));
    struct subject part = SUBJECT(OF_DEVICE, parts[partition->count - 1]);
    EXPECT_QUERY(trial, part, CL_DEVICE_PARENT_DEVICE, cl_device_id, device);
    EXPECT_QUERY(trial, part, CL_DEVICE_PLATFORM, cl_platform_id, trial->device->platform);
    EXPECT_QUERY(trial, part, CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint, partition->last_units);
    EXPECT_QUERY(trial, part, CL_DEVICE_REFERENCE_COUNT, cl_uint, 1);
    expect_text(trial, part, NAMED(CL_DEVICE_VERSION), trial->device->version_text);
    const void *type =
        expect_answered(trial, part, NAMED(CL_DEVICE_PARTITION_TYPE), &(size_t){ANY_SIZE_OF_ANSWER});
    if (type) /* how many zeros end it is not settled */
        expect_values(trial,
                      (struct comparison){"CL_DEVICE_PARTITION_TYPE", rule, U8, sizeof partition->properties,
                                          type, partition->properties, NULL});
    trial_leave(trial, "query");
    expect_counted(trial, "sub-device", part, CL_DEVICE_REFERENCE_COUNT);
    struct session_mark mark = session_mark(session);
    if (run && trial_at(trial, "object", "kernel")) {
        const cl_device_id *last = &parts[partition->count - 1];
        cl_context context = context_of(trial, 1, last);
        run_on_each(trial, context, build_for_all(trial, context), 1, last);
    }
    session_release(session, mark);
    for (cl_uint i = 0; i < partition->count; i++)
        CL_CHECK(session, clReleaseDevice(parts[i]));
}

static void check_refusals(struct trial *trial, const cl_device_partition_property *two)
{
    cl_device_id device = trial->device->id, parts[2];
    const cl_device_partition_property excess[] = {CL_DEVICE_PARTITION_BY_COUNTS,
                                                   trial->device->compute_units, 1, 0, 0};
    REFUSED("too-little-room", CL_INVALID_VALUE, clCreateSubDevices(device, two, 1, parts, NULL));
    REFUSED("too-many-units", CL_INVALID_DEVICE_PARTITION_COUNT,
            clCreateSubDevices(device, excess, 2, parts, NULL));
    REFUSED("null-properties", CL_INVALID_VALUE, clCreateSubDevices(device, NULL, 2, parts, NULL));
}

static void check_sub_devices(struct trial *trial)
{
    cl_uint units = trial->device->compute_units, half = units / 2;
    const struct partition partitions[] = {
        {"ones", {CL_DEVICE_PARTITION_BY_COUNTS, 1, 1}, 2, 1},
        {"one-and-rest", {CL_DEVICE_PARTITION_BY_COUNTS, 1, units - 1}, 2, units - 1},
        {"halves", {CL_DEVICE_PARTITION_EQUALLY, half}, half ? units / half : 0, half},
    };
    bool any = false;
    for (size_t i = 0; i < LENGTH(partitions); i++) {
        if (!offers(trial, partitions[i].properties[0]) ||
            partitions[i].count > device_query_number(trial->session, CL_DEVICE_PARTITION_MAX_SUB_DEVICES))
            continue;
        if (trial_at(trial, "partition", "%s", partitions[i].name))
            check_partition(trial, &partitions[i], !any && !trial->device->offline);
        any = true;
    }
    if (!any)
        trial_skip(trial, "partitions by counts or into equal parts");
    trial_leave(trial, "partition");
    if (offers(trial, CL_DEVICE_PARTITION_BY_COUNTS))
        check_refusals(trial, partitions[0].properties);
}

/* The one way to a context of several devices that needs no second device. */
static void check_shared_context(struct trial *trial)
{
    static const cl_device_partition_property ones[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, 0, 0};
    require_compiler(trial);
    if (!offers(trial, ones[0]))
        trial_skip(trial, "partitions by counts");
    enum { COUNT = 2 };
    cl_device_id *parts = arena_alloc(trial->arena, COUNT, sizeof *parts);
    CL_CHECK(trial->session, clCreateSubDevices(trial->device->id, ones, COUNT, parts, NULL));
    struct session_mark mark = session_mark(trial->session);
    cl_context context = context_of(trial, COUNT, parts);
    cl_program program = build_for_all(trial, context);
    EXPECT_QUERY(trial, SUBJECT(OF_CONTEXT, context), CL_CONTEXT_NUM_DEVICES, cl_uint, COUNT);
    expect_devices(trial, SUBJECT(OF_CONTEXT, context), NAMED(CL_CONTEXT_DEVICES), COUNT, parts);
    EXPECT_QUERY(trial, SUBJECT(OF_PROGRAM, program), CL_PROGRAM_NUM_DEVICES, cl_uint, COUNT);
    expect_devices(trial, SUBJECT(OF_PROGRAM, program), NAMED(CL_PROGRAM_DEVICES), COUNT, parts);
    expect_answered(trial, SUBJECT(OF_PROGRAM, program), NAMED(CL_PROGRAM_BINARY_SIZES),
                    &(size_t){COUNT * sizeof(size_t)});
    trial_leave(trial, "query");
    if (trial_at(trial, "object", "kernel"))
        run_on_each(trial, context, program, COUNT, parts);
    session_release(trial->session, mark);
    for (size_t i = 0; i < COUNT; i++)
        CL_CHECK(trial->session, clReleaseDevice(parts[i]));
}

void api_partition_cases(struct catalogue *catalogue)
{
    static const struct test_case cases[] = {
        {"api/device/partition", check_sub_devices, .cost = 0.3, .unclean = true},
        {"api/device/shared-context", check_shared_context, .cost = 0.3, .unclean = true},
    };
    api_add(catalogue, "api/objects", cases, LENGTH(cases));
}
