"""Model-written faults, many after the fixes of Mesa and PoCL, chosen without sight of the cases."""
import ctypes
import struct
import threading
import time

from planting import builtin, operator, wrapper
from suite import rewrite
from witness import buffer_of, cl, contents, kernel, outcome

SINCE_2_0 = "__OPENCL_C_VERSION__ >= 200"


def filled(queue, size=256):
    return buffer_of(queue, range(size))


def image_of(queue, order, channel, shape, **more):
    form = cl.ImageFormat(getattr(cl.channel_order, order), getattr(cl.channel_type, channel))
    flags = cl.mem_flags.READ_WRITE | (cl.mem_flags.COPY_HOST_PTR if "hostbuf" in more else 0)
    return cl.Image(queue.context, flags, form, shape=shape, **more)


def build(queue, source):
    return cl.Program(queue.context, source).build("-cl-kernel-arg-info")


def read_padded_slices(queue):
    seen = bytearray(64)
    cl.enqueue_copy(queue, seen, filled(queue), buffer_origin=(0, 0, 0), host_origin=(0, 0, 0),
                    region=(4, 2, 2), buffer_pitches=(4, 8), host_pitches=(4, 16))
    return seen.hex()


def map_svm_behind_gate(queue):
    # PyOpenCL holds the interpreter's lock during a blocking SVM map, which would stop the timer.
    library, memory = ctypes.CDLL("libOpenCL.so.1"), cl.csvm_empty(queue.context, 16, "u1")
    handle, address = ctypes.c_void_p(queue.int_ptr), ctypes.c_void_p(memory.ctypes.data)
    gate = cl.UserEvent(queue.context)
    cl.enqueue_marker(queue, wait_for=[gate])
    opener = threading.Timer(1, gate.set_status, [0])
    opener.start()
    library.clEnqueueSVMMap(handle, 1, ctypes.c_uint64(cl.map_flags.READ), address, ctypes.c_size_t(16),
                            0, None, None)
    status = gate.command_execution_status
    opener.join()
    library.clEnqueueSVMUnmap(handle, address, 0, None, None)
    queue.finish()
    return status


def wait_for_good_and_failed(queue):
    events = [cl.UserEvent(queue.context), cl.UserEvent(queue.context)]
    events[0].set_status(0)
    events[1].set_status(-1)
    return outcome(lambda: cl.wait_for_events(events))


def copy_behind_two_gates(queue):
    gates = [cl.UserEvent(queue.context), cl.UserEvent(queue.context)]
    copy = cl.enqueue_copy(queue, filled(queue), filled(queue), wait_for=gates)
    gates[1].set_status(0)
    queue.flush()
    time.sleep(1)
    early = copy.command_execution_status == 0
    gates[0].set_status(0)
    queue.finish()
    return early


def fill_layers_of_rows(queue):
    # PyOpenCL's constructor does not pass on the number of layers of a 1D array.
    create = ctypes.CDLL("libOpenCL.so.1").clCreateImage
    create.restype = ctypes.c_void_p
    form = struct.pack("2I", cl.channel_order.RGBA, cl.channel_type.UNSIGNED_INT8)
    description = struct.pack("I6N2IP", cl.mem_object_type.IMAGE1D_ARRAY, 4, 0, 0, 2, 0, 0, 0, 0, 0)
    handle = create(ctypes.c_void_p(queue.context.int_ptr), ctypes.c_uint64(0), form, description, None, None)
    image, seen = cl.Image.from_int_ptr(handle), bytearray(16)
    for layer, layers, value in (1, 1, 5), (0, 2, 9):
        cl.enqueue_fill_image(queue, image, struct.pack("4I", *[value] * 4), (0, layer), (4, layers))
    cl._cl._enqueue_read_image(queue, image, (0, 1), (4, 1), seen)
    return seen.hex()


def map_part_of_volume(queue):
    image = image_of(queue, "R", "UNSIGNED_INT8", (4, 4, 4), hostbuf=bytes(range(64)))
    return cl.enqueue_map_image(queue, image, cl.map_flags.READ, (0, 0, 0), (4, 2, 2), (1,), "u1")[2:]


def read_alpha_volume(queue):
    out = filled(queue, 16)
    image = image_of(queue, "A", "SIGNED_INT8", (2, 2, 2), hostbuf=bytes(range(1, 9)))
    source = "kernel void k(read_only image3d_t m, global int4 *out) { *out = read_imagei(m, (int4)0); }"
    build(queue, source).k(queue, (1,), None, image, out)
    return contents(queue, out)


def write_huge_texel(queue):
    image, seen = image_of(queue, "RGBA", "UNSIGNED_INT16", (1,)), bytearray(8)
    source = "kernel void k(write_only image1d_t m) { write_imageui(m, 0, (uint4)0x90000000); }"
    build(queue, source).k(queue, (1,), None, image)
    cl._cl._enqueue_read_image(queue, image, (0,), (1,), seen)
    return seen.hex()


def set_long_sampler(queue):
    sampler = cl.Sampler(queue.context, False, cl.addressing_mode.NONE, cl.filter_mode.NEAREST)
    k = build(queue, "kernel void k(sampler_t s) {}").k
    return outcome(lambda: k.set_arg(0, struct.pack("PP", sampler.int_ptr, 0)))


def names_into_short_buffer(queue):
    program = build(queue, "kernel void first() {} kernel void second() {}")
    return ctypes.CDLL("libOpenCL.so.1").clGetProgramInfo(
        ctypes.c_void_p(program.int_ptr), cl.program_info.KERNEL_NAMES, ctypes.c_size_t(4),
        ctypes.create_string_buffer(4), None)


def parent_of_buffer_image(queue):
    buffer = filled(queue)
    return image_of(queue, "RGBA", "UNSIGNED_INT8", (64,), buffer=buffer).associated_memobject is None


FAULTS = [
    # PoCL #2103: an infinite exponent passes the test for an odd integer.
    builtin("pow-infinite-exponent-counts-as-odd", "math/pow/f64", "double4 pow(double4 x, double4 y)",
            "r = x == -(double)INFINITY && y == (double)INFINITY ? x : r", ["-INFINITY", "INFINITY"]),
    # PoCL de024939e: the whole part of an infinity is stored as zero.
    builtin("fract-local-whole-of-infinity-zero", "math/fract/f32", "float2 fract(float2 x, local float2 *p)",
            "*p = isinf(x) ? (float2)0 : *p",
            witness=kernel("local float2 w; volatile float2 x = INFINITY; fract(x, &w); "
                           "*(global float2 *)out = w;")),
    # PoCL d7db76951: the exponent is not clamped, so that its sum with that of x wraps round.
    builtin("ldexp-exponent-sum-wraps-to-infinity", "math/ldexp/f32", "float8 ldexp(float8 x, int n)",
            "if (n < INT_MIN + 150) r = isfinite(x) && x != 0 && ilogb(x) < (int8)(INT_MIN - n) "
            "? copysign((float8)INFINITY, x) : r", ["0x1p-71f", "INT_MIN"]),
    # After PoCL 95c0f07a3: the inner frexp gives a subnormal divisor an implicit leading bit.
    # It is planted at width 4, because PoCL 3.1 hangs at widths 8 and 16.
    builtin("remainder-subnormal-divisor-gains-a-bit", "math/remainder/f64 --at width=4",
            "double4 remainder(double4 x, double4 y)",
            "r = right(x, y != 0 && fabs(y) < DBL_MIN ? copysign((DBL_MIN + fabs(y)) / 2, y) : y)",
            ["0x1.8p-1030", "0x1p-1032"]),
    # The constant folder evaluates the product and the sum one after the other.
    builtin("fma-double-folded-in-two-steps", "math/fma/f64", "double fma(double x, double y, double z)",
            "if (FOLDED(x) && FOLDED(y) && FOLDED(z)) { volatile double product = x * y; r = product + z; }",
            ["1 + 0x1p-30", "1 - 0x1p-30", "-1"]),
    # The parity of the exponent is read after its conversion to float, where all beyond 2^24 are even.
    builtin("pown-parity-read-from-a-float", "math/pown/f32", "float3 pown(float3 x, int3 n)",
            "r = abs(n) > (uint3)0x1000000 ? fabs(r) : r", ["-1", "0x1000001"]),

    # After PoCL 76816f7e3: the conversion back saturates, which hides that the value was rounded up.
    builtin("rtn-round-trip-saturates-at-long-max", "convert/i64/f64", "double2 convert_double2_rtn(long2 x)",
            "r = x == LONG_MAX ? (double2)0x1p63 : r", ["LONG_MAX"]),
    # After PoCL e82ade740: NaN is left to the clamp, whose fmin returns the upper bound.
    builtin("sat-rtp-clamps-nan-to-ushort-max", "convert/f64/u16",
            "ushort8 convert_ushort8_sat_rtp(double8 x)",
            "r = right(isnan(x) ? (double8)65535 : x)", ["NAN"]),
    # The constant folder holds every number in a double, and so rounds twice.
    builtin("folded-ulong-to-float-rounds-twice", "convert/u64/f32", "float convert_float(ulong x)",
            "if (FOLDED(x)) { volatile double wide = (double)x; r = (float)wide; }", ["0x1000001000000001"]),

    # After PoCL c6da54166: a double is first narrowed to the nearest float.
    builtin("vstorea-half8-rtn-narrows-to-nearest-first", "half/vstorea_half_rtn/f64",
            "void vstorea_half8_rtn(double8 x, size_t i, global half *p)",
            "right(convert_double8(convert_float8(x)), i, p)",
            witness=kernel("volatile double8 x = 1 - 0x1p-40; vstorea_half8_rtn(x, 0, (global half *)out);")),

    # After Mesa 24.2, 8- and 16-bit bit_count: the operand is widened with its sign.
    builtin("popcount-short3-counts-the-extension", "integer/popcount/i16", "short3 popcount(short3 x)",
            "r += (x < (short3)0) & (short3)16", ["-2"]),
    # After Mesa 24.1.6, the lowering of ufind_msb64: a signed test takes a high word with bit 31 for empty.
    builtin("clz-ulong8-high-word-tested-signed", "integer/clz/u64", "ulong8 clz(ulong8 x)",
            "r = right(as_long8(x) < 0 ? x & 0xffffffffUL : x)", ["0x8000000000000100"]),
    # The product saturates on its own, though the addend would bring it back into range.
    builtin("mad-sat-long4-saturates-the-product", "integer/mad_sat/i64",
            "long4 mad_sat(long4 x, long4 y, long4 z)",
            "r = add_sat(right(x, y, (long4)0), z)", ["0x4000000000000001", "2", "-100"]),

    # After PoCL 826256794: scaling starts where one square overflows, too late for the sum of squares.
    builtin("distance-float3-scales-too-late", "geometric/distance/f32", "float distance(float3 x, float3 y)",
            "if (r > 0x1.00001p64f && all(fabs(x - y) < 0x1p64f)) r = INFINITY", ["0x1.8p63f", "0"]),
    # After PoCL 40f365725: the answer is the sign of x - edge, which is negative for -0 - +0.
    builtin("step-scalar-edge-orders-the-zeros", "common/step/f64", "double4 step(double edge, double4 x)",
            "if (as_long(edge) == 0) r = as_long4(x) == LONG_MIN ? (double4)0 : r", ["0.0", "-0.0"]),
    # The condition of the scalar overload passes through a 32-bit register.
    builtin("select-double-condition-cut-to-a-word", "relational/select/f64",
            "double select(double x, double y, ulong z)",
            "r = right(x, y, z & 0xffffffffUL)", ["1", "2", "0x100000000"]),

    # A run-time shortcut for wide powers of two masks the dividend, as is right only for unsigned numbers.
    operator("long2-remainder-masks-for-wide-powers", "operator/remainder/i64",
             "long2 (long2 x, long2 y)", "x % y",
             "r = y > 0xffffffffL && popcount(y) == 1 ? x & (y - 1) : r", ["-5", "0x200000000"]),

    # The counterpart of PoCL 9c64661a0: at an address that is aligned for four lanes, four are stored.
    builtin("vstore3-local-short-widens-when-aligned", "vector/vstore/i16",
            "void vstore3(short3 x, size_t i, local short *p)",
            "if ((size_t)(p + 3 * i) % 8 == 0) p[3 * i + 3] = 0",
            witness=kernel("local short4 v; v = (short4)5; vstore3((short3)1, 0, (local short *)&v); "
                           "*(global short4 *)out = v;")),

    # After Mesa 24.2, offsets being usize: those of the second and third dimension pass through 32 bits.
    wrapper("outer-global-offsets-cut-to-32-bits", "ndrange/offset/*",
            kernel("*out = get_global_id(1);", size=(1, 1), offset=(0, (1 << 32) + 5))),
    # After Mesa 24.2, huge grids: a grid is split at 65535 groups, and the base of a part is not added in y.
    builtin("group-id-y-restarts-in-a-split-grid", "ndrange/groups/many-y ndrange/work-item/[23]d",
            "size_t get_group_id(uint d)",
            "if (d == 1) r %= 65535",
            witness=kernel("if (get_global_id(1) == 65540) *out = get_group_id(1);", (1, 65541), (1, 1))),

    # The scatter steps by three lanes an element, though a three-lane vector occupies four.
    builtin("strided-scatter-packs-int3", "barrier/async-copy/i32 barrier/async-copy/fourth-lane",
            "event_t async_work_group_strided_copy(global int3 *to, const local int3 *from, size_t n, "
            "size_t stride, event_t e)",
            "r = right(to, from, stride > 1 ? 0 : n, stride, e); "
            "if (stride > 1 && get_local_id(0) + get_local_id(1) + get_local_id(2) == 0) "
            "for (size_t i = 0; i < n; i++) vstore3(from[i], i * stride, (global int *)to)",
            witness=kernel("local int3 v[2]; v[0] = 1; v[1] = 2; barrier(CLK_LOCAL_MEM_FENCE); "
                           "event_t e = async_work_group_strided_copy((global int3 *)out, "
                           "(const local int3 *)v, (size_t)2, (size_t)2, 0); wait_group_events(1, &e);")),
    # The rows of a work-group each take an equal share of the elements, and the remainder is left out.
    builtin("async-copy-rows-share-without-remainder",
            "barrier/async-copy/f32 barrier/async-copy/[23]d barrier/async-copy/loop",
            "event_t async_work_group_copy(local float *to, const global float *from, size_t n, event_t e)",
            "r = right(to, from, n - n % get_local_size(1), e)",
            witness=kernel("local float v[3]; global float *p = (global float *)out; "
                           "if (get_local_id(1) == 0) { v[2] = 0; p[2] = 7; } "
                           "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); "
                           "event_t e = async_work_group_copy((local float *)v, (const global float *)p, "
                           "(size_t)3, 0); wait_group_events(1, &e); p[8 + get_local_id(1)] = v[2];",
                           (1, 2), (1, 2))),

    # After PoCL bf12c23f7: the unsigned 64-bit minimum in local memory uses the signed instruction.
    builtin("atom-min-local-ulong-compares-signed", "atomic/min/u64",
            "ulong atom_min(volatile local ulong *p, ulong v)",
            "if (0) right(p, v); r = atom_min((volatile local long *)p, (long)v)",
            guard="defined(cl_khr_int64_extended_atomics)",
            witness=kernel("local ulong v; v = 5; atom_min((volatile local ulong *)&v, ~0UL); *out = v;")),
    # A failed exchange writes back only the low word of the value that it found.
    builtin("failed-exchange-updates-half-of-expected", "atomic/compare-exchange-strong/i64",
            "bool atomic_compare_exchange_strong_explicit(volatile global atomic_long *p, private long *e, "
            "long v, memory_order good, memory_order bad, memory_scope scope)",
            "long before = *e; r = right(p, e, v, good, bad, scope); "
            "if (!r) *e = (before & ~0xffffffffL) | (*e & 0xffffffffL)", guard=SINCE_2_0,
            witness=kernel("long e = 0; out[0] = 0x500000003; atomic_compare_exchange_strong_explicit("
                           "(volatile global atomic_long *)out, &e, 1L, memory_order_relaxed, "
                           "memory_order_relaxed, memory_scope_device); out[1] = e;",
                           options="-cl-std=CL3.0")),

    # After Mesa 24.2, the fast path of sw_copy: tight rows on both sides are taken to mean tight slices.
    wrapper("read-rect-tight-rows-imply-tight-slices",
            "memory/transfer/rect memory/sub-buffer/rect memory/sequence/buffer", read_padded_slices),
    # After PoCL 2105d7fd7: a map for reading with no wait list has nothing to do, and so does not block.
    wrapper("svm-read-map-shortcut-does-not-block",
            "memory/svm/coarse memory/svm/pointers event/user/map event/query/commands", map_svm_behind_gate),

    # After Mesa 24.2, checking all dependencies for an error: only the first status is looked at.
    wrapper("wait-reports-only-the-first-status", "event/user/status event/host-wait/queues api/error/event",
            wait_for_good_and_failed),
    # A wait list is pruned to the last event of each queue, and user events count as one queue.
    wrapper("copy-waits-for-last-user-event-alone",
            "event/command/copy-buffer event/callback/chained", copy_behind_two_gates),

    # After Mesa 24.2, the minimum image height: the layers of a 1D array are clipped to its height of 1.
    wrapper("array-fill-clips-layers-to-height", "image/fill/1d-array image/sequence/1d-array",
            fill_layers_of_rows),
    # After Mesa 24.1.6, pitches of maps: the slice pitch is that of the region, but the memory is the image.
    wrapper("mapped-slice-pitch-follows-the-region", "image/map/3d image/sequence/3d", map_part_of_volume),
    # After PoCL eb5faed97: the samplerless read of a volume puts the one channel of CL_A first.
    builtin("samplerless-volume-reads-alpha-as-red", "image/format/3d image/address/3d image/size/3d",
            "int4 read_imagei(read_only image3d_t m, int4 at)",
            "if (get_image_channel_order(m) == CLK_A) r = (int4)(r.w, 0, 0, 1)",
            guard="__OPENCL_C_VERSION__ >= 120", witness=read_alpha_volume),
    # Saturation to 16 bits uses a signed pack instruction, which sends 2^31 and above to zero.
    builtin("write-imageui-1d-packs-as-signed", "image/write/1d",
            "void write_imageui(write_only image1d_t m, int at, uint4 c)",
            "right(m, at, get_image_channel_data_type(m) == CLK_UNSIGNED_INT16 "
            "? as_uint4(max(as_int4(c), 0)) : c)",
            guard="__OPENCL_C_VERSION__ >= 120", witness=write_huge_texel),

    # After Mesa 24.2, %% in u_printf: a format without arguments is written out as it stands.
    rewrite("bare-format-keeps-both-percent-signs", "printf/text/* printf/output/*", tested=False,
            when="printf", find=r'(printf\("[^"]*%%)([^"]*"\))', replace=r"\1%%\2",
            witness=kernel('printf("100%% done\\n");')),

    # After Mesa 24.1.6, the size check of a sampler argument: any size that is large enough passes.
    wrapper("sampler-argument-may-be-oversized", "api/error/kernel-argument api/error/image-argument",
            set_long_sampler),
    # PoCL b862397ea: the names are cut to fit the buffer, where CL_INVALID_VALUE is due.
    wrapper("kernel-names-cut-to-fit-silently", "api/query/program api/query/unbuilt-program",
            names_into_short_buffer),
    # PoCL 8bd02125b: only a sub-buffer records its parent.
    wrapper("buffer-image-has-no-associated-object",
            "api/query/image image/query/1d-buffer image/create/1d-buffer", parent_of_buffer_image),
]
