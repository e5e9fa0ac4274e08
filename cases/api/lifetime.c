/* api/lifetime: reference counts, objects that others keep alive, and destructor callbacks. */
#include "cases/api/api.h"

void expect_counted(struct trial *trial, const char *name, struct subject subject, cl_uint count_name)
{
    static const char rule[] =
        "retain and release add and take one: OpenCL API, the functions of that object";
    struct session *session = trial->session;
    if (!trial_at(trial, "object", "%s", name))
        return;
    uint64_t start = query_number(session, subject, count_name);
    expect_range(trial, "the count of a new object", start, 1, UINT32_MAX, rule);
    for (unsigned i = 1; i <= 3; i++) {
        session_check(session, "the retain call", subject_retain(subject));
        expect_range(trial, "the count after a retain", query_number(session, subject, count_name), start + i,
                     start + i, rule);
    }
    for (unsigned i = 3; i-- > 0;) {
        session_check(session, "the release call", subject_release(subject));
        expect_range(trial, "the count after a release", query_number(session, subject, count_name),
                     start + i, start + i, rule);
    }
}

/* No command uses these objects, so nothing else can change their counts meanwhile. */
static void check_counts(struct trial *trial)
{
    struct session *session = trial->session;
    cl_context context = session->context;
    expect_counted(trial, "context", SUBJECT(OF_CONTEXT, specimen_context(session)),
                   CL_CONTEXT_REFERENCE_COUNT);
    expect_counted(trial, "queue", SUBJECT(OF_QUEUE, session_queue(session, 0)), CL_QUEUE_REFERENCE_COUNT);
    expect_counted(trial, "buffer", SUBJECT(OF_MEMORY, specimen_buffer(session, context, 0)),
                   CL_MEM_REFERENCE_COUNT);
    expect_counted(trial, "event", SUBJECT(OF_EVENT, specimen_user_event(session, context, true)),
                   CL_EVENT_REFERENCE_COUNT);
    expect_counted(trial, "program", SUBJECT(OF_PROGRAM, specimen_program(session, api_specimen_cl)),
                   CL_PROGRAM_REFERENCE_COUNT);
    expect_counted(trial, "kernel", SUBJECT(OF_KERNEL, specimen_kernel(session, "add")),
                   CL_KERNEL_REFERENCE_COUNT);
    expect_counted(
        trial, "sub-buffer",
        SUBJECT(OF_MEMORY, specimen_sub_buffer(session, specimen_buffer(session, context, 0), 0, 1)),
        CL_MEM_REFERENCE_COUNT);
    if (!trial->device->images)
        return;
    expect_counted(trial, "image", SUBJECT(OF_MEMORY, specimen_image(session, context, 0, CL_UNORM_INT8)),
                   CL_MEM_REFERENCE_COUNT);
    expect_counted(trial, "sampler", SUBJECT(OF_SAMPLER, specimen_sampler(session)),
                   CL_SAMPLER_REFERENCE_COUNT);
}

/* The program, kernel, buffer, context and first event are released without waiting for the commands.
 * Releasing is undefined until a user event that holds commands is set, so a long fill keeps them waiting
 * after that. */
static void check_release_while_pending(struct trial *trial)
{
    struct session *session = trial->session;
    cl_device_id device = trial->device->id;
    require_compiler(trial);
    const char *source = api_answer_cl;
    cl_int *value = arena_alloc(trial->arena, 1, sizeof *value);
    cl_context context = UNOWNED(trial, clCreateContext(NULL, 1, &device, NULL, NULL, STATUS));
    cl_command_queue queue = UNOWNED(trial, clCreateCommandQueue(context, device, 0, STATUS));
    cl_program program = UNOWNED(trial, clCreateProgramWithSource(context, 1, &source, NULL, STATUS));
    CL_CHECK(session, clBuildProgram(program, 0, NULL, "-D ANSWER=1", NULL, NULL));
    cl_kernel kernel = UNOWNED(trial, clCreateKernel(program, "answer", STATUS));
    CL_CHECK(session, clReleaseProgram(program));
    cl_mem buffer =
        UNOWNED(trial, clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof *value, &(cl_int){5}, STATUS));
    cl_event gate = specimen_user_event(session, context, false), launch, read;
    size_t size = trial->device->max_allocation / 4 < 16 << 20 ? 1 << 18 : 16 << 20;
    cl_mem ballast = CL_CREATE(session, OWN_MEMORY, clCreateBuffer(context, 0, size, NULL, STATUS));
    KERNEL_SET(session, kernel, ARG(buffer));
    CL_CHECK(session, clEnqueueFillBuffer(queue, ballast, "abc", 4, 0, size, 1, &gate, NULL));
    CL_CHECK(session,
             clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1}, &(size_t){1}, 1, &gate, &launch));
    CL_CHECK(session,
             clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, sizeof *value, value, 1, &launch, &read));
    session_own(session, OWN_EVENT, read);
    session_own(session, OWN_QUEUE, queue);
    CL_CHECK(session, clReleaseEvent(launch));
    CL_CHECK(session, clSetUserEventStatus(gate, CL_COMPLETE));
    CL_CHECK(session, clReleaseKernel(kernel));
    CL_CHECK(session, clReleaseMemObject(buffer));
    CL_CHECK(session, clReleaseContext(context));
    CL_CHECK(session, clWaitForEvents(1, &read));
    expect_values(trial,
                  (struct comparison){
                      "value",
                      "an object lives until its commands have finished: OpenCL API, the release functions",
                      I32, 1, value, &(cl_int){16}, NULL});
}

static void expect_not_retained(struct trial *trial, const char *name, cl_kernel kernel, cl_uint index,
                                struct subject subject, cl_uint count_name)
{
    struct session *session = trial->session;
    if (!trial_at(trial, "object", "%s", name))
        return;
    uint64_t count = query_number(session, subject, count_name);
    CL_CHECK(session, clSetKernelArg(kernel, index, sizeof subject.object, &subject.object));
    expect_range(trial, "the count of a kernel's argument", query_number(session, subject, count_name), count,
                 count, "a kernel does not retain its arguments: OpenCL API \"Setting Kernel Arguments\"");
}

static void check_arguments_not_retained(struct trial *trial)
{
    struct session *session = trial->session;
    expect_not_retained(trial, "buffer", specimen_kernel(session, "add"), 0,
                        SUBJECT(OF_MEMORY, specimen_buffer(session, session->context, 0)),
                        CL_MEM_REFERENCE_COUNT);
    if (!trial->device->images)
        return;
    cl_kernel kernel = specimen_kernel(session, "pictured");
    expect_not_retained(trial, "image", kernel, 0,
                        SUBJECT(OF_MEMORY, specimen_image(session, session->context, 0, CL_UNORM_INT8)),
                        CL_MEM_REFERENCE_COUNT);
    expect_not_retained(trial, "sampler", kernel, 2, SUBJECT(OF_SAMPLER, specimen_sampler(session)),
                        CL_SAMPLER_REFERENCE_COUNT);
}

/* Makes the call with an errcode_ret, which it has to set, and without one. */
#define EXPECT_CREATED(name, kind, call)                                                                     \
    for (cl_int written = 1, *status = &written, pass = 0; pass < 2 && trial_at(trial, "object", name);      \
         pass++, status = NULL)                                                                              \
    expect_created(trial, #call, session_own(trial->session, kind, CL_TRY(call)), status)

static void expect_created(struct trial *trial, const char *call, const void *object, const cl_int *status)
{
    static const char rule[] = "OpenCL API, the errcode_ret of that function";
    expect_truth(trial, arena_printf(trial->arena, "whether %s returns an object", call), object, true, rule);
    if (status)
        expect_status(trial, call, *status, CL_SUCCESS, rule);
}

static void check_creation(struct trial *trial)
{
    struct session *session = trial->session;
    const struct device *device = trial->device;
    cl_context context = session->context;
    const cl_context_properties platform[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)device->platform,
                                              0};
    const char *source = api_answer_cl;
    cl_mem parent = specimen_buffer(session, context, 0);
    EXPECT_CREATED("context", OWN_CONTEXT, clCreateContext(NULL, 1, &device->id, NULL, NULL, status));
    EXPECT_CREATED("context-from-type", OWN_CONTEXT,
                   clCreateContextFromType(platform, device->type, NULL, NULL, status));
    EXPECT_CREATED("queue", OWN_QUEUE, clCreateCommandQueue(context, device->id, 0, status));
    EXPECT_CREATED("buffer", OWN_MEMORY, clCreateBuffer(context, 0, 1, NULL, status));
    EXPECT_CREATED(
        "sub-buffer", OWN_MEMORY,
        clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){0, 1}, status));
    EXPECT_CREATED("user-event", OWN_EVENT, clCreateUserEvent(context, status));
    EXPECT_CREATED("program", OWN_PROGRAM, clCreateProgramWithSource(context, 1, &source, NULL, status));
    if (device->images) {
        const cl_image_desc *description = &specimen_shapes(session)->description;
        EXPECT_CREATED("image", OWN_MEMORY,
                       clCreateImage(context, CL_MEM_READ_ONLY, &specimen_format, description, NULL, status));
        EXPECT_CREATED("sampler", OWN_SAMPLER,
                       clCreateSampler(context, CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, status));
    }
    if (device->version >= 200)
        EXPECT_CREATED("queue-with-properties", OWN_QUEUE,
                       clCreateCommandQueueWithProperties(context, device->id, NULL, status));
    if (device->version >= 200 && device->images)
        EXPECT_CREATED("sampler-with-properties", OWN_SAMPLER,
                       clCreateSamplerWithProperties(context, NULL, status));
    if (device->version >= 300)
        EXPECT_CREATED("buffer-with-properties", OWN_MEMORY,
                       clCreateBufferWithProperties(context, NULL, 0, 1, NULL, status));
    cl_program program = program_build(session, api_specimen_cl, SPECIMEN_OPTIONS);
    cl_kernel kernel = specimen_kernel(session, "add");
    EXPECT_CREATED("kernel", OWN_KERNEL, clCreateKernel(program, "add", status));
    if (device->version >= 210)
        EXPECT_CREATED("clone", OWN_KERNEL, clCloneKernel(kernel, status));
}

static void check_release_of_queue(struct trial *trial)
{
    struct session *session = trial->session;
    struct buffer *buffer = buffer_create(session, NULL, 4);
    cl_command_queue queue =
        UNOWNED(trial, clCreateCommandQueue(session->context, trial->device->id, 0, STATUS));
    cl_event write;
    CL_CHECK(session, clEnqueueWriteBuffer(queue, buffer->memory, CL_FALSE, 0, 4, "abc", 0, NULL, &write));
    session_own(session, OWN_EVENT, write);
    CL_CHECK(session, clReleaseCommandQueue(queue));
    CL_CHECK(session, clWaitForEvents(1, &write));
    expect_values(trial,
                  (struct comparison){
                      "byte", "a queue lives until its commands have finished: OpenCL API \"Command-Queues\"",
                      U8, 4, expect_guarded(trial, "the buffer", buffer), "abc", NULL});
}

enum { OBITUARIES = 9 };

struct obituaries {
    atomic_uint count, places;
    uint32_t order[OBITUARIES];
    struct obituary {
        struct obituaries *all;
        const void *object; /* that the callback was given */
    } notes[OBITUARIES];
};

static struct obituaries *obituaries_create(struct trial *trial)
{
    struct obituaries *all = arena_alloc(trial->arena, 1, sizeof *all);
    for (size_t i = 0; i < OBITUARIES; i++)
        all->notes[i].all = all;
    return all;
}

static void note_death(const void *object, struct obituary *obituary)
{
    struct obituaries *all = obituary->all;
    unsigned place = all->places++;
    obituary->object = object;
    if (place < OBITUARIES)
        all->order[place] = (uint32_t)(obituary - all->notes);
    all->count++;
}

static void CL_CALLBACK note_memory(cl_mem memory, void *obituary)
{
    note_death(memory, obituary);
}

static void CL_CALLBACK note_context(cl_context context, void *obituary)
{
    note_death(context, obituary);
}

static void expect_reverse_order(struct trial *trial, struct obituaries *all, const void *object,
                                 const char *rule)
{
    uint32_t reversed[OBITUARIES];
    expect_calls(trial, "the destructor callbacks", &all->count, OBITUARIES, rule);
    for (uint32_t i = 0; i < OBITUARIES; i++) {
        reversed[i] = OBITUARIES - 1 - i;
        expect_truth(trial, "whether a callback is given its object", all->notes[i].object == object, true,
                     rule);
    }
    expect_values(trial, (struct comparison){"callback", rule, U32, OBITUARIES, all->order, reversed, NULL});
}

enum mortal { PARENT_OF_SUB_BUFFER, SUB_BUFFER, RETAINED_BUFFER, PARENT_OF_IMAGE, IMAGE, MORTAL_COUNT };

static cl_mem make_child(struct trial *trial, cl_context context, cl_mem parent, bool is_image)
{
    struct session *session = trial->session;
    const cl_image_desc line = {CL_MEM_OBJECT_IMAGE1D_BUFFER, SPECIMEN_SIDE, .buffer = parent};
    return is_image ? CL_CREATE(session, OWN_MEMORY,
                                clCreateImage(context, 0, &specimen_format, &line, NULL, STATUS))
                    : specimen_sub_buffer(session, parent, 0, 16);
}

/* Returns an object that something of the session's keeps alive when it has been released once. */
static cl_mem make_mortal(struct trial *trial, cl_context context, enum mortal mortal)
{
    struct session *session = trial->session;
    if (mortal == PARENT_OF_SUB_BUFFER || mortal == PARENT_OF_IMAGE) {
        cl_mem parent = UNOWNED(trial, clCreateBuffer(context, 0, SPECIMEN_BYTES, NULL, STATUS));
        make_child(trial, context, parent, mortal == PARENT_OF_IMAGE);
        return parent;
    }
    cl_mem memory = mortal == IMAGE ? specimen_image(session, context, 0, CL_UNORM_INT8)
                                    : specimen_buffer(session, context, 0);
    memory = mortal == SUB_BUFFER ? specimen_sub_buffer(session, memory, 0, 16) : memory;
    CL_CHECK(session, clRetainMemObject(memory));
    return memory;
}

/* The context is the point's own, so that a driver that deletes lazily has to do it too. */
static void check_memory_destructor(struct trial *trial)
{
    static const char rule[] = "OpenCL API \"Retaining and Releasing Memory Objects\"";
    static const char *const names[] = {"parent-of-sub-buffer", "sub-buffer", "retained-buffer",
                                        "parent-of-image", "image"};
    struct session *session = trial->session;
    for (struct sweep mortal =
             sweep_over(trial, "object", names, trial->device->images ? MORTAL_COUNT : PARENT_OF_IMAGE);
         sweep_next(&mortal) && !trial->tainted;) {
        struct obituaries *all = obituaries_create(trial);
        struct session_mark before_context = session_mark(session);
        cl_mem memory = make_mortal(trial, specimen_context(session), mortal.value);
        for (size_t i = 0; i < OBITUARIES; i++)
            CL_CHECK(session, clSetMemObjectDestructorCallback(memory, note_memory, &all->notes[i]));
        CL_CHECK(session, clReleaseMemObject(memory));
        expect_range(trial, "the callbacks while the object lives", all->count, 0, 0, rule);
        session_release(session, before_context);
        expect_reverse_order(trial, all, memory, rule);
    }
}

/* A parent cannot be deleted before its child, so there is nothing to wait for. */
static void check_child_destructor(struct trial *trial)
{
    static const char rule[] = "OpenCL API \"Retaining and Releasing Memory Objects\"";
    static const char *const names[] = {"sub-buffer", "image"};
    struct session *session = trial->session;
    for (struct sweep kind = sweep_over(trial, "child", names, trial->device->images ? 2 : 1);
         sweep_next(&kind) && !trial->tainted;) {
        struct obituaries *of_parent = obituaries_create(trial), *of_child = obituaries_create(trial);
        struct session_mark before_context = session_mark(session);
        cl_context context = specimen_context(session);
        cl_mem parent = specimen_buffer(session, context, 0);
        cl_mem child = make_child(trial, context, parent, kind.value);
        CL_CHECK(session, clSetMemObjectDestructorCallback(parent, note_memory, of_parent->notes));
        CL_CHECK(session, clSetMemObjectDestructorCallback(child, note_memory, of_child->notes));
        session_release(session, before_context);
        expect_calls(trial, "the parent's destructor", &of_parent->count, 1, rule);
        trial->tainted |= !of_child->count;
        expect_calls(trial, "the child's destructor", &of_child->count, 1, rule);
    }
}

static void check_context_destructor(struct trial *trial)
{
    static const char rule[] = "OpenCL API \"Contexts\"";
    struct session *session = trial->session;
    require_version(trial, 300);
    struct obituaries *all = obituaries_create(trial);
    cl_context context = UNOWNED(trial, clCreateContext(NULL, 1, &trial->device->id, NULL, NULL, STATUS));
    for (size_t i = 0; i < OBITUARIES; i++)
        CL_CHECK(session, clSetContextDestructorCallback(context, note_context, &all->notes[i]));
    struct session_mark before_buffer = session_mark(session);
    specimen_buffer(session, context, 0);
    CL_CHECK(session, clReleaseContext(context));
    expect_range(trial, "the callbacks while a buffer of the context lives", all->count, 0, 0, rule);
    session_release(session, before_buffer);
    expect_reverse_order(trial, all, context, rule);
}

void api_lifetime_cases(struct catalogue *catalogue)
{
    static const struct test_case cases[] = {
        {"api/lifetime/counts", .body = check_counts},
        {"api/lifetime/creation", .body = check_creation},
        {"api/lifetime/arguments", .body = check_arguments_not_retained},
        {"api/lifetime/pending-commands", check_release_while_pending, .cost = 0.4},
        {"api/lifetime/released-queue", .body = check_release_of_queue},
        {"api/lifetime/memory-destructor", .body = check_memory_destructor},
        {"api/lifetime/child-destructor", .body = check_child_destructor},
        {"api/lifetime/context-destructor", .body = check_context_destructor},
    };
    api_add(catalogue, "api/objects", cases, LENGTH(cases));
}
