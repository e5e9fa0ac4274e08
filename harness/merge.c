#include "harness/merge.h"

#include "harness/command.h"
#include "harness/transcript.h"

#include <string.h>

struct source {
    const char *folder;
    struct transcript transcript;
    json_int_t shard, shards; /* 1 of 1 for a whole run */
    json_t *places;           /* for each of its devices' labels, the index of the merged device */
};

/* A device of the merged run. */
struct target {
    const json_t *record; /* as its first source has it */
    const char *key;
    const struct source *first;
    const struct source **shards;
};

struct joiner {
    struct merge *merge;
    struct plan *plan;
    struct arena *arena;
    struct source *sources;
    struct target *targets;
    size_t source_count, target_count;
};

static struct source read_source(struct arena *arena, const char *folder)
{
    struct source source = {.folder = folder, .places = json_object()};
    source.transcript = transcript_read(arena_printf(arena, "%s/results.jsonl", folder));
    const json_t *shard = json_object_get(source.transcript.run, "shard");
    source.shard = shard ? json_get_integer(shard, "index") : 1;
    source.shards = shard ? json_get_integer(shard, "count") : 1;
    if (!source.transcript.plan)
        fatal("the run in %s ended before its first case; resume it", folder);
    if (source.shard < 1 || source.shard > source.shards || source.shards > MOST_SHARDS)
        fatal("%s/results.jsonl:1: the line is damaged", folder);
    return source;
}

static bool same_expectations(const struct joiner *joiner, size_t place, const json_t *baseline)
{
    const char *label = json_get_text(plan_device(joiner->plan, place), "device");
    const json_t *known = json_object_get(joiner->plan->baselines, label);
    return known == baseline ||
           json_equal(json_object_get(known, "expected"), json_object_get(baseline, "expected"));
}

static bool label_is_taken(const struct plan *plan, const char *label)
{
    for (size_t i = 0; i < plan_device_count(plan); i++)
        if (json_text_is(plan_device(plan, i), "device", label))
            return true;
    return false;
}

static void add_target(struct joiner *joiner, struct target target, json_t *baseline)
{
    const char *label = target.key;
    for (size_t copy = 2; label_is_taken(joiner->plan, label); copy++)
        label = arena_printf(joiner->arena, "%s #%zu", json_get_text(target.record, "name"), copy);
    json_t *record = json_deep_copy(target.record);
    json_set_text(record, "device", label);
    json_set_integer(record, "index", (json_int_t)joiner->target_count);
    json_array_append_new(joiner->plan->discovery.devices, record);
    json_set_text(baseline, "device", label);
    json_object_set(joiner->plan->baselines, label, baseline);
    target.shards = arena_alloc(joiner->arena, (size_t)target.first->shards, sizeof *target.shards);
    joiner->targets = arena_grow(joiner->arena, joiner->targets, joiner->target_count, sizeof target);
    joiner->targets[joiner->target_count++] = target;
}

/* Returns the index of the merged device. Shards may have run on different cards of one kind. */
static size_t place_device(struct joiner *joiner, const struct source *source, const json_t *device)
{
    bool any_card = source->shards > 1 && json_array_size(source->transcript.devices) == 1;
    const char *key = json_get_text(device, any_card ? "name" : "device");
    json_t *baseline = json_object_get(source->transcript.baselines, json_get_text(device, "device"));
    size_t place = 0;
    while (place < joiner->target_count &&
           (strcmp(joiner->targets[place].key, key) != 0 ||
            transcript_device_difference(joiner->arena, joiner->targets[place].record, device)))
        place++;
    if (place == joiner->target_count)
        add_target(joiner, (struct target){.record = device, .key = key, .first = source}, baseline);
    struct target *target = &joiner->targets[place];
    if (source->shards != target->first->shards)
        fatal("%s does not match %s: the number of shards is %lld, not %lld", source->folder,
              target->first->folder, source->shards, target->first->shards);
    if (target->shards[source->shard - 1])
        fatal("shard %lld/%lld of %s is repeated: it is in %s and in %s", source->shard, source->shards, key,
              target->shards[source->shard - 1]->folder, source->folder);
    if (!same_expectations(joiner, place, baseline))
        fatal("%s does not match %s: it had another baseline for %s", source->folder, target->first->folder,
              key);
    target->shards[source->shard - 1] = source;
    return place;
}

static void join_header(struct joiner *joiner, struct source *source)
{
    const struct transcript *transcript = &source->transcript;
    const char *difference = transcript_difference(joiner->arena, &joiner->sources->transcript, transcript);
    if (difference)
        fatal("%s does not match %s: %s", source->folder, joiner->sources->folder, difference);
    json_t *device;
    size_t i;
    json_array_foreach(transcript->devices, i, device)
    {
        json_set_integer(source->places, json_get_text(device, "device"),
                         (json_int_t)place_device(joiner, source, device));
    }
    json_array_extend(joiner->plan->discovery.problems, transcript->problems);
    json_t *origin = json_pack("{s:o}", "folder", json_text(source->folder));
    static const char *const kept[] = {"started", "host", "environment", "shard"};
    for (i = 0; i < LENGTH(kept); i++)
        json_object_set(origin, kept[i], json_object_get(transcript->run, kept[i]));
    json_array_append_new(json_get_array(joiner->plan->run, "merged"), origin);
}

/* A case's pieces are known only from its results. */
static void make_units(struct joiner *joiner)
{
    struct catalogue *catalogue = &joiner->plan->catalogue;
    const json_t *listing = joiner->sources->transcript.plan;
    json_t *pieces = json_object(), *item;
    size_t i;
    for (const struct source *source = joiner->sources; source < joiner->sources + joiner->source_count;
         source++)
        json_array_foreach(source->transcript.results, i, item)
        {
            json_set_integer(pieces, json_get_text(item, "id"), json_get_integer(item, "pieces"));
        }
    json_array_foreach(json_object_get(listing, "ids"), i, item)
    {
        const char *id =
            arena_printf(joiner->arena, "%s", json_is_string(item) ? json_string_value(item) : "");
        catalogue_add(catalogue,
                      (struct test_case){.id = id, .pieces = (unsigned)json_get_integer(pieces, id)});
    }
    catalogue->built_in_count = (size_t)json_get_integer(listing, "catalogue");
    plan_add_units(joiner->plan);
    json_decref(pieces);
}

static void join_results(struct joiner *joiner, const struct source *source)
{
    json_t *result;
    size_t i;
    json_array_foreach(source->transcript.results, i, result)
    {
        const json_t *place = json_object_get(source->places, json_get_text(result, "device"));
        if (place)
            json_object_set(
                result, "device",
                json_object_get(plan_device(joiner->plan, (size_t)json_integer_value(place)), "device"));
        const struct unit *unit = place ? plan_find(joiner->plan, result) : NULL;
        if (!unit || joiner->merge->results[unit - joiner->plan->units])
            fatal("%s holds a result of %s that is %s", source->folder, json_get_text(result, "id"),
                  unit ? "repeated" : "not in its plan");
        joiner->merge->results[unit - joiner->plan->units] = json_incref(result);
    }
}

/* Says why the devices that have one name were kept apart, since that is the likely cause of a gap. */
static const char *mismatch_note(const struct joiner *joiner, const struct target *target)
{
    for (const struct target *other = joiner->targets; other < joiner->targets + joiner->target_count;
         other++)
        if (other != target && strcmp(other->key, target->key) == 0)
            return arena_printf(joiner->arena, " (%s does not match %s: %s)", other->first->folder,
                                target->first->folder,
                                transcript_device_difference(joiner->arena, target->record, other->record));
    return "";
}

static void note_gap(struct joiner *joiner, const char *sentence)
{
    json_array_append_new(joiner->merge->missing, json_text(sentence));
}

static void find_gaps(struct joiner *joiner, size_t place)
{
    const struct target *target = &joiner->targets[place];
    const struct plan *plan = joiner->plan;
    const char *label = json_get_text(plan_device(plan, place), "device"), *example = NULL;
    size_t lacking = 0;
    for (size_t i = 0; i < plan->count; i++)
        if (plan->units[i].device == place && !joiner->merge->results[i] && lacking++ == 0)
            example = plan->units[i].test->id;
    for (json_int_t i = 0, count = target->first->shards; i < count; i++) {
        const struct source *source = target->shards[i];
        if (!source)
            note_gap(joiner, arena_printf(joiner->arena, "shard %lld/%lld of %s is missing%s", i + 1, count,
                                          label, mismatch_note(joiner, target)));
        else if (lacking && !source->transcript.complete)
            note_gap(joiner,
                     arena_printf(joiner->arena, "shard %lld/%lld of %s, in %s, is unfinished; resume it",
                                  i + 1, count, label, source->folder));
    }
    if (lacking)
        note_gap(joiner, arena_printf(joiner->arena, "%s lacks %zu result(s), the first for %s", label,
                                      lacking, example));
}

static void start_plan(struct merge *merge, const json_t *run)
{
    merge->plan.run = json_deep_copy(run);
    static const char *const own[] = {"shard", "resumed", "merged"};
    for (size_t i = 0; i < LENGTH(own); i++)
        json_object_del(merge->plan.run, own[i]);
    merge->options = (struct options){.profile = options_profile(json_get_text(run, "profile")),
                                      .seed = (uint64_t)json_get_integer(run, "seed"),
                                      .at = json_string_value(json_object_get(merge->plan.run, "at"))};
}

void merge_read(struct merge *merge, struct words folders)
{
    *merge = (struct merge){.missing = json_array()};
    struct plan *plan = &merge->plan;
    *plan = (struct plan){
        .options = &merge->options, .discovery = {json_array(), json_array()}, .baselines = json_object()};
    struct joiner joiner = {merge, plan, &plan->catalogue.arena, .source_count = folders.count};
    joiner.sources = arena_alloc(joiner.arena, folders.count, sizeof *joiner.sources);
    for (size_t i = 0; i < folders.count; i++)
        joiner.sources[i] = read_source(joiner.arena, folders.items[i]);
    start_plan(merge, joiner.sources->transcript.run);
    for (size_t i = 0; i < folders.count; i++)
        join_header(&joiner, &joiner.sources[i]);
    make_units(&joiner);
    merge->results = arena_alloc(joiner.arena, plan->count, sizeof *merge->results);
    for (size_t i = 0; i < folders.count; i++)
        join_results(&joiner, &joiner.sources[i]);
    for (size_t i = 0; i < joiner.target_count; i++)
        find_gaps(&joiner, i);
    for (size_t i = 0; i < folders.count; i++) {
        transcript_free(&joiner.sources[i].transcript);
        json_decref(joiner.sources[i].places);
    }
}

void merge_free(struct merge *merge)
{
    for (size_t i = 0; i < merge->plan.count; i++)
        json_decref(merge->results[i]);
    json_decref(merge->missing);
    plan_free(&merge->plan);
}
