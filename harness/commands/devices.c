/* `clcheck devices` */
#include "harness/command.h"
#include "harness/discovery.h"
#include "harness/drivers.h"
#include "harness/terminal.h"

static int run(int argc, char **argv)
{
    double timeout = 120;
    const char *icd = NULL;
    const struct flag flags[] = {
        {"icd", "LIBRARY", "list only the devices of this driver library", .text = &icd},
        {"timeout", "SECONDS", "how long a driver may take to answer (default 120)", .seconds = &timeout},
    };
    struct words operands = flags_parse(
        argc, argv, "devices [OPTION...]\n\nLists the devices, each with the index that --device takes.",
        flags, LENGTH(flags));
    if (operands.count)
        fatal("'clcheck devices' takes no operand, but got '%s'", operands.items[0]);
    if (icd)
        drivers_restrict(icd);
    struct discovery discovery = discover(timeout);
    for (size_t i = 0; i < json_array_size(discovery.devices); i++) {
        const json_t *device = json_array_get(discovery.devices, i);
        terminal_print(stdout, "%zu  %s  (%s; driver %s; %s)\n", i, json_get_text(device, "device"),
                       json_get_text(device, "platform"), json_get_text(device, "driver_version"),
                       json_get_text(device, "version"));
    }
    discovery_free(&discovery);
    return 0;
}

const struct command devices_command = {"devices", "list the OpenCL devices", run};
