/* Boolean matrices, one byte a cell, and their packed form. Results are made in the arena. */
#ifndef REFERENCE_WORKLOAD_BITMATRIX_H
#define REFERENCE_WORKLOAD_BITMATRIX_H

#include "reference/arena.h"
#include "reference/random.h"

struct shape {
    size_t rows, columns;
};

struct bits {
    struct shape shape;
    uint8_t *cells; /* row by row */
};

enum logic { LOGIC_AND, LOGIC_OR };

/* Column c is bit c % 32 of word c / 32 of its row. A row is padded to a multiple of four words, and the
 * matrix with at least one row to a multiple of eight. Padding may hold anything. */
size_t shape_used_words(struct shape shape);
size_t shape_row_words(struct shape shape);
size_t shape_padded_rows(struct shape shape);
size_t shape_bytes(struct shape shape);
/* At the end of each row. */
void shape_clear_padding(struct shape shape, uint32_t *words);

/* Each cell is set with that probability. */
struct bits bits_draw(struct arena *arena, struct random *random, struct shape shape, double density);
/* Leaves the padding as it is. */
void bits_pack(struct bits matrix, uint32_t *words);

struct bits bits_combine(struct arena *arena, enum logic logic, struct bits a, struct bits b);
struct bits bits_stack(struct arena *arena, struct bits above, struct bits below);
struct bits bits_concatenate(struct arena *arena, struct bits left, struct bits right);
/* The lowest i at which cell (i, i) is set, or -1. */
int32_t bits_first_on_diagonal(struct bits matrix);

#endif
