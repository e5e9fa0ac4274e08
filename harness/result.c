#include "harness/result.h"

#include "harness/process.h"

#include <string.h>

const char *const result_statuses[7] = {"skip", "pass", "measured", "fail", "timeout", "crash", "error"};

bool result_is(const json_t *result, const char *status)
{
    return json_text_is(result, "status", status);
}

size_t result_gravity(const json_t *result)
{
    size_t gravity = 0;
    while (gravity < LENGTH(result_statuses) - 1 && !result_is(result, result_statuses[gravity]))
        gravity++;
    return gravity;
}

bool result_blames_driver(const json_t *result)
{
    return result_is(result, "fail") || result_is(result, "crash") || result_is(result, "timeout");
}

const char *result_verdict(const json_t *result)
{
    return json_get_text(json_object_get(result, "baseline"), "verdict");
}

static const char left_out_reason[] = "left out by a list of skips";

json_t *result_left_out(void)
{
    return json_pack("{s:s, s:s}", "status", "skip", "reason", left_out_reason);
}

bool result_was_left_out(const json_t *result)
{
    return result_is(result, "skip") && json_text_is(result, "reason", left_out_reason);
}

static void copy_members(json_t *to, const json_t *from, const char *const *keys, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (json_object_get(from, keys[i]))
            json_object_set(to, keys[i], json_object_get(from, keys[i]));
        else
            json_object_del(to, keys[i]);
}

void result_copy_reproducer(json_t *to, const json_t *from)
{
    static const char *const members[] = {"reproducer", "no_reproducer"};
    copy_members(to, from, members, LENGTH(members));
}

json_t *result_of_death(const json_t *end)
{
    static const char *const members[] = {"early", "signal", "exit", "call", "output", "at"};
    const char *status = json_get_integer(end, "liable") == LIABLE_US ? "error"
                         : json_get_flag(end, "timeout")              ? "timeout"
                                                                      : "crash";
    json_t *result =
        json_pack("{s:s, s:O, s:{}}", "status", status, "reason", json_object_get(end, "reason"), "crash");
    copy_members(json_object_get(result, "crash"), end, members, LENGTH(members));
    if (result_blames_driver(result))
        result_copy_reproducer(result, end);
    return result;
}

bool result_is_death(const json_t *result)
{
    return json_object_get(result, "crash");
}

bool result_was_killed(const json_t *result)
{
    return process_was_killed(json_object_get(result, "crash"));
}

bool result_ended_alike(const json_t *result, const json_t *other)
{
    return result_is_death(result) == result_is_death(other) &&
           result_was_killed(result) == result_was_killed(other);
}

bool result_is_unexpected(const json_t *result)
{
    if (result_blames_driver(result))
        return strcmp(result_verdict(result), "known") != 0;
    return result_is(result, "error") || strcmp(result_verdict(result), "fixed") == 0;
}

const char *result_point(const json_t *result)
{
    const json_t *crash = json_object_get(result, "crash");
    return json_get_text(crash ? crash : json_array_get(json_object_get(result, "failures"), 0), "at");
}

const char *result_summary(struct arena *arena, const json_t *result)
{
    const char *at = arena_replace(arena, arena_replace(arena, result_point(result), ",", ", "), "=", " ");
    const char *where = *at ? arena_printf(arena, " (%s)", at) : "";
    json_int_t values = json_get_integer(result, "values"),
               mismatches = json_get_integer(result, "mismatches");
    if (result_is(result, "fail"))
        return values >= mismatches
                   ? arena_printf(arena, "%lld of %lld values%s", mismatches, values, where)
                   : arena_printf(arena, "%lld wrong, %lld values compared%s", mismatches, values, where);
    if (result_is(result, "pass") || result_is(result, "measured"))
        return arena_printf(arena, "%lld values", values);
    return arena_printf(arena, "%s%s", json_get_text(result, "reason"), where);
}

static void add_counts(json_t *whole, const json_t *piece)
{
    static const char *const counts[] = {"values", "mismatches", "unconfirmed"};
    for (size_t i = 0; i < LENGTH(counts); i++)
        if (json_object_get(piece, counts[i]))
            json_set_integer(whole, counts[i],
                             json_get_integer(whole, counts[i]) + json_get_integer(piece, counts[i]));
}

static void fold_points(json_t *whole, const json_t *points)
{
    for (size_t i = 0; i < json_array_size(points); i++) {
        json_t *point = json_array_get(points, i), *list = json_get_array(whole, "points");
        size_t j = 0;
        while (j < json_array_size(list) &&
               !json_text_is(json_array_get(list, j), "at", json_get_text(point, "at")))
            j++;
        if (j < json_array_size(list))
            add_counts(json_array_get(list, j), point);
        else
            json_array_append_new(list, json_deep_copy(point));
    }
}

static void fold_accuracy(json_t *whole, const json_t *accuracy)
{
    json_t *sum = json_object_get(whole, "accuracy");
    if (!accuracy || !sum) {
        if (accuracy)
            json_object_set_new(whole, "accuracy", json_deep_copy(accuracy));
        return;
    }
    if (json_get_number(accuracy, "worst") > json_get_number(sum, "worst")) {
        json_object_set(sum, "worst", json_object_get(accuracy, "worst"));
        json_object_set(sum, "input", json_object_get(accuracy, "input"));
    }
    json_t *bins = json_object_get(sum, "bins");
    for (size_t i = 0; i < json_array_size(bins); i++) {
        json_t *bin = json_array_get(json_object_get(accuracy, "bins"), i), *known = json_array_get(bins, i);
        if (json_is_number(bin) &&
            (!json_is_number(known) || json_number_value(bin) > json_number_value(known)))
            json_array_set(bins, i, bin);
    }
}

static void fold_uses(json_t *whole, const json_t *uses)
{
    for (size_t i = 0; i < json_array_size(uses); i++) {
        json_t *name = json_array_get(uses, i), *list = json_get_array(whole, "uses");
        size_t j = 0;
        while (j < json_array_size(list) && !json_equal(json_array_get(list, j), name))
            j++;
        if (j == json_array_size(list))
            json_array_append(list, name);
    }
}

void result_fold(json_t *whole, const json_t *piece)
{
    /* These explain the status, so they come from the first of the gravest pieces. */
    static const char *const explanations[] = {"status",  "reason",     "crash",         "rerun", "flaky",
                                               "refused", "reproducer", "no_reproducer", "log"};
    if (!json_object_get(whole, "status") || result_gravity(piece) > result_gravity(whole))
        copy_members(whole, piece, explanations, LENGTH(explanations));
    add_counts(whole, piece);
    json_object_set_new(whole, "seconds",
                        json_real(json_get_number(whole, "seconds") + json_get_number(piece, "seconds")));
    const json_t *failures = json_object_get(piece, "failures");
    for (size_t i = 0; i < json_array_size(failures); i++)
        if (json_array_size(json_get_array(whole, "failures")) < MOST_FAILURES)
            json_array_append(json_get_array(whole, "failures"), json_array_get(failures, i));
    fold_points(whole, json_object_get(piece, "points"));
    fold_accuracy(whole, json_object_get(piece, "accuracy"));
    fold_uses(whole, json_object_get(piece, "uses"));
}
