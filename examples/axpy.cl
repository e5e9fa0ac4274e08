/*!
[config]
kernel_name: axpy

[reference]
arg_in:  0 float range 0.5 2
arg_in:  1 buffer float[n] range 0 1000
arg_in:  2 buffer float[n] range 0 1000
arg_out: 3 buffer float[n] tolerance 2 ulp
!*/
kernel void axpy(float a, global const float *x, global const float *y, global float *out)
{
    size_t i = get_global_id(0);
    out[i] = a * x[i] + y[i];
}
