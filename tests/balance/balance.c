/* Shows how evenly shards would share a run that has been made. They are dealt as `clcheck run` deals them,
 * by estimate, and then loaded with the seconds that the journal holds for its first device. usage: balance
 * DIR */
#include "harness/command.h"
#include "harness/shard.h"
#include "harness/transcript.h"

#include <math.h>

static struct plan plan_of(const struct transcript *transcript, const struct options *options,
                           struct arena *arena)
{
    const json_t *patterns = json_object_get(transcript->run, "patterns");
    struct words operands = {arena_alloc(arena, json_array_size(patterns), sizeof(char *)), 0};
    for (; operands.count < json_array_size(patterns); operands.count++)
        operands.items[operands.count] = (char *)json_string_value(json_array_get(patterns, operands.count));
    struct plan plan = {.options = options,
                        .catalogue = catalogue_select(operands),
                        .discovery.devices = json_pack("[O]", json_array_get(transcript->devices, 0))};
    plan_add_units(&plan);
    return plan;
}

static void print_row(struct arena *arena, const struct plan *plan, const double *seconds, unsigned shards)
{
    double *loads = arena_alloc(arena, shards + 1, sizeof *loads), total = 0, slowest = 0;
    shard_assign(plan->units, plan->count, shards);
    for (size_t i = 0; i < plan->count; i++) {
        total += seconds[i];
        slowest = fmax(slowest, loads[plan->units[i].shard] += seconds[i]);
    }
    printf("| %u | %.2f s | %.2f s | %.1f |\n", shards, total / shards, slowest, total / slowest);
}

int main(int argc, char **argv)
{
    if (argc != 2 || !*argv[1])
        fatal("name the folder of a run: make balance RUN=DIR");
    struct arena arena = {0};
    struct transcript transcript = transcript_read(arena_printf(&arena, "%s/results.jsonl", argv[1]));
    struct options options = {.profile = options_profile(json_get_text(transcript.run, "profile"))};
    struct plan plan = plan_of(&transcript, &options, &arena);
    double *seconds = arena_alloc(&arena, plan.count, sizeof *seconds), longest = 0;
    size_t measured = 0;
    for (size_t i = 0; i < json_array_size(transcript.results); i++) {
        const json_t *result = json_array_get(transcript.results, i);
        const struct unit *unit = plan_find(&plan, result);
        if (unit)
            longest = fmax(longest, seconds[unit - plan.units] = json_get_number(result, "seconds"));
        measured += unit != NULL;
    }
    printf("%zu of %zu units were measured; the longest took %.2f s\n\n", measured, plan.count, longest);
    puts("| Shards | Mean | Slowest | Speed-up |\n|---:|---:|---:|---:|");
    for (unsigned shards = 1; shards <= 1000; shards *= 10)
        print_row(&arena, &plan, seconds, shards);
    plan_free(&plan);
    transcript_free(&transcript);
    arena_free(&arena);
    return 0;
}
