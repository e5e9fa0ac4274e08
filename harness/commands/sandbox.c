/* `clcheck sandbox`: the process behind harness/sandbox.h. */
#include "harness/sandbox.h"

#include "harness/command.h"

static int run(int argc, char **argv)
{
    flags_parse(argc, argv, "sandbox", NULL, 0);
    sandbox_serve();
}

const struct command sandbox_command = {.name = "sandbox", .run = run};
