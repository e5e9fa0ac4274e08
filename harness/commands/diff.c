/* `clcheck diff` */
#include "harness/command.h"
#include "harness/python.h"

const struct command diff_command = {"diff", "list what changed between two runs", python_command};
