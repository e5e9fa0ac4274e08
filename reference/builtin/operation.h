/* A function at particular types, under the rules of one device and one set of build options. Its input is a
 * tuple: the elements of all arguments in a row, as bits. */
#ifndef REFERENCE_BUILTIN_OPERATION_H
#define REFERENCE_BUILTIN_OPERATION_H

#include "reference/builtin/function.h"

enum {
    MOST_ARGUMENTS = 4,
    MOST_RESULTS = 2,
    MOST_ELEMENTS = 72, /* of a tuple, and of its results */
    RUN = 48,           /* tuples that fill whole vectors of every width */
};

struct operand {
    enum scalar type;
    unsigned count; /* elements in a tuple: 1 for a function that works lane by lane */
    bool shared;    /* a scalar beside vectors, so it is the same throughout a RUN */
};

struct rules {
    bool embedded, relaxed, rounded_divide_sqrt;
    bool flushes[SCALAR_COUNT], finite_only[SCALAR_COUNT];
    enum rounding rounding[SCALAR_COUNT];
};

struct operation {
    const struct function *function;
    enum scalar type;
    struct operand arguments[MOST_ARGUMENTS], results[MOST_RESULTS];
    unsigned argument_count, result_count;
    unsigned length;  /* of the vectors of a function that does not work lane by lane; otherwise 0 */
    bool on_vectors;  /* for a function whose scalars differ */
    bool second_only; /* real_accept leaves the first result undefined, which saves working it out */
    /* For reference/builtin/transfer.h. */
    bool saturates, has_rounding, half_is_storage, aligned;
    uint8_t pattern[16];
    enum rounding rounding;
    struct rules rules;
};

/* Tuples, with an array for each argument. */
struct columns {
    void *arguments[MOST_ARGUMENTS];
    size_t count;
};

struct operation operation_make(const struct function *function, enum scalar type, unsigned length,
                                bool on_vectors);

/* Of the elements of some operands in a row. */
unsigned operands_elements(const struct operand *operands, unsigned count);
enum scalar operands_type(const struct operand *operands, unsigned element);

static inline size_t operand_size(const struct operand *operand)
{
    return (size_t)operand->count * scalar_types[operand->type].size;
}

static inline unsigned operation_elements(const struct operation *operation)
{
    return operands_elements(operation->arguments, operation->argument_count);
}

unsigned operation_input_bits(const struct operation *operation);
/* Whether MPFR is its reference. */
bool operation_is_real(const struct operation *operation);
/* Whether it converts to a floating type that cannot hold all its arguments. */
bool operation_narrows_to_float(const struct operation *operation);
/* In ULPs: 0 for correctly rounded, or UNLIMITED. */
double operation_limit(const struct operation *operation);
bool operation_flushes(const struct operation *operation, enum scalar type);
/* The mode in which a conversion or a correctly rounded result rounds. */
enum rounding operation_rounding(const struct operation *operation);
/* The result of an operation that is not real; false if it is undefined. */
bool operation_exact(const struct operation *operation, const uint64_t *in, uint64_t *out);
/* Whether a kernel may compute this at all. */
bool operation_is_legal(const struct operation *operation, const uint64_t *in);

struct columns columns_make(struct arena *arena, const struct operation *operation, size_t count);
struct columns columns_slice(const struct operation *operation, struct columns whole, size_t first,
                             size_t count);
void columns_load(const struct operation *operation, const struct columns *columns, size_t index,
                  uint64_t *in);
void columns_store(const struct operation *operation, const struct columns *columns, size_t index,
                   const uint64_t *in);
const char *tuple_text(struct arena *arena, const struct operation *operation, const uint64_t *in);

#endif
