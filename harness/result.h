/* A case's result as the journal holds it; docs/formats.md lists the members. */
#ifndef HARNESS_RESULT_H
#define HARNESS_RESULT_H

#include "harness/json.h"
#include "reference/arena.h"

enum { MOST_FAILURES = 8 }; /* that a result shows in full */

/* From the least grave to the gravest. */
extern const char *const result_statuses[7];

bool result_is(const json_t *result, const char *status);
size_t result_gravity(const json_t *result); /* its place in result_statuses */
/* fail, crash or timeout. */
bool result_blames_driver(const json_t *result);
/* How it compares with a baseline: "known", "spread", "changed", "fixed" or "skipped"; or empty. */
const char *result_verdict(const json_t *result);
/* The result of a case that a list of skips leaves out. */
json_t *result_left_out(void);
bool result_was_left_out(const json_t *result);
/* The result of a case whose process died, from what process_end says. */
json_t *result_of_death(const json_t *end);
bool result_is_death(const json_t *result);
/* Whether it is a death of which process_was_killed holds. */
bool result_was_killed(const json_t *result);
/* Whether both cases got to their end, both were killed, or both died in another way. */
bool result_ended_alike(const json_t *result, const json_t *other);
/* Gives `to` the reproducer of `from`, or its reason for having none. */
void result_copy_reproducer(json_t *to, const json_t *from);
/* Whether it makes the exit status other than 0. */
bool result_is_unexpected(const json_t *result);
/* Where it first went wrong, as --at takes it; may be empty. */
const char *result_point(const json_t *result);
/* "3 of 786432 values (width 4, local 7)", or the reason. */
const char *result_summary(struct arena *arena, const json_t *result);

/* Adds the result of one piece to those of the pieces before it. Start from an empty object. */
void result_fold(json_t *whole, const json_t *piece);

#endif
