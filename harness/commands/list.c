/* `clcheck list` */
#include "harness/catalogue.h"
#include "harness/command.h"

#include <stdio.h>

static int run(int argc, char **argv)
{
    struct catalogue catalogue = catalogue_select(flags_parse(
        argc, argv,
        "list [PATTERN|FILE...]\n\nPrints the ids of the cases that match, or of all. It needs no device.",
        NULL, 0));
    for (size_t i = 0; i < catalogue.count; i++)
        puts(catalogue.cases[i].id);
    arena_free(&catalogue.arena);
    return 0;
}

const struct command list_command = {"list", "print the ids of the cases", run};
