/* Images and samplers between other arguments. Each image is read just past its right edge. */
kernel void opaque(uchar before, read_only image2d_t first, sampler_t to_edge, ushort between,
                   read_only image2d_t second, global uint4 *out, sampler_t to_border, uint after)
{
    out[0] = read_imageui(first, to_edge, (int2)(1, 0));
    out[1] = read_imageui(second, to_edge, (int2)(1, 0));
    out[2] = read_imageui(first, to_border, (int2)(1, 0));
    out[3] = (uint4)(before, between, after, 0);
}
