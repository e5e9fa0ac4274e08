#include "harness/user/timing.h"

#include <math.h>
#include <stdlib.h>

enum { USUAL_REPEATS = 20 };

const char *const phase_names[PHASE_COUNT + 1] = {"create", "write", "execute", "read", "total"};

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static json_t *statistics(double *samples, size_t count)
{
    double sum = 0, squares = 0;
    qsort(samples, count, sizeof *samples, ascending);
    for (size_t i = 0; i < count; i++)
        sum += samples[i];
    double mean = sum / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += (samples[i] - mean) * (samples[i] - mean);
    return json_pack("{s:f, s:f, s:f, s:f, s:f}", "mean", mean, "median",
                     (samples[(count - 1) / 2] + samples[count / 2]) / 2, "min", samples[0], "max",
                     samples[count - 1], "deviation", count > 1 ? sqrt(squares / (double)(count - 1)) : 0.0);
}

static struct stopwatch run_once(struct trial *trial, struct timed timed, cl_command_queue queue,
                                 bool validates)
{
    struct session_mark mark = session_mark(trial->session);
    struct stopwatch stopwatch = stopwatch_start(trial->session, queue);
    timed.once(trial, timed.argument, &stopwatch, validates);
    session_release(trial->session, mark);
    return stopwatch;
}

json_t *timing_measure(struct trial *trial, struct timed timed)
{
    const struct bench_settings *settings = ((const struct benchmark *)trial->data)->settings;
    bool on_board = trial->options->board, by_host = false;
    cl_command_queue queue = on_board ? NULL : session_queue(trial->session, CL_QUEUE_PROFILING_ENABLE);
    uint64_t mismatches = trial->mismatches;
    if (!settings->no_validation)
        run_once(trial, timed, queue, true);
    if (settings->no_timing || trial->mismatches > mismatches)
        return NULL;
    size_t repeats = settings->repeats ? settings->repeats : timed.repeats ? timed.repeats : USUAL_REPEATS;
    double *samples = arena_alloc(trial->arena, repeats * LENGTH(phase_names), sizeof *samples);
    for (uint64_t i = 0; i < settings->warm_up; i++)
        run_once(trial, timed, queue, false);
    for (size_t i = 0; i < repeats; i++) {
        struct stopwatch stopwatch = run_once(trial, timed, queue, false);
        for (size_t phase = 0; phase <= PHASE_COUNT; phase++)
            samples[phase * repeats + i] = phase < PHASE_COUNT ? stopwatch.seconds[phase] : stopwatch.total;
        by_host |= stopwatch.by_host;
    }
    json_t *row =
        json_pack("{s:o, s:I, s:I, s:s}", "at", json_text(point_text(&trial->watch->point, trial->arena)),
                  "items", (json_int_t)timed.items, "repeats", (json_int_t)repeats, "clock",
                  on_board  ? "board"
                  : by_host ? "host"
                            : "events");
    for (size_t phase = 0; phase <= PHASE_COUNT; phase++) {
        json_t *spread = statistics(samples + phase * repeats, repeats);
        if (json_get_number(spread, "max") > 0)
            json_object_set(row, phase_names[phase], spread);
        json_decref(spread);
    }
    json_array_append_new(json_get_array(trial->result, "timings"), row);
    return row;
}
