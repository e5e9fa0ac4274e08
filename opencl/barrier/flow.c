#include "opencl/barrier/flow.h"

extern const char ndrange_step_cl[], barrier_flow_cl[];

enum { IMAGE_WIDTH = 256 };

/* In the code, $ stands for the site, and @0 to @2 for the arms. */
static const char *const code[128] = {
    ['m'] = "v = take_step(v, $);",
    ['p'] = "PUT;",
    ['g'] = "GET($);",
    ['b'] = "BARRIER;",
    ['k'] = "break;",
    ['c'] = "continue;",
    ['U'] = "if (PICK(seed, $) % 2 == 0) {@0} else {@1}",
    ['Q'] = "if (PICK(CELL(0), $) % 2 == 0) {@0} else {@1}",
    ['D'] = "if (PICK(v, $) % 2 == 0) {@0} else {@1}",
    ['T'] = "if (me < PICK(seed, $) % (n + 1)) {@0} else {@1}",
    ['N'] = "if (me >= room) {@0}",
    ['S'] = "switch (PICK(seed, $) % 3) { case 0: {@0} break; case 1: {@1} break; default: {@2} }",
    ['G'] = "if (PICK(seed, $) % 2) goto past_$; {@0} past_$:;",
    ['L'] = "for (uint trips = PICK(seed, $) % 4, turn = 0; turn < trips; turn++) {@0}",
    ['V'] = "for (uint trips = PICK(v, $) % 4, turn = 0; turn < trips; turn++) {@0}",
    ['W'] = "{ uint trips = PICK(seed, $) % 3 + 1, turn = 0; do {@0} while (++turn < trips); }",
    ['F'] = "v = function_$(ARGUMENTS);",
};

/* Called functions are added to `functions`, each after those that it calls. */
static const char *list_code(struct text *functions, const struct statement *statement, const char *leave,
                             int depth)
{
    struct arena *arena = functions->arena;
    struct text list = {.arena = arena};
    for (; statement; statement = statement->next) {
        char kind = statement->kind;
        const char *line = kind == 'r' ? leave : code[(int)kind];
        if (kind <= '9')
            line =
                arena_printf(arena, "{ KEEP_%c(kept_$);@0v = take_step(v, KEPT_%c(kept_$)); }", kind, kind);
        line = arena_replace(arena, line, "$", arena_printf(arena, "%u", statement->site));
        if (kind == 'F') {
            const char *body = list_code(functions, statement->arms[0], "return v;", 1);
            text_append(functions, "uint function_%u(PARAMETERS)\n{%s    return v;\n}\n", statement->site,
                        body);
        }
        for (int arm = 0; kind != 'F' && arm < FLOW_ARMS; arm++)
            line = arena_replace(arena, line, arena_printf(arena, "@%d", arm),
                                 list_code(functions, statement->arms[arm], leave, depth + 1));
        text_append(&list, "\n%*s%s", 4 * depth, "", line);
    }
    return list.data ? arena_printf(arena, "%s\n%*s", list.data, 4 * (depth - 1), "") : " ";
}

struct flow_kernel flow_build(struct session *session, const struct statement *program, enum cell_home home,
                              const char *barrier)
{
    static const struct {
        const char *name, *fence;
    } homes[] = {[IN_LOCAL] = {"LOCAL", "LOCAL"},
                 [IN_VARIABLE] = {"VARIABLE", "LOCAL"},
                 [IN_BYTES] = {"BYTES", "LOCAL"},
                 [IN_GLOBAL] = {"GLOBAL", "GLOBAL"},
                 [IN_IMAGE] = {"IMAGE", "IMAGE"}};
    const struct device *device = session->device;
    size_t cells = device->local_memory / 2 / sizeof(cl_uint);
    cells = cells < device->max_group_size ? cells : device->max_group_size;
    struct text source = {.arena = &session->arena};
    text_append(&source, "#define IN_%s %zu\n#define FENCE CLK_%s_MEM_FENCE\n#define BARRIER %s\n%s%s\n",
                homes[home].name, cells, homes[home].fence, barrier, ndrange_step_cl, barrier_flow_cl);
    const char *body = list_code(&source, program, "out[base + me] = v; return;", 1);
    text_append(&source, "KERNEL\n{\n    START;%s    out[base + me] = v;\n}\n", body);
    struct flow_kernel flow = {
        .kernel = kernel_create(session, program_build(session, source.data, ""), "flow"), .home = home};
    flow.limits = kernel_limits(session, flow.kernel);
    if (home < IN_GLOBAL && cells < flow.limits.max_group_size)
        flow.limits.max_group_size = cells;
    return flow;
}

static cl_mem image_of(struct session *session, size_t pixels)
{
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT32};
    const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                                 .image_width = IMAGE_WIDTH,
                                 .image_height = pixels / IMAGE_WIDTH + 1};
    return CL_CREATE(
        session, OWN_MEMORY,
        clCreateImage(session->context, CL_MEM_READ_WRITE, &format, &shape, NULL, &session->status));
}

struct buffer *flow_launch(struct session *session, const struct flow_kernel *flow, const struct grid *grid,
                           const uint32_t *seeds)
{
    size_t room = volume(grid->local), groups = grid_groups(grid), size = groups * room * sizeof(cl_uint);
    struct buffer *out = buffer_create(session, NULL, size),
                  *zeros = buffer_of_zeros(session, sizeof(cl_uint4));
    struct buffer *choices = buffer_create(session, seeds, groups * sizeof *seeds);
    struct argument arguments[] = {ARG(out->memory), ARG(choices->memory), ARG(zeros->memory),
                                   ARG_AS(cl_uint, room), ARG_LOCAL(room * sizeof(cl_uint))};
    cl_mem cells = flow->home == IN_IMAGE    ? image_of(session, groups * room)
                   : flow->home == IN_GLOBAL ? buffer_create(session, NULL, size)->memory
                                             : NULL;
    if (cells)
        arguments[4] = (struct argument)ARG(cells);
    kernel_set(session, flow->kernel, arguments, LENGTH(arguments) - (flow->home == IN_VARIABLE));
    kernel_launch(session, flow->kernel, range_of(grid));
    return out;
}
