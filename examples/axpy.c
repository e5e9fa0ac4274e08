#include <stddef.h>

void axpy(size_t n, float a, const float *x, const float *y, float *out)
{
    for (size_t i = 0; i < n; i++)
        out[i] = a * x[i] + y[i];
}
