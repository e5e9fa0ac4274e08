#include "harness/expectation.h"

#include "harness/point.h"
#include "harness/result.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char *const listable[] = {"fail", "crash", "timeout", "pass"};

/* The other words that deqp-runner writes in its lists of failures. */
static const char *spelled_out(const char *word)
{
    return strcasecmp(word, "Flake") == 0 || strcasecmp(word, "KnownFlake") == 0 ? "fail|crash|timeout|pass"
           : strcasecmp(word, "ExpectedFail") == 0                               ? "fail"
                                                                                 : word;
}

json_t *expectation_statuses(const char *words)
{
    struct arena arena = {0};
    json_t *statuses = json_array();
    char *rest = arena_replace(&arena, spelled_out(words), " ", "");
    for (char *word; statuses && (word = strsep(&rest, "|"));) {
        size_t i = 0;
        while (i < LENGTH(listable) && strcasecmp(word, listable[i]) != 0)
            i++;
        if (i < LENGTH(listable)) {
            json_array_append_new(statuses, json_string(listable[i]));
        } else {
            json_decref(statuses);
            statuses = NULL;
        }
    }
    arena_free(&arena);
    return statuses;
}

const char *expectation_words(struct arena *arena, const json_t *statuses)
{
    struct text words = {.arena = arena};
    for (size_t i = 0; i < json_array_size(statuses); i++) {
        const char *status = json_string_value(json_array_get(statuses, i));
        if (status && *status)
            text_append(&words, "%s%c%s", words.length ? "|" : "", toupper(*status), status + 1);
    }
    return !words.data || json_array_size(statuses) == LENGTH(listable) ? "Flake" : words.data;
}

static void add_point(json_t *axes, const char *at)
{
    struct point point = {0};
    point_parse(&point, at);
    for (const struct coordinate *next = point.coordinates; next < point.coordinates + point.count; next++) {
        if (!json_object_get(axes, next->axis))
            json_object_set_new(axes, next->axis, json_object());
        json_object_set_new(json_object_get(axes, next->axis), next->value, json_true());
    }
}

/* A set of values for each axis. */
static json_t *failing_axes(const json_t *result)
{
    json_t *axes = json_object();
    const json_t *points = json_object_get(result, "points");
    for (size_t i = 0; i < json_array_size(points); i++)
        if (json_get_integer(json_array_get(points, i), "mismatches"))
            add_point(axes, json_get_text(json_array_get(points, i), "at"));
    add_point(axes, json_get_text(json_object_get(result, "crash"), "at"));
    return axes;
}

const char *expectation_points(struct arena *arena, const json_t *result)
{
    struct text text = {.arena = arena};
    json_t *axes = failing_axes(result), *values;
    const char *axis;
    json_object_foreach(axes, axis, values)
    {
        void *first = json_object_iter(values);
        text_append(&text, "%s%s", text.length ? "," : "", axis);
        for (void *value = first; value; value = json_object_iter_next(values, value))
            text_append(&text, "%c%s", value == first ? '=' : '|', json_object_iter_key(value));
    }
    json_decref(axes);
    return text.data ? text.data : "";
}

/* The values that fail on an axis of which `known` lists others. */
static json_t *new_points(struct arena *arena, const char *known, const json_t *result)
{
    json_t *found = json_array(), *axes = failing_axes(result), *values;
    const char *axis;
    known = arena_printf(arena, ",%s", known);
    json_object_foreach(axes, axis, values)
    {
        const char *start = strcasestr(known, arena_printf(arena, ",%s=", axis));
        if (!start)
            continue;
        start += strlen(axis) + 2;
        const char *listed = arena_printf(arena, "|%.*s|", (int)strcspn(start, ","), start);
        for (void *value = json_object_iter(values); value; value = json_object_iter_next(values, value))
            if (!strcasestr(listed, arena_printf(arena, "|%s|", json_object_iter_key(value))))
                json_array_append_new(found, json_sprintf("%s=%s", axis, json_object_iter_key(value)));
    }
    json_decref(axes);
    return found;
}

static bool allows(const json_t *expectation, const char *status)
{
    const json_t *statuses = json_object_get(expectation, "statuses");
    for (size_t i = 0; i < json_array_size(statuses); i++)
        if (json_is_string(json_array_get(statuses, i)) &&
            strcmp(json_string_value(json_array_get(statuses, i)), status) == 0)
            return true;
    return false;
}

static const char *verdict_of(const json_t *expectation, const json_t *result, bool whole, bool spread)
{
    if (result_is(result, "error"))
        return NULL;
    if (json_get_flag(expectation, "skip") && result_is(result, "skip"))
        return "skipped";
    if (!result_blames_driver(result))
        return whole && !allows(expectation, "pass") ? "fixed" : NULL;
    return !allows(expectation, json_get_text(result, "status")) ? "changed" : spread ? "spread" : "known";
}

void expectation_judge(const json_t *expectation, json_t *result, bool whole)
{
    json_object_del(result, "baseline");
    if (!expectation)
        return;
    struct arena arena = {0};
    json_t *points = new_points(&arena, json_get_text(expectation, "at"), result);
    const char *verdict = verdict_of(expectation, result, whole, json_array_size(points));
    if (verdict)
        json_object_set_new(result, "baseline",
                            json_pack("{s:s, s:s, s:s, s:O*}", "verdict", verdict, "expected",
                                      expectation_words(&arena, json_object_get(expectation, "statuses")),
                                      "reason", json_get_text(expectation, "reason"), "new_points",
                                      strcmp(verdict, "spread") == 0 ? points : NULL));
    json_decref(points);
    arena_free(&arena);
}
