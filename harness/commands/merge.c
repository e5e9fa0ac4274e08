/* `clcheck merge` */
#include "harness/merge.h"

#include "harness/command.h"
#include "harness/conclude.h"

static int run(int argc, char **argv)
{
    const char *out = NULL;
    const struct flag flags[] = {{"out", "DIR", "write here, not to results/<time>", .text = &out}};
    struct words folders = flags_parse(
        argc, argv,
        "merge --out DIR DIR...\n\nJoins shards, or runs on different devices, into one journal and "
        "one report. It needs no device.",
        flags, LENGTH(flags));
    if (folders.count == 0)
        fatal("name the folders to merge; see 'clcheck merge --help'");
    struct merge merge;
    merge_read(&merge, folders);
    struct journal journal = journal_claim(out, false);
    struct ledger ledger = ledger_open(&merge.plan, &journal);
    for (size_t i = 0; i < merge.plan.count; i++)
        if (merge.results[i])
            ledger_carry_over(&ledger, &merge.plan.units[i], merge.results[i]);
    journal_publish(&journal);
    size_t gaps = json_array_size(merge.missing);
    conclude_journal(&ledger, gaps, gaps ? merge.missing : NULL);
    int status = conclude_report(&ledger);
    for (size_t i = 0; i < gaps; i++)
        warn_user("incomplete: %s", json_string_value(json_array_get(merge.missing, i)));
    arena_free(&journal.arena);
    merge_free(&merge);
    return gaps ? EXIT_TROUBLE : status;
}

const struct command merge_command = {"merge", "join shards, or runs on different devices", run};
