/* The arithmetic of kernels that test the flow of control. Steps do not commute, so the
 * result tells how many were taken, and in which order. */
#ifndef REFERENCE_NDRANGE_STEPS_H
#define REFERENCE_NDRANGE_STEPS_H

#include <stdint.h>

static inline uint32_t take_step(uint32_t state, uint32_t number)
{
    return (state ^ state >> 15) * 1664525u + number;
}

/* Takes the steps numbered 0 to count - 1. */
static inline uint32_t after_steps(uint32_t state, uint32_t count)
{
    for (uint32_t number = 0; number < count; number++)
        state = take_step(state, number);
    return state;
}

#endif
