"""Cases for features that PoCL 3.1 lacks skip by name, and pass on a correct emulation of those features."""
import suite
from faults.group import emulated

EXTENDED_COPIES = r"""
#define async_work_group_copy_fence(flags) wait_group_events(1, events)
#define async_work_group_copy_2D2D(to, t, from, f, size, columns, lines, f_line, t_line, event) \
    async_work_group_copy_3D3D(to, t, from, f, size, columns, lines, 1, f_line, 0, t_line, 0, event)
#define async_work_group_copy_3D3D(to, t, from, f, size, columns, lines, planes, \
                                   f_line, f_plane, t_line, t_plane, e) \
    ({ event_t done = e; \
       for (uint z = 0; z < planes; z++) for (uint y = 0; y < lines; y++) \
           done = async_work_group_copy(bytes(to) + (t + y * t_line + z * t_plane) * size, \
                                        bytes(from) + (f + y * f_line + z * f_plane) * size, \
                                        columns * size, done); \
       done; })
__attribute__((overloadable)) global uchar *bytes(global uint *words) { return (global uchar *)words; }
__attribute__((overloadable)) local uchar *bytes(local uint *words) { return (local uchar *)words; }
"""


def test_emulated_collectives_pass(tmp_path):
    sets = ["work-group-*", "sub-group-vote", "sub-group-scan", "shuffle*", "non-uniform-arithmetic"]
    run = suite.run(tmp_path / "out", *(f"group/{name}/i32" for name in sets), "group/sub-group-query/1d",
                    "--at", "local=67", env=emulated("correct", "").environment())
    assert len(run.cases) == 11 and set(run.statuses.values()) == {"pass"}, run.stdout


def test_emulated_extended_copies_pass(tmp_path):
    env = suite.planted("claims_more,rewrite", when="kernel void copy", prelude=EXTENDED_COPIES,
                        also="cl_khr_extended_async_copies cl_khr_async_work_group_copy_fence")
    run = suite.run(tmp_path / "out", "barrier/async-copy/[23]d", "barrier/async-copy/fence", env=env)
    assert list(run.statuses.values()) == ["pass"] * 3, run.stdout


def test_a_missing_extension_is_named(tmp_path):
    env = suite.planted("claims", claims="0x1030=cl_khr_byte_addressable_store")
    run = suite.run(tmp_path / "out", "atomic/min/i64", "barrier/async-copy/2d", env=env)
    assert set(run.statuses.values()) == {"skip"}
    assert "cl_khr_int64_extended_atomics" in run.cases["atomic/min/i64"]["reason"]
    assert "cl_khr_extended_async_copies" in run.cases["barrier/async-copy/2d"]["reason"]
