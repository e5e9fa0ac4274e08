/* The parts of the group family. */
#ifndef CASES_GROUP_GROUP_H
#define CASES_GROUP_GROUP_H

#include "cases/ndrange/shapes.h"
#include "opencl/group/collective.h"
#include "reference/group/partition.h"

/* One or more calls. In the code, $ is the value, @ each of the folds, and # each size of cluster. */
struct call_row {
    const char *code;
    enum collective_kind kind;
    unsigned folds; /* a bit for each; those that do not suit the type are left out */
    bool vectors;
    const char *name; /* if the code does not start with it */
};

/* The functions that one kernel calls. There is a case for each type. */
struct call_set {
    const char *name, *section;
    bool sub_groups, divergent, through_memory;
    const char *extension;
    bool core_in_3_1;
    unsigned types; /* a bit for each */
    struct call_row rows[8];
};

extern const struct call_set call_sets[];
extern const size_t call_set_count;

void require_sub_groups(struct trial *trial);
/* In the largest work-group of a kernel that does nothing else. */
size_t largest_sub_group(struct trial *trial);
/* The work-items of one group by team and lane; or NULL, with a mismatch, if the seats are no partition. */
size_t *expect_partition(struct trial *trial, const struct seat *seats, size_t count);
void sub_group_query_cases(struct catalogue *catalogue);

#endif
