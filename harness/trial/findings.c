#include "harness/trial/findings.h"

#include "harness/repro/repro.h"
#include "harness/result.h"

enum { MOST_POINTS = 2048, LONGEST_TEXT = 1 << 16 };

/* The current point's entry in `trial->points`. */
static json_t *tally(struct trial *trial)
{
    if (!trial->tally) {
        const char *at = point_text(&trial->watch->point, trial->arena);
        if (!json_object_get(trial->points, at))
            json_object_set_new_nocheck(trial->points, at, json_pack("{s:o}", "at", json_text(at)));
        trial->tally = json_object_get(trial->points, at);
    }
    return trial->tally;
}

void trial_count(struct trial *trial, uint64_t values, uint64_t mismatches)
{
    json_t *point = tally(trial);
    json_set_integer(point, "values", json_get_integer(point, "values") + (json_int_t)values);
    json_set_integer(point, "mismatches", json_get_integer(point, "mismatches") + (json_int_t)mismatches);
    trial->values += values;
    trial->mismatches += mismatches;
    if (!mismatches)
        recorder_note_pass();
    call_progress();
}

bool trial_wants_report(struct trial *trial)
{
    return json_array_size(json_object_get(trial->result, "failures")) < MOST_FAILURES &&
           !json_get_flag(tally(trial), "shown");
}

const char *findings_shorten(struct trial *trial, const char *text)
{
    if (!text || strlen(text) <= LONGEST_TEXT)
        return text && *text ? text : NULL;
    return arena_printf(trial->arena, "%.*s\n[%zu more bytes]", LONGEST_TEXT, text,
                        strlen(text) - LONGEST_TEXT);
}

void trial_report(struct trial *trial, const struct mismatch *mismatch)
{
    if (!trial_wants_report(trial))
        return;
    recorder_note_mismatch(mismatch);
    json_object_set_new(tally(trial), "shown", json_true());
    const char *at = json_get_text(tally(trial), "at");
    json_t *failure = json_object();
    json_set_text(failure, "at",
                  mismatch->also ? arena_printf(trial->arena, "%s%s%s", at, *at ? "," : "", mismatch->also)
                                 : at);
    json_set_text(failure, "input", mismatch->input);
    json_set_text(failure, "got", mismatch->got);
    json_set_text(failure, "accepted", mismatch->accepted);
    json_set_text(failure, "rule", mismatch->rule);
    json_set_text(failure, "cause", mismatch->cause);
    json_set_text(failure, "source", findings_shorten(trial, mismatch->source));
    json_set_text(failure, "log", findings_shorten(trial, mismatch->log));
    json_array_append_new(json_get_array(trial->result, "failures"), failure);
}

void trial_measured(struct trial *trial)
{
    trial->measured = true;
}

void trial_note_death(struct trial *trial, bool hung, const char *reason)
{
    if (trial->death && (hung || strcmp(trial->death, "crash") == 0))
        return;
    trial->death = hung ? "timeout" : "crash";
    json_set_text(trial->result, "reason", reason);
}

void trial_attach(struct trial *trial, const char *key, json_t *value)
{
    json_object_set_new(trial->result, key, value);
}

void findings_list_points(struct trial *trial)
{
    const char *at;
    json_t *point;
    size_t room = MOST_POINTS;
    json_object_foreach(trial->points, at, point)
    {
        room -= room && json_get_integer(point, "mismatches");
    }
    json_t *list = json_get_array(trial->result, "points");
    json_object_foreach(trial->points, at, point)
    {
        bool failing = json_get_integer(point, "mismatches");
        json_object_del(point, "shown");
        if (json_array_size(list) < MOST_POINTS && (failing || room))
            json_array_append(list, point);
        room -= room && !failing;
    }
}
