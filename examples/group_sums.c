#include <stddef.h>

extern size_t clcheck_local_size;

void group_sums(size_t n, const int *values, int *sums)
{
    for (size_t i = 0; i < n; i++)
        sums[i / clcheck_local_size] = values[i] + (i % clcheck_local_size ? sums[i / clcheck_local_size] : 0);
}
