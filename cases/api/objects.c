/* api/query: contexts, queues, memory objects, samplers and events report what they were made with. */
#include "cases/api/api.h"

#include "opencl/ndrange/launch.h"

static void expect_context_facts(struct trial *trial, cl_context handle,
                                 const cl_context_properties *properties, size_t size)
{
    struct subject context = SUBJECT(OF_CONTEXT, handle);
    EXPECT_QUERY(trial, context, CL_CONTEXT_NUM_DEVICES, cl_uint, 1);
    EXPECT_QUERY(trial, context, CL_CONTEXT_DEVICES, cl_device_id, trial->device->id);
    if (properties || trial->device->version >= 300)
        expect_bytes(trial, context, NAMED(CL_CONTEXT_PROPERTIES), properties, size);
    expect_unknown_name_refused(trial, context);
}

static void CL_CALLBACK ignore_error(const char *text, const void *details, size_t size, void *data)
{
    (void)text, (void)details, (void)size, (void)data;
}

/* A device that is listed twice counts once. */
static void check_context(struct trial *trial)
{
    struct session *session = trial->session;
    cl_context_properties platform = (cl_context_properties)trial->device->platform;
    const cl_context_properties one[] = {CL_CONTEXT_PLATFORM, platform, 0},
                                two[] = {CL_CONTEXT_INTEROP_USER_SYNC, CL_FALSE, CL_CONTEXT_PLATFORM,
                                         platform, 0};
    const cl_device_id devices[] = {trial->device->id, trial->device->id};
    if (trial_at(trial, "object", "one-property"))
        expect_context_facts(
            trial,
            CL_CREATE(session, OWN_CONTEXT, clCreateContext(one, 1, devices, ignore_error, session, STATUS)),
            one, sizeof one);
    if (trial_at(trial, "object", "no-properties"))
        expect_context_facts(trial, specimen_context(session), NULL, 0);
    if (trial_at(trial, "object", "from-type")) {
        struct subject context = SUBJECT(
            OF_CONTEXT, CL_CREATE(session, OWN_CONTEXT,
                                  clCreateContextFromType(one, trial->device->type, NULL, NULL, STATUS)));
        expect_range(trial, "CL_CONTEXT_NUM_DEVICES", query_number(session, context, CL_CONTEXT_NUM_DEVICES),
                     1, UINT64_MAX, "OpenCL API \"Contexts\"");
        expect_bytes(trial, context, NAMED(CL_CONTEXT_PROPERTIES), one, sizeof one);
    }
    if (trial_at(trial, "object", "device-twice"))
        expect_context_facts(
            trial, CL_CREATE(session, OWN_CONTEXT, clCreateContext(one, 2, devices, NULL, NULL, STATUS)), one,
            sizeof one);
    if (trial_at(trial, "object", "two-properties"))
        expect_context_facts(
            trial, CL_CREATE(session, OWN_CONTEXT, clCreateContext(two, 1, devices, NULL, NULL, STATUS)), two,
            sizeof two);
}

static void expect_queue_facts(struct trial *trial, cl_command_queue handle,
                               cl_command_queue_properties flags, const cl_queue_properties *list,
                               size_t length)
{
    struct subject queue = SUBJECT(OF_QUEUE, handle);
    EXPECT_QUERY(trial, queue, CL_QUEUE_CONTEXT, cl_context, trial->session->context);
    EXPECT_QUERY(trial, queue, CL_QUEUE_DEVICE, cl_device_id, trial->device->id);
    EXPECT_QUERY(trial, queue, CL_QUEUE_PROPERTIES, cl_command_queue_properties, flags);
    expect_unknown_name_refused(trial, queue);
    if (trial->device->version >= 300)
        expect_bytes(trial, queue, NAMED(CL_QUEUE_PROPERTIES_ARRAY), list, length * sizeof *list);
}

/* Without flags, the list may also be NULL or empty. */
static void check_queue(struct trial *trial)
{
    struct session *session = trial->session;
    for (struct sweep flags = sweep_queue_properties(trial); sweep_next(&flags);) {
        const cl_queue_properties whole[] = {CL_QUEUE_PROPERTIES, flags.value, 0};
        if (trial_at(trial, "list", "none"))
            expect_queue_facts(trial, session_queue(session, flags.value), flags.value, NULL, 0);
        for (size_t length = flags.value ? 3 : 0; trial->device->version >= 200 && length <= 3;
             length += 1 + length) {
            const cl_queue_properties *list = length ? whole + 3 - length : NULL;
            if (trial_at(trial, "list", "%zu", length))
                expect_queue_facts(trial,
                                   CL_CREATE(session, OWN_QUEUE,
                                             clCreateCommandQueueWithProperties(
                                                 session->context, trial->device->id, list, STATUS)),
                                   flags.value, list, length);
        }
    }
}

/* Where a device could have a default queue and has none, no answer is specified. */
static void check_default_queue(struct trial *trial)
{
    struct session *session = trial->session;
    require_version(trial, 210);
    cl_command_queue queue =
        device_has(trial->device, "__opencl_c_device_enqueue") ? device_queue_create(session) : NULL;
    if (trial_at(trial, "object", "on-host"))
        EXPECT_QUERY(trial, SUBJECT(OF_QUEUE, session->queue), CL_QUEUE_DEVICE_DEFAULT, cl_command_queue,
                     queue);
    if (!queue || !trial_at(trial, "object", "on-device"))
        return;
    EXPECT_QUERY(trial, SUBJECT(OF_QUEUE, queue), CL_QUEUE_DEVICE_DEFAULT, cl_command_queue, queue);
    expect_answered(trial, SUBJECT(OF_QUEUE, queue), NAMED(CL_QUEUE_SIZE), &(size_t){sizeof(cl_uint)});
}

/* A driver may refuse with any error; if it does not, the change has to show. From OpenCL 1.1 to 2.2 the
 * specifications left the function out. */
static void check_changed_queue(struct trial *trial)
{
    static const char rule[] = "OpenCL API \"Command-Queues\", clSetCommandQueueProperty";
    require_version(trial, 300);
    for (struct sweep flags = sweep_queue_properties(trial); sweep_next(&flags);) {
        cl_command_queue queue = session_queue(trial->session, flags.value);
        cl_command_queue_properties now = flags.value, *old = arena_alloc(trial->arena, 1, sizeof *old);
        for (int turn = 0; turn < 2; turn++) {
            *old = UNKNOWN_FLAG;
            if (CL_TRY(clSetCommandQueueProperty(queue, CL_QUEUE_PROFILING_ENABLE,
                                                 !(now & CL_QUEUE_PROFILING_ENABLE), old)) == CL_SUCCESS) {
                expect_values(trial, (struct comparison){"old_properties", rule, U64, 1, old, &now, NULL});
                now ^= CL_QUEUE_PROFILING_ENABLE;
            }
            EXPECT_QUERY(trial, SUBJECT(OF_QUEUE, queue), CL_QUEUE_PROPERTIES, cl_command_queue_properties,
                         now);
            trial_leave(trial, "query");
        }
    }
}

struct buffer_facts {
    cl_mem_flags flags;
    size_t size, offset;
    void *host;
    cl_mem parent;
};

static void expect_buffer_facts(struct trial *trial, cl_mem memory, struct buffer_facts facts)
{
    struct subject buffer = SUBJECT(OF_MEMORY, memory);
    EXPECT_QUERY(trial, buffer, CL_MEM_TYPE, cl_mem_object_type, CL_MEM_OBJECT_BUFFER);
    EXPECT_QUERY(trial, buffer, CL_MEM_FLAGS, cl_mem_flags, facts.flags);
    EXPECT_QUERY(trial, buffer, CL_MEM_SIZE, size_t, facts.size);
    EXPECT_QUERY(trial, buffer, CL_MEM_OFFSET, size_t, facts.offset);
    EXPECT_QUERY(trial, buffer, CL_MEM_HOST_PTR, void *, facts.host);
    EXPECT_QUERY(trial, buffer, CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem, facts.parent);
    EXPECT_QUERY(trial, buffer, CL_MEM_CONTEXT, cl_context, trial->session->context);
    EXPECT_QUERY(trial, buffer, CL_MEM_MAP_COUNT, cl_uint, 0);
    bool may_be_shared = facts.host && svm_capabilities(trial->session) & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM;
    if (trial->device->version >= 200 && !may_be_shared)
        EXPECT_QUERY(trial, buffer, CL_MEM_USES_SVM_POINTER, cl_bool, CL_FALSE);
    if (trial->device->version >= 300)
        expect_bytes(trial, buffer, NAMED(CL_MEM_PROPERTIES), NULL, 0);
    expect_unknown_name_refused(trial, buffer);
}

static void check_buffer(struct trial *trial)
{
    static const char *const names[] = {"plain", "use-host", "copy-host", "allocate-host"};
    static const cl_mem_flags flags[] = {CL_MEM_READ_WRITE, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR,
                                         CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_READ_ONLY,
                                         CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR};
    struct session *session = trial->session;
    const size_t alignment = trial->device->alignment, origins[] = {0, alignment, 3 * alignment + (1 << 17)},
                 size = origins[2] + 1001;
    for (struct sweep kind = sweep_over(trial, "flags", names, LENGTH(names)); sweep_next(&kind);) {
        cl_mem_flags made_with = flags[kind.value];
        char *host = made_with & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)
                         ? arena_alloc(trial->arena, size, 1)
                         : NULL;
        cl_mem buffer =
            CL_CREATE(session, OWN_MEMORY, clCreateBuffer(session->context, made_with, size, host, STATUS));
        host = made_with & CL_MEM_USE_HOST_PTR ? host : NULL;
        if (trial_at(trial, "object", "buffer"))
            expect_buffer_facts(trial, buffer, (struct buffer_facts){made_with, size, .host = host});
        for (size_t i = 0; i < LENGTH(origins); i++)
            if (trial_at(trial, "object", "sub-buffer-at-%zu", origins[i]))
                expect_buffer_facts(trial, specimen_sub_buffer(session, buffer, origins[i], 77 + i),
                                    (struct buffer_facts){made_with, 77 + i, origins[i],
                                                          host ? host + origins[i] : NULL, buffer});
    }
    if (trial->device->version >= 300 && trial_at(trial, "flags", "empty-list")) {
        const cl_mem_properties list[] = {0};
        cl_mem buffer = CL_CREATE(session, OWN_MEMORY,
                                  clCreateBufferWithProperties(session->context, list, 0, 1, NULL, STATUS));
        expect_bytes(trial, SUBJECT(OF_MEMORY, buffer), NAMED(CL_MEM_PROPERTIES), list, sizeof list);
        EXPECT_QUERY(trial, SUBJECT(OF_MEMORY, buffer), CL_MEM_SIZE, size_t, 1);
    }
}

static void expect_image_facts(struct trial *trial, cl_mem memory, cl_mem_object_type type, cl_mem parent)
{
    struct subject image = SUBJECT(OF_MEMORY, memory);
    EXPECT_QUERY(trial, image, CL_MEM_TYPE, cl_mem_object_type, type);
    EXPECT_QUERY(trial, image, CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem, parent);
    EXPECT_QUERY(trial, image, CL_MEM_CONTEXT, cl_context, trial->session->context);
    EXPECT_QUERY(trial, image, CL_MEM_OFFSET, size_t, 0);
    EXPECT_QUERY(trial, image, CL_MEM_MAP_COUNT, cl_uint, 0);
    if (trial->device->version >= 300)
        expect_bytes(trial, image, NAMED(CL_MEM_PROPERTIES), NULL, 0);
}

/* The count is that of all formats, whatever the room; the room is filled and not passed. */
static void check_format_list(struct trial *trial, cl_mem_object_type type, cl_mem_flags flags)
{
    static const char rule[] = "OpenCL API \"Querying List of Supported Image Formats\"";
    struct session *session = trial->session;
    cl_uint total = 0;
    CL_CHECK(session, clGetSupportedImageFormats(session->context, flags, type, 0, NULL, &total));
    const cl_uint rooms[] = {1, total / 2, total - 1, total, total + 1};
    for (size_t i = 0; total > 1 && i < LENGTH(rooms); i++) {
        cl_uint room = rooms[i], count = 0, filled = room < total ? room : total;
        size_t size = (total + (size_t)2) * sizeof(cl_image_format); /* so that an overrun does no harm */
        cl_image_format *formats = memset(arena_alloc(trial->arena, size, 1), POISON, size);
        CL_CHECK(session, clGetSupportedImageFormats(session->context, flags, type, room, formats, &count));
        expect_range(trial, arena_printf(trial->arena, "the number of formats, with room for %u", room),
                     count, total, total, rule);
        expect_truth(trial, "whether the last format that fits is written",
                     memcmp(&formats[filled - 1], &formats[total + 1], sizeof *formats) != 0, true, rule);
        expect_untouched(trial, "the bytes after the formats", &formats[room], NULL, sizeof *formats);
    }
}

static void check_image(struct trial *trial)
{
    require_images(trial);
    struct session *session = trial->session;
    struct subject image =
        SUBJECT(OF_IMAGE, specimen_image(session, session->context, CL_MEM_READ_ONLY, CL_UNORM_INT8));
    EXPECT_QUERY(trial, image, CL_IMAGE_FORMAT, cl_image_format, CL_RGBA, CL_UNORM_INT8);
    EXPECT_QUERY(trial, image, CL_IMAGE_ELEMENT_SIZE, size_t, 4);
    EXPECT_QUERY(trial, image, CL_IMAGE_WIDTH, size_t, SPECIMEN_SIDE);
    EXPECT_QUERY(trial, image, CL_IMAGE_HEIGHT, size_t, SPECIMEN_SIDE);
    EXPECT_QUERY(trial, image, CL_IMAGE_NUM_MIP_LEVELS, cl_uint, 0);
    EXPECT_QUERY(trial, image, CL_IMAGE_NUM_SAMPLES, cl_uint, 0);
    expect_unknown_name_refused(trial, image);
    image.kind = OF_MEMORY;
    EXPECT_QUERY(trial, image, CL_MEM_TYPE, cl_mem_object_type, CL_MEM_OBJECT_IMAGE2D);
    EXPECT_QUERY(trial, image, CL_MEM_FLAGS, cl_mem_flags, CL_MEM_READ_ONLY);
    trial_leave(trial, "query");
    for (const struct specimen_shape *shape = specimen_shapes(session); shape->name; shape++)
        if (trial_at(trial, "type", "%s", shape->name)) {
            for (cl_mem_flags flags = CL_MEM_READ_WRITE; flags <= CL_MEM_READ_ONLY; flags *= 2)
                check_format_list(trial, shape->description.image_type, flags);
            expect_image_facts(trial, specimen_shaped_image(session, shape), shape->description.image_type,
                               NULL);
        }
    cl_mem buffer = specimen_buffer(session, session->context, 0);
    const cl_image_desc line = {CL_MEM_OBJECT_IMAGE1D_BUFFER, SPECIMEN_SIDE, .buffer = buffer};
    if (trial_at(trial, "type", "1d-buffer"))
        expect_image_facts(trial,
                           CL_CREATE(session, OWN_MEMORY,
                                     clCreateImage(session->context, CL_MEM_READ_ONLY, &specimen_format,
                                                   &line, NULL, STATUS)),
                           line.image_type, buffer);
}

/* Normalized coordinates, addressing and filter. */
static void expect_sampler_facts(struct trial *trial, cl_sampler handle, const cl_uint modes[3],
                                 const cl_sampler_properties *list, size_t length)
{
    struct subject sampler = SUBJECT(OF_SAMPLER, handle);
    EXPECT_QUERY(trial, sampler, CL_SAMPLER_CONTEXT, cl_context, trial->session->context);
    EXPECT_QUERY(trial, sampler, CL_SAMPLER_NORMALIZED_COORDS, cl_bool, modes[0]);
    EXPECT_QUERY(trial, sampler, CL_SAMPLER_ADDRESSING_MODE, cl_addressing_mode, modes[1]);
    EXPECT_QUERY(trial, sampler, CL_SAMPLER_FILTER_MODE, cl_filter_mode, modes[2]);
    expect_unknown_name_refused(trial, sampler);
    if (trial->device->version >= 300)
        expect_bytes(trial, sampler, NAMED(CL_SAMPLER_PROPERTIES), list, length * sizeof *list);
}

/* With every property, last first, and then with only those that differ from their defaults. */
static void check_sampler_lists(struct trial *trial, const cl_uint modes[3])
{
    static const cl_uint defaults[] = {CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST};
    for (struct sweep brief = sweep_over(trial, "list", (const char *[]){"whole", "brief"}, 2);
         sweep_next(&brief);) {
        cl_sampler_properties list[7] = {0};
        size_t length = 0;
        for (size_t i = LENGTH(defaults); i-- > 0;)
            if (!brief.value || modes[i] != defaults[i]) {
                list[length++] = CL_SAMPLER_NORMALIZED_COORDS + i;
                list[length++] = modes[i];
            }
        expect_sampler_facts(trial,
                             CL_CREATE(trial->session, OWN_SAMPLER,
                                       clCreateSamplerWithProperties(trial->session->context, list, STATUS)),
                             modes, list, length + 1);
    }
}

/* The repeating modes need normalized coordinates. */
static void check_sampler(struct trial *trial)
{
    struct session *session = trial->session;
    require_images(trial);
    for (cl_uint i = 0; i < 20; i++) {
        const cl_uint modes[] = {i % 2, CL_ADDRESS_NONE + i / 4, CL_FILTER_NEAREST + i / 2 % 2};
        if ((!modes[0] && modes[1] >= CL_ADDRESS_REPEAT) ||
            !trial_at(trial, "sampler", "%u-%x-%x", modes[0], modes[1], modes[2]))
            continue;
        if (trial_at(trial, "list", "none"))
            expect_sampler_facts(
                trial,
                CL_CREATE(session, OWN_SAMPLER,
                          clCreateSampler(session->context, modes[0], modes[1], modes[2], STATUS)),
                modes, NULL, 0);
        if (trial->device->version >= 200)
            check_sampler_lists(trial, modes);
    }
}

static void check_pipe(struct trial *trial)
{
    struct session *session = trial->session;
    trial_require(trial, "__opencl_c_pipes");
    struct subject pipe = SUBJECT(
        OF_PIPE, CL_CREATE(session, OWN_MEMORY, clCreatePipe(session->context, 0, 12, 77, NULL, STATUS)));
    EXPECT_QUERY(trial, pipe, CL_PIPE_PACKET_SIZE, cl_uint, 12);
    EXPECT_QUERY(trial, pipe, CL_PIPE_MAX_PACKETS, cl_uint, 77);
    if (trial->device->version >= 300)
        expect_bytes(trial, pipe, NAMED(CL_PIPE_PROPERTIES), NULL, 0);
    expect_unknown_name_refused(trial, pipe);
    EXPECT_QUERY(trial, SUBJECT(OF_MEMORY, pipe.object), CL_MEM_TYPE, cl_mem_object_type, CL_MEM_OBJECT_PIPE);
}

static void expect_event_facts(struct trial *trial, const char *name, cl_event handle, cl_command_queue queue,
                               cl_command_type type, cl_int status)
{
    struct subject event = SUBJECT(OF_EVENT, handle);
    if (!trial_at(trial, "object", "%s", name))
        return;
    EXPECT_QUERY(trial, event, CL_EVENT_COMMAND_QUEUE, cl_command_queue, queue);
    EXPECT_QUERY(trial, event, CL_EVENT_CONTEXT, cl_context, trial->session->context);
    EXPECT_QUERY(trial, event, CL_EVENT_COMMAND_TYPE, cl_command_type, type);
    EXPECT_QUERY(trial, event, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int, status);
    expect_unknown_name_refused(trial, event);
}

static void check_event(struct trial *trial)
{
    struct session *session = trial->session;
    cl_event user = specimen_user_event(session, session->context, false), write;
    expect_event_facts(trial, "user", user, NULL, CL_COMMAND_USER, CL_SUBMITTED);
    CL_CHECK(session, clSetUserEventStatus(user, CL_COMPLETE));
    cl_command_queue queue = session_queue(session, CL_QUEUE_PROFILING_ENABLE);
    CL_CHECK(session, clEnqueueWriteBuffer(queue, specimen_buffer(session, session->context, 0), CL_TRUE, 0,
                                           4, "abc", 0, NULL, &write));
    session_own(session, OWN_EVENT, write);
    CL_CHECK(session, clWaitForEvents(1, &write));
    expect_event_facts(trial, "write", write, queue, CL_COMMAND_WRITE_BUFFER, CL_COMPLETE);
    if (!trial_at(trial, "object", "profile"))
        return;
    expect_answered(trial, SUBJECT(OF_PROFILE, write), NAMED(CL_PROFILING_COMMAND_END),
                    &(size_t){sizeof(cl_ulong)});
    expect_unknown_name_refused(trial, SUBJECT(OF_PROFILE, write));
}

void api_object_cases(struct catalogue *catalogue)
{
    static const struct test_case cases[] = {
        {"api/query/context", .body = check_context},
        {"api/query/queue", .body = check_queue},
        {"api/query/buffer", .body = check_buffer},
        {"api/query/image", .body = check_image},
        {"api/query/sampler", .body = check_sampler},
        {"api/query/pipe", .body = check_pipe},
        {"api/query/event", .body = check_event},
        {"api/query/default-queue", .body = check_default_queue},
        {"api/query/changed-queue", .body = check_changed_queue},
    };
    api_add(catalogue, "api/objects", cases, LENGTH(cases));
}
