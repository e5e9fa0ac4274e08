/* Criterion's TAP and XML: one Criterion test for each result in the journal, which asserts its verdict. */
#ifndef HARNESS_EXPORT_H
#define HARNESS_EXPORT_H

#include "harness/options.h"

/* Fails now, not after the run, if a requested file cannot be written. */
void export_prepare(const struct options *options);
void export_verdicts(const struct options *options, const char *journal_path);
/* The tests' body; `offset` is where the result's line starts. */
void export_assert_verdict(long offset);

#endif
