"""A failing sequence of commands is shrunk, and its rerun plays only what is left."""
import re

import suite

CASE = "memory/fill/buffer"


def test_a_failing_sequence_is_shrunk_to_the_guilty_command(tmp_path):
    fault = suite.planted("fill_largest_pattern_halved")
    failure = suite.run(tmp_path / "whole", CASE, env=fault).cases[CASE]["failures"][0]
    steps = re.findall(r"^step \d+: .*", failure["input"], re.MULTILINE)
    assert len(steps) == 1 and "pattern of 128" in steps[0]

    again = suite.run(tmp_path / "again", CASE, "--at", failure["at"], env=fault).cases[CASE]
    assert again["failures"][0]["input"] == failure["input"]
    assert suite.run(tmp_path / "clean", CASE, "--at", failure["at"]).statuses == {CASE: "pass"}


def test_a_mask_that_is_no_number_is_an_error(tmp_path):
    case = suite.run(tmp_path / "out", CASE, "--at", "sequence=0,steps=many").cases[CASE]
    assert case["status"] == "error" and "hexadecimal" in case["reason"]


def test_an_imprecise_filter_is_measured_and_does_not_fail(tmp_path):
    coarse = suite.planted("rewrite", find=r"as_float4\(at\)\.AXES", replace=r"(\0 + 0.015625f)")
    run = suite.run(tmp_path / "out", "image/filter/2d", "--at", "format=rgba-f32", env=coarse)
    case = run.cases["image/filter/2d"]
    assert case["status"] == "measured"
    assert 0.01 < case["measurement"]["worst"] < 0.5
