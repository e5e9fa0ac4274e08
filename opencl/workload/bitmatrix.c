#include "opencl/workload/bitmatrix.h"

#include "opencl/program.h"

extern const char workload_bitmatrix_cl[];

static const size_t corner[3] = {0, 0, 0};

struct bitmatrix_kernels bitmatrix_kernels_create(struct session *session, enum storage storage)
{
    cl_program program =
        program_build(session, workload_bitmatrix_cl, storage == IN_IMAGE ? "-D IMAGES" : "");
    struct bitmatrix_kernels kernels = {.session = session, .storage = storage};
    kernels.combine = kernel_create(session, program, "combine");
    kernels.search_diagonal = kernel_create(session, program, "search_diagonal");
    kernels.concatenate = kernel_create(session, program, "concatenate");
    kernels.limits = limits_of_both(session, kernels.combine, kernels.concatenate, 0);
    kernels.group_size = usual_group_size(kernels.limits);
    return kernels;
}

struct bitmatrix *bitmatrix_create(const struct bitmatrix_kernels *kernels, struct shape shape)
{
    struct session *session = kernels->session;
    struct bitmatrix *matrix = arena_alloc(&session->arena, 1, sizeof *matrix);
    size_t size = shape_bytes(shape);
    matrix->shape = shape;
    matrix->storage = kernels->storage;
    if (matrix->storage == IN_BUFFER && kernels->guarded) {
        matrix->guarded = buffer_create(session, NULL, size);
        matrix->memory = matrix->guarded->memory;
        return matrix;
    }
    const cl_mem_flags flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    /* The one format of 32 integer bits that every device with images has. */
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc description = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                                       .image_width = shape_row_words(shape),
                                       .image_height = shape_padded_rows(shape)};
    void *poison = memset(arena_alloc(&session->arena, size, 1), POISON, size);
    if (matrix->storage == IN_BUFFER)
        matrix->memory = CL_CREATE(session, OWN_MEMORY,
                                   clCreateBuffer(session->context, flags, size, poison, &session->status));
    else
        matrix->memory = CL_CREATE(
            session, OWN_MEMORY,
            clCreateImage(session->context, flags, &format, &description, poison, &session->status));
    return matrix;
}

/* One command: the matrices that it reads and writes, any of them NULL, and what it therefore waits for. */
struct command_use {
    struct bitmatrix *sources[2], *target;
    cl_event *waits, event;
    cl_uint wait_count;
};

#define USE_LINK(use) (use).wait_count, (use).waits, &(use).event

static void wait_for(struct chain *chain, struct command_use *use, cl_event event)
{
    if (!event)
        return;
    use->waits = arena_grow(&chain->session->arena, use->waits, use->wait_count, sizeof event);
    use->waits[use->wait_count++] = event;
}

static struct command_use begin(struct chain *chain, struct bitmatrix *first, struct bitmatrix *second,
                                struct bitmatrix *target)
{
    struct command_use use = {.sources = {first, second}, .target = target};
    wait_for(chain, &use, first ? first->written : NULL);
    wait_for(chain, &use, second ? second->written : NULL);
    wait_for(chain, &use, target ? target->written : NULL);
    for (size_t i = 0; target && i < target->reader_count; i++)
        wait_for(chain, &use, target->readers[i]);
    return use;
}

/* The command is the chain's last. */
static void note_uses(struct chain *chain, const struct command_use *use)
{
    for (size_t i = 0; i < LENGTH(use->sources); i++) {
        struct bitmatrix *source = use->sources[i];
        if (!source)
            continue;
        source->readers =
            arena_grow(&chain->session->arena, source->readers, source->reader_count, sizeof chain->last);
        source->readers[source->reader_count++] = chain->last;
    }
    if (use->target) {
        use->target->written = chain->last;
        use->target->readers = NULL;
        use->target->reader_count = 0;
    }
}

static void end(struct chain *chain, const struct command_use *use)
{
    chain_append(chain, use->event);
    note_uses(chain, use);
}

static void launch(struct chain *chain, const struct command_use *use, cl_kernel kernel, struct range range)
{
    chain_launch_after(chain, kernel, range, use->wait_count, use->waits);
    note_uses(chain, use);
}

void bitmatrix_write(struct chain *chain, struct bitmatrix *matrix, const uint32_t *words)
{
    const size_t region[3] = {shape_row_words(matrix->shape), shape_padded_rows(matrix->shape), 1};
    struct command_use use = begin(chain, NULL, NULL, matrix);
    if (matrix->storage == IN_BUFFER)
        CL_CHECK(chain->session, clEnqueueWriteBuffer(chain->queue, matrix->memory, CL_FALSE, 0,
                                                      shape_bytes(matrix->shape), words, USE_LINK(use)));
    else
        CL_CHECK(chain->session, clEnqueueWriteImage(chain->queue, matrix->memory, CL_FALSE, corner, region,
                                                     0, 0, words, USE_LINK(use)));
    end(chain, &use);
}

void bitmatrix_read(struct chain *chain, struct bitmatrix *matrix, uint32_t *words)
{
    const size_t region[3] = {shape_row_words(matrix->shape), shape_padded_rows(matrix->shape), 1};
    struct command_use use = begin(chain, matrix, NULL, NULL);
    if (matrix->storage == IN_BUFFER)
        CL_CHECK(chain->session, clEnqueueReadBuffer(chain->queue, matrix->memory, CL_TRUE, 0,
                                                     shape_bytes(matrix->shape), words, USE_LINK(use)));
    else
        CL_CHECK(chain->session, clEnqueueReadImage(chain->queue, matrix->memory, CL_TRUE, corner, region, 0,
                                                    0, words, USE_LINK(use)));
    end(chain, &use);
}

/* A work-item for each word in use, in groups that are as square as halving makes them. */
static struct range range_over_words(const struct bitmatrix_kernels *kernels, struct shape shape)
{
    size_t width = kernels->group_size, height = width != 0;
    while (width % 2 == 0 && 2 * height < width &&
           2 * height <= kernels->session->device->max_item_sizes[1]) {
        width /= 2;
        height *= 2;
    }
    return (struct range){.dimensions = 2,
                          .global = {range_covering(shape_used_words(shape), width).global[0],
                                     range_covering(shape.rows, height).global[0]},
                          .local = {width, height}};
}

void bitmatrix_combine(const struct bitmatrix_kernels *kernels, struct chain *chain, enum logic logic,
                       struct bitmatrix *a, struct bitmatrix *b, struct bitmatrix *result)
{
    struct shape shape = result->shape;
    cl_uint words = shape_used_words(shape), rows = shape.rows, pitch = shape_row_words(shape);
    cl_uint is_or = logic == LOGIC_OR;
    KERNEL_SET(chain->session, kernels->combine, ARG(a->memory), ARG(b->memory), ARG(result->memory),
               ARG(words), ARG(rows), ARG(pitch), ARG(is_or));
    struct command_use use = begin(chain, a, b, result);
    launch(chain, &use, kernels->combine, range_over_words(kernels, shape));
}

/* Copies the rows of `source` to that row and column of `target`. The column is aligned. */
static void copy_into(struct chain *chain, struct bitmatrix *source, struct bitmatrix *target, size_t row,
                      size_t column)
{
    size_t unit = source->storage == IN_BUFFER ? 8 : 32;
    size_t pitch = shape_row_words(source->shape) * sizeof(cl_uint), rows = source->shape.rows;
    const size_t origin[3] = {column / unit, row, 0},
                 region[3] = {(source->shape.columns + unit - 1) / unit, rows, 1};
    struct command_use use = begin(chain, source, NULL, target);
    if (source->storage == IN_IMAGE)
        CL_CHECK(chain->session, clEnqueueCopyImage(chain->queue, source->memory, target->memory, corner,
                                                    origin, region, USE_LINK(use)));
    else if (source->shape.columns == target->shape.columns)
        CL_CHECK(chain->session, clEnqueueCopyBuffer(chain->queue, source->memory, target->memory, 0,
                                                     row * pitch, rows * pitch, USE_LINK(use)));
    else
        CL_CHECK(chain->session,
                 clEnqueueCopyBufferRect(chain->queue, source->memory, target->memory, corner, origin, region,
                                         pitch, 0, shape_row_words(target->shape) * sizeof(cl_uint), 0,
                                         USE_LINK(use)));
    end(chain, &use);
}

void bitmatrix_stack(struct chain *chain, struct bitmatrix *above, struct bitmatrix *below,
                     struct bitmatrix *result)
{
    copy_into(chain, above, result, 0, 0);
    copy_into(chain, below, result, above->shape.rows, 0);
}

bool bitmatrix_joins_aligned(enum storage storage, size_t columns)
{
    return columns % (storage == IN_BUFFER ? 8 : 32) == 0;
}

void bitmatrix_concatenate(const struct bitmatrix_kernels *kernels, struct chain *chain,
                           struct bitmatrix *left, struct bitmatrix *right, struct bitmatrix *result)
{
    if (bitmatrix_joins_aligned(kernels->storage, left->shape.columns)) {
        copy_into(chain, left, result, 0, 0);
        copy_into(chain, right, result, 0, left->shape.columns);
        return;
    }
    struct shape shape = result->shape;
    cl_uint words = shape_used_words(shape), rows = shape.rows, pitch = shape_row_words(shape);
    cl_uint join = left->shape.columns, left_pitch = shape_row_words(left->shape);
    cl_uint right_words = shape_used_words(right->shape), right_pitch = shape_row_words(right->shape);
    KERNEL_SET(chain->session, kernels->concatenate, ARG(left->memory), ARG(right->memory),
               ARG(result->memory), ARG(words), ARG(rows), ARG(pitch), ARG(join), ARG(left_pitch),
               ARG(right_words), ARG(right_pitch));
    struct command_use use = begin(chain, left, right, result);
    launch(chain, &use, kernels->concatenate, range_over_words(kernels, shape));
}

int32_t bitmatrix_first_on_diagonal(const struct bitmatrix_kernels *kernels, struct chain *chain,
                                    struct bitmatrix *matrix)
{
    struct shape shape = matrix->shape;
    int32_t index = -1;
    struct buffer *lowest = buffer_create(chain->session, &index, sizeof index);
    cl_uint length = shape.rows < shape.columns ? shape.rows : shape.columns, pitch = shape_row_words(shape);
    size_t most = kernel_limits(chain->session, kernels->search_diagonal).max_line_size;
    KERNEL_SET(chain->session, kernels->search_diagonal, ARG(matrix->memory), ARG(lowest->memory),
               ARG(length), ARG(pitch));
    struct command_use use = begin(chain, matrix, NULL, NULL);
    launch(chain, &use, kernels->search_diagonal,
           range_covering(length, kernels->group_size < most ? kernels->group_size : most));
    index = INT32_MIN;
    chain_read(chain, lowest->memory, &index, sizeof index);
    return index;
}
