/*!
[config]
kernel_name: group_sums

[reference]
local_power_of_two: true
arg_in:  0 buffer int[n] range -1000 1000
arg_in:  1 local int[local]
arg_out: 2 buffer int[n/local]
!*/
kernel void group_sums(global const int *values, local int *partial, global int *sums)
{
    size_t me = get_local_id(0);
    partial[me] = values[get_global_id(0)];
    for (size_t reach = get_local_size(0) / 2; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < reach)
            partial[me] += partial[me + reach];
    }
    if (me == 0)
        sums[get_group_id(0)] = partial[0];
}
