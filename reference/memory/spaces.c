#include "reference/memory/spaces.h"

uint32_t constant_gathered(const uint32_t *tables, size_t count, size_t length, size_t item)
{
    uint32_t sum = 0;
    for (size_t table = 0; table < count; table++)
        sum = sum * 31 + tables[table * length + (item + table) % length];
    return sum;
}

void variables_inspected(uint32_t key, uint32_t updates, uint32_t item, uint32_t row[VARIABLE_COLUMNS])
{
    row[0] = memory_word(key, item) + updates * item;
    row[1] = (uint8_t)(memory_word(key, 20 + item % 4) + updates);
    row[2] = memory_word(key, 31 + 10 * (item % 2));
    row[3] = (uint16_t)memory_word(key, 32 + 10 * (item % 2) + item % 3);
    row[4] = (uint8_t)memory_word(key, 30 + 10 * (item % 2));
    row[5] = memory_word(key, 5 + updates) + updates * (5 + updates);
    row[6] = updates * (item + 1);
    row[7] = (uint32_t) "program scope"[item % 14];
}

uint32_t local_summed(uint32_t group, uint32_t item, uint32_t size, unsigned array, uint32_t length)
{
    static const uint32_t masks[LOCAL_ARRAYS] = {0xff, UINT32_MAX, 0xffff, 0xff, UINT32_MAX};
    uint32_t sum = 0;
    for (uint32_t i = size - 1 - item; i < length; i += size)
        sum = sum * 31 + (memory_word(group * 8 + array, i * 64) >> 7 & masks[array]);
    return sum;
}

void generic_outcome(uint32_t item, uint32_t choice, uint32_t row[GENERIC_COLUMNS])
{
    for (uint32_t space = 0; space < 3; space++)
        row[space] = memory_word(space, item) * (space == choice ? 3 : 1);
    row[3] = row[choice];
    row[4] = 0xf; /* the comparisons hold */
}
