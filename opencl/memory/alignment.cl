/* How far arguments and variables are from the alignment of their types. WIDEST is the largest type. A byte
 * comes before each variable, and the volatile keeps the compiler from assuming the answer. */
#define LOCATE(pointer)                                                                                      \
    address = (size_t)(pointer);                                                                             \
    *offsets++ = address % sizeof *(pointer)
#define VARIABLES(space)                                                                                     \
    space uchar space##_odd[3];                                                                              \
    space ushort3 space##_small[3];                                                                          \
    space uchar space##_lone[1];                                                                             \
    space WIDEST space##_wide[2]
#define LOCATE_VARIABLES(space)                                                                              \
    address = (size_t)space##_odd + (size_t)space##_lone;                                                    \
    LOCATE(space##_small);                                                                                   \
    LOCATE(space##_wide)

constant uchar constant_odd[3] = {1};
constant WIDEST constant_wide[2] = {(WIDEST)(2)};

kernel void locate(global uint *offsets, global WIDEST *in_global, constant WIDEST *in_constant,
                   local uchar *odd, local WIDEST *in_local)
{
    VARIABLES(local);
    VARIABLES(private);
    volatile size_t address = (size_t)odd + (size_t)constant_odd;
    LOCATE(in_global);
    LOCATE(in_constant);
    LOCATE(in_local);
    LOCATE(constant_wide);
    LOCATE_VARIABLES(local);
    LOCATE_VARIABLES(private);
}
