#include "opencl/group/collective.h"

#include "reference/group/partition.h"
#include "reference/ndrange/layout.h"

extern const char group_collective_cl[];

void collective_add(struct arena *arena, struct collective_kernel *kernel, struct collective_call call)
{
    call.row = kernel->rows;
    kernel->rows += pitch_of(&call.collective);
    kernel->calls = arena_grow(arena, kernel->calls, kernel->count, sizeof call);
    kernel->calls[kernel->count++] = call;
}

void collective_build(struct session *session, struct collective_kernel *kernel, const char *macros)
{
    struct arena *arena = &session->arena;
    struct text source = {.arena = arena};
    if (device_has(session->device, "cl_khr_subgroups"))
        text_append(&source, "#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n");
    text_append(&source, "%s%s#define T %s\n#define CALLS", type_pragma(kernel->type), macros,
                scalar_types[kernel->type].name);
    for (const struct collective_call *call = kernel->calls; call < kernel->calls + kernel->count; call++) {
        const char *type = layout_vector(arena, kernel->type, call->collective.width).name;
        text_append(&source, " \\\n    ");
        if (call->collective.cluster)
            text_append(&source, "if (max_size >= %u) ", call->collective.cluster);
        text_append(
            &source, "OUT(%s, %zu) = %s;", type, call->row,
            arena_replace(arena, call->code, "$", arena_printf(arena, "IN(%s, %zu)", type, call->row)));
    }
    text_append(&source, "\n%s", group_collective_cl);
    kernel->kernel = kernel_create(session, program_build(session, source.data, ""), "collective");
}

struct collective_launch collective_prepare(struct arena *arena, const struct collective_kernel *kernel,
                                            struct grid grid)
{
    struct collective_launch launch = {.grid = grid, .room = volume(grid.local)};
    launch.slots =
        round_up(grid_groups(&grid) * launch.room, 16); /* so that each row is aligned for any vector */
    launch.controls = arena_alloc(arena, launch.slots, sizeof *launch.controls);
    launch.values = arena_alloc(arena, launch.slots * kernel->rows, scalar_types[kernel->type].size);
    return launch;
}

void collective_launch(struct session *session, const struct collective_kernel *kernel,
                       struct collective_launch *launch)
{
    size_t size = scalar_types[kernel->type].size;
    launch->in = buffer_create(session, launch->values, launch->slots * kernel->rows * size);
    launch->out = buffer_create(session, NULL, launch->in->size);
    launch->seats = buffer_create(session, NULL, launch->slots * sizeof(struct seat));
    struct buffer *controls =
        buffer_create(session, launch->controls, launch->slots * sizeof *launch->controls);
    struct buffer *far = buffer_create(session, NULL, launch->slots * size);
    KERNEL_SET(session, kernel->kernel, ARG(launch->in->memory), ARG(launch->out->memory),
               ARG(controls->memory), ARG(launch->seats->memory), ARG_AS(cl_uint, launch->slots),
               ARG_AS(cl_uint, launch->room), ARG(far->memory), ARG_LOCAL(launch->room * size));
    kernel_launch(session, kernel->kernel, range_of(&launch->grid));
}
