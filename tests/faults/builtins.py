"""Faults in single overloads of builtins. In a condition or a result, x, y and z are the arguments and r is
the right answer, all of one lane."""
import re

from suite import TYPES, rewrite


def wrong(
    name, case, types, condition, result, function=None, width=1, lane=0, folded=False, tested=False, at=""
):
    """`types` is such as "f32(f32,i32)"; a * after one marks a scalar beside vectors."""
    result_type, *parameters = re.findall(r"\w+\*?", types)
    suffix = str(width) if width > 1 else ""
    function = function or case.split("/")[1]

    def vector(kind):
        return TYPES[kind.strip("*")] + ("" if "*" in kind else suffix)

    def element(variable, kind):
        return variable + (f".s{lane:x}" if suffix and "*" not in kind else "")

    declared = ", ".join(f"{vector(kind)} {letter}_" for kind, letter in zip(parameters, "xyz"))
    lanes = "".join(
        f"{TYPES[kind.strip('*')]} {letter} = {element(letter + '_', kind)}; "
        for kind, letter in zip(parameters, "xyz")
    )
    call = (
        function if " " in function else f"{function}({', '.join(c + '_' for c in 'xyz'[:len(parameters)])})"
    )
    prelude = (
        f"{vector(result_type)} planted({declared}) {{ {vector(result_type)} r_ = {call}; {lanes}"
        f"{TYPES[result_type]} r = {element('r_', result_type)}; "
        f"if ({condition}) {element('r_', result_type)} = {result}; return r_; }}"
    )

    def argument(kind):
        if folded:
            return rf"\(\({vector(kind)}\)\([^;]*\)\)"
        if width == 3 and "*" not in kind:
            return rf"vload3\(i, \(global const {TYPES[kind]} \*\)p.\)"
        return rf"\(\(\(global const {vector(kind)} \*\)p.\)\[[^]]*\]\)"

    arguments = [f"({argument(kind)})" for kind in parameters]
    if " " in function:
        find = re.sub(
            r"[xyz]_",
            lambda match: arguments["xyz".index(match[0][0])],
            re.escape(function).replace("\\ ", " "),
        )
    else:
        find = rf"{function}\({', '.join(arguments)}\)"
    groups = ", ".join(f"\\{number + 1}" for number in range(len(parameters)))
    narrowed = f"options=default,width={width}" + (f",{at}" if at else "")
    return rewrite(
        name,
        case,
        at=narrowed,
        tested=tested,
        when="KERNEL_PARAMETERS",
        prelude=prelude,
        find=f"{vector(result_type)} r; r = {find};",
        replace=f"{vector(result_type)} r; r = planted({groups});",
    )


def ulps(count, kind="float"):
    return f"as_{kind}(as_{'int' if kind == 'float' else 'long'}(r) + {count})"


FAULTS = [
    wrong("exp-one-binade", "math/exp/f32", "f32(f32)", "ilogb(x) == -9", ulps(5), tested=True),
    wrong(
        "log-subnormal-lane-11",
        "math/log/f32",
        "f32(f32)",
        "x > 0 && x < FLT_MIN",
        "-INFINITY",
        width=16,
        lane=11,
        tested=True,
    ),
    wrong(
        "exp-overflows-early",
        "math/exp/f32",
        "f32(f32)",
        "x > 88.7228f && isfinite(r)",
        "INFINITY",
        width=2,
        lane=1,
    ),
    wrong(
        "cos-short-reduction",
        "math/cos/f64",
        "f64(f64)",
        "fabs(x) > 0x1p200 && fabs(r) < 0x1p-50",
        "r * 1.000001",
    ),
    wrong("cbrt-negative-zero", "math/cbrt/f32", "f32(f32)", "x == 0", "0.0f", width=3, lane=2),
    wrong(
        "pow-minus-one-to-infinity",
        "math/pow/f32",
        "f32(f32,f32)",
        "x == -1 && isinf(y)",
        "NAN",
        width=8,
        lane=5,
    ),
    wrong(
        "fma-rounds-twice", "math/fma/f32", "f32(f32,f32,f32)", "1", "(float)((double)x * y + z)", tested=True
    ),
    wrong(
        "round-adds-a-half",
        "math/round/f32",
        "f32(f32)",
        "x > 0 && x < 1",
        "floor(x + 0.5f)",
        width=4,
        lane=3,
    ),
    wrong("fmax-scalar-nan", "math/fmax/f32", "f32(f32,f32*)", "isnan(y)", "y", width=4, lane=1),
    wrong(
        "folded-floor-truncates",
        "math/floor/f32",
        "f32(f32)",
        "1",
        "r + 1",
        width=16,
        lane=0,
        folded=True,
        tested=True,
    ),
    wrong(
        "hypot-overflows", "math/hypot/f64", "f64(f64,f64)", "fabs(x) > 1e200 && fabs(y) > 1e200", "INFINITY"
    ),
    wrong(
        "u64-to-f32-drops-sticky-bits",
        "convert/u64/f32",
        "f32(u64)",
        "x >> 63",
        "(float)(x & ~0x7fful)",
        function="convert_float_rte",
    ),
    wrong(
        "saturate-nan",
        "convert/f32/i32",
        "i32(f32)",
        "isnan(x)",
        "INT_MIN",
        function="convert_int2_sat",
        width=2,
        tested=True,
        at="form=sat",
    ),
    wrong(
        "rtp-subnormal-lost",
        "convert/f64/f32",
        "f32(f64)",
        "x > 0 && x < 0x1p-149",
        "0.0f",
        function="convert_float_rtp",
    ),
    wrong(
        "mad-sat-negative",
        "integer/mad_sat/i64",
        "i64(i64,i64,i64)",
        "(x < 0) != (y < 0) && r < 0",
        "LONG_MIN",
        tested=True,
    ),
    wrong(
        "add-sat-one-early",
        "integer/add_sat/i32",
        "i32(i32,i32)",
        "r == INT_MAX - 1 && x > 1000 && y > 1000",
        "INT_MAX",
        width=8,
        lane=6,
    ),
    wrong("rotate-by-width", "integer/rotate/u16", "u16(u16,u16)", "y == 16", "0", width=16, lane=15),
    wrong("clz-zero", "integer/clz/u8", "u8(u8)", "x == 0", "32", width=3, lane=1),
    wrong(
        "step-at-edge",
        "common/step/f32",
        "f32(f32,f32)",
        "x == y && x > 4",
        "0.0f",
        width=2,
        lane=1,
        tested=True,
    ),
    wrong(
        "isnormal-smallest",
        "relational/isnormal/f64",
        "i64(f64)",
        "fabs(x) == DBL_MIN",
        "0",
        width=4,
        lane=2,
        tested=True,
    ),
    wrong("select-tests-all-bits", "relational/select/u32", "u32(u32,u32,u32)", "z", "y", width=2),
    wrong(
        "shift-count-unmasked",
        "operator/shift-right/u64",
        "u64(u64,u64)",
        "y == 64",
        "0",
        function="x_ >> y_",
        width=2,
        tested=True,
    ),
    rewrite(
        "length-overflows",
        "geometric/length/f32",
        at="options=default,width=3",
        find=r"r = length\((vload3[^;]*)\);",
        replace=r"r = sqrt(dot(\1, \1));",
    ),
    rewrite(
        "vstore-half-rtz-rounds",
        "half/vstore_half_rtz/f32",
        at="options=default,width=8,form=values",
        find="vstore_half8_rtz",
        replace="vstore_half8_rte",
    ),
    rewrite(
        "vload3-local-stride",
        "vector/vload/i16",
        at="options=default,width=3",
        find=r"vload3\(([^,]*), \(local short \*\)w",
        replace=r"vload3(0, (local short *)w + 4 * (\1)",
    ),
    rewrite(
        "shuffle2-ignores-second",
        "vector/shuffle2/u8",
        tested=False,
        when="KERNEL_PARAMETERS",
        prelude="#define first(a, b, mask) shuffle(a, mask)",
        find=r"uchar4 r; r = shuffle2",
        replace="uchar4 r; r = first",
    ),
]
