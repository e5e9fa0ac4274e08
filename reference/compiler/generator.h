/* What the parts of the generator share. */
#ifndef REFERENCE_COMPILER_GENERATOR_H
#define REFERENCE_COMPILER_GENERATOR_H

#include "reference/compiler/generate.h"

/* One input steers control flow. It starts 0, 1, 2 and so on, which the compiler cannot know. */
enum { SMALL_NUMBERS = 12, LARGE_NUMBER = SMALL_NUMBERS, LONG_TRIP_COUNT, NUMBERS };

/* Where a statement stands. */
struct context {
    bit_set visible;   /* variables */
    bit_set uniform;   /* counters that are the same in the whole group */
    bit_set published; /* SHARED arrays of which any element may be read, and none written */
    unsigned depth;
    bool converged; /* the whole group gets here, or none of it */
    bool in_loop, can_break, in_long_loop;
    const struct type *result; /* of the routine; NULL in the kernel */
};

struct generator {
    struct specimen *specimen;
    struct arena *arena;
    struct random random;
    unsigned features, stressed; /* the latter get more statements */
    /* A kernel keeps to a few types and operations, so that they meet each other often. */
    enum scalar scalars[3];
    unsigned widths[2];
    const char *favourites[5];
    unsigned expression_depth;

    const struct variable *numbers;
    enum atomic atomics[MOST_VARIABLES]; /* of each TALLY */
    unsigned barriers_in[MOST_ROUTINES];
    unsigned buffer_count, barrier_count, long_loop_count;
    int statements_left;
    struct context here;
};

static inline unsigned draw_below(struct generator *g, unsigned bound)
{
    return random_below(&g->random, bound);
}

static inline bool one_in(struct generator *g, unsigned n)
{
    return draw_below(g, n) == 0;
}

#define DRAW_FROM(g, array) ((array)[draw_below(g, LENGTH(array))])

/* operands.c */
const struct type *draw_type(struct generator *g);
uint64_t draw_value(struct generator *g, enum scalar scalar, bool small);
struct node *draw_literal(struct generator *g, const struct type *type);
struct node *unsigned_literal(struct generator *g, unsigned value);
/* An element of `numbers`. */
struct node *opaque_number(struct generator *g, unsigned index);
/* A visible variable whose role is in the set, or NULL. */
const struct variable *draw_variable(struct generator *g, unsigned roles);
struct node *own_element(struct generator *g, const struct variable *array);
struct node *other_element(struct generator *g, const struct variable *array);
/* A place of a VALUE type inside `whole`. */
struct node *draw_part(struct generator *g, struct node *whole);
/* A place of a VALUE type that may be read here, or written; NULL if none was found. */
struct node *draw_place(struct generator *g, bool to_write);
/* Lanes of a vector; they differ if there are enough. */
struct node *draw_swizzle(struct generator *g, struct node *vector, unsigned width);
/* The value of `node`, made into that type. */
struct node *adapt(struct generator *g, struct node *node, const struct type *type);
struct node *draw_leaf(struct generator *g, const struct type *type);

/* expressions.c */
const char *draw_operation_name(struct generator *g, enum scalar scalar);
struct node *binary(struct generator *g, const char *name, struct node *a, struct node *b);
struct node *draw_expression(struct generator *g, const struct type *type, unsigned depth);
/* A uint below about `bound`. */
struct node *draw_count(struct generator *g, unsigned bound, bool uniform);
struct node *draw_condition(struct generator *g, bool uniform);
struct node *draw_false_condition(struct generator *g);

/* variables.c */
const struct variable *add_buffer(struct generator *g, const struct type *element, unsigned count,
                                  enum role role);
/* Declares the kernel's buffers, tables and local arrays; `block` gets the statements that fill those. */
void declare_memory(struct generator *g, struct node *block);
void declare_privates(struct generator *g, struct node *block);
const struct type *draw_parameter_type(struct generator *g);
/* A value of any type, or NULL if there is nothing for such a pointer to point to or no such aggregate. */
struct node *draw_operand(struct generator *g, const struct type *type);

/* statements.c */
struct node *draw_block(struct generator *g, unsigned length);
struct node *make_assignment(struct generator *g, struct node *place, struct node *value);
struct node *make_barrier(struct generator *g, enum space space);
/* Stores a value in a new OUTPUT; an empty block if there is no room for one. */
struct node *make_output(struct generator *g, struct node *value);

#endif
