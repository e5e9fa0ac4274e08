from suite import rewrite

FAULTS = [
    rewrite("barrier-lost-in-called-function", "barrier/call/nested",
            find="(PARAMETERS.\n.\n *GET[^;]*;)\n *BARRIER;", replace=r"\1", tested=False),
    rewrite("work-group-barrier-is-a-fence", "barrier/scope/default",
            find=r"work_group_barrier\(FENCE\)", replace="mem_fence(FENCE)"),
    rewrite("barrier-lost-in-largest-group", "barrier/local/1d", tested=False,
            find=r"BARRIER barrier\(FENCE\)", replace="BARRIER if (n < 1024) barrier(FENCE)"),
    rewrite("divergent-branch-follows-first-item", "barrier/branch/divergent", at="local=67",
            find=r"if \(me < PICK", replace="if (0 < PICK"),
    rewrite("empty-barrier-loop-runs-once", "barrier/loop/for", tested=False,
            find=r"turn < trips; turn\+\+", replace="turn < max(trips, 1u); turn++"),
    rewrite("kept-vector-loses-its-last-lane", "barrier/kept/vector", tested=False,
            find=r"2 \* name\.w", replace="2 * (me == 64 ? 0 : name.w)"),
    rewrite("copy-event-drops-an-element", "barrier/async-copy/shared-event",
            find=r"third, third, events\[0\]", replace="third, third ? third - 1 : 0, events[0]"),
    rewrite("scatter-ignores-stride-7", "barrier/async-copy/u16", tested=False,
            find=r"plan\.lines, plan\.to\.line_pitch, 0", replace="plan.lines, plan.to.line_pitch % 7 ?: 1, 0"),
    rewrite("copy-of-three-lanes-is-packed", "barrier/async-copy/f32", tested=False,
            find=r"WIDTH\(3, VECTOR\(T, 3\)\)", replace="WIDTH(3, T)"),
    rewrite("empty-copy-copies-one", "barrier/async-copy/u8", tested=False,
            find=r"type, 0, plan\.lines, 0", replace="type, 0, max(plan.lines, 1u), 0"),
]
