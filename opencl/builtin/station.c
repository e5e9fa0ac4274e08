#include "opencl/builtin/station.h"

#include "opencl/buffer.h"
#include "opencl/kernel.h"

/* Also the alignment, which suits the widest vector. */
enum { GUARD = 256, MOST_CONSTANT_MEMORY = 1 << 16 };

static size_t padded(size_t size)
{
    return (size + GUARD - 1) / GUARD * GUARD;
}

struct layout layout_make(const struct operation *operation, size_t count, size_t target_count)
{
    struct layout layout = {
        .operation = operation, .count = count, .target_count = target_count, .out_size = GUARD};
    for (unsigned i = 0; i < operation->argument_count; i++) {
        layout.arguments[i] = (cl_uint)layout.in_size;
        layout.in_size += padded(count * operand_size(&operation->arguments[i]));
    }
    for (size_t target = 0; target < target_count; target++)
        for (unsigned i = 0; i < operation->result_count; i++) {
            layout.results[target][i] = (cl_uint)layout.out_size;
            layout.out_size += padded(count * operand_size(&operation->results[i])) + GUARD;
        }
    return layout;
}

static size_t constant_size(const struct device *device)
{
    return device->constant_memory < MOST_CONSTANT_MEMORY / 2 ? device->constant_memory
                                                              : MOST_CONSTANT_MEMORY / 2;
}

size_t layout_constant_capacity(const struct device *device, const struct operation *operation)
{
    return constant_size(device) / operand_size(operation->arguments);
}

static cl_mem memory_of(struct session *session, cl_mem_flags flags, size_t size)
{
    return CL_CREATE(session, OWN_MEMORY,
                     clCreateBuffer(session->context, flags, size, NULL, &session->status));
}

static unsigned char *host_memory(struct session *session, size_t size, bool pinned)
{
    if (!pinned)
        return arena_alloc(&session->arena, size, 1);
    cl_mem memory = memory_of(session, CL_MEM_ALLOC_HOST_PTR, size);
    cl_int status;
    void *mapped = CL_TRY(clEnqueueMapBuffer(session->queue, memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                             size, 0, NULL, NULL, &status));
    session_check(session, "clEnqueueMapBuffer", status);
    return mapped;
}

struct station station_make(struct session *session, size_t in_size, size_t out_size, bool pinned)
{
    struct station station;
    station.host_in = host_memory(session, in_size, pinned);
    /* A CPU writes its answers where the host reads them, so that fetching them copies nothing. */
    bool in_place = station.in_place = pinned && session->device->type & CL_DEVICE_TYPE_CPU;
    station.host_out = host_memory(session, out_size, pinned && !in_place);
    station.in = memory_of(session, CL_MEM_READ_WRITE, in_size);
    station.out = CL_CREATE(session, OWN_MEMORY,
                            clCreateBuffer(session->context, in_place ? CL_MEM_USE_HOST_PTR : 0, out_size,
                                           in_place ? station.host_out : NULL, &session->status));
    station.constant = memory_of(session, CL_MEM_READ_ONLY, constant_size(session->device));
    return station;
}

struct columns station_inputs(const struct station *station, const struct layout *layout)
{
    struct columns columns = {.count = layout->count};
    for (unsigned i = 0; i < layout->operation->argument_count; i++)
        columns.arguments[i] = station->host_in + layout->arguments[i];
    return columns;
}

static void set_arguments(struct session *session, const struct station *station, const struct target *target,
                          const struct layout *layout, size_t place, size_t items)
{
    const cl_uint results[4] = {layout->results[place][0], layout->results[place][1],
                                (cl_uint)layout->out_size};
    size_t slot = overload_local_memory(target->overload);
    KERNEL_SET(session, target->kernel, ARG(station->in), ARG(station->out), ARG(station->constant),
               ARG_LOCAL(slot * target->local_size + LOCAL_ALIGNMENT), ARG(layout->arguments), ARG(results),
               ARG_AS(cl_uint, (cl_uint)slot), ARG_AS(cl_uint, target->overload->which),
               ARG_AS(cl_uint, (cl_uint)items));
}

void station_send(struct session *session, const struct station *station, const struct layout *layout,
                  const char *code)
{
    CL_CHECK(session, clEnqueueWriteBuffer(session->queue, station->in, CL_FALSE, 0, layout->in_size,
                                           station->host_in, 0, NULL, NULL));
    if (code_reads_constant_memory(code))
        CL_CHECK(session, clEnqueueWriteBuffer(session->queue, station->constant, CL_FALSE, 0,
                                               layout->count * operand_size(layout->operation->arguments),
                                               station->host_in, 0, NULL, NULL));
}

void station_count_up(struct session *session, const struct station *station, const struct layout *layout,
                      cl_kernel counter, uint32_t first)
{
    KERNEL_SET(session, counter, ARG(station->in), ARG(first));
    kernel_launch(session, counter, range_covering(layout->count, 0));
}

/* A blocking read would keep other threads out of some drivers. */
static void fetch(struct session *session, cl_mem memory, size_t size, void *host)
{
    CL_CHECK(session, clEnqueueReadBuffer(session->queue, memory, CL_FALSE, 0, size, host, 0, NULL, NULL));
    CL_CHECK(session, clFinish(session->queue));
}

/* A driver that is left to choose the work-group size derives it from the range, and may compile for each
 * choice. Such launches therefore share one range, whose spare work-items do nothing. */
static void launch(struct session *session, const struct target *target, size_t items)
{
    struct range range = range_covering(items, target->local_size ? target->local_size : USUAL_RANGE);
    range.local[0] = target->local_size;
    kernel_launch(session, target->kernel, range);
}

void station_run(struct session *session, const struct station *station, const struct layout *layout,
                 const struct target *targets, bool same_arguments, struct answer *answers)
{
    unsigned char poison[sizeof(cl_long16)]; /* a CPU fills a pattern at a time */
    size_t pattern = session->device->type & CL_DEVICE_TYPE_CPU ? sizeof poison : sizeof(cl_uint);
    memset(poison, POISON, sizeof poison);
    CL_CHECK(session, clEnqueueFillBuffer(session->queue, station->out, poison, pattern, 0, layout->out_size,
                                          0, NULL, NULL));
    for (size_t i = 0; i < layout->target_count; i++) {
        const struct overload *overload = targets[i].overload;
        size_t items = layout->count / overload->width;
        if (!same_arguments)
            set_arguments(session, station, &targets[i], layout, i, items);
        launch(session, &targets[i], items);
    }
    fetch(session, station->out, layout->out_size, station->host_out);
    for (size_t target = 0; target < layout->target_count; target++)
        for (unsigned i = 0; i < layout->operation->result_count; i++)
            answers[target].results[i] = station->host_out + layout->results[target][i];
}

void station_read_inputs(struct session *session, const struct station *station, const struct layout *layout,
                         void *copy)
{
    fetch(session, station->in, layout->in_size, copy);
}

static const unsigned char *first_written(const unsigned char *start, const unsigned char *end)
{
    while (start < end && *start == POISON)
        start++;
    return start < end ? start : NULL;
}

const unsigned char *station_breach(const struct station *station, const struct layout *layout)
{
    const unsigned char *guard = station->host_out, *breach = NULL;
    for (size_t target = 0; target < layout->target_count && !breach; target++)
        for (unsigned i = 0; i < layout->operation->result_count && !breach; i++) {
            const unsigned char *answer = station->host_out + layout->results[target][i];
            breach = first_written(guard, answer);
            guard = answer + layout->count * operand_size(&layout->operation->results[i]);
        }
    return breach ? breach : first_written(guard, station->host_out + layout->out_size);
}

void station_rehearse(struct session *session, struct station *station, const struct target *target)
{
    cl_uchar ran = 0;
    CL_CHECK(session, clEnqueueWriteBuffer(session->queue, station->out, CL_TRUE, 0, 1, &ran, 0, NULL, NULL));
    set_arguments(session, station, target, &(struct layout){0}, 0, 0);
    launch(session, target, 1);
    CL_CHECK(session, clEnqueueReadBuffer(session->queue, station->out, CL_TRUE, 0, 1, &ran, 0, NULL, NULL));
    if (!ran)
        session_leave(session, TROUBLE_REFUSED,
                      "clEnqueueNDRangeKernel succeeded, but the kernel did not run");
}
