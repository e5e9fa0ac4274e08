from suite import ROOT, rewrite

ADD, AXPY, SUMS = (str(ROOT / "examples" / name) for name in ("add.cl", "axpy.cl", "group_sums.cl"))
STORE = r"out\[i\] = (.*);"

FAULTS = [
    rewrite("user-infinity-clamped", ADD, find=r"x\[i\] \+ y", replace="fmin(x[i] + y, FLT_MAX)"),
    rewrite("user-four-ulps", AXPY, at="local=7", find=STORE,
            replace=r"out[i] = as_float(as_int(\1) + 4 * (i == 40));"),
    rewrite("user-input-overwritten", AXPY, at="local=7", find=STORE,
            replace=r"\0 ((global float *)y)[i] = 0;"),
    rewrite("user-nan-for-zero", AXPY, tested=False, find=STORE, replace=r"out[i] = x[i] == 0 ? NAN : \1;"),
    rewrite("user-index-16-bits", AXPY, tested=False, find=r"size_t i = ", replace="short i = "),
    rewrite("user-odd-group-tail", AXPY, tested=False, find=STORE,
            replace=r"if (get_local_size(0) != 7 || get_local_id(0) != 6) \0"),
    rewrite("user-store-past-the-end", ADD, tested=False, find=r"sum\[i\] = .*;", replace=r"\0 sum[4] = 0;"),
    rewrite("user-large-group-id", SUMS, tested=False, find=r"get_local_id\(0\)",
            replace="(get_local_id(0) & 1023)"),
]
