#include "cases/ndrange/shapes.h"

#include <stdlib.h>

enum { MOST = 1 << 20 }; /* as many as fit */

/* Those of each number of dimensions are in order of worth, and so is the whole list. */
static const struct wish {
    unsigned dimensions;
    size_t size[3];
} wishes[] = {
    {1, {67, 1, 1}},   {2, {5, 3, 1}},  {1, {MOST, 1, 1}}, {3, {3, 2, 7}},    {2, {16, MOST, 1}},
    {3, {8, 4, MOST}}, {1, {1, 1, 1}},  {1, {9, 1, 1}},    {2, {1, MOST, 1}}, {3, {1, 1, MOST}},
    {1, {2, 1, 1}},    {1, {32, 1, 1}}, {1, {33, 1, 1}},   {1, {64, 1, 1}},   {1, {251, 1, 1}},
    {2, {MOST, 1, 1}}, {2, {8, 8, 1}},  {2, {2, 37, 1}},   {2, {33, 3, 1}},   {3, {4, 4, 4}},
    {3, {5, 1, 3}},    {3, {1, 11, 2}}, {3, {7, 5, MOST}},
};

static void add_fitted(struct shapes *shapes, const struct wish *wish, size_t room)
{
    struct grid grid = {.dimensions = wish->dimensions};
    for (unsigned axis = 0; axis < 3; axis++) {
        size_t most = shapes->trial->device->max_item_sizes[axis];
        most = room < most ? room : most;
        size_t size = wish->size[axis] < most ? wish->size[axis] : most;
        grid.global[axis] = grid.local[axis] = size ? size : 1;
        room /= grid.local[axis];
    }
    for (size_t i = 0; i < shapes->count; i++)
        if (shapes->list[i].dimensions == grid.dimensions &&
            !memcmp(shapes->list[i].local, grid.local, sizeof grid.local))
            return;
    shapes->list[shapes->count++] = grid;
}

/* A user may ask for a shape that the profile would not have chosen: "7x3". */
static struct wish asked_for(struct trial *trial)
{
    struct wish wish = {0, {1, 1, 1}};
    const char *text = trial_selected(trial, "local");
    for (char *end; text && wish.dimensions < 3; text = *end ? end + 1 : NULL)
        wish.size[wish.dimensions++] = strtoull(text, &end, 10);
    return wish;
}

struct shapes shapes_of(struct trial *trial, struct kernel_limits limits, unsigned dimensions,
                        size_t quick_count)
{
    struct shapes shapes = {.trial = trial};
    for (const struct wish *wish = wishes; wish < wishes + LENGTH(wishes); wish++)
        if ((!dimensions || wish->dimensions == dimensions) &&
            (trial->profile != QUICK || shapes.count < quick_count))
            add_fitted(&shapes, wish, limits.max_group_size);
    struct wish asked = asked_for(trial);
    if (asked.dimensions && (!dimensions || asked.dimensions == dimensions))
        add_fitted(&shapes, &asked, limits.max_group_size);
    return shapes;
}

bool shapes_next(struct shapes *shapes)
{
    static const char *const formats[] = {"%zu", "%zux%zu", "%zux%zux%zu"};
    while (shapes->next < shapes->count) {
        shapes->grid = shapes->list[shapes->next++];
        const size_t *size = shapes->grid.local;
        if (trial_at(shapes->trial, "local", formats[shapes->grid.dimensions - 1], size[0], size[1], size[2]))
            return true;
    }
    trial_leave(shapes->trial, "local");
    return false;
}

struct grid shape_repeated(struct grid shape, size_t groups)
{
    for (unsigned axis = 0; axis < shape.dimensions; axis++)
        shape.global[axis] = 2 * shape.local[axis];
    while (grid_groups(&shape) < groups)
        shape.global[0] += shape.local[0];
    return shape;
}

struct grid grid_cut_short(struct grid grid, unsigned axes)
{
    for (unsigned axis = 0; axis < grid.dimensions; axis++)
        if (axes >> axis & 1)
            grid.global[axis] -= grid.local[axis] / 2;
    return grid;
}
