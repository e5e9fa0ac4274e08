/* The evaluator's state, its memory and its expressions. */
#ifndef REFERENCE_COMPILER_MACHINE_H
#define REFERENCE_COMPILER_MACHINE_H

#include "reference/compiler/evaluate.h"

#include <setjmp.h>

enum { MOST_STEPS = 16 * 1000 * 1000 }; /* which keeps a launch far below a watchdog's limit */

/* Accesses of one kind commute, except writes. Atomic function n has the kind ATOMICALLY << n. */
enum access { READ = 1, WRITE = 2, ATOMICALLY = 4 };

/* A private address means the current work-item's copy. */
struct address {
    uint32_t variable, offset;
};

struct machine {
    const struct specimen *specimen;
    struct evaluation *evaluation;
    struct shadow *shadows[MOST_VARIABLES];
    unsigned group_size, group, item;
    unsigned epochs[GENERIC]; /* by space; each barrier that fences it starts a new one */
    uint64_t steps, barriers;
    struct node *statement, *call; /* that are running */
    struct node *divergent_jump;   /* the last that only some work-items took */
    const struct type *assigned;   /* while the right side of an assignment is evaluated */
    struct address assigned_at;
    const struct node *probe;
    bool *seen_probe;
    jmp_buf escape;
};

_Noreturn void machine_object(struct machine *machine, enum objection objection, struct node *culprit);

void memory_create(struct machine *machine, struct arena *arena);
void memory_start_group(struct machine *machine);
/* Checks the access, and returns the bytes. */
unsigned char *memory_access(struct machine *machine, struct address address, size_t size, unsigned kind);

struct address machine_locate(struct machine *machine, struct node *place);
void machine_load(struct machine *machine, struct address address, const struct type *type, uint64_t *lanes);
void machine_store(struct machine *machine, struct address address, const struct type *type,
                   const uint64_t *lanes);
/* An expression that is no aggregate, for the current work-item. */
void machine_compute(struct machine *machine, struct node *node, uint64_t *lanes);
uint64_t machine_scalar(struct machine *machine, struct node *node);

#endif
