/* Packed Boolean matrices, in buffers or, if the host defines IMAGES, in images of one word a pixel. Padding
 * may hold anything. A pitch is the words of a padded row. */
#ifdef IMAGES
#define SOURCE read_only image2d_t
#define TARGET write_only image2d_t
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

uint load(SOURCE matrix, uint pitch, uint word, uint row)
{
    return as_uint(convert_uchar4(read_imageui(matrix, nearest, (int2)(word, row))));
}

void store(TARGET matrix, uint pitch, uint word, uint row, uint bits)
{
    write_imageui(matrix, (int2)(word, row), convert_uint4(as_uchar4(bits)));
}
#else
#define SOURCE global const uint *
#define TARGET global uint *

uint load(SOURCE matrix, uint pitch, uint word, uint row)
{
    return matrix[row * pitch + word];
}

void store(TARGET matrix, uint pitch, uint word, uint row, uint bits)
{
    matrix[row * pitch + word] = bits;
}
#endif

kernel void combine(SOURCE a, SOURCE b, TARGET result, uint words, uint rows, uint pitch, uint is_or)
{
    uint word = get_global_id(0), row = get_global_id(1);
    if (word >= words || row >= rows)
        return;
    uint first = load(a, pitch, word, row), second = load(b, pitch, word, row);
    store(result, pitch, word, row, is_or ? first | second : first & second);
}

/* `lowest` starts as all ones, which reads as -1. */
kernel void search_diagonal(SOURCE matrix, global uint *lowest, uint length, uint pitch)
{
    uint i = get_global_id(0);
    if (i < length && (load(matrix, pitch, i / 32, i) >> i % 32 & 1))
        atomic_min(lowest, i);
}

/* `join` is the number of columns of `left`, and no multiple of 32. */
kernel void concatenate(SOURCE left, SOURCE right, TARGET result, uint words, uint rows, uint pitch,
                        uint join, uint left_pitch, uint right_words, uint right_pitch)
{
    uint word = get_global_id(0), row = get_global_id(1), seam = join / 32, shift = join % 32, bits;
    if (word >= words || row >= rows)
        return;
    if (word < seam)
        bits = load(left, left_pitch, word, row);
    else if (word == seam)
        bits = load(left, left_pitch, word, row) & ((1u << shift) - 1);
    else
        bits = load(right, right_pitch, word - seam - 1, row) >> (32 - shift);
    if (word >= seam && word - seam < right_words)
        bits |= load(right, right_pitch, word - seam, row) << shift;
    store(result, pitch, word, row, bits);
}
