/* `clcheck verify` */
#include "harness/command.h"
#include "harness/python.h"

const struct command verify_command = {"verify", "check a sign-off bundle, and recompute its verdict",
                                       python_command};
