/* Comparing what a device did with what the sequence allows. */
#include "reference/sequence/model.h"

#include <inttypes.h>

static const char order_rule[] = "a command starts only when all that it waits for is complete: OpenCL API "
                                 "\"Execution Model\" and \"Event Objects\"";
static const char callback_rule[] = "OpenCL API \"Event Objects\", clSetEventCallback";
static const char profiling_rule[] = "OpenCL API \"Profiling Operations on Memory Objects and Kernels\"";

struct court {
    struct arena *arena;
    const struct sequence *sequence;
    const struct observation *seen;
    struct finding finding;
};

static void judge_number(struct court *court, unsigned step, const char *what, wide_int got, wide_int low,
                         wide_int high, const char *rule)
{
    struct finding *finding = &court->finding;
    finding->values++;
    if ((got >= low && got <= high) || finding->mismatches++)
        return;
    finding->what = arena_printf(court->arena, "step %u, %s", step, what);
    finding->got = arena_printf(court->arena, "%" PRId64, (int64_t)got);
    finding->accepted = arena_printf(court->arena, "%" PRId64 "%s", (int64_t)(high > INT64_MAX ? low : high),
                                     low == high        ? ""
                                     : high > INT64_MAX ? " or more"
                                                        : " or less");
    finding->rule = rule;
}

static void judge_flag(struct court *court, unsigned step, const char *what, bool got, bool expected,
                       const char *rule)
{
    judge_number(court, step, what, got, expected, expected, rule);
}

static void judge_block(struct court *court, const char *name, unsigned number, unsigned store,
                        struct block got, struct block expected)
{
    struct finding *finding = &court->finding;
    finding->values += got.size;
    if (!got.bytes ||
        memcmp(got.bytes - HOST_GUARD, expected.bytes - HOST_GUARD, got.size + 2 * (size_t)HOST_GUARD) == 0)
        return;
    for (ptrdiff_t i = -HOST_GUARD; i < (ptrdiff_t)got.size + HOST_GUARD; i++) {
        if (got.bytes[i] == expected.bytes[i] || finding->mismatches++)
            continue;
        *finding = (struct finding){
            .values = finding->values,
            .mismatches = 1,
            .what = arena_printf(court->arena, "byte %td of %s%u", i, name, number),
            .got = arena_printf(court->arena, "0x%02x", got.bytes[i]),
            .accepted = arena_printf(court->arena, "0x%02x", expected.bytes[i]),
            .rule = court->sequence->format
                        ? "each command moves exactly its region, in order: OpenCL API \"Image Objects\""
                        : "each command moves exactly its region, in order: OpenCL API \"Buffer Objects\", "
                          "\"Shared Virtual Memory\" and \"Event Objects\"",
            .store = store,
            .address = got.bytes + i,
            .expected = expected.bytes[i]};
    }
}

static void judge_callbacks(struct court *court, unsigned step, step_set gates)
{
    for (int status = 0; status < CALLBACK_COUNT; status++) {
        const struct callback *callback = &court->seen->steps[step].callbacks[status];
        judge_number(court, step, "calls of a callback", callback->calls, 1, 1, callback_rule);
        judge_number(court, step, "the status given to a callback", callback->status_given,
                     court->seen->exact_callbacks ? status : 0, status, callback_rule);
    }
    const struct callback *complete = &court->seen->steps[step].callbacks[0];
    judge_flag(court, step, "its CL_COMPLETE callback ran before a user event ahead of it was complete",
               complete->closed_gates & gates, false, callback_rule);
}

/* A map or a migration may have nothing to do on the device, and then no moment at which it starts there. */
static bool runs_on_device(const struct court *court, unsigned step)
{
    return !step_is_map(&court->sequence->steps[step]) && court->sequence->steps[step].action != MIGRATE;
}

static void judge_order(struct court *court, unsigned step, const char *what, const uint64_t *earlier,
                        const uint64_t *later, uint64_t slack)
{
    struct finding *finding = &court->finding;
    uint64_t before = finding->mismatches;
    judge_number(court, step, what, *later, (wide_int)*earlier - slack, UINT64_MAX, profiling_rule);
    if (before || !finding->mismatches)
        return;
    finding->earlier = earlier;
    finding->later = later;
    finding->slack = slack;
}

static void judge_times(struct court *court, unsigned step, step_set predecessors)
{
    static const char *const names[MOMENT_COUNT] = {
        NULL, "CL_PROFILING_COMMAND_SUBMIT, against QUEUED", "CL_PROFILING_COMMAND_START, against SUBMIT",
        "CL_PROFILING_COMMAND_END, against START", "CL_PROFILING_COMMAND_COMPLETE, against END"};
    const uint64_t *times = court->seen->steps[step].times;
    for (enum moment moment = SUBMITTED; moment < MOMENT_COUNT; moment++)
        judge_order(court, step, names[moment], &times[moment - 1], &times[moment], 0);
    for (unsigned earlier = 0; earlier < step; earlier++)
        if (step_in(predecessors, earlier) && runs_on_device(court, earlier) && runs_on_device(court, step))
            judge_order(court, step, "CL_PROFILING_COMMAND_START, against the END of a step that it follows",
                        &court->seen->steps[earlier].times[ENDED], &times[STARTED],
                        court->seen->timer_resolution);
}

static void judge_queries(struct court *court, unsigned step)
{
    static const char query_rule[] = "OpenCL API \"Event Objects\", clGetEventInfo";
    const struct sighting *seen = &court->seen->steps[step];
    judge_number(court, step, "its status after clFinish", seen->final_status, 0, 0,
                 "OpenCL API \"Flush and Finish\"");
    if (seen->called_type)
        judge_number(court, step, "CL_EVENT_COMMAND_TYPE", seen->command_type, seen->called_type,
                     seen->called_type, query_rule);
    judge_flag(court, step, "CL_EVENT_COMMAND_QUEUE is its queue", seen->on_its_queue, true, query_rule);
}

static void judge_event(struct court *court, unsigned step)
{
    const struct sighting *seen = &court->seen->steps[step];
    step_set predecessors = sequence_predecessors(court->sequence, step),
             gates = predecessors | (step_set)1 << step;
    judge_flag(court, step, "it ran before a user event ahead of it was complete", seen->closed_gates & gates,
               false, order_rule);
    struct block host = court->seen->memory.hosts[step];
    if (seen->on_return)
        judge_flag(court, step, "its bytes changed after the blocking call had returned",
                   memcmp(seen->on_return, host.bytes, host.size) != 0, false,
                   "OpenCL API, what that call says of blocking");
    if (court->sequence->queried)
        judge_queries(court, step);
    if (step_is_map(&court->sequence->steps[step]))
        judge_flag(
            court, step, "the mapping lies at its place in the host pointer's memory", seen->mapped_in_place,
            true, "OpenCL API \"Mapping Buffer Objects\" and \"Mapping Image Objects\", CL_MEM_USE_HOST_PTR");
    if (court->sequence->watched)
        judge_callbacks(court, step, gates);
    if (court->sequence->profiled)
        judge_times(court, step, predecessors);
}

static void judge_surroundings(struct court *court, unsigned store)
{
    struct finding *finding = &court->finding;
    size_t stray = court->seen->stray_bytes[store];
    if (stray && !finding->mismatches)
        *finding = (struct finding){
            .values = finding->values,
            .what = arena_printf(court->arena, "bytes changed around the memory of m%u", store),
            .got = arena_printf(court->arena, "%zu", stray),
            .accepted = "0",
            .rule = "no command wrote there: OpenCL API \"Memory Model\"",
            .store = store};
    finding->mismatches += stray;
}

struct finding sequence_judge(struct arena *arena, const struct sequence *sequence,
                              const struct observation *observation)
{
    struct court court = {arena, sequence, observation, {.store = HOST}};
    struct memory expected = memory_initial(arena, sequence);
    memory_apply(&expected, sequence);
    for (unsigned i = 0; i < sequence->step_count; i++)
        if (step_in(sequence->kept, i)) {
            judge_event(&court, i);
            judge_block(&court, "the host memory of step ", i, HOST, observation->memory.hosts[i],
                        expected.hosts[i]);
        }
    for (unsigned i = 0; i < sequence->store_count; i++) {
        judge_block(&court, "m", i, i, observation->memory.roots[i], expected.roots[i]);
        judge_surroundings(&court, i);
    }
    return court.finding;
}
