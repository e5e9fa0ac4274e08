#include "reference/workload/bitmatrix.h"

#include <string.h>

size_t shape_used_words(struct shape shape)
{
    return (shape.columns + 31) / 32;
}

size_t shape_row_words(struct shape shape)
{
    return (shape_used_words(shape) + 3) / 4 * 4;
}

size_t shape_padded_rows(struct shape shape)
{
    return shape.rows / 8 * 8 + 8;
}

size_t shape_bytes(struct shape shape)
{
    return shape_padded_rows(shape) * shape_row_words(shape) * sizeof(uint32_t);
}

void shape_clear_padding(struct shape shape, uint32_t *words)
{
    for (size_t row = 0; row < shape.rows; row++, words += shape_row_words(shape))
        for (size_t word = shape.columns / 32; word < shape_row_words(shape); word++)
            words[word] &= word == shape.columns / 32 ? ((uint32_t)1 << shape.columns % 32) - 1 : 0;
}

static struct bits blank(struct arena *arena, size_t rows, size_t columns)
{
    return (struct bits){{rows, columns}, arena_alloc(arena, rows, columns)};
}

static size_t cell_count(struct bits matrix)
{
    return matrix.shape.rows * matrix.shape.columns;
}

static uint8_t *row_of(struct bits matrix, size_t row)
{
    return matrix.cells + row * matrix.shape.columns;
}

struct bits bits_draw(struct arena *arena, struct random *random, struct shape shape, double density)
{
    struct bits matrix = blank(arena, shape.rows, shape.columns);
    for (size_t i = 0; i < cell_count(matrix); i++)
        matrix.cells[i] = random_unit(random) < density;
    return matrix;
}

void bits_pack(struct bits matrix, uint32_t *words)
{
    for (size_t row = 0; row < matrix.shape.rows; row++, words += shape_row_words(matrix.shape))
        for (size_t column = 0; column < matrix.shape.columns; column++) {
            words[column / 32] &= ~((uint32_t)1 << column % 32);
            words[column / 32] |= (uint32_t)row_of(matrix, row)[column] << column % 32;
        }
}

struct bits bits_combine(struct arena *arena, enum logic logic, struct bits a, struct bits b)
{
    struct bits result = blank(arena, a.shape.rows, a.shape.columns);
    for (size_t i = 0; i < cell_count(result); i++)
        result.cells[i] = logic == LOGIC_AND ? a.cells[i] & b.cells[i] : a.cells[i] | b.cells[i];
    return result;
}

struct bits bits_stack(struct arena *arena, struct bits above, struct bits below)
{
    struct bits result = blank(arena, above.shape.rows + below.shape.rows, above.shape.columns);
    memcpy(result.cells, above.cells, cell_count(above));
    memcpy(result.cells + cell_count(above), below.cells, cell_count(below));
    return result;
}

struct bits bits_concatenate(struct arena *arena, struct bits left, struct bits right)
{
    struct bits result = blank(arena, left.shape.rows, left.shape.columns + right.shape.columns);
    for (size_t row = 0; row < result.shape.rows; row++) {
        memcpy(row_of(result, row), row_of(left, row), left.shape.columns);
        memcpy(row_of(result, row) + left.shape.columns, row_of(right, row), right.shape.columns);
    }
    return result;
}

int32_t bits_first_on_diagonal(struct bits matrix)
{
    for (size_t i = 0; i < matrix.shape.rows && i < matrix.shape.columns; i++)
        if (row_of(matrix, i)[i])
            return (int32_t)i;
    return -1;
}
