#include "opencl/user/execute.h"

/* A buffer with its guards, or an image. */
struct store {
    cl_mem memory;
    unsigned char *sent, *received;
    size_t bytes;
};

size_t execute_guard(const struct device *device)
{
    return device->alignment > 256 ? device->alignment : 256;
}

static void set_argument(struct session *session, cl_kernel kernel, size_t index, size_t size,
                         const void *value)
{
    cl_int status = CL_TRY(clSetKernelArg(kernel, (cl_uint)index, size, value));
    if (status == CL_INVALID_ARG_SIZE)
        session_leave(session, TROUBLE_OURS, "argument %zu has %zu bytes, which is not its parameter's size",
                      index, size);
    session_check(session, "clSetKernelArg", status);
}

static cl_mem create_image(struct session *session, const struct operand *operand)
{
    const struct texture *texture = &operand->texture;
    cl_image_format format = {CL_R + texture->order, CL_SNORM_INT8 + texture->channel};
    cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = texture->width, .image_height = texture->height};
    cl_int status;
    cl_mem image =
        CL_TRY(clCreateImage(session->context, operand->is_output ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY,
                             &format, &shape, NULL, &status));
    if (status == CL_IMAGE_FORMAT_NOT_SUPPORTED || status == CL_INVALID_IMAGE_SIZE)
        session_leave(session, TROUBLE_LACKING, "the image format or size of line %u", operand->line);
    if (status == CL_INVALID_IMAGE_FORMAT_DESCRIPTOR)
        session_leave(session, TROUBLE_OURS, "the image of line %u has no valid format", operand->line);
    session->status = status;
    session_created(session, "clCreateImage", OWN_MEMORY, image);
    size_t pixel;
    CL_CHECK(session, clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE, sizeof pixel, &pixel, NULL));
    if (pixel * operand->given.count != array_bytes(operand->given))
        session_leave(session, TROUBLE_OURS, "the image of line %u has pixels of %zu bytes, unlike a %s",
                      operand->line, pixel, array_type_name(&session->arena, operand->given));
    return image;
}

static void create(struct session *session, cl_kernel kernel, size_t index, const struct operand *operand,
                   struct store *store)
{
    size_t bytes = array_bytes(operand->given);
    const struct texture *texture = &operand->texture;
    void *object = NULL;
    if (operand->passing == PASS_VALUE || operand->passing == PASS_LOCAL) {
        set_argument(session, kernel, index, bytes ? bytes : 1, operand->given.data);
        return;
    }
    if (operand->passing == PASS_BUFFER) {
        cl_buffer_region inside = {execute_guard(session->device), bytes ? bytes : 1};
        store->memory = CL_CREATE(
            session, OWN_MEMORY,
            clCreateBuffer(session->context, CL_MEM_READ_WRITE, store->bytes, NULL, &session->status));
        object = CL_CREATE(
            session, OWN_MEMORY,
            clCreateSubBuffer(store->memory, 0, CL_BUFFER_CREATE_TYPE_REGION, &inside, &session->status));
    } else if (operand->passing == PASS_IMAGE) {
        object = store->memory = create_image(session, operand);
    } else if (operand->passing == PASS_SAMPLER) {
        object = CL_CREATE(session, OWN_SAMPLER,
                           clCreateSampler(session->context, texture->normalized,
                                           CL_ADDRESS_NONE + texture->addressing,
                                           CL_FILTER_NEAREST + texture->filter, &session->status));
    }
    set_argument(session, kernel, index, sizeof object, &object);
}

static void transfer(struct stopwatch *stopwatch, const struct operand *operand, const struct store *store,
                     enum phase phase)
{
    struct chain *chain = &stopwatch->chain;
    const size_t origin[3] = {0}, region[3] = {operand->texture.width, operand->texture.height, 1};
    size_t guard = execute_guard(chain->session->device);
    cl_event event = NULL;
    if (operand->passing == PASS_BUFFER && phase == PHASE_READ) {
        stopwatch_read(stopwatch, store->memory, store->received, store->bytes);
        return;
    }
    if (operand->passing == PASS_BUFFER)
        chain_write(chain, store->memory, store->sent, store->bytes);
    else if (phase == PHASE_WRITE)
        CL_CHECK(chain->session, clEnqueueWriteImage(chain->queue, store->memory, CL_TRUE, origin, region, 0,
                                                     0, store->sent + guard, CHAIN_LINK(chain, &event)));
    else
        CL_CHECK(chain->session, clEnqueueReadImage(chain->queue, store->memory, CL_TRUE, origin, region, 0,
                                                    0, store->received + guard, CHAIN_LINK(chain, &event)));
    if (event)
        chain_append(chain, event);
    stopwatch_lap(stopwatch, phase);
}

/* Done before the clock starts, and touched, so that no timing holds the host's page faults. */
static struct store *prepare(struct session *session, const struct launch *launch, bool inspect)
{
    struct store *stores = arena_alloc(&session->arena, launch->count, sizeof *stores);
    size_t guard = execute_guard(session->device);
    for (size_t i = 0; i < launch->count; i++) {
        const struct operand *operand = &launch->operands[i];
        if (operand->passing != PASS_BUFFER && operand->passing != PASS_IMAGE)
            continue;
        size_t bytes = stores[i].bytes = array_bytes(operand->given) + 2 * guard;
        stores[i].sent = memset(arena_alloc(&session->arena, bytes, 1), POISON, bytes);
        if (operand->given.data)
            memcpy(stores[i].sent + guard, operand->given.data, array_bytes(operand->given));
        if (operand->is_output || (inspect && operand->passing == PASS_BUFFER))
            stores[i].received = memset(arena_alloc(&session->arena, bytes, 1), POISON, bytes);
    }
    return stores;
}

struct outcome execute(struct stopwatch *stopwatch, cl_kernel kernel, const struct launch *launch,
                       bool inspect)
{
    struct chain *chain = &stopwatch->chain;
    struct session *session = chain->session;
    const struct operand *operands = launch->operands;
    struct store *stores = prepare(session, launch, inspect);
    struct range range = {.dimensions = launch->dimensions};
    memcpy(range.global, launch->global, sizeof range.global);
    memcpy(range.local, launch->local, sizeof range.local);
    memcpy(range.offset, launch->offset, sizeof range.offset);

    *stopwatch = stopwatch_start(session, chain->queue);
    for (size_t i = 0; i < launch->count; i++)
        create(session, kernel, i, &operands[i], &stores[i]);
    stopwatch_lap(stopwatch, PHASE_CREATE);
    for (size_t i = 0; i < launch->count; i++)
        if (stores[i].memory)
            transfer(stopwatch, &operands[i], &stores[i], PHASE_WRITE);
    chain_launch(chain, kernel, range);
    stopwatch_lap(stopwatch, PHASE_EXECUTE);
    for (size_t i = 0; i < launch->count; i++)
        if (operands[i].is_output)
            transfer(stopwatch, &operands[i], &stores[i], PHASE_READ);

    struct outcome outcome = {.contents = arena_alloc(&session->arena, launch->count, sizeof(void *)),
                              .guard = execute_guard(session->device)};
    struct stopwatch aside = *stopwatch;
    memcpy(outcome.seconds, stopwatch->seconds, sizeof outcome.seconds);
    for (size_t i = 0; i < launch->count; i++) {
        if (stores[i].received && !operands[i].is_output)
            transfer(&aside, &operands[i], &stores[i], PHASE_READ);
        outcome.contents[i] = stores[i].received ? stores[i].received + outcome.guard : NULL;
    }
    return outcome;
}
