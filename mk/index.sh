#!/bin/sh
# Prints the C file that harness/index.h declares.
# usage: index.sh VERSION PYTHON FAMILIES COMMANDS
set -eu
revision=$(find reference opencl cases harness -name '*.[ch]' -o -name '*.cl' | LC_ALL=C sort | xargs cat | sha256sum)
echo '#include "harness/index.h"'
printf 'const char suite_version[] = "%s", suite_revision[] = "%.12s", suite_python[] = "%s";\n' "$1" "$revision" "$2"
for family in $3; do echo "family_function ${family}_cases;"; done
for command in $4; do echo "extern const struct command ${command}_command;"; done
echo 'family_function *const suite_families[] = {'
for family in $3; do echo "${family}_cases,"; done
echo '0};'
echo 'const struct command *const suite_commands[] = {'
for command in $4; do echo "&${command}_command,"; done
echo '0};'
