/* Stream compaction. Between these two kernels the host scans `counts`. */

/* For each entry, how many before it in its block are set. Work-items beyond `length` write a rank too. */
kernel void rank_in_block(global const uchar *mask, uint length, global int *ranks, global int *counts,
                          local int *sums)
{
    uint item = get_local_id(0), size = get_local_size(0), index = get_global_id(0);
    int set = index < length && mask[index] != 0, sum = set;
    for (uint distance = 1; distance < size; distance *= 2) {
        sums[item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE); /* published */
        if (item >= distance)
            sum += sums[item - distance];
        barrier(CLK_LOCAL_MEM_FENCE); /* collected */
    }
    ranks[index] = sum - set;
    if (item == size - 1)
        counts[get_group_id(0)] = sum;
}

kernel void scatter(global const uchar *mask, uint length, global const int *ranks, global const int *starts,
                    global uint *indices)
{
    uint index = get_global_id(0);
    if (index < length && mask[index])
        indices[starts[get_group_id(0)] + ranks[index]] = index;
}
