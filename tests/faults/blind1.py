"""A batch of faults written without sight of the cases, many after reports against PoCL and clvk."""
import threading

from planting import builtin, operator, wrapper
from suite import rewrite
from witness import buffer_of, cl, kernel, outcome

IMAGES = "defined(__IMAGE_SUPPORT__) && __OPENCL_C_VERSION__ >= 120"
DOUBLES = "defined(cl_khr_fp64) && __OPENCL_C_VERSION__ >= 120"


def image_read(kind, shape, arguments, order="RGBA"):
    """A witness that calls read_imagef with `arguments` on an image of 2 texels a side."""

    def observe(queue):
        texels, seen = bytes(range(1, 33)), bytearray(16)
        layout = cl.ImageFormat(getattr(cl.channel_order, order), cl.channel_type.UNORM_INT8)
        if "buffer" in kind:
            image = cl.Image(
                queue.context, cl.mem_flags.READ_ONLY, layout, shape, buffer=buffer_of(queue, texels)
            )
        else:
            image = cl.Image(
                queue.context,
                cl.mem_flags.READ_ONLY | cl.mem_flags.COPY_HOST_PTR,
                layout,
                shape,
                hostbuf=texels,
                is_array="array" in kind,
            )
        source = f"""constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
            kernel void look(read_only {kind}_t m, global float4 *out)
            {{ *out = read_imagef(m, {arguments}); }}"""
        out = buffer_of(queue, seen)
        cl.Program(queue.context, source).build().look(queue, (1,), None, image, out)
        cl.enqueue_copy(queue, seen, out)
        return seen.hex()

    return observe


def read_padded_rows(queue):
    seen = bytearray(32)
    cl.enqueue_copy(
        queue,
        seen,
        buffer_of(queue, bytes(range(1, 33))),
        buffer_origin=(0, 0, 0),
        host_origin=(0, 0, 0),
        region=(4, 2, 2),
        buffer_pitches=(4, 8),
        host_pitches=(6, 0),
    )
    return seen.hex()


def view_sub_buffer(queue):
    host = bytearray(b"a" * 4096 + b"b" * 4096)
    parent = cl.Buffer(queue.context, cl.mem_flags.USE_HOST_PTR, hostbuf=host)
    return parent.get_sub_region(4096, 4096).get_host_array((4,), "u1").tobytes()


def fill_and_count_references(queue):
    buffer = buffer_of(queue, bytes(64))
    cl.enqueue_fill_buffer(queue, buffer, b"abcd", 16, 16).wait()
    queue.finish()
    threading.Event().wait(0.3)
    return buffer.reference_count


def copy_two_mebibytes(queue):
    seen = bytearray((2 << 20) + 3)
    target = buffer_of(queue, seen)
    cl.enqueue_copy(queue, target, buffer_of(queue, b"x" * len(seen)))
    cl.enqueue_copy(queue, seen, target)
    return seen[-8:]


def wait_for_mixed_events(queue):
    marker, user = cl.enqueue_marker(queue), cl.UserEvent(queue.context)
    threading.Timer(1, user.set_status, [cl.command_execution_status.COMPLETE]).start()
    cl.wait_for_events([marker, user])
    return user.command_execution_status


def register_callback_late(queue):
    marker, seen, called = cl.enqueue_marker(queue), [], threading.Event()
    marker.wait()
    marker.set_callback(cl.command_execution_status.RUNNING, lambda state: (seen.append(state), called.set()))
    called.wait(10)
    return seen


def ask_slice_pitch(queue):
    layout = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.UNORM_INT8)
    return cl.Image(queue.context, cl.mem_flags.READ_ONLY, layout, shape=(8, 3), is_array=True).slice_pitch


def ask_names_before_linking(queue):
    program = cl._cl._Program(queue.context, "kernel void k(void) {}")
    return outcome(lambda: program.get_info(cl.program_info.KERNEL_NAMES))


def compile_twice(queue):
    program = cl._cl._Program(queue.context, "kernel void k(global int *p) { *p = N; }")
    program.compile(b"-DN=1")
    return outcome(lambda: program.compile(b"-DN=2"))


def set_empty_local_argument(queue):
    entry = cl.Program(queue.context, "kernel void k(local int *p) { *p = 1; }").build().k
    return outcome(lambda: entry.set_arg(0, cl.LocalMemory(0)))


FAULTS = [
    # A negative power is the reciprocal of the positive one, which overflows first (PoCL 2307).
    builtin(
        "pown-reciprocal-of-overflow",
        "math/pown/f64",
        "double2 pown(double2 x, int2 n)",
        "r = select(r, copysign((double2)0, r), convert_long2(n < 0) & (fabs(r) < 0x1p-1024))",
        ["2.0", "-1030"],
        guard=DOUBLES,
    ),
    # The overload with a scalar exponent multiplies by pow(2, k), which overflows by itself (PoCL 621).
    builtin(
        "ldexp-scale-factor-overflows",
        "math/ldexp/f32",
        "float3 ldexp(float3 x, int k)",
        "if (k > 127) r = select(r, x * INFINITY, x != 0)",
        ["0x1p-20f", "130"],
    ),
    # The shortcut for even integers starts one binade early.
    builtin(
        "cospi-last-odd-binade-is-even",
        "math/cospi/f32",
        "float8 cospi(float8 x)",
        "r = select(r, (float8)1, fabs(x) >= 0x1p23f & fabs(x) < 0x1p24f)",
        ["8388609.0f"],
    ),
    # The quotient has C99's three bits, not OpenCL's seven, in the overload for local pointers.
    builtin(
        "remquo-local-quotient-of-three-bits",
        "math/remquo/f32",
        "float2 remquo(float2 x, float2 y, local int2 *q)",
        "*q %= 8",
        witness=kernel("local int2 q; remquo((float2)(100 + out[0]), (float2)1, &q); out[1] = q.x;"),
    ),
    # Scaling starts where the squares vanish, not where they become subnormal.
    builtin(
        "hypot-squares-are-subnormal",
        "math/hypot/f64",
        "double4 hypot(double4 x, double4 y)",
        "double4 m = fmax(fabs(x), fabs(y)); "
        "r = select(r, sqrt(x * x + y * y), m >= 0x1p-537 & m < 0x1p-511)",
        ["0x1.234567p-530", "0x1.765431p-531"],
        guard=DOUBLES,
    ),
    # The constant folder rounds by adding a half and truncating.
    builtin(
        "round-folded-by-adding-a-half",
        "math/round/f32",
        "float round(float x)",
        "if (FOLDED(x)) r = trunc(x + copysign(0.5f, x))",
        ["0x1.fffffep-2f"],
    ),
    # The conversion goes through a double, which rounds to nearest first.
    builtin(
        "ulong-to-float-rtz-through-double",
        "convert/f32/u64 convert/u64/f32",
        "float4 convert_float4_rtz(ulong4 x)",
        "r = convert_float4_rtz(convert_double4(x))",
        ["0x0fffffffffffffffUL"],
        guard=DOUBLES,
    ),
    # The packing instruction takes its input as signed.
    builtin(
        "uint-to-ushort-sat-packs-signed",
        "convert/u16/u32 convert/u32/u16",
        "ushort8 convert_ushort8_sat(uint8 x)",
        "r = convert_ushort8_sat(as_int8(x))",
        ["0x80000001u"],
    ),
    # Values that float can hold as integers are narrowed to float before they are rounded up.
    builtin(
        "double-to-int-rtp-narrows-first",
        "convert/i32/f64 convert/f64/i32",
        "int3 convert_int3_rtp(double3 x)",
        "r = select(r, convert_int3_rtp(convert_float3(x)), convert_int3(fabs(x) < 0x1p23))",
        ["3.0000000001"],
        guard=DOUBLES,
    ),
    # Doubles are rounded twice, first to float.
    builtin(
        "store-half-rte-rounds-doubles-twice",
        "half/vstore_half_rte/f64",
        "void vstore_half4_rte(double4 x, size_t i, global half *p)",
        "vstore_half4_rte(convert_float4(x), i, p)",
        guard=DOUBLES,
        witness=kernel("vstore_half4_rte((double4)(0x1.0020000001p0 + out[1]), 0, (global half *)out);"),
    ),
    # The product saturates before the addend can bring it back into range.
    builtin(
        "mad-sat-clamps-the-product",
        "integer/mad_sat/i64",
        "long2 mad_sat(long2 a, long2 b, long2 c)",
        "r = add_sat(right(a, b, (long2)0), c)",
        ["0x4000000000000000L", "2", "-5"],
    ),
    # The lane left over after the pair takes a scalar path, whose sum of cross products loses its carry.
    builtin(
        "mul-hi-odd-lane-loses-cross-carry",
        "integer/mul_hi/u64",
        "ulong3 mul_hi(ulong3 a, ulong3 b)",
        "ulong u = (a.z >> 32) * (uint)b.z, v = (b.z >> 32) * (uint)a.z; if (u + v < u) r.z -= 1UL << 32",
        ["0xfffffff0fffffff0UL", "0xfffffff0fffffff0UL"],
    ),
    # A negative count is turned into a rotation to the right, with an arithmetic shift.
    builtin(
        "rotate-backwards-extends-the-sign",
        "integer/rotate/i16",
        "short rotate(short x, short n)",
        "if (n < 0 && x < 0) r |= x >> (-n & 15)",
        ["-32768", "-3"],
    ),
    # The maximum that decides on rescaling is taken over three components, as in the overload before it.
    builtin(
        "length-scales-by-three-components",
        "geometric/length/f64",
        "double length(double4 p)",
        "if (fabs(p.w) > 0x1p512 && all(fabs(p.xyz) < 0x1p500)) r = INFINITY",
        ["1.0, 2.0, 3.0, 0x1p600"],
        guard=DOUBLES,
    ),
    # The overload with scalar edges multiplies by a reciprocal that is only an estimate.
    builtin(
        "smoothstep-scalar-edges-estimate",
        "common/smoothstep/f32",
        "float8 smoothstep(float a, float b, float8 x)",
        "float8 t = (x - a) * as_float(as_uint(1 / (b - a)) & 0xfffff000u); "
        "r = select(r, t * t * (3 - 2 * t), t > 0 & x < b & t < 1)",
        ["0.0f", "3.0f", "1.5f"],
    ),
    # Equality is a difference of zero, which infinities do not have.
    builtin(
        "isequal-by-subtraction",
        "relational/isequal/f64",
        "long16 isequal(double16 x, double16 y)",
        "r &= ~isinf(x)",
        ["INFINITY", "INFINITY"],
        guard=DOUBLES,
    ),
    # The bypass for operands with empty upper halves uses the signed 32-bit division.
    operator(
        "long-division-bypass-is-signed",
        "operator/divide/u64",
        "ulong2 (ulong2 x, ulong2 y)",
        "x / y",
        "if (!((x.s0 | y.s0) >> 32) && (int)y.s0 > 0) r.s0 = (uint)((int)x.s0 / (int)y.s0)",
        ["0x90000000UL", "7"],
    ),
    # The source is chosen by comparing the whole mask element, whose upper bits must be ignored.
    builtin(
        "shuffle2-chooses-source-unmasked",
        "vector/shuffle2/i16",
        "short8 shuffle2(short4 x, short4 y, ushort8 m)",
        "r = right(x, y, select(m, m | (ushort)4, m > (ushort)7))",
        ["1", "2", "8"],
    ),
    # Constant memory is read in whole words, so an address between two is rounded down.
    builtin(
        "vload-constant-rounds-to-a-word",
        "vector/vload/u16",
        "ushort8 vload8(size_t i, const constant ushort *p)",
        "r = right(i, p - ((size_t)p >> 1 & 1))",
        witness=kernel(
            "*(global ushort8 *)out = vload8(0, table + 1 + out[4]);",
            before="constant ushort table[12] __attribute__((aligned(16))) = {1, 2, 3, 4};",
        ),
    ),
    # A range of more than 65535 groups is split, and each part numbers its groups from zero (after clvk 359).
    builtin(
        "group-id-restarts-in-split-range",
        "ndrange/groups/many-*",
        "size_t get_group_id(uint d)",
        "r %= 65535",
        witness=kernel("if (get_global_id(0) == 65540) *out = get_group_id(0);", (65600,), (1,)),
    ),
    # The variant of a kernel for ranges without an offset is chosen by the first two dimensions alone.
    builtin(
        "offset-in-depth-alone-is-dropped",
        "ndrange/offset/*",
        "size_t get_global_id(uint d)",
        "if (d == 2 && !get_global_offset(0) && !get_global_offset(1)) r -= get_global_offset(2)",
        witness=kernel("*out = get_global_id(2);", (1, 1, 1), offset=(0, 0, 5)),
    ),
    # The size of a plane is the width squared.
    builtin(
        "local-linear-id-square-planes",
        "ndrange/work-item/3d ndrange/offset/3d",
        "size_t get_local_linear_id()",
        "r += get_local_id(2) * get_local_size(0) * (get_local_size(0) - get_local_size(1))",
        guard="__OPENCL_C_VERSION__ >= 200",
        witness=kernel(
            "if (get_local_id(2) && !get_local_id(0) && !get_local_id(1)) " "*out = get_local_linear_id();",
            (2, 3, 2),
            (2, 3, 2),
            options="-cl-std=CL3.0",
        ),
    ),
    # Each work-item copies an equal share, and in a group of several rows nobody takes the remainder.
    builtin(
        "async-copy-remainder-in-rows",
        "barrier/async-copy/[23]d barrier/async-copy/i32",
        "event_t async_work_group_copy(global int *to, const local int *from, size_t n, event_t e)",
        "size_t w = get_local_size(0) * get_local_size(1) * get_local_size(2); "
        "r = right(to, from, get_local_size(1) > 1 && n > w ? n - n % w : n, e)",
        witness=kernel(
            "local int a[7]; if (!get_local_id(0) && !get_local_id(1)) "
            "for (int i = 0; i < 7; i++) a[i] = i + 1; barrier(CLK_LOCAL_MEM_FENCE); "
            "event_t e = async_work_group_copy((global int *)out, a, 7, 0); "
            "wait_group_events(1, &e);",
            (2, 2),
            (2, 2),
        ),
    ),
    # Elements of three components are copied as three, not four, so the stride falls short.
    builtin(
        "strided-gather-packs-float3",
        "barrier/async-copy/f32 barrier/async-copy/fourth-lane",
        "event_t async_work_group_strided_copy(local float3 *to, const global float3 *from, size_t n, "
        "size_t s, event_t e)",
        "r = right(to, from, 0, s, e); if (!(get_local_id(0) | get_local_id(1) | get_local_id(2))) "
        "for (size_t i = 0; i < n; i++) to[i] = vload3(i * s, (const global float *)from)",
        witness=kernel(
            "local float3 a[2]; ((global float *)out)[8] = 5; barrier(CLK_GLOBAL_MEM_FENCE); "
            "event_t e = async_work_group_strided_copy(a, (global float3 *)out, 2, 2, 0); "
            "wait_group_events(1, &e); out[9] = a[1].x;"
        ),
    ),
    # The unsigned overload for local memory selects the signed instruction.
    builtin(
        "atom-max-local-ulong-is-signed",
        "atomic/max/u64",
        "ulong atom_max(volatile local ulong *p, ulong v)",
        "(void)sizeof(right(p, v)); r = atom_max((volatile local long *)p, (long)v)",
        guard="defined(cl_khr_int64_extended_atomics)",
        witness=kernel("local ulong a; a = 1; atom_max(&a, 1UL << 63); *out = a;"),
    ),
    # The 64-bit exchange compares only the lower words.
    builtin(
        "atom-cmpxchg-compares-low-words",
        "atomic/cmpxchg/i64",
        "long atom_cmpxchg(volatile global long *p, long c, long v)",
        "r = right(p, c, v); while (r != c && (int)r == (int)c) { c = r; r = right(p, c, v); }",
        guard="defined(cl_khr_int64_base_atomics)",
        witness=kernel("atom_cmpxchg((global long *)out, 1L << 32, 7L);"),
    ),
    # The clamped coordinate is lost for the last axis, so reads behind the image see nothing (PoCL 427).
    builtin(
        "read-3d-loses-clamped-depth",
        "image/address/3d image/border/3d image/coordinate/3d image/literal-sampler/3d",
        "float4 read_imagef(read_only image3d_t m, sampler_t s, int4 c)",
        "if (c.z >= get_image_depth(m)) r.xyz = 0",
        guard=IMAGES,
        witness=image_read("image3d", (2, 2, 2), "edge, (int4)(0, 0, 5, 0)"),
    ),
    # The layer is rounded down like the other coordinates, not to nearest.
    builtin(
        "array-layer-is-rounded-down",
        "image/layer/2d-array image/coordinate/2d-array",
        "float4 read_imagef(read_only image2d_array_t m, sampler_t s, float4 c)",
        "c.z = floor(c.z); r = right(m, s, c)",
        guard=IMAGES,
        witness=image_read("image2d_array", (2, 2, 2), "edge, (float4)(0.75f)"),
    ),
    # Texel buffers have no swizzle, so BGRA is read as RGBA (after clvk 629).
    builtin(
        "texel-buffer-ignores-bgra",
        "image/format/1d-buffer",
        "float4 read_imagef(read_only image1d_buffer_t m, int c)",
        "if (get_image_channel_order(m) == CLK_BGRA) r = r.zyxw",
        guard=IMAGES,
        witness=image_read("image1d_buffer", (2,), "1", order="BGRA"),
    ),
    # The parser of vector specifiers knows lengths of one digit, and takes 16 for 8 (after clvk 730).
    rewrite(
        "printf-sixteen-lanes-become-eight",
        "printf/vector/[iu]8 printf/vector/i16 printf/vector/f32 printf/after-vector/i8",
        when="v16",
        find=r"(%[-+ #0-9.]*)v16([hl])",
        replace=r"\1v8\2",
        tested=False,
        witness=kernel('printf("%v16hhd\\n", (char16)((char8)1, (char8)2));'),
    ),
    # The mechanisms of the rest are named in tests/layer/blind1.c.
    wrapper(
        "row-array-has-no-slice-pitch",
        "image/query/1d-array image/create/1d-array api/query/image",
        ask_slice_pitch,
    ),
    wrapper("default-host-slice-ignores-padding", "memory/*/rect memory/sequence/buffer", read_padded_rows),
    wrapper(
        "sub-buffer-reports-parents-host-ptr",
        "api/query/buffer memory/flags/buffer memory/sub-buffer/*",
        view_sub_buffer,
    ),
    wrapper(
        "partial-fill-keeps-its-reference", "api/lifetime/* memory/fill/buffer", fill_and_count_references
    ),
    wrapper("large-copy-moves-whole-words", "memory/transfer/linear memory/ladder/*", copy_two_mebibytes),
    wrapper("mixed-wait-skips-user-events", "event/host-wait/* event/user/*", wait_for_mixed_events),
    wrapper("late-callback-gets-current-status", "event/callback/*", register_callback_late),
    wrapper(
        "unbuilt-program-lists-no-kernels",
        "api/error/create-kernel api/query/unbuilt-program api/error/build",
        ask_names_before_linking,
    ),
    wrapper(
        "second-compile-takes-source-for-ir",
        "api/program/rebuild api/program/history api/program/link api/error/compile",
        compile_twice,
    ),
    wrapper(
        "empty-local-argument-is-accepted",
        "api/error/kernel-argument memory/local/arguments",
        set_empty_local_argument,
    ),
]
