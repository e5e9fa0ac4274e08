/* One launch of a user's kernel: making it, running it, and judging what comes back. */
#include "cases/user/subject.h"

#include "harness/expect.h"
#include "harness/file.h"
#include "harness/user/board.h"
#include "harness/user/timing.h"
#include "harness/workplace.h"
#include "opencl/user/execute.h"
#include "opencl/user/signature.h"
#include "reference/user/tolerance.h"

#include <inttypes.h>

enum { MOST_INPUTS_SHOWN = 6 };

static enum rounding rounding_for(struct trial *trial, const struct errand *errand)
{
    if (trial->options->rounding)
        return options_rounding(trial->options);
    if (errand->recipe->rounding != ROUNDING_COUNT)
        return errand->recipe->rounding;
    if (trial->options->board)
        subject_mistake(
            trial, errand->subject, errand->recipe->line,
            "a board cannot report its rounding mode; state it with --rounding rte, rtz, rtp or rtn");
    enum scalar type = F32;
    for (size_t i = 0; i < errand->launch.count; i++)
        if (errand->launch.operands[i].is_output &&
            scalar_types[errand->launch.operands[i].given.type].is_float)
            type = errand->launch.operands[i].given.type;
    cl_device_fp_config config = trial->device->fp_config[type];
    return config & CL_FP_ROUND_TO_ZERO && !(config & CL_FP_ROUND_TO_NEAREST) ? RTZ : RTE;
}

static void ask_reference(struct trial *trial, struct errand *errand)
{
    const struct recipe *recipe = errand->recipe;
    const char *path = errand->subject->path;
    struct oracle oracle = {
        .origin = arena_printf(trial->arena, "%s:%u", path, recipe->line),
        .path = recipe->source_file
                    ? file_beside(trial->arena, path, recipe->source_file)
                    : arena_printf(trial->arena, "%.*s.c", (int)(strrchr(path, '.') - path), path),
        .function = recipe->function ? recipe->function : recipe->launch.kernel,
        .rounding = rounding_for(trial, errand)};
    workplace_move(USERS_FOLDER);
    oracle_ask(trial, &oracle, errand->sizes, &errand->launch);
}

/* A board's configuration is unknown, so it may. */
static bool may_flush(struct trial *trial, const struct errand *errand, enum scalar type)
{
    const char *options = errand->subject->file.options;
    return !(trial->device->fp_config[type] & CL_FP_DENORM) || strstr(options, "-cl-denorms-are-zero") ||
           strstr(options, "-cl-fast-relaxed-math") || strstr(options, "-cl-unsafe-math-optimizations");
}

/* Names an output, with the values and the like-shaped inputs at a wrong scalar's place. */
static const char *describe(struct arena *arena, const struct launch *launch, size_t output, size_t place)
{
    struct array shape = launch->operands[output].expected;
    struct text text = {.arena = arena};
    for (size_t i = 0, shown = 0; i < launch->count && shown < MOST_INPUTS_SHOWN; i++) {
        struct array input = launch->operands[i].given;
        if (input.data && launch->operands[i].passing == PASS_VALUE && input.width == 1)
            text_append(&text, "arg%zu = %s; ", i,
                        scalar_text(arena, input.type, scalar_load(input.type, input.data, 0)));
        else if (input.data && input.count == shape.count && input.width == shape.width)
            text_append(
                &text, "arg%zu[%zu] = %s; ", i, place,
                scalar_text(arena, input.type, scalar_load(input.type, array_packed(arena, input), place)));
        else
            continue;
        shown++;
    }
    text_append(&text, "output arg%zu", output);
    return text.data;
}

static const char *rule_for(struct arena *arena, const struct errand *errand, const struct operand *operand)
{
    const struct recipe *recipe = errand->recipe;
    struct text text = {.arena = arena};
    if (operand->tolerance.ulps)
        text_append(&text, "limit %" PRIu64 " ULP, ", operand->tolerance.ulps);
    if (operand->tolerance.distance > 0)
        text_append(&text, "limit %g, ", operand->tolerance.distance);
    text_append(&text, "%s%s:%u", recipe->is_swept ? "by the C reference of " : "", errand->subject->path,
                recipe->line);
    if (recipe->name)
        text_append(&text, " \"%s\"", recipe->name);
    return text.data;
}

static void judge_output(struct trial *trial, const struct errand *errand, size_t index, void *contents)
{
    const struct operand *operand = &errand->launch.operands[index];
    struct array got = operand->expected;
    got.data = contents;
    const void *scalars = array_packed(trial->arena, got);
    struct bounds bounds =
        bounds_of(trial->arena, operand->expected, operand->tolerance, may_flush(trial, errand, got.type));
    size_t miss = bounds_first_miss(bounds, scalars);
    const char *rule = rule_for(trial->arena, errand, operand);
    if (errand->recipe->expect_failure)
        expect_that(trial, miss < bounds.count,
                    &(struct mismatch){.input = arena_printf(trial->arena, "output arg%zu", index),
                                       .got = "the stated values",
                                       .accepted = "others, by expect_test_fail",
                                       .rule = rule});
    else if (miss == bounds.count)
        trial_count(trial, bounds.count, 0);
    else
        expect_values(trial, (struct comparison){.what = describe(trial->arena, &errand->launch, index, miss),
                                                 .rule = rule,
                                                 .type = bounds.type,
                                                 .count = bounds.count,
                                                 .got = scalars,
                                                 .expected = bounds.low,
                                                 .highest = bounds.high});
}

static void judge(struct trial *trial, const struct errand *errand, const struct outcome *outcome)
{
    bool has_output = false;
    for (size_t i = 0; i < errand->launch.count; i++) {
        const struct operand *operand = &errand->launch.operands[i];
        unsigned char *contents = outcome->contents[i];
        size_t bytes = array_bytes(operand->given);
        if (!contents)
            continue;
        has_output |= operand->is_output;
        if (operand->is_output)
            judge_output(trial, errand, i, contents);
        else if (operand->is_constant)
            expect_untouched(trial, arena_printf(trial->arena, "the bytes of arg%zu", i), contents,
                             operand->given.data, bytes);
        expect_guards(trial, arena_printf(trial->arena, "arg%zu", i), contents, bytes, outcome->guard);
    }
    if (!has_output)
        trial_count(trial, 1, 0); /* the launch's status is all that such a test states */
}

static struct outcome run_on_board(struct trial *trial, const struct errand *errand,
                                   struct stopwatch *stopwatch, bool validates)
{
    struct outcome outcome;
    trial_liable(trial, LIABLE_US);
    const char *problem = board_ask(trial->arena, trial->options->board, trial->options->timeout,
                                    &(struct request){errand->launch, .timings_only = !validates}, &outcome);
    if (problem)
        subject_mistake(trial, errand->subject, errand->recipe->line, "%s", problem);
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++)
        stopwatch->total += stopwatch->seconds[phase] = outcome.seconds[phase];
    return outcome;
}

static void run_once(struct trial *trial, void *argument, struct stopwatch *stopwatch, bool validates)
{
    struct errand *errand = argument;
    if (validates && errand->recipe->is_swept)
        ask_reference(trial, errand);
    workplace_move(RUNS_FOLDER);
    struct outcome outcome = trial->options->board
                                 ? run_on_board(trial, errand, stopwatch, validates)
                                 : execute(stopwatch, errand->kernel, &errand->launch, validates);
    if (validates)
        judge(trial, errand, &outcome);
}

/* The inputs do not depend on the folder that the file is in, as its id does. */
static struct random random_for(struct trial *trial, const struct errand *errand)
{
    struct random random = random_named((struct random){trial->options->seed}, errand->recipe->launch.kernel);
    return random_named(random, arena_printf(trial->arena, "%td %zu %zu",
                                             errand->recipe - errand->subject->file.recipes, errand->sizes.n,
                                             errand->sizes.local));
}

/* Returns whether the launch is one that can run here. */
static bool make_launch(struct trial *trial, struct errand *errand)
{
    struct subject *subject = errand->subject;
    struct recipe recipe = *errand->recipe;
    struct launch *launch = &errand->launch;
    unsigned line = recipe.line;
    if (!recipe.launch.local[0])
        memcpy(recipe.launch.local, errand->required_local, sizeof recipe.launch.local);
    const char *mistake =
        recipe_make(trial->arena, &recipe, errand->sizes, random_for(trial, errand), launch, &line);
    if (!mistake && (mistake = launch_uneven(trial->arena, launch)) && recipe.is_swept)
        return false;
    if (!mistake && trial->options->board && (mistake = request_obstacle(trial->arena, launch)))
        mistake = arena_printf(trial->arena, "the board protocol cannot express %s", mistake);
    if (!mistake && !trial->options->board) {
        errand->kernel = subject_kernel(trial, subject, launch->kernel, line);
        mistake = signature_match(trial->session, errand->kernel, launch, recipe.is_swept, &line);
    }
    if (mistake)
        subject_mistake(trial, subject, line, "%s", mistake);
    const char *lack = errand->kernel ? signature_lack(trial->session, errand->kernel, launch) : NULL;
    if (lack)
        snprintf(subject->lack, sizeof subject->lack, "%s", lack);
    return !lack;
}

static void attempt(void *argument)
{
    struct trial *trial = ((void **)argument)[0];
    struct errand *errand = ((void **)argument)[1];
    struct stopwatch stopwatch = stopwatch_start(trial->session, trial->session->queue);
    if (errand->subject->is_timed)
        timing_measure(trial, (struct timed){run_once, errand, .items = launch_items(&errand->launch)});
    else
        run_once(trial, errand, &stopwatch, true);
}

void errand_run(struct trial *trial, void *argument)
{
    struct errand *errand = argument;
    struct subject *subject = errand->subject;
    if (!make_launch(trial, errand))
        return;
    const struct trouble *trouble = &trial->session->trouble;
    bool finished = session_try(trial->session, attempt, (void *[]){trial, errand});
    subject->launches += trouble->kind != TROUBLE_LACKING;
    if (trouble->kind == TROUBLE_LACKING)
        snprintf(subject->lack, sizeof subject->lack, "%s", trouble->message);
    else if (trouble->kind == TROUBLE_OURS &&
             strncmp(trouble->message, subject->path, strlen(subject->path)) != 0)
        subject_mistake(trial, subject, errand->recipe->line, "%s", trouble->message);
    else if (!finished)
        session_raise(trial->session, trouble);
}
