/* `clcheck signoff` */
#include "harness/command.h"
#include "harness/python.h"

const struct command signoff_command = {
    "signoff", "bundle a whole run for release, with waivers and a signature", python_command};
