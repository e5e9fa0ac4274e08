/* Kernels whose arguments are pointers of each kind. */

/* `first` and `second` may be one buffer, and `optional` may be null. */
kernel void global_pointers(global uint *first, global uint *second, global const uint *restrict optional)
{
    uint i = get_global_id(0);
    first[i] += 1;
    second[i] *= 3;
    first[i] ^= optional ? optional[i] : 0xffu;
}

/* Four constant arguments are the least that a device has to allow. */
kernel void constant_pointers(global uint *out, constant uchar *a, constant uint *b, constant ushort *c,
                              constant uint4 *d)
{
    uint i = get_global_id(0), n = get_global_size(0);
    out[i] = a[i];
    out[n + i] = b[i];
    out[2 * n + i] = c[i];
    out[3 * n + i] = d ? d[i].w : 0xffu;
}

#define EACH(count) for (uint i = get_local_id(0); i < (count); i += get_local_size(0))

/* Fills four arrays of `n` elements and a variable of its own, and only then reads them back, so that any
 * overlap shows. Last come the low bits of the addresses, which alignment leaves zero. */
kernel void local_pointers(global uint *out, global const uint *in, local uchar *a, local uint16 *b,
                           local ushort *c, uint n, local uint *d)
{
    local uchar own[3];
    EACH(n)
    {
        a[i] = in[i];
        b[i] = in[n + i];
        c[i] = in[2 * n + i];
        d[i] = in[3 * n + i];
    }
    EACH(3) own[i] = in[4 * n + i];
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH(n)
    {
        uint j = n - 1 - i;
        out[j] = a[j];
        out[n + j] = b[j].s0 + b[j].sf - b[j].s7;
        out[2 * n + j] = c[j];
        out[3 * n + j] = d[j];
    }
    EACH(3) out[4 * n + 2 - i] = own[2 - i];
    volatile size_t addresses[] = {(size_t)b, (size_t)c, (size_t)d};
    EACH(1) out[4 * n + 3] = addresses[0] % sizeof *b + addresses[1] % sizeof *c + addresses[2] % sizeof *d;
}

kernel void store(global uint *out, uint place, uint value)
{
    out[place] = value;
}
