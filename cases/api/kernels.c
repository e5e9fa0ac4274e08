/* api/kernel and api/limit: making kernels, setting their arguments and enqueuing them. */
#include "cases/api/api.h"

#include "opencl/event/gate.h"

static void expect_sum(struct trial *trial, const struct buffer *sum, cl_int expected, const char *rule)
{
    expect_values(trial, (struct comparison){"sum", rule, I32, 1, expect_guarded(trial, "the sum", sum),
                                             &expected, NULL});
}

static struct buffer *set_addition(struct trial *trial, cl_kernel add, cl_int addend)
{
    struct buffer *sum = buffer_create(trial->session, &(cl_int){0}, sizeof(cl_int));
    KERNEL_SET(trial->session, add, ARG(sum->memory), ARG(addend), ARG_LOCAL(sizeof(cl_int)));
    return sum;
}

/* A launch keeps the arguments that it was enqueued with, and a kernel those that were set last. */
static void check_arguments_kept(struct trial *trial)
{
    struct session *session = trial->session;
    cl_kernel add = specimen_kernel(session, "add");
    cl_event gate = specimen_user_event(session, session->context, false);
    struct buffer *first = set_addition(trial, add, 1);
    kernel_launch_after(session, session->queue, add, range_covering(1, 1), 1, &gate);
    struct buffer *second = set_addition(trial, add, 20);
    CL_TRY(clSetKernelArg(add, 3, sizeof(cl_int), &(cl_int){-1})); /* a refused call changes nothing */
    kernel_launch(session, add, range_covering(1, 1));
    CL_CHECK(session, clSetKernelArg(add, 1, sizeof(cl_int), &(cl_int){300}));
    CL_CHECK(session, clEnqueueTask(session->queue, add, 0, NULL, NULL));
    CL_CHECK(session, clSetUserEventStatus(gate, CL_COMPLETE));
    expect_sum(trial, first, 1, "OpenCL API \"Setting Kernel Arguments\"");
    expect_sum(trial, second, 320, "OpenCL API \"Setting Kernel Arguments\"");
}

static void check_clone(struct trial *trial)
{
    static const char rule[] = "OpenCL API \"Copying Kernel Objects\"";
    struct session *session = trial->session;
    require_version(trial, 210);
    cl_kernel add = specimen_kernel(session, "add");
    struct buffer *sum = set_addition(trial, add, 1);
    CL_CHECK(session, clRetainKernel(session_own(session, OWN_KERNEL, add)));
    uint64_t fresh =
        query_number(session, SUBJECT(OF_KERNEL, specimen_kernel(session, "add")), CL_KERNEL_REFERENCE_COUNT);
    cl_kernel clone = CL_CREATE(session, OWN_KERNEL, clCloneKernel(add, STATUS));
    expect_range(trial, "the reference count of the clone",
                 query_number(session, SUBJECT(OF_KERNEL, clone), CL_KERNEL_REFERENCE_COUNT), fresh, fresh,
                 rule);
    expect_range(trial, "the reference count of the retained source",
                 query_number(session, SUBJECT(OF_KERNEL, add), CL_KERNEL_REFERENCE_COUNT), fresh + 1,
                 fresh + 1, rule);
    kernel_launch(session, clone, range_covering(1, 1));
    CL_CHECK(session, clSetKernelArg(clone, 1, sizeof(cl_int), &(cl_int){20}));
    kernel_launch(session, add, range_covering(1, 1));
    kernel_launch(session, clone, range_covering(1, 1));
    cl_kernel second = CL_CREATE(session, OWN_KERNEL, clCloneKernel(clone, STATUS));
    struct buffer *other = set_addition(trial, clone, 300);
    kernel_launch(session, second, range_covering(1, 1));
    expect_sum(trial, sum, 42, rule);
    expect_sum(trial, other, 0, rule);
    EXPECT_QUERY(trial, SUBJECT(OF_KERNEL, clone), CL_KERNEL_PROGRAM, cl_program,
                 program_build(session, api_specimen_cl, SPECIMEN_OPTIONS));
    EXPECT_QUERY(trial, SUBJECT(OF_KERNEL, clone), CL_KERNEL_NUM_ARGS, cl_uint, 3);
    expect_text(trial, SUBJECT(OF_KERNEL, clone), NAMED(CL_KERNEL_FUNCTION_NAME), "add");
}

static void check_empty_range(struct trial *trial)
{
    static const char rule[] = "an empty range succeeds and runs nothing: OpenCL API \"Executing Kernels\"";
    struct session *session = trial->session;
    require_version(trial, 210);
    cl_kernel add = specimen_kernel(session, "add");
    struct buffer *sum = set_addition(trial, add, 1);
    const size_t *const sizes[] = {(size_t[]){0, 0, 0}, (size_t[]){0, 1, 1}, (size_t[]){1, 0, 1},
                                   (size_t[]){1, 1, 0}, NULL};
    static const char *const names[] = {"zeros", "zero-x", "zero-y", "zero-z", "null"};
    for (struct sweep size = sweep_over(trial, "range", names, LENGTH(names)); sweep_next(&size);) {
        cl_event gate = gate_create(session), event;
        if (!expect_status(
                trial, "clEnqueueNDRangeKernel",
                CL_TRY(clEnqueueNDRangeKernel(session->queue, add, 3, NULL, sizes[size.value],
                                              size.value % 2 ? (size_t[]){1, 1, 1} : NULL, 1, &gate, &event)),
                CL_SUCCESS, rule))
            continue;
        session_own(session, OWN_EVENT, event);
        expect_truth(trial, "whether it was complete before its user event",
                     gate_was_passed(session, gate, &session->queue, 1, event), false, rule);
        expect_sum(trial, sum, 0, rule);
    }
}

/* OpenCL C has the host repeat the attribute's size, and the API has no error for leaving it out. So such a
 * launch may be refused, but must not run at another size. */
static void check_required_size_alone(struct trial *trial)
{
    static const char source[] =
        "kernel __attribute__((reqd_work_group_size(2, 3, 1))) void measure(global int *sum)\n"
        "{ if (get_global_id(0) + get_global_id(1) + get_global_id(2) == 0)\n"
        "      *sum = 10000 * get_local_size(0) + 100 * get_local_size(1) + get_local_size(2); }\n";
    static const char rule[] = "OpenCL C \"Optional Attribute Qualifiers\"";
    struct session *session = trial->session;
    const struct device *device = trial->device;
    if (device->max_group_size < 6 || device->max_item_sizes[0] < 2 || device->max_item_sizes[1] < 3)
        trial_skip(trial, "work-groups of 2 by 3");
    cl_kernel kernel = kernel_create(session, program_build(session, source, ""), "measure");
    for (cl_uint count = 2; count <= 3; count++) {
        if (!trial_at(trial, "dimensions", "%u", count))
            continue;
        struct buffer *sum = buffer_create(session, &(cl_int){0}, sizeof(cl_int));
        KERNEL_SET(session, kernel, ARG(sum->memory));
        cl_int status = CL_TRY(clEnqueueNDRangeKernel(session->queue, kernel, count, NULL,
                                                      (size_t[]){16, 12, 4}, NULL, 0, NULL, NULL));
        if (status != CL_INVALID_WORK_GROUP_SIZE)
            session_check(session, "clEnqueueNDRangeKernel", status);
        expect_sum(trial, sum, status == CL_SUCCESS ? 20301 : 0, rule);
    }
}

struct native_arguments {
    unsigned char *sum;
    size_t offset;
    const cl_int *factor;
    cl_int addend;
};

static void CL_CALLBACK add_natively(void *block)
{
    const struct native_arguments *arguments = block;
    *(cl_int *)(arguments->sum + arguments->offset) += arguments->addend * *arguments->factor;
}

/* Only buffers of clCreateBuffer may be listed, so not the sub-buffer between the guards. The arguments'
 * memory may be reused as soon as the call returns. */
static void check_native_kernel(struct trial *trial)
{
    struct session *session = trial->session;
    if (!(device_query_number(session, CL_DEVICE_EXECUTION_CAPABILITIES) & CL_EXEC_NATIVE_KERNEL))
        trial_skip(trial, "CL_EXEC_NATIVE_KERNEL");
    struct buffer *sum = buffer_create(session, &(cl_int){4}, sizeof(cl_int));
    const cl_mem buffers[] = {sum->whole, CL_CREATE(session, OWN_MEMORY,
                                                    clCreateBuffer(session->context, CL_MEM_COPY_HOST_PTR,
                                                                   sizeof(cl_int), &(cl_int){3}, STATUS))};
    struct native_arguments *arguments = arena_alloc(trial->arena, 1, sizeof *arguments);
    *arguments = (struct native_arguments){(void *)buffers[0], sum->guard, (void *)buffers[1], 10};
    const void *places[] = {&arguments->sum, &arguments->factor};
    cl_event gate = specimen_user_event(session, session->context, false);
    CL_CHECK(session, clEnqueueNativeKernel(session->queue, add_natively, arguments, sizeof *arguments,
                                            LENGTH(buffers), buffers, places, 1, &gate, NULL));
    arguments->addend = 0;
    CL_CHECK(session, clSetUserEventStatus(gate, CL_COMPLETE));
    expect_sum(trial, sum, 34, "OpenCL API \"Executing Kernels\"");
}

/* A way to give a kernel a number. */
struct carrier {
    const char *type, *reading;
    cl_device_info limit;
    cl_mem_flags flags; /* of the memory object, if there is one */
};

static void set_number(struct trial *trial, cl_kernel kernel, cl_uint index, cl_int value)
{
    struct session *session = trial->session;
    const struct carrier *carrier = trial->data;
    const cl_image_desc line = {CL_MEM_OBJECT_IMAGE2D, (size_t)value, .image_height = 1};
    cl_mem memory = NULL;
    if (carrier->limit == CL_DEVICE_MAX_CONSTANT_ARGS)
        memory = buffer_create_with(session, carrier->flags, &value, sizeof value)->memory;
    else if (carrier->flags)
        memory =
            CL_CREATE(session, OWN_MEMORY,
                      clCreateImage(session->context, carrier->flags, &specimen_format, &line, NULL, STATUS));
    CL_CHECK(session, clSetKernelArg(kernel, index, memory ? sizeof memory : sizeof value,
                                     memory ? (void *)&memory : &value));
}

/* A kernel that weighs as many numbers as the device allows, besides the argument for the result. */
static void check_many_arguments(struct trial *trial)
{
    struct session *session = trial->session;
    const struct carrier *carrier = trial->data;
    if (strstr(carrier->type, "image"))
        require_images(trial);
    size_t bytes = device_query_number(session, CL_DEVICE_MAX_PARAMETER_SIZE),
           claimed = device_query_number(session, carrier->limit);
    size_t count = (bytes / 8 < 255 ? bytes / 8 : 255) - (bytes >= 16);
    count = count < claimed ? count : claimed;
    struct text head = {.arena = trial->arena}, body = {.arena = trial->arena};
    text_append(&head, "global int *sum");
    text_append(&body, "0");
    for (size_t i = 1; i <= count; i++) {
        text_append(&head, ", %s a%zu", carrier->type, i);
        text_append(&body, " + %zu * %s(a%zu)", i, carrier->reading, i);
    }
    const char *source =
        arena_printf(trial->arena, "kernel void weigh(%s) { *sum = %s; }", head.data, body.data);
    cl_kernel kernel = kernel_create(session, program_build(session, source, ""), "weigh");
    struct buffer *sum = buffer_create(session, NULL, sizeof(cl_int));
    struct random random = trial_random(trial);
    cl_int expected = 0;
    KERNEL_SET(session, kernel, ARG(sum->memory));
    for (cl_uint i = 1; i <= count; i++) {
        cl_int value = (cl_int)random_between(&random, 1, 1000);
        expected += (cl_int)i * value;
        set_number(trial, kernel, i, value);
    }
    kernel_launch(session, kernel, range_covering(1, 1));
    expect_sum(trial, sum, expected, "the reported limit can be used: OpenCL API \"Querying Devices\"");
}

/* It may fail for want of memory, but not for its size. */
static void check_allocation_limit(struct trial *trial)
{
    cl_int status;
    size_t size = trial->device->max_allocation;
    session_own(trial->session, OWN_MEMORY,
                CL_TRY(clCreateBuffer(trial->session->context, 0, size, NULL, &status)));
    expect_status(trial, "clCreateBuffer of CL_DEVICE_MAX_MEM_ALLOC_SIZE bytes", status,
                  status_is_exhaustion(status) ? status : CL_SUCCESS, device_rule);
}

void api_kernel_cases(struct catalogue *catalogue)
{
    static const struct carrier carriers[] = {
        {"int", "", .limit = CL_DEVICE_MAX_PARAMETER_SIZE},
        {"constant int *", "*", CL_DEVICE_MAX_CONSTANT_ARGS, CL_MEM_READ_ONLY},
        {"read_only image2d_t", "get_image_width", CL_DEVICE_MAX_READ_IMAGE_ARGS, CL_MEM_READ_ONLY},
        {"write_only image2d_t", "get_image_width", CL_DEVICE_MAX_WRITE_IMAGE_ARGS, CL_MEM_WRITE_ONLY},
    };
    static const struct test_case cases[] = {
        {"api/kernel/arguments-kept", check_arguments_kept, .cost = 0.2},
        {"api/kernel/clone", .body = check_clone},
        {"api/kernel/empty-range", .body = check_empty_range},
        {"api/kernel/required-size-alone", check_required_size_alone, .cost = 0.2},
        {"api/kernel/native", .body = check_native_kernel},
        {"api/limit/parameters", check_many_arguments, &carriers[0], .cost = 0.4},
        {"api/limit/constant-arguments", check_many_arguments, &carriers[1], .cost = 0.3},
        {"api/limit/read-images", check_many_arguments, &carriers[2], .cost = 0.5},
        {"api/limit/written-images", check_many_arguments, &carriers[3], .cost = 0.5},
        {"api/limit/allocation", .body = check_allocation_limit},
    };
    api_add(catalogue, "api/objects", cases, LENGTH(cases));
}
