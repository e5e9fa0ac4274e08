from suite import rewrite

FAULTS = [
    rewrite("exp-one-binade", "math/exp/f32", at="options=default,width=1",
            find=r"r = exp\((.*)\); \(\(global float \*",
            replace=r"r = exp(\1); if (ilogb(\1) == -9) r *= 1.000001f; ((global float *"),
]
