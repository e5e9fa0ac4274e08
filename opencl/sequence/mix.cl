/* Mixes bytes of `from` into `to`, as sequence_mix does. One launch shape serves every length. */
kernel void mix_bytes(global const uchar *from, global uchar *to, uint2 from_offset, uint2 to_offset,
                      uint count, uint key, int reads_back)
{
    from += (size_t)from_offset.y << 16 << 16 | from_offset.x;
    to += (size_t)to_offset.y << 16 << 16 | to_offset.x;
    for (uint i = get_global_id(0); i < count; i += get_global_size(0))
        to[i] = (reads_back ? to[i] * 5 : 0) + (from[i] ^ key) + i / 7;
}
