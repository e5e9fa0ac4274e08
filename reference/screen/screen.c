#include "reference/screen/screen.h"

extern const struct screen screen_2, screen_4, screen_8;

const struct screen *screen_for(unsigned lanes)
{
#ifdef __x86_64__
    if (lanes >= 8 && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vl"))
        return &screen_8;
    if (lanes >= 4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return &screen_4;
#endif
    (void)lanes;
    return &screen_2;
}
