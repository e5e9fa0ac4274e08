/* Runs a case's body and its attempts, and turns the way that they end into a status. */
#include "harness/trial/findings.h"

#include "harness/workplace.h"
#include "opencl/clock.h"

#include <fenv.h>

void trial_liable(struct trial *trial, enum liability liability)
{
    trial->watch->liability = liability == LIABLE_BATCH && trial->batch_count == 1 ? LIABLE_CASE : liability;
}

void trial_brief(struct trial *trial, double seconds)
{
    trial->watch->wait_seconds = seconds;
    trial->watch->second_try = trial->recorded;
    trial->watch->brief = seconds >= 0;
    call_progress();
}

static bool is_refusal(const struct trouble *trouble)
{
    return trouble->kind == TROUBLE_REFUSED || trouble->kind == TROUBLE_NOT_BUILT;
}

static void count_refusal(struct trial *trial)
{
    const struct trouble *trouble = &trial->session->trouble;
    trial_count(trial, 0, 1);
    trial_report(
        trial, &(struct mismatch){
                   .got = trouble->message,
                   .accepted = "CL_SUCCESS",
                   .rule = trouble->kind == TROUBLE_REFUSED
                               ? "a legal call has to succeed: OpenCL API, that call's errors"
                               : "a legal program has to build: OpenCL API \"Building Program Executables\"",
                   .source = trouble->source,
                   .log = trouble->log,
                   .status.got = trouble->status});
    if (trouble->kind == TROUBLE_REFUSED)
        trial_attach(trial, "refused", json_true());
}

struct attempt {
    struct trial *trial;
    void (*work)(struct trial *, void *);
    void *argument;
};

static void enter_attempt(void *argument)
{
    struct attempt *attempt = argument;
    attempt->work(attempt->trial, attempt->argument);
}

bool trial_attempt(struct trial *trial, void (*work)(struct trial *, void *), void *argument)
{
    struct session *session = trial->session;
    struct session_mark mark = session_mark(session);
    size_t depth = trial->watch->point.count;
    bool finished = session_try(session, enter_attempt, &(struct attempt){trial, work, argument});
    trial_brief(trial, -1);
    if (!finished && (!is_refusal(&session->trouble) || trial->watch->liability != LIABLE_CASE))
        session_raise(session, &session->trouble);
    if (!finished)
        count_refusal(trial);
    trial->watch->point.count = depth < trial->watch->point.count ? depth : trial->watch->point.count;
    trial->tally = NULL;
    session_release(session, mark);
    return finished;
}

static void enter_body(void *argument)
{
    struct trial *trial = argument;
    fesetenv(FE_DFL_ENV);
    workplace_move(trial->test->operand ? USERS_FOLDER : RUNS_FOLDER);
    if (!trial->device->little_endian)
        trial_error(trial, "clcheck tests only little-endian devices");
    trial->test->body(trial);
}

/* Turns the way that the body ended into a count, a reason or a split. Returns the status that this
 * settles, if it does. */
static const char *settle_trouble(struct trial *trial)
{
    const struct trouble *trouble = &trial->session->trouble;
    if (trouble->kind == TROUBLE_NONE)
        return NULL;
    if (trouble->kind == TROUBLE_LACKING) {
        if (!trial->death)
            json_set_text(trial->result, "reason",
                          arena_printf(trial->arena, "the device lacks %s", trouble->message));
        return trial->values || trial->mismatches ? NULL : "skip";
    }
    if (trouble->kind == TROUBLE_OURS || trial->watch->liability == LIABLE_US) {
        json_set_text(trial->result, "reason", trouble->message);
        json_set_text(trial->result, "log", findings_shorten(trial, trouble->log));
        return "error";
    }
    trial->must_split = trial->watch->liability == LIABLE_BATCH;
    count_refusal(trial);
    return NULL;
}

static const char *status_by_counts(struct trial *trial)
{
    if (trial->mismatches)
        return trial->death ? trial->death : "fail";
    for (size_t i = 0; i < trial->selection.count; i++)
        if (!trial->selection_used[i] || (!trial->values && trial->passed_over)) {
            json_set_text(trial->result, "reason",
                          arena_printf(trial->arena, "the case has no point at %s",
                                       point_text(&trial->selection, trial->arena)));
            return "skip";
        }
    if (trial->values)
        return trial->measured ? "measured" : "pass";
    json_set_text(trial->result, "reason", "the case compared no value");
    return "error";
}

json_t *trial_run(struct trial *trial, struct connection *connection, const char *at)
{
    struct session session = {.connection = connection};
    struct arena scratch = {0};
    double start = seconds_now();
    trial->session = &session;
    trial->device = &connection->device;
    trial->arena = &session.arena;
    trial->data = trial->test->data;
    trial->profile = trial->options->profile;
    trial->result = json_pack("{s:s}", "status", "");
    trial->points = json_object();
    trial->watch->point.count = 0;
    trial_liable(trial, LIABLE_CASE);
    if (at && *at)
        point_parse(&trial->selection, at);

    session_try(&session, enter_body, trial);
    trial_brief(trial, -1);
    const char *status = settle_trouble(trial);
    bool was_wrecked = session.wrecked;
    trial->arena = &scratch;
    session_close(&session);
    if (session.wrecked && !was_wrecked)
        count_refusal(trial);
    trial->tainted |= session.wrecked || trial->test->unclean;

    json_t *result = trial->result;
    json_set_text(result, "status", status ? status : status_by_counts(trial));
    json_set_integer(result, "values", (json_int_t)trial->values);
    json_set_integer(result, "mismatches", (json_int_t)trial->mismatches);
    json_object_set_new(result, "seconds", json_real((double)(int64_t)((seconds_now() - start) * 1e4) / 1e4));
    if (trial->mismatches)
        findings_list_points(trial);
    json_decref(trial->points);
    arena_free(&scratch);
    trial->session = NULL;
    trial->arena = NULL;
    if (!trial->must_split)
        return result;
    json_decref(result);
    return NULL;
}
