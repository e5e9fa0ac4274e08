/* `clcheck report` */
#include "harness/command.h"
#include "harness/python.h"

const struct command report_command = {"report", "write the report of a run from its journal",
                                       python_command};
