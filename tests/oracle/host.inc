/* Enough of scalar OpenCL C for the host's C compiler to run generated kernels. It shares no code with the
 * references. Each work-item is a coroutine, and they take turns from the last to the first, which is not the
 * evaluator's order. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <math.h>
#include <ucontext.h>

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned uint;
typedef unsigned long ulong;
typedef __int128 wide;

static struct range {
    uint dimensions, sizes[3], groups;
} range;
static ucontext_t scheduler, items[128];
static uint item, group_number, checked, wrong;
static int waits_at[128]; /* the line of a barrier; 0 at the end */

static uint get_local_size(uint d) { return range.sizes[d]; }
static uint get_group_id(uint d) { return d + 1 == range.dimensions ? group_number : 0; }
static uint get_global_size(uint d) { return range.sizes[d] * (d + 1 == range.dimensions ? range.groups : 1); }
static uint get_local_id(uint d) { return item / (d > 0 ? range.sizes[0] : 1) / (d > 1 ? range.sizes[1] : 1) % range.sizes[d]; }
static uint get_global_id(uint d) { return get_group_id(d) * range.sizes[d] + get_local_id(d); }

static void wait_at(int line)
{
    waits_at[item] = line;
    swapcontext(&items[item], &scheduler);
}

static void run_group(void (*body)(void))
{
    static char stacks[128][1 << 16];
    uint size = range.sizes[0] * range.sizes[1] * range.sizes[2];
    for (uint i = 0; i < size; i++) {
        getcontext(&items[i]);
        items[i].uc_stack = (stack_t){.ss_sp = stacks[i], .ss_size = sizeof stacks[i]};
        makecontext(&items[i], body, 0);
    }
    do
        for (item = size; item-- > 0;) {
            swapcontext(&scheduler, &items[item]);
            if (waits_at[item] != waits_at[size - 1]) {
                printf("divergent barrier at line %d or %d\n", waits_at[item], waits_at[size - 1]);
                exit(1);
            }
        }
    while (waits_at[0]);
}

#define COMPARE(buffer) \
    if (memcmp(buffer, buffer##_right, sizeof buffer)) \
        wrong += printf("%s differs\n", #buffer) > 0
#define CHECK(name, arguments, comparisons, ...) \
    static void name##_item(void) { name arguments; wait_at(0); } \
    __attribute__((constructor)) static void name##_check(void) \
    { \
        range = (struct range){__VA_ARGS__}; \
        for (group_number = range.groups; group_number-- > 0;) \
            run_group(name##_item); \
        comparisons checked++; \
    }

int main(void)
{
    printf("%u kernels, %u wrong buffers\n", checked, wrong);
    return wrong != 0;
}

#define kernel static
#define global
#define local
#define private
#define constant const
#define __local static
#define barrier(flags) wait_at(__LINE__)

/* Builtins get their operands as `wide`, and a description of their type. */
struct integer {
    int bits;
    wide least, most;
};

#define IS_SIGNED(x) ((__typeof__(x))-1 < 0)
#define INTEGER(x) integer_of(8 * sizeof(x), IS_SIGNED(x))
#define UNSIGNED(x) __typeof__(__builtin_choose_expr(sizeof(x) == 1, (uchar)0, __builtin_choose_expr(sizeof(x) == 2, (ushort)0, __builtin_choose_expr(sizeof(x) == 4, 0u, 0ul))))
/* Names the first operand `a_`, so that nested builtins do not grow exponentially. */
#define WITH(a, type, value) ({ __auto_type a_ = (a); (type)(value); })
#define SAME(a, value) WITH(a, __typeof__(a_), value)

static struct integer integer_of(int bits, int is_signed)
{
    wide span = (wide)1 << bits;
    return (struct integer){bits, is_signed ? -span / 2 : 0, (is_signed ? span / 2 : span) - 1};
}

static wide limited(wide x, wide low, wide high) { return x < low ? low : x > high ? high : x; }
static wide saturated(struct integer t, wide x) { return limited(x, t.least, t.most); }
static wide positive(wide x) { return x < 0 ? -x : x; }
static wide merged(wide a, wide b, wide mask) { return a ^ ((a ^ b) & mask); }
static wide high_half(struct integer t, wide a, wide b) { return t.least ? a * b >> t.bits : (wide)((unsigned __int128)a * b >> t.bits); }

static wide product_saturated(struct integer t, wide a, wide b, wide c)
{
    return t.bits == 64 && !t.least && high_half(t, a, b) ? t.most : saturated(t, a * b + c);
}

/* Zeros from one end, or with a `step` of 0 all ones. */
static int count_bits(struct integer t, wide x, int step)
{
    int count = 0;
    for (int i = 0; i < t.bits; i++) {
        int bit = x >> (step < 0 ? t.bits - 1 - i : i) & 1;
        if (step && bit)
            break;
        count += step || bit;
    }
    return count;
}

static wide rotated(struct integer t, wide x, wide count)
{
    for (count &= t.bits - 1; count; count--)
        x = (ulong)x << 1 | (x >> (t.bits - 1) & 1);
    return x;
}

static wide truncated(long double x) { return x > 0x1p100L ? (wide)1 << 100 : x < -0x1p100L ? -((wide)1 << 100) : (wide)x; }

#define abs(a) WITH(a, UNSIGNED(a_), positive(a_))
#define abs_diff(a, b) WITH(a, UNSIGNED(a_), positive((wide)a_ - (b)))
#define add_sat(a, b) SAME(a, saturated(INTEGER(a_), (wide)a_ + (b)))
#define sub_sat(a, b) SAME(a, saturated(INTEGER(a_), (wide)a_ - (b)))
#define hadd(a, b) SAME(a, ((wide)a_ + (b)) >> 1)
#define rhadd(a, b) SAME(a, ((wide)a_ + (b) + 1) >> 1)
#define clamp(a, b, c) SAME(a, limited(a_, b, c))
#define min(a, b) SAME(a, limited(a_, -((wide)1 << 100), b))
#define max(a, b) SAME(a, limited(a_, b, (wide)1 << 100))
#define clz(a) SAME(a, count_bits(INTEGER(a_), a_, -1))
#define ctz(a) SAME(a, count_bits(INTEGER(a_), a_, 1))
#define popcount(a) SAME(a, count_bits(INTEGER(a_), a_, 0))
#define mul_hi(a, b) SAME(a, high_half(INTEGER(a_), a_, b))
#define mad_hi(a, b, c) SAME(a, high_half(INTEGER(a_), a_, b) + (c))
#define mad_sat(a, b, c) SAME(a, product_saturated(INTEGER(a_), a_, b, c))
#define rotate(a, b) SAME(a, rotated(INTEGER(a_), a_, b))
#define upsample(a, b) WITH(a, __typeof__(_Generic(a_, char: (short)0, uchar: (ushort)0, short: 0, ushort: 0u, int: 0l, uint: 0ul)), a_ * ((wide)1 << 8 * sizeof a_) + (b))
#define mul24(a, b) ((a) * (b))
#define mad24(a, b, c) ((a) * (b) + (c))
#define bitselect(a, b, c) SAME(a, merged(a_, b, c))
#define select(a, b, c) SAME(a, (c) ? (b) : a_)
#define any(a) ((a) < 0)
#define all(a) ((a) < 0)
#define mad(a, b, c) ((a) * (b) + (c))
#undef signbit
#define signbit(a) (copysign(1.0, (double)(a)) < 0)
/* Their results are exact, so double serves for float. */
#define fma(a, b, c) SAME(a, fma(a_, b, c))
#define fmin(a, b) SAME(a, fmin(a_, b))
#define fmax(a, b) SAME(a, fmax(a_, b))
#define fdim(a, b) SAME(a, fdim(a_, b))
#define remainder(a, b) SAME(a, remainder(a_, b))
#define copysign(a, b) SAME(a, copysign(a_, b))
#define fabs(a) SAME(a, fabs(a_))
#define floor(a) SAME(a, floor(a_))
#define ceil(a) SAME(a, ceil(a_))
#define trunc(a) SAME(a, trunc(a_))
#define rint(a) SAME(a, rint(a_))
#define round(a) SAME(a, round(a_))

#define CONVERSIONS(type) \
    static type convert_##type##_sat(long double x) { return saturated(INTEGER((type)0), truncated(x)); }
CONVERSIONS(char) CONVERSIONS(uchar) CONVERSIONS(short) CONVERSIONS(ushort)
CONVERSIONS(int) CONVERSIONS(uint) CONVERSIONS(long) CONVERSIONS(ulong)

#define AS(type, a) ({ __auto_type a_ = (a); type b_; _Static_assert(sizeof a_ == sizeof b_, ""); memcpy(&b_, &a_, sizeof b_); b_; })
#define as_char(a) AS(char, a)
#define as_uchar(a) AS(uchar, a)
#define as_short(a) AS(short, a)
#define as_ushort(a) AS(ushort, a)
#define as_int(a) AS(int, a)
#define as_uint(a) AS(uint, a)
#define as_long(a) AS(long, a)
#define as_ulong(a) AS(ulong, a)

#define UPDATE(p, value) ({ __auto_type p_ = (p); *p_ = (value); })
#define atomic_add(p, b) UPDATE(p, (wide)*p_ + (b))
#define atomic_sub(p, b) UPDATE(p, (wide)*p_ - (b))
#define atomic_and(p, b) UPDATE(p, *p_ & (b))
#define atomic_or(p, b) UPDATE(p, *p_ | (b))
#define atomic_xor(p, b) UPDATE(p, *p_ ^ (b))
#define atomic_min(p, b) UPDATE(p, min(*p_, b))
#define atomic_max(p, b) UPDATE(p, max(*p_, b))
