"""The eighth batch of faults that a model wrote without looking at the cases."""
import ctypes
import time

from planting import builtin, operator, wrapper
from suite import rewrite
from witness import buffer_of, cl, contents, kernel, np, outcome


def loader():
    return ctypes.CDLL("libOpenCL.so.1")


def handle(thing):
    return ctypes.c_void_p(thing.int_ptr)


def sampled(order, channel, shape, pixels, sampler, coordinate, read="read_imagef"):
    """A witness that reads one pixel in a kernel."""

    def observe(queue):
        form = cl.ImageFormat(getattr(cl.channel_order, order), getattr(cl.channel_type, channel))
        image = cl.Image(queue.context, cl.mem_flags.COPY_HOST_PTR, form, shape, hostbuf=bytearray(pixels))
        out = buffer_of(queue, 16)
        source = f"""constant sampler_t s = {sampler};
            kernel void k(read_only image{len(shape)}d_t m, global float4 *out)
            {{ *out = as_float4({read}(m, s, {coordinate})); }}"""
        cl.Program(queue.context, source).build().k(queue, (1,), None, image, out)
        return contents(queue, out)

    return observe


def buffer_image(queue):
    make, storage = loader().clCreateImage, buffer_of(queue, range(32))
    make.restype = ctypes.c_void_p
    form = (ctypes.c_uint * 2)(cl.channel_order.RGBA, cl.channel_type.UNSIGNED_INT8)
    fields = (ctypes.c_size_t * 9)(cl.mem_object_type.IMAGE1D_BUFFER, 8, 0, 0, 0, 0, 0, 0, storage.int_ptr)
    image = make(handle(queue.context), ctypes.c_ulong(0), form, fields, None, None)
    return cl.Image.from_int_ptr(image, retain=False)


def copy_within_a_buffer(queue):
    memory = buffer_of(queue, range(16))
    cl.enqueue_copy(queue, memory, memory, byte_count=8, src_offset=0, dst_offset=8)
    return contents(queue, memory)


def order_of_destructors(queue):
    seen, memory = [], buffer_of(queue, 16)
    note = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)(lambda _, data: seen.append(data))
    for number in 1, 2:
        loader().clSetMemObjectDestructorCallback(handle(memory), note, ctypes.c_void_p(number))
    memory.release()
    return seen


def read_into_wider_rows(queue):
    return contents(
        queue, buffer_of(queue, range(1, 17)), 32, buffer_origin=(0, 0), host_origin=(0, 1), region=(4, 2),
        buffer_pitches=(4,), host_pitches=(8,),
    )


def references_after_a_map(queue):
    image = buffer_image(queue)
    mapped = cl.enqueue_map_image(queue, image, cl.map_flags.READ, (0,), (8,), (32,), np.uint8)[0]
    mapped.base.release(queue).wait()
    del mapped
    time.sleep(0.2)
    return image.reference_count


def status_of_a_failed_user_event(queue):
    event = cl.UserEvent(queue.context)
    event.set_status(-42)
    return event.command_execution_status


def time_of_a_held_fill(queue):
    queue = cl.CommandQueue(queue.context, None, cl.command_queue_properties.PROFILING_ENABLE)
    gate, memory = cl.UserEvent(queue.context), buffer_of(queue, 16)
    fill = cl.enqueue_fill_buffer(queue, memory, np.uint8(1), 0, 16, wait_for=[gate])
    seen = outcome(lambda: fill.profile.end)
    gate.set_status(0)
    queue.finish()
    return seen


def type_of_a_library(queue):
    part = cl.Program(queue.context, "int f(void) { return 1; }").compile()
    library = cl.link_program(queue.context, [part], ["-create-library"])
    return library.get_build_info(queue.device, cl.program_build_info.BINARY_TYPE)


def source_with_a_zero_length(queue):
    make = loader().clCreateProgramWithSource
    make.restype = ctypes.c_void_p
    strings, lengths = (ctypes.c_char_p * 2)(b"// one\n", b"// two\n"), (ctypes.c_size_t * 2)(7, 0)
    return cl._cl._Program.from_int_ptr(make(handle(queue.context), 2, strings, lengths, None)).get_info(
        cl.program_info.SOURCE
    )


def null_after_a_buffer(queue):
    source = "kernel void k(global int *out, global int *p) { *out = p ? 1 : 2; }"
    k, out = cl.Program(queue.context, source).build("-cl-kernel-arg-info").k, buffer_of(queue, 4)
    k.set_args(out, out)
    loader().clSetKernelArg(handle(k), 1, ctypes.c_size_t(8), None)
    cl.enqueue_nd_range_kernel(queue, k, (1,), None)
    return contents(queue, out)


FAULTS = [
    # A vector library is looser than 2 ULP, here in its table entry for cbrt(4) (after PoCL 2320).
    builtin(
        "cbrt-table-entry-is-loose", "math/cbrt/f64", "double4 cbrt(double4 x)",
        "long4 hit = isnormal(x) & (((as_long4(x) >> 52) & 2047) % 3 == 2);"
        "r = as_double4(as_long4(r) + (hit & 4))",
        ["5.0"],
    ),
    # The mask for the magnitude is too wide and keeps the old sign (libclc, LLVM 124598).
    builtin(
        "copysign-odd-lane-keeps-old-sign", "math/copysign/f64", "double3 copysign(double3 x, double3 y)",
        "r.s2 = as_double(as_long(r.s2) | (as_long(x.s2) & LONG_MIN))", ["-2.0", "1.0"],
    ),
    # The sign is restored by comparing x with fabs(x), which are equal for -0 (after PoCL 2322).
    builtin(
        "asinpi-negative-zero-is-positive", "math/asinpi/f64", "double2 asinpi(double2 x)",
        "r = x == fabs(x) ? fabs(r) : r", ["-0.0"],
    ),
    # The shortcut of pow for a base of 1 comes before powr's own test for an infinite exponent.
    builtin(
        "powr-shares-the-shortcut-for-one", "math/powr/f32", "float8 powr(float8 x, float8 y)",
        "r = (x == 1.0f) & isinf(y) ? (float8)1.0f : r", ["1.0f", "INFINITY"],
    ),
    # exp(|x|) / 2 overflows a little before cosh does.
    builtin(
        "cosh-halves-after-overflow", "math/cosh/f64", "double cosh(double x)",
        "if (fabs(x) > 0x1.62e42fefa39efp+9) r = INFINITY", ["710.0"],
    ),
    # With >= for >, equal magnitudes never reach fmax.
    builtin(
        "maxmag-tie-takes-the-first", "math/maxmag/f32", "float4 maxmag(float4 x, float4 y)",
        "r = fabs(x) == fabs(y) ? x : r", ["-3.0f", "3.0f"],
    ),
    # Saturation is skipped when the widths are equal, whatever the signedness.
    builtin(
        "same-width-sat-is-a-no-op",
        "convert/i16/u16 convert/u16/i16",
        "short8 convert_short8_sat(ushort8 x)", "r = as_short8(x)", ["40000"]
    ),
    # The packed widening instruction treats subnormal operands as zeros.
    builtin(
        "widening-flushes-subnormal-floats",
        "convert/f64/f32 convert/f32/f64",
        "double2 convert_double2(float2 x)",
        "r = fabs(r) < 0x1p-126 ? copysign((double2)0.0, r) : r", ["0x1p-130f"],
    ),
    # Beyond 32 bits the words are converted apart, and the low one by the signed instruction.
    builtin(
        "double-to-ulong-low-word-is-signed",
        "convert/u64/f64 convert/f64/u64",
        "ulong4 convert_ulong4(double4 x)",
        "r = (r >> 32 != 0) & ((r & 0x80000000UL) != 0) ? r & ~0x7fffffffUL : r", ["0x1.c0000001p32"],
    ),
    # A pointer cast to three-lane vectors loses their padding (after clspv 846).
    builtin(
        "vstorea-half3-rtz-is-packed",
        "half/vstorea_half_rtz/f64",
        "void vstorea_half3_rtz(double3 x, size_t i, global half *p)",
        "if (0) right(x, i, p); vstore_half3_rtz(x, i, p)",
        witness=kernel("vstorea_half3_rtz((double3)1.0, 1, (global half *)out);"),
    ),
    # A narrow type is widened wrongly, here one operand with zeros (after libclc, intel/llvm 4802).
    builtin(
        "mul-hi-char-widens-one-operand-unsigned", "integer/mul_hi/i8", "char16 mul_hi(char16 x, char16 y)",
        "r = convert_char16((convert_int16(as_uchar16(x)) * convert_int16(y)) >> 8)", ["-3", "100"],
    ),
    # A constant factor 2^k becomes a shift by 32 - k, which wraps for k = 0.
    builtin(
        "mad-hi-by-constant-one-shifts-by-width", "integer/mad_hi/u32", "uint mad_hi(uint x, uint y, uint z)",
        "if (FOLDED(y) && y == 1) r = x + z", ["7", "1", "2"],
    ),
    # The 64-bit comparison is made of signed 32-bit ones, also for the low words.
    builtin(
        "min-long-low-words-compare-signed", "integer/min/i64", "long2 min(long2 x, long2 y)",
        "r = (x >> 32 == y >> 32) & (((x ^ y) & 0x80000000L) != 0) ? x ^ y ^ r : r", ["1", "0x80000000L"],
    ),
    # The shortcut for an empty mask compares floats, so the mask of the sign bit alone takes it.
    builtin(
        "bitselect-takes-sign-mask-for-zero",
        "relational/bitselect/f32",
        "float bitselect(float x, float y, float z)",
        "if (z == 0.0f) r = x", ["1.0f", "-1.0f", "-0.0f"],
    ),
    # The signs are gathered by the instruction for 32-bit lanes.
    builtin(
        "any-of-longs-sees-low-words",
        "relational/any/i64",
        "int any(long4 x)", "r = any(as_int8(x))", ["0x80000000L"]
    ),
    # fabs(x) is compared with the largest number instead of with infinity.
    builtin(
        "isfinite-excludes-the-largest",
        "relational/isfinite/f64",
        "long3 isfinite(double3 x)", "r = fabs(x) < DBL_MAX", ["DBL_MAX"]
    ),
    # The quotient is a product with a reciprocal, which is flushed when it is subnormal.
    operator(
        "float-division-by-huge-is-zero",
        "operator/divide/f32 math/divide/f32",
        "float4 (float4 x, float4 y)", "x / y",
        "r = isfinite(y) & (fabs(y) > 0x1p126f) ? x * copysign((float4)0.0f, y) : r",
        ["0x1p120f", "0x1p127f"],
    ),
    # The indices are reduced by the number of lanes of the result instead of the source.
    builtin(
        "narrowing-shuffle-masks-by-result", "vector/shuffle/u16", "ushort4 shuffle(ushort8 x, ushort4 m)",
        "r = right(x, m & (ushort)3)", ["(ushort8)(1, 2, 3, 4, 5, 6, 7, 8)", "6"],
    ),
    # Off a word boundary two loads are merged into one register, and the first extends its sign.
    builtin(
        "vload2-unaligned-shorts-extend-low-lane",
        "vector/vload/i16",
        "short2 vload2(size_t i, const global short *p)",
        "if ((size_t)p & 2 && r.s0 < 0) r.s1 = -1",
        witness=kernel(
            "*out = 0x180000000UL; out[1] = as_uint(vload2(0, (const global short *)out + 1));"
        ),
    ),
    # The unused depth of a plane gets the default of the ids (after libclc, LLVM 153784).
    builtin(
        "global-depth-of-a-plane-is-zero",
        "ndrange/work-item/2d ndrange/dimension/*",
        "size_t get_global_size(uint d)",
        "if (d == 2 && get_work_dim() == 2) r = 0", witness=kernel("*out = get_global_size(2);", (1, 1)),
    ),
    # The local ids are packed into one register, with six bits for the depth.
    builtin(
        "local-depth-id-has-six-bits",
        "ndrange/work-item/3d ndrange/groups/boxes ndrange/required-size/3d barrier/local/3d",
        "size_t get_local_id(uint d)", "if (d == 2) r &= 63",
        witness=kernel("out[get_global_id(2)] = get_local_id(2);", (1, 1, 128), (1, 1, 128)),
    ),
    # For an odd range that fits no single group the driver picks groups of 64, and forgets the remainder.
    wrapper(
        "chosen-group-size-drops-remainder",
        "ndrange/work-item/1d ndrange/offset/1d ndrange/groups/many-x ndrange/non-uniform/1d",
        kernel("out[get_global_id(0)] = 1;", (4099,)),
    ),
    # The lowering switches on the flags, and has no case for both fences together.
    builtin(
        "barrier-with-both-fences-is-dropped",
        "barrier/scope/* barrier/random/*",
        "void barrier(cl_mem_fence_flags f)",
        "if (f != (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)) right(f)",
        witness=kernel(
            "local int a[64]; size_t i = get_local_id(0); a[i] = i + 1;"
            "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); out[i] = a[63 - i] == 64 - i;",
            (64,), (64,),
        ),
    ),
    # A transfer is split at 16 KiB, and the source does not advance for the second part.
    builtin(
        "async-copy-second-burst-rereads-source", "barrier/async-copy/f32 barrier/async-copy/l*",
        "event_t async_work_group_copy(local float4 *to, const global float4 *from, size_t n, event_t e)",
        "r = right(to, from, n > 1024 ? 1024 : n, e); if (n > 1024) r = right(to + 1024, from, n - 1024, r)",
        witness=kernel(
            "local float4 a[1025]; out[0] = 0x3f800000; barrier(CLK_GLOBAL_MEM_FENCE);"
            "event_t e = async_work_group_copy(a, (const global float4 *)out, 1025, 0);"
            "wait_group_events(1, &e); out[1] = a[1024].x;"
        ),
    ),
    # The loop of exchanges leaves early when there is nothing to store, and returns the wrong variable.
    builtin(
        "atomic-max-early-exit-returns-operand",
        "atomic/max/u32",
        "uint atomic_max(volatile local uint *p, uint v)",
        "if (v < r) r = v", witness=kernel("local uint a; a = 9; *out = atomic_max(&a, 4u);"),
    ),
    # The old value comes back through a 32-bit temporary.
    builtin(
        "atom-xchg-returns-the-low-word",
        "atomic/xchg/i64",
        "long atom_xchg(volatile global long *p, long v)", "r = (int)r",
        witness=kernel("*out = 0x500000001UL; out[1] = atom_xchg((global long *)out, 2L);"),
    ),
    # Equal base pointers are taken for a copy onto itself (PoCL 677).
    wrapper(
        "copy-within-a-buffer-is-skipped",
        "memory/transfer/linear memory/sequence/buffer memory/ladder/buffer api/error/copy-buffer",
        copy_within_a_buffer,
    ),
    # The callbacks are appended to a list instead of pushed on a stack.
    wrapper("destructors-run-oldest-first", "api/lifetime/memory-destructor", order_of_destructors),
    # Rows that must be spread out on the host are staged, and their origin is found with the buffer's pitch.
    wrapper(
        "rect-read-host-row-has-buffer-pitch",
        "memory/transfer/rect memory/sub-buffer/rect*",
        read_into_wider_rows,
    ),
    # The map retains a buffer image, and the unmap goes straight to its buffer (after clvk 693).
    wrapper(
        "mapped-buffer-image-is-never-freed",
        "api/lifetime/after-image-commands",
        references_after_a_map,
    ),
    # Every error is stored as the one internal status for failure (after PoCL 1459).
    wrapper(
        "user-event-error-becomes-minus-one",
        "event/user/status event/failure/* api/query/event",
        status_of_a_failed_user_event,
    ),
    # The times are read whatever the state of the command, as long as its queue has profiling.
    wrapper(
        "pending-command-has-profiling-times",
        "event/profiling/* api/error/event api/query/event",
        time_of_a_held_fill,
    ),
    # The orders with a transparent border are listed without BGRA (after PoCL 2255).
    builtin(
        "bgra-border-is-opaque",
        "image/border/2d image/address/2d image/format/2d image/literal-sampler/2d",
        "float4 read_imagef(read_only image2d_t m, sampler_t s, int2 c)",
        "if (get_image_channel_order(m) == CLK_BGRA"
        " && (__builtin_astype(s, size_t) & 14) == CLK_ADDRESS_CLAMP"
        " && any((c < 0) | (c >= get_image_dim(m)))) r.w = 1.0f",
        witness=sampled(
            "BGRA", "UNORM_INT8", (2, 2), range(16), "CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST", "(int2)(-1, 0)"
        ),
        guard="defined __IMAGE_SUPPORT__",
    ),
    # The column is clamped in a copy of the coordinate, so a read runs on into the next row (after PoCL 427).
    builtin(
        "unclamped-column-reads-the-next-row",
        "image/address/2d image/border/2d image/coordinate/2d image/literal-sampler/2d",
        "uint4 read_imageui(read_only image2d_t m, sampler_t s, int2 c)",
        "int2 n = get_image_dim(m);"
        "if ((__builtin_astype(s, size_t) & 14) == CLK_ADDRESS_CLAMP_TO_EDGE && c.x >= n.x"
        " && c.y >= 0 && c.y < n.y - c.x / n.x) c = (int2)(c.x % n.x, c.y + c.x / n.x); r = right(m, s, c)",
        witness=sampled(
            "RGBA", "UNSIGNED_INT8", (2, 2), range(16), "CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST",
            "(int2)(2, 0)", "read_imageui",
        ),
        guard="defined __IMAGE_SUPPORT__",
    ),
    # The two bytes of a char2 are fetched as wider lanes (PoCL 1007).
    rewrite(
        "printf-char2-lanes-are-too-wide",
        "printf/vector/?8 printf/after-vector/?8",
        when="printf", find="(%[-+#0-9.]*v2)hh", replace=r"\1h",
        witness=kernel('printf("%v2hhx\\n", (uchar2)(0xa1, 0xa2));'), tested=False,
    ),
    # Whatever is not an executable is reported as a compiled object (after PoCL 425).
    wrapper(
        "library-reports-compiled-object",
        "api/program/library api/program/link api/program/object-binaries api/query/program",
        type_of_a_library,
    ),
    # Once there are lengths they are believed, also the zero that stands for a terminated string.
    wrapper(
        "zero-source-length-means-empty",
        "api/program/source-pieces api/query/program",
        source_with_a_zero_length,
    ),
    # A null value is taken for local memory, so nothing is stored for a global pointer (after PoCL 69).
    wrapper(
        "null-argument-keeps-previous-buffer",
        "ndrange/argument/global",
        null_after_a_buffer,
    ),
]
