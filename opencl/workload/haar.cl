/* The Haar wavelet transform. The host defines T, and ROOT_OF_TWO in that type.
 *
 * One pass turns `span` values of each group into one, or back; `span` is a power of two that is at most
 * twice the group's size. A level with n pairs in all keeps its details at n to 2n - 1. `scale` is the length
 * of the signal in the pass that touches the signal, and 0 in the others. */
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

kernel void decompose(global const T *input, global T *coefficients, global T *approximations, uint span,
                      uint scale, local T *values)
{
    uint item = get_local_id(0), group = get_group_id(0), groups = get_num_groups(0);
    for (uint i = item; i < span; i += get_local_size(0)) {
        T value = input[group * span + i];
        values[i] = scale ? value / sqrt((T)scale) : value;
    }
    for (uint pairs = span / 2; pairs > 0; pairs /= 2) {
        T a = 0, b = 0;
        barrier(CLK_LOCAL_MEM_FENCE); /* level written */
        if (item < pairs) {
            a = values[2 * item];
            b = values[2 * item + 1];
        }
        barrier(CLK_LOCAL_MEM_FENCE); /* level read */
        if (item < pairs) {
            values[item] = (a + b) / ROOT_OF_TWO;
            coefficients[(groups + group) * pairs + item] = (a - b) / ROOT_OF_TWO;
        }
    }
    if (item == 0)
        approximations[group] = values[0];
}

kernel void reconstruct(global T *output, global const T *coefficients, global const T *approximations,
                        uint span, uint scale, local T *values)
{
    uint item = get_local_id(0), group = get_group_id(0), groups = get_num_groups(0);
    if (item == 0)
        values[0] = approximations[group];
    for (uint pairs = 1; pairs < span; pairs *= 2) {
        T approximation = item < pairs ? values[item] : 0;
        barrier(CLK_LOCAL_MEM_FENCE); /* coarse level read */
        if (item < pairs) {
            T detail = coefficients[(groups + group) * pairs + item];
            values[2 * item] = (approximation + detail) / ROOT_OF_TWO;
            values[2 * item + 1] = (approximation - detail) / ROOT_OF_TWO;
        }
        barrier(CLK_LOCAL_MEM_FENCE); /* fine level written */
    }
    for (uint i = item; i < span; i += get_local_size(0))
        output[group * span + i] = scale ? values[i] * sqrt((T)scale) : values[i];
}

/* `rounding` counts rte, rtz, rtp, rtn from 0. */
kernel void store_half(global const T *coefficients, global half *stored, uint length, T factor,
                       uint rounding)
{
    size_t i = get_global_id(0);
    if (i >= length)
        return;
    T value = coefficients[i] * factor;
    if (rounding == 0)
        vstore_half_rte(value, i, stored);
    else if (rounding == 1)
        vstore_half_rtz(value, i, stored);
    else if (rounding == 2)
        vstore_half_rtp(value, i, stored);
    else
        vstore_half_rtn(value, i, stored);
}

kernel void store_int(global const T *coefficients, global int *stored, uint length, T factor, uint rounding)
{
    size_t i = get_global_id(0);
    if (i >= length)
        return;
    T value = coefficients[i] * factor;
    stored[i] = rounding == 0   ? convert_int_sat_rte(value)
                : rounding == 1 ? convert_int_sat_rtz(value)
                : rounding == 2 ? convert_int_sat_rtp(value)
                                : convert_int_sat_rtn(value);
}
