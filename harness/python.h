/* Runs the Python package `reports`, which lies beside the executable. */
#ifndef HARNESS_PYTHON_H
#define HARNESS_PYTHON_H

enum { PYTHON_MISSING = 127 }; /* the status when Python 3 or Jinja2 is not installed */

/* Runs `python3 -m reports ARGV...` and returns its exit status. */
int python_run(int argc, char *const *argv);
/* The same as a command: a missing Python is fatal. */
int python_command(int argc, char **argv);

#endif
