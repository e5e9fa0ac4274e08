#!/bin/sh
# Prints the C file that harness/repro/literal.h declares. Standard input is the macros of CL/cl.h.
set -eu
echo '#include "harness/repro/literal.h"'
echo 'const struct named_constant opencl_constants[] = {'
sed -n 's/^#define \(CL_[A-Za-z0-9_]*\) \(0x[0-9A-Fa-f]\{4\}\)$/{"\1", \2},/p' | LC_ALL=C sort
echo '{0, 0}};'
echo 'const unsigned char repro_helpers[] = {'
{ cat harness/repro/helpers.c.in; echo; } | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'
echo '0};'
