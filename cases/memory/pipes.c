/* Pipes: as a queue for one work-item, and shared by many. */
#include "cases/memory/memory.h"

#include "harness/sweep.h"
#include "opencl/memory/programs.h"
#include "reference/memory/pipe.h"

static const char pipe_rule[] = "OpenCL C \"Pipe Functions\"";

enum form { PLAIN, RESERVED, RESERVED_BY_GROUP, FORM_COUNT };

struct line {
    cl_kernel produce, consume, count;
    size_t packet_size;
    cl_mem pipe;
    uint32_t capacity;
};

static void open_pipe(struct session *session, struct line *line, uint32_t capacity)
{
    line->capacity = capacity;
    line->pipe = CL_CREATE(
        session, OWN_MEMORY,
        clCreatePipe(session->context, 0, (cl_uint)line->packet_size, capacity, NULL, &session->status));
}

/* Each work-item tries `count` packets, and has to move `moved`. A producer numbers them from `first`; with
 * `numbers` the kernel is the consumer. */
struct turn {
    struct range range;
    cl_int form;
    cl_uint count, moved, first;
    struct buffer *numbers;
};

static void take_turn(struct trial *trial, const struct line *line, struct turn turn)
{
    size_t items = turn.range.global[0];
    cl_uint2 *expected = arena_alloc(trial->arena, items, sizeof *expected);
    struct buffer *reports = buffer_create(trial->session, NULL, items * sizeof *expected);
    cl_kernel kernel = turn.numbers ? line->consume : line->produce;
    struct argument third =
        turn.numbers ? (struct argument)ARG(turn.numbers->memory) : (struct argument)ARG(turn.first);
    KERNEL_SET(trial->session, kernel, ARG(line->pipe), ARG(reports->memory), third, ARG(turn.count),
               ARG(turn.form));
    kernel_launch(trial->session, kernel, turn.range);
    for (size_t i = 0; i < items; i++)
        expected[i] = (cl_uint2){{turn.moved, line->capacity}};
    memory_expect_words(trial, turn.numbers ? "{packets read, capacity}" : "{packets written, capacity}",
                        reports, expected, pipe_rule);
}

static void expect_held(struct trial *trial, const struct line *line, uint32_t held)
{
    struct buffer *count = buffer_create(trial->session, NULL, sizeof held);
    KERNEL_SET(trial->session, line->count, ARG(line->pipe), ARG(count->memory));
    kernel_launch(trial->session, line->count, range_covering(1, 1));
    memory_expect_words(trial, "get_pipe_num_packets", count, &held, pipe_rule);
}

static void use_as_queue(struct trial *trial, struct line *line, uint32_t capacity)
{
    struct pipe model = {.capacity = capacity};
    struct random random = trial_random(trial);
    uint64_t mismatches = trial->mismatches;
    open_pipe(trial->session, line, capacity);
    for (int round = 0; round < 40 && trial->mismatches == mismatches; round++) {
        struct turn turn = {.range = range_covering(1, 1), .form = (cl_int)random_below(&random, FORM_COUNT)};
        turn.count = 1 + (cl_uint)random_below(&random, capacity);
        turn.first = round % 2 ? model.first : model.next;
        turn.moved = (round % 2 ? pipe_read : pipe_write)(&model, turn.count, turn.form != PLAIN);
        turn.numbers = round % 2 ? buffer_create(trial->session, NULL, turn.count * sizeof(cl_uint)) : NULL;
        take_turn(trial, line, turn);
        if (turn.numbers) {
            uint32_t *expected = arena_copy(trial->arena, turn.numbers->initial, turn.numbers->size);
            for (uint32_t i = 0; i < turn.moved; i++)
                expected[i] = turn.first + i;
            memory_expect_words(trial, "packets", turn.numbers, expected, pipe_rule);
        }
        expect_held(trial, line, model.next - model.first);
    }
}

static void check_queue(struct trial *trial, struct line *line)
{
    for (struct sweep capacity = {.trial = trial,
                                 .axis = "capacity",
                                 .values = {1, 2, 7, 64, 257},
                                 .count = 5};
         sweep_next(&capacity);)
        use_as_queue(trial, line, (uint32_t)capacity.value);
}

static void check_parallel(struct trial *trial, struct line *line)
{
    enum { EACH = 3, GROUPS = 37 };
    static const char *const forms[FORM_COUNT] = {"plain", "reserved", "reserved-by-group"};
    struct session *session = trial->session;
    size_t size = local_size_up_to(session, line->consume, local_size_up_to(session, line->produce, 24));
    uint32_t total = (uint32_t)size * GROUPS * EACH, runs[FORM_COUNT] = {1, EACH, (uint32_t)size * EACH};
    for (struct sweep form = sweep_over(trial, "form", forms, FORM_COUNT); sweep_next(&form);) {
        struct turn turn = {range_covering(size * GROUPS, size), (cl_int)form.value, EACH, EACH, 0, NULL};
        open_pipe(session, line, total);
        take_turn(trial, line, turn);
        expect_held(trial, line, total);
        turn.numbers = buffer_create(session, NULL, total * sizeof(cl_uint));
        take_turn(trial, line, turn);
        uint32_t *expected = arena_alloc(trial->arena, total, sizeof *expected);
        pipe_nearest_outcome(trial->arena, buffer_read(session, turn.numbers), total, runs[form.value],
                             expected);
        memory_expect_words(trial, "packets", turn.numbers, expected, pipe_rule);
    }
}

static void for_each_packet(struct trial *trial, void (*check)(struct trial *, struct line *))
{
    static const struct {
        const char *element;
        size_t length, size;
    } packets[] = {{"uchar", 3, 3}, {"uint", 1, 4}, {"uint16", 16, 1024}};
    struct session *session = trial->session;
    trial_require(trial, "__opencl_c_pipes");
    for (size_t i = 0; i < LENGTH(packets); i++) {
        if (!trial_at(trial, "packet", "%zu", packets[i].size))
            continue;
        cl_program program = pipe_program(session, packets[i].element, packets[i].length);
        struct line line = {.packet_size = packets[i].size};
        line.produce = kernel_create(session, program, "produce");
        line.consume = kernel_create(session, program, "consume");
        line.count = kernel_create(session, program, "count_packets");
        check(trial, &line);
    }
}

void memory_pipe_queue_case(struct trial *trial)
{
    for_each_packet(trial, check_queue);
}

void memory_pipe_parallel_case(struct trial *trial)
{
    for_each_packet(trial, check_parallel);
}

void memory_pipe_null_case(struct trial *trial)
{
    struct session *session = trial->session;
    trial_require(trial, "__opencl_c_pipes");
    struct buffer *valid = buffer_create(session, NULL, sizeof(cl_uint));
    cl_kernel kernel = kernel_create(session, reservation_program(session), "test_null");
    KERNEL_SET(session, kernel, ARG(valid->memory));
    kernel_launch(session, kernel, range_covering(1, 1));
    memory_expect_words(trial, "is_valid_reserve_id(CLK_NULL_RESERVE_ID)", valid, &(cl_uint){0}, pipe_rule);
}
