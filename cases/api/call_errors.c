/* api/error and api/null: invalid calls on platforms, contexts, queues and events.
 * Each has one flaw. The ICD loader answers for a NULL first argument, so none has that. */
#include "cases/api/api.h"

static void check_device_ids(struct trial *trial)
{
    cl_platform_id platform = trial->device->platform;
    cl_device_id devices[64];
    cl_uint count;
    REFUSED_EITHER("no-type", CL_INVALID_DEVICE_TYPE, CL_DEVICE_NOT_FOUND,
                   clGetDeviceIDs(platform, 0, LENGTH(devices), devices, &count));
    REFUSED("no-room", CL_INVALID_VALUE, clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, devices, &count));
    REFUSED("no-results", CL_INVALID_VALUE, clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, NULL, NULL));
    REFUSED("unknown-partition", CL_INVALID_VALUE,
            clCreateSubDevices(trial->device->id, (cl_device_partition_property[]){UNKNOWN_NAME, 1, 0}, 0,
                               NULL, &count));
}

static void check_context(struct trial *trial)
{
    cl_context_properties platform = (cl_context_properties)trial->device->platform;
    const cl_context_properties valid[] = {CL_CONTEXT_PLATFORM, platform, 0};
    const cl_context_properties unknown[] = {CL_CONTEXT_PLATFORM, platform, UNKNOWN_NAME, 1, 0};
    const cl_context_properties twice[] = {CL_CONTEXT_PLATFORM, platform, CL_CONTEXT_PLATFORM, platform, 0};
    cl_device_id devices[] = {trial->device->id, NULL};
    cl_device_type type = trial->device->type;
    cl_context own = specimen_context(trial->session);
    NOT_CREATED("unknown-property", CL_INVALID_PROPERTY,
                clCreateContext(unknown, 1, devices, NULL, NULL, STATUS));
    NOT_CREATED("repeated-property", CL_INVALID_PROPERTY,
                clCreateContext(twice, 1, devices, NULL, NULL, STATUS));
    const cl_context_properties synced_twice[] = {CL_CONTEXT_PLATFORM,
                                                  platform,
                                                  CL_CONTEXT_INTEROP_USER_SYNC,
                                                  CL_FALSE,
                                                  CL_CONTEXT_INTEROP_USER_SYNC,
                                                  CL_FALSE,
                                                  0};
    NOT_CREATED("repeated-second-property", CL_INVALID_PROPERTY,
                clCreateContext(synced_twice, 1, devices, NULL, NULL, STATUS));
    NOT_CREATED("type-repeated-property", CL_INVALID_PROPERTY,
                clCreateContextFromType(twice, type, NULL, NULL, STATUS));
    NOT_CREATED("no-devices", CL_INVALID_VALUE, clCreateContext(valid, 0, devices, NULL, NULL, STATUS));
    NOT_CREATED("null-list", CL_INVALID_VALUE, clCreateContext(valid, 1, NULL, NULL, NULL, STATUS));
    NOT_CREATED("data-without-callback", CL_INVALID_VALUE,
                clCreateContext(valid, 1, devices, NULL, devices, STATUS));
    NOT_CREATED("type-unknown-property", CL_INVALID_PROPERTY,
                clCreateContextFromType(unknown, type, NULL, NULL, STATUS));
    NOT_CREATED("type-data-without-callback", CL_INVALID_VALUE,
                clCreateContextFromType(valid, type, NULL, devices, STATUS));
    NOT_CREATED_EITHER("no-type", CL_INVALID_DEVICE_TYPE, CL_DEVICE_NOT_FOUND,
                       clCreateContextFromType(valid, 0, NULL, NULL, STATUS));
    if (trial->device->version >= 300)
        REFUSED("null-destructor", CL_INVALID_VALUE, clSetContextDestructorCallback(own, NULL, NULL));
    NOT_CREATED("null-device", CL_INVALID_DEVICE, clCreateContext(valid, 2, devices, NULL, NULL, STATUS));
}

static void check_queue(struct trial *trial)
{
    cl_context context = trial->session->context;
    cl_device_id device = trial->device->id;
    NOT_CREATED("unknown-flag", CL_INVALID_VALUE,
                clCreateCommandQueue(context, device, UNKNOWN_FLAG, STATUS));
    if (!offers_out_of_order(trial->session))
        NOT_CREATED("unsupported-flag", CL_INVALID_QUEUE_PROPERTIES,
                    clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, STATUS));
    NOT_CREATED("null-device", CL_INVALID_DEVICE, clCreateCommandQueue(context, NULL, 0, STATUS));
    if (trial->device->version < 200)
        return;
    const cl_queue_properties unknown[] = {UNKNOWN_NAME, 1, 0},
                              unknown_flag[] = {CL_QUEUE_PROPERTIES, UNKNOWN_FLAG, 0},
                              unknown_second[] = {CL_QUEUE_PROPERTIES, 0, UNKNOWN_NAME, 1, 0};
    NOT_CREATED("unknown-property", CL_INVALID_VALUE,
                clCreateCommandQueueWithProperties(context, device, unknown, STATUS));
    NOT_CREATED("unknown-second-property", CL_INVALID_VALUE,
                clCreateCommandQueueWithProperties(context, device, unknown_second, STATUS));
    NOT_CREATED("unknown-flag-in-property", CL_INVALID_VALUE,
                clCreateCommandQueueWithProperties(context, device, unknown_flag, STATUS));
    REFUSED(
        "size-of-host-queue", CL_INVALID_COMMAND_QUEUE,
        clGetCommandQueueInfo(trial->session->queue, CL_QUEUE_SIZE, sizeof(cl_uint), &(cl_uint){0}, NULL));
    NOT_CREATED("properties-null-device", CL_INVALID_DEVICE,
                clCreateCommandQueueWithProperties(context, NULL, NULL, STATUS));
}

/* A device may call such properties invalid or unsupported. */
static void check_device_queue(struct trial *trial)
{
    enum { ON_DEVICE = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE };
    require_version(trial, 200);
    uint64_t most = device_query_number(trial->session, CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE);
    const struct {
        const char *name;
        cl_queue_properties properties[5];
    } flaws[] = {
        {"size-on-host", {CL_QUEUE_SIZE, 16384}},
        {"default-on-host", {CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE_DEFAULT}},
        {"in-order", {CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE}},
        {"too-large", {CL_QUEUE_PROPERTIES, ON_DEVICE, CL_QUEUE_SIZE, most + 1}},
    };
    /* The size is a cl_uint, so none is larger than the largest of those. */
    for (size_t i = 0; i < LENGTH(flaws) - (most == UINT32_MAX); i++) {
        if (!at_flaw(trial, flaws[i].name))
            continue;
        struct text call = {.arena = trial->arena};
        text_append(&call, "clCreateCommandQueueWithProperties with {");
        for (const cl_queue_properties *pair = flaws[i].properties; *pair; pair += 2)
            text_append(&call, "%s, 0x%llx, ",
                        *pair == CL_QUEUE_SIZE ? "CL_QUEUE_SIZE" : "CL_QUEUE_PROPERTIES",
                        (unsigned long long)pair[1]);
        text_append(&call, "0}");
        expect_not_created(trial, call.data,
                           CL_TRY(clCreateCommandQueueWithProperties(
                               trial->session->context, trial->device->id, flaws[i].properties, STATUS)),
                           CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES);
    }
}

static void CL_CALLBACK ignore_event(cl_event event, cl_int status, void *data)
{
    (void)event, (void)status, (void)data;
}

static void check_event(struct trial *trial)
{
    struct session *session = trial->session;
    cl_event done = specimen_user_event(session, session->context, true), command;
    cl_event fresh = specimen_user_event(session, session->context, false);
    const cl_event mixed[] = {done, specimen_user_event(session, specimen_context(session), true)},
                   holed[] = {done, NULL};
    CL_CHECK(session, clEnqueueWriteBuffer(session->queue, specimen_buffer(session, session->context, 0),
                                           CL_TRUE, 0, 4, "abc", 0, NULL, &command));
    session_own(session, OWN_EVENT, command);
    cl_ulong time;
    REFUSED("status-twice", CL_INVALID_OPERATION, clSetUserEventStatus(done, CL_COMPLETE));
    REFUSED("status-running", CL_INVALID_VALUE, clSetUserEventStatus(fresh, CL_RUNNING));
    REFUSED("status-submitted", CL_INVALID_VALUE, clSetUserEventStatus(fresh, CL_SUBMITTED));
    REFUSED("status-queued", CL_INVALID_VALUE, clSetUserEventStatus(fresh, CL_QUEUED));
    REFUSED("status-unknown", CL_INVALID_VALUE, clSetUserEventStatus(fresh, UNKNOWN_NAME));
    REFUSED("failure-after-success", CL_INVALID_OPERATION, clSetUserEventStatus(done, -1));
    REFUSED("callback-on-failure", CL_INVALID_VALUE, clSetEventCallback(command, -1, ignore_event, NULL));
    REFUSED("marker-null-event", CL_INVALID_VALUE, clEnqueueMarker(session->queue, NULL));
    CL_TRY(clSetUserEventStatus(fresh, CL_COMPLETE));
    REFUSED_EITHER("status-of-command", CL_INVALID_EVENT, CL_INVALID_OPERATION,
                   clSetUserEventStatus(command, CL_COMPLETE));
    REFUSED("callback-when-queued", CL_INVALID_VALUE,
            clSetEventCallback(command, CL_QUEUED, ignore_event, NULL));
    for (cl_uint i = 0; i < 4; i++) {
        REFUSED(arena_printf(trial->arena, "profile-%u-of-user-event", i), CL_PROFILING_INFO_NOT_AVAILABLE,
                clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_QUEUED + i, sizeof time, &time, NULL));
        REFUSED(arena_printf(trial->arena, "profile-%u-not-enabled", i), CL_PROFILING_INFO_NOT_AVAILABLE,
                clGetEventProfilingInfo(command, CL_PROFILING_COMMAND_QUEUED + i, sizeof time, &time, NULL));
    }
    REFUSED("wait-two-contexts", CL_INVALID_CONTEXT, clWaitForEvents(2, mixed));
    REFUSED("null-callback", CL_INVALID_VALUE, clSetEventCallback(command, CL_COMPLETE, NULL, NULL));
    REFUSED("wait-null-event", CL_INVALID_EVENT, clWaitForEvents(2, holed));
}

/* OpenCL 3.0 says how the functions of an optional feature behave without it. */
static void check_absent_features(struct trial *trial)
{
    struct session *session = trial->session;
    const struct device *device = trial->device;
    require_version(trial, 300);
    char *host = arena_alloc(trial->arena, 256, 1);
    size_t size;
    const uint32_t *spirv = specimen_spirv(session, 0, &size);
    cl_kernel kernel = specimen_kernel(session, "add");
    cl_program program = specimen_program(session, api_answer_cl);
    if (!svm_capabilities(trial->session)) {
        REFUSED("svm-copy", CL_INVALID_OPERATION,
                clEnqueueSVMMemcpy(session->queue, CL_TRUE, host, host + 128, 8, 0, NULL, NULL));
        REFUSED("svm-map", CL_INVALID_OPERATION,
                clEnqueueSVMMap(session->queue, CL_TRUE, CL_MAP_READ, host, 8, 0, NULL, NULL));
        REFUSED("svm-fill", CL_INVALID_OPERATION,
                clEnqueueSVMMemFill(session->queue, host, "", 1, 8, 0, NULL, NULL));
        REFUSED("svm-unmap", CL_INVALID_OPERATION, clEnqueueSVMUnmap(session->queue, host, 0, NULL, NULL));
        REFUSED("svm-argument", CL_INVALID_OPERATION, clSetKernelArgSVMPointer(kernel, 0, host));
    }
    if (!device_query_number(session, CL_DEVICE_PIPE_SUPPORT))
        NOT_CREATED("pipe", CL_INVALID_OPERATION, clCreatePipe(session->context, 0, 4, 4, NULL, STATUS));
    if (!(device_query_number(session, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES) &
          CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT))
        REFUSED_EITHER("default-queue", CL_INVALID_OPERATION, CL_INVALID_COMMAND_QUEUE,
                       clSetDefaultDeviceCommandQueue(session->context, device->id, session->queue));
    if (!has_timers(trial)) {
        REFUSED("timer", CL_INVALID_OPERATION, clGetHostTimer(device->id, &(cl_ulong){0}));
        REFUSED("both-timers", CL_INVALID_OPERATION,
                clGetDeviceAndHostTimer(device->id, &(cl_ulong){0}, &(cl_ulong){0}));
    }
    if (!*(const char *)device_query_value(session, CL_DEVICE_IL_VERSION))
        NOT_CREATED("spirv", CL_INVALID_OPERATION,
                    clCreateProgramWithIL(session->context, spirv, size, STATUS));
    if (!device_query_number(session, CL_DEVICE_MAX_NUM_SUB_GROUPS))
        REFUSED("sub-groups", CL_INVALID_OPERATION,
                clGetKernelSubGroupInfo(kernel, device->id, CL_KERNEL_MAX_NUM_SUB_GROUPS, 0, NULL,
                                        sizeof size, &size, NULL));
    if (!device->images)
        NOT_CREATED("sampler", CL_INVALID_OPERATION,
                    clCreateSampler(session->context, CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, STATUS));
    REFUSED_EITHER("program-release-callback", CL_INVALID_OPERATION, CL_INVALID_VALUE,
                   clSetProgramReleaseCallback(program, NULL, NULL));
}

void api_call_error_cases(struct catalogue *catalogue)
{
    static const struct error_case cases[] = {
        {"devices", check_device_ids, .no_nulls = true},
        {"context", .body = check_context},
        {"queue", .body = check_queue},
        {"device-queue", check_device_queue, .no_nulls = true},
        {"event", .body = check_event},
        {"absent-features", check_absent_features, .no_nulls = true},
    };
    api_add_errors(catalogue, cases, LENGTH(cases));
}
