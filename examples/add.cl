/*!
[config]
kernel_name: add

[test]
name: four sums
global_size: 4 0 0
arg_in:  0 buffer float[4] 1 2 3 inf
arg_in:  1 float 0.5
arg_out: 2 buffer float[4] 1.5 2.5 3.5 inf
!*/
kernel void add(global const float *x, float y, global float *sum)
{
    size_t i = get_global_id(0);
    sum[i] = x[i] + y;
}
