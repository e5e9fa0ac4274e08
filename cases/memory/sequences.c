#include "cases/memory/sequences.h"

#include <inttypes.h>
#include <stdlib.h>

/* A real fault fails many sequences; shrinking more of them would only take time. */
enum { MOST_SHRUNK = 3 };

struct play {
    struct trial *trial;
    const struct stage *stage;
    struct sequence sequence;
    struct finding finding;
    const char *rule; /* that the whole sequence broke */
    unsigned shrunk;
};

static const char refusal_rule[] = "a legal call has to succeed: OpenCL API, that call's errors";

static void play_and_judge(void *argument)
{
    struct play *play = argument;
    const struct observation *seen = sequence_play(play->trial->session, play->stage, &play->sequence);
    play->finding = sequence_judge(play->trial->arena, &play->sequence, seen);
}

/* A refused call is a finding like any other, so that it gets shrunk too. */
static struct finding play_steps(struct play *play, step_set kept)
{
    struct session *session = play->trial->session;
    play->sequence.kept = kept;
    if (session_try(session, play_and_judge, play))
        return play->finding;
    if (session->trouble.kind != TROUBLE_REFUSED)
        session_raise(session, &session->trouble);
    return (struct finding){.mismatches = 1,
                            .what = "a call",
                            .got = arena_printf(&session->arena, "%s", session->trouble.message),
                            .accepted = "CL_SUCCESS",
                            .rule = refusal_rule,
                            .store = HOST};
}

static bool fails_alike(step_set kept, void *argument)
{
    struct play *play = argument;
    struct session_mark mark = session_mark(play->trial->session);
    struct finding finding = play_steps(play, kept);
    bool alike = finding.mismatches && finding.rule == play->rule;
    session_release(play->trial->session, mark);
    return alike;
}

static void show(struct trial *trial, const struct sequence *sequence, const struct finding *finding,
                 const char *also)
{
    trial_report(trial, &(struct mismatch){
                            .input = arena_printf(trial->arena, "%s%s",
                                                  sequence_text(trial->arena, sequence, finding->store),
                                                  finding->what),
                            .got = finding->got,
                            .accepted = finding->accepted,
                            .rule = finding->rule,
                            .also = also,
                            .times = {finding->earlier, finding->later, finding->slack},
                            .witness = {finding->address, U8, finding->expected, finding->expected, false}});
}

void sequence_report(struct trial *trial, const struct sequence *sequence, const struct finding *finding)
{
    trial_count(trial, finding->values, finding->mismatches);
    if (finding->mismatches)
        show(trial, sequence, finding, NULL);
}

/* A race may not show again, and then the whole sequence is reported. */
static void shrink_and_show(struct play *play, const struct finding *whole)
{
    struct trial *trial = play->trial;
    step_set all = play->sequence.kept;
    play->rule = whole->rule;
    step_set kept = sequence_shrink(all, fails_alike, play);
    for (int try = 0; try < 4; try++) {
        struct finding finding = play_steps(play, kept);
        if (finding.mismatches) {
            show(trial, &play->sequence, &finding, arena_printf(trial->arena, "steps=%" PRIx64, kept));
            break;
        }
    }
    play->sequence.kept = all;
}

static void check_sequence(struct trial *trial, void *argument)
{
    struct play *play = argument;
    const char *selected = trial_selected(trial, "steps");
    char *end = NULL;
    step_set kept = play->sequence.kept & (selected ? strtoull(selected, &end, 16) : UINT64_MAX);
    if (end && *end)
        trial_error(trial, "steps=%s is not a hexadecimal mask", selected);
    struct finding finding = play_steps(play, kept);
    if (finding.mismatches && !selected && trial_wants_report(trial) && play->shrunk++ < MOST_SHRUNK)
        shrink_and_show(play, &finding);
    sequence_report(trial, &play->sequence, &finding);
}

static void draw_and_check(struct play *play, const struct recipe *recipe)
{
    struct random random = trial_random(play->trial);
    sequence_draw(&play->sequence, recipe, &random);
    trial_attempt(play->trial, check_sequence, play);
}

struct stage sequences_prepare(struct trial *trial, struct recipe *recipe)
{
    recipe->alignment = trial->device->alignment ? trial->device->alignment : 1;
    recipe->svm_can_migrate = trial->device->version >= 210;
    recipe->longest_pattern = device_largest_type(trial->device);
    recipe->steps = recipe->steps ? recipe->steps : 24;
    return (struct stage){.program =
                              recipe->actions & 1U << KERNEL ? sequence_program(trial->session) : NULL};
}

/* Drivers move small, middling and large regions by different paths. */
static size_t buffer_size(size_t number)
{
    return number % 50 == 49 ? 2 << 20 : number % 10 == 9 ? 150000 : number % 2 ? 5000 : 600;
}

void sequences_check(struct trial *trial, const struct stage *stage, struct recipe recipe, size_t quick_count)
{
    static const size_t factors[PROFILE_COUNT] = {1, 10, 100};
    struct play play = {.trial = trial, .stage = stage};
    bool sized = recipe.size;
    for (size_t number = 0; number < quick_count * factors[trial->profile]; number++) {
        if (!trial_at(trial, "sequence", "%zu", number))
            continue;
        size_t most = trial->device->max_allocation / 4;
        recipe.size = sized ? recipe.size : buffer_size(number) < most ? buffer_size(number) : most;
        draw_and_check(&play, &recipe);
    }
    trial_leave(trial, "sequence");
}

/* Each action has four rounds on the low rungs, and fewer where they take much memory. */
void sequences_climb(struct trial *trial, const struct stage *stage, struct recipe recipe, unsigned quick_top)
{
    unsigned more = trial->profile == QUICK ? 0 : 2, top = quick_top + more,
             actions = (unsigned)__builtin_popcount(recipe.actions);
    struct play play = {.trial = trial, .stage = stage};
    for (unsigned power = 4; power <= top && (uint64_t)8 << power <= trial->device->max_allocation; power++) {
        recipe.rung = (size_t)1 << power;
        recipe.steps = actions * (power <= 18 + more ? 4 : power <= 22 + more ? 2 : 1);
        if (trial_at(trial, "size", "%zu", recipe.rung))
            draw_and_check(&play, &recipe);
    }
}
