"""PoCL 3.1 has no collective functions, so these faults are planted in an emulation of them."""
from pathlib import Path

from suite import Fault

CLAIMS = ("__opencl_c_subgroups __opencl_c_work_group_collective_functions "
          "cl_khr_work_group_uniform_arithmetic cl_khr_subgroup_shuffle cl_khr_subgroup_shuffle_relative "
          "cl_khr_subgroup_non_uniform_arithmetic")
FOLDS = {"add": "0, a + b", "mul": "1, a * b", "min": "INT_MAX, min(a, b)", "max": "INT_MIN, max(a, b)",
         "and": "~0, a & b", "or": "0, a | b", "xor": "0, a ^ b",
         "logical_and": "1, a && b", "logical_or": "0, a || b", "logical_xor": "0, !a != !b"}
EXTENTS = {"reduce": "size", "scan_inclusive": "lane + 1", "scan_exclusive": "lane"}
TEAMS = ("work_group", "sub_group", "sub_group_non_uniform")

EMULATION = Path(__file__).with_name("collectives.cl").read_text() + "".join(
    [f"#define {team}_{form}_{name}(x) FOLD(x, {extent}, {fold})\n"
     for team in TEAMS for form, extent in EXTENTS.items() for name, fold in FOLDS.items()]
    + [f"#define {team}_{vote} {team}_reduce_logical_{fold}\n"
       for team in TEAMS for vote, fold in (("all", "and"), ("any", "or"))])


def emulated(name, cases, right="", wrong="", at="local=67", tested=False):
    assert right in EMULATION
    settings = {"also": CLAIMS, "when": "kernel void collective", "prelude": EMULATION.replace(right, wrong)}
    return Fault(name, cases, "claims_more,rewrite", settings, at, tested)


FAULTS = [
    emulated("all-is-bitwise", "group/work-group-vote/i32", "1, a && b", "~0, a & b", tested=True),
    emulated("max-scan-starts-at-zero", "group/work-group-scan/i32", "lane, INT_MIN", "lane, 0"),
    emulated("min-is-unsigned", "group/work-group-reduce/i32", "min(a, b)", "min((uint)a, (uint)b)"),
    emulated("reduce-stops-at-64", "group/work-group-reduce/i32", "(x, size,", "(x, min(size, 64u),"),
    emulated("broadcast-ignores-depth", "group/work-group-broadcast/i32", "(plane)", "0", at="local=3x2x7"),
    emulated("last-sub-group-claims-full-size", "group/sub-group-query/1d", "(uint)(ITEMS - ITEM / 8 * 8)",
             "8u", tested=True),
    emulated("sub-group-count-rounds-down", "group/sub-group-query/1d", "(ITEMS + 7) / 8", "ITEMS / 8"),
    emulated("shuffle-xor-adds", "group/shuffle/i32", "lane ^ (mask)", "(lane + (mask)) % 8", tested=True),
    emulated("inactive-lanes-take-part", "group/non-uniform-arithmetic/i32",
             "controls[slot - lane + j].s0", "1"),
    emulated("logical-xor-is-bitwise", "group/work-group-arithmetic/i32", "!a != !b", "a ^ b"),
]
