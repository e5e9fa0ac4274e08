#include "harness/transcript.h"

#include "harness/command.h"
#include "harness/file.h"
#include "harness/journal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PIECES = 1 << 16 };

static bool is_sound(const json_t *record)
{
    json_int_t piece = json_get_integer(record, "piece"), pieces = json_get_integer(record, "pieces");
    bool is_piece = json_text_is(record, "record", "piece");
    if (!is_piece && !json_text_is(record, "record", "case"))
        return *json_get_text(record, "record");
    return *json_get_text(record, "id") && *json_get_text(record, "device") &&
           *json_get_text(record, "status") && piece >= 0 && piece <= pieces && pieces <= MOST_PIECES &&
           is_piece == (pieces > 0);
}

static void check_format(const char *path, const json_t *record)
{
    if (!json_text_is(record, "record", "run"))
        fatal("%s is not a journal of clcheck", path);
    if (json_get_integer(record, "format") != JOURNAL_FORMAT)
        fatal("%s has format %lld, from clcheck %s; this one reads format %d", path,
              json_get_integer(record, "format"), json_get_text(record, "suite"), JOURNAL_FORMAT);
}

static json_t *read_records(const char *path, FILE *file)
{
    json_t *records = json_array();
    char *line = NULL;
    size_t capacity = 0, number = 1;
    for (ssize_t length; (length = getline(&line, &capacity, file)) > 0; number++) {
        size_t mark = file_mark_length(line);
        json_t *record = json_loadb(line + mark, (size_t)length - mark, 0, NULL);
        /* A power cut can leave zeros in place of the last blocks. */
        if (!record && (line[length - 1] != '\n' || strlen(line) != (size_t)length) &&
            (number > 1 || *line == '{'))
            break;
        if (line[strspn(line, " \t\r\n")] == '\0')
            continue;
        if (json_array_size(records) == 0)
            check_format(path, record);
        if (!is_sound(record))
            fatal("%s:%zu: the line is damaged", path, number);
        json_array_append_new(records, record);
    }
    free(line);
    return records;
}

struct transcript transcript_of(json_t *records)
{
    struct transcript transcript = {.run = json_incref(json_array_get(records, 0)),
                                    .devices = json_array(),
                                    .problems = json_array(),
                                    .baselines = json_object(),
                                    .results = json_array(),
                                    .cases = json_array()};
    json_t *split = json_object(), *record;
    size_t i;
    json_array_foreach(records, i, record)
    {
        const char *kind = json_get_text(record, "record"), *id = json_get_text(record, "id");
        if (strcmp(kind, "case") == 0)
            json_array_append(transcript.cases, record);
        if (strcmp(kind, "piece") == 0)
            json_object_set_new(split, id, json_true());
        if (strcmp(kind, "piece") == 0 || (strcmp(kind, "case") == 0 && !json_object_get(split, id)))
            json_array_append(transcript.results, record);
        else if (strcmp(kind, "device") == 0)
            json_array_append(transcript.devices, record);
        else if (strcmp(kind, "problem") == 0)
            json_array_append(transcript.problems, record);
        else if (strcmp(kind, "baseline") == 0)
            json_object_set(transcript.baselines, json_get_text(record, "device"), record);
        else if (strcmp(kind, "plan") == 0 && !transcript.plan)
            transcript.plan = json_incref(record);
        else if (strcmp(kind, "end") == 0)
            transcript.complete = !json_get_flag(record, "interrupted");
    }
    json_decref(split);
    json_decref(records);
    return transcript;
}

struct transcript transcript_read(const char *path)
{
    FILE *file = fopen(path, "r");
    json_t *records = file ? read_records(path, file) : NULL;
    if (!file || ferror(file))
        fatal("cannot read %s: %s", path, strerror(errno));
    fclose(file);
    return transcript_of(records);
}

void transcript_free(struct transcript *transcript)
{
    json_t *parts[] = {transcript->run,       transcript->plan,    transcript->devices, transcript->problems,
                       transcript->baselines, transcript->results, transcript->cases};
    for (size_t i = 0; i < LENGTH(parts); i++)
        json_decref(parts[i]);
}

struct member {
    const char *key, *name;
};

static const char *shown(struct arena *arena, const json_t *value)
{
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(7));
    const char *copy = arena_printf(arena, "%.200s", text ? text : "none");
    free(text);
    return copy;
}

/* Compares as text, since the journal rounds real numbers. */
static const char *first_difference(struct arena *arena, const json_t *first, const json_t *other,
                                    const struct member *members, size_t count)
{
    for (const struct member *member = members; member < members + count; member++) {
        const char *was = shown(arena, json_object_get(first, member->key)),
                   *is = shown(arena, json_object_get(other, member->key));
        if (strcmp(was, is) != 0)
            return arena_printf(arena, "%s is %s, not %s", member->name, is, was);
    }
    return NULL;
}

const char *transcript_difference(struct arena *arena, const struct transcript *first,
                                  const struct transcript *other)
{
    static const struct member members[] = {{"suite", "the suite's version"},
                                            {"revision", "the suite's revision"},
                                            {"seed", "the seed"},
                                            {"profile", "the profile"},
                                            {"at", "--at"},
                                            {"budget", "--budget"},
                                            {"rounding", "--rounding"}};
    const json_t *was = json_object_get(first->plan, "ids"), *is = json_object_get(other->plan, "ids");
    const char *difference = first_difference(arena, first->run, other->run, members, LENGTH(members));
    if (difference || json_equal(was, is))
        return difference;
    return arena_printf(arena, "the selection is another (%zu cases from %s, not %zu from %s)",
                        json_array_size(is), shown(arena, json_object_get(other->run, "patterns")),
                        json_array_size(was), shown(arena, json_object_get(first->run, "patterns")));
}

const char *transcript_device_difference(struct arena *arena, const json_t *first, const json_t *other)
{
    static const struct member members[] = {{"name", "the device"},
                                            {"platform", "the platform"},
                                            {"driver_version", "the driver's version"},
                                            {"version", "the device's version"},
                                            {"platform_version", "the platform's version"},
                                            {"library_digest", "the digest of the driver's library"}};
    return first_difference(arena, first, other, members, LENGTH(members));
}
