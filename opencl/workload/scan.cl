/* Exclusive scan. The host defines T, and COMPOSE for the operator that does not commute. */
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#ifdef COMPOSE
/* An element is the map x -> high * x + low, modulo 2^16; `first` is applied first. */
#define IDENTITY 0x10000u
T combine(T first, T second)
{
    uint scale = second >> 16;
    return (first & 0xffff0000u) * scale | ((first * scale + second) & 0xffffu);
}
#else
#define IDENTITY ((T)0)
T combine(T first, T second)
{
    return first + second;
}
#endif

/* Each group scans `span` elements, a power of two that is at most twice its size, and stores their total. */
kernel void scan_blocks(global T *data, global T *totals, uint length, uint span, local T *tree)
{
    uint item = get_local_id(0), pairs = span / 2, base = get_group_id(0) * span;
    uint low = base + item, high = low + pairs;
    if (item < pairs) {
        tree[item] = low < length ? data[low] : IDENTITY;
        tree[item + pairs] = high < length ? data[high] : IDENTITY;
    }
    for (uint stride = 1; stride < span; stride *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE); /* up-sweep */
        uint right = (item + 1) * 2 * stride - 1;
        if (right < span)
            tree[right] = combine(tree[right - stride], tree[right]);
    }
    if (item == 0) {
        totals[get_group_id(0)] = tree[span - 1];
        tree[span - 1] = IDENTITY;
    }
    for (uint stride = pairs; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE); /* down-sweep */
        uint right = (item + 1) * 2 * stride - 1;
        if (right < span) {
            T left = tree[right - stride], before = tree[right];
            tree[right - stride] = before;
            tree[right] = combine(before, left);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE); /* results */
    if (item < pairs && low < length)
        data[low] = tree[item];
    if (item < pairs && high < length)
        data[high] = tree[item + pairs];
}

kernel void add_totals(global T *data, global const T *totals, uint length)
{
    uint size = get_local_size(0), low = get_group_id(0) * 2 * size + get_local_id(0), high = low + size;
    T before = totals[get_group_id(0)];
    if (low < length)
        data[low] = combine(before, data[low]);
    if (high < length)
        data[high] = combine(before, data[high]);
}
