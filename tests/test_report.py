"""`clcheck report`: verdicts, groups, and the files for CI."""
import csv
from xml.etree import ElementTree

import pytest

import journals
import suite
from journals import accuracy, case, load, points, whole
from reports import causes, exports, page, verdict

KNOWN = {"verdict": "known", "expected": "Fail", "reason": "tracked upstream"}
MIXED = whole(case("a/pass/x", accuracy=accuracy(1.5), uses=["cl_khr_fp64"]), case("a/fail/x", "fail"),
              case("a/crash/x", "crash"), case("b/skip/x", "skip", uses=["cl_acme_magic"]),
              case("b/error/x", "error"), case("b/known/x", "fail", baseline=KNOWN),
              case("b/fixed/x", baseline={"verdict": "fixed", "expected": "Fail"}))


@pytest.mark.parametrize("result, word", [
    (case("a/b/c"), "Passed"), (case("a/b/c", "measured"), "Passed"), (case("a/b/c", "fail"), "Failed"),
    (case("a/b/c", "timeout"), "Failed"), (case("a/b/c", "fail", flaky=True), "Failed"),
    (case("a/b/c", "error"), "Errors"), (case("a/b/c", "skip"), "Nothing was checked"),
    (case("a/b/c", "measured", values=0), "Nothing was checked"),
    (case("a/b/c", "fail", baseline=KNOWN), "Known faults"),
    (case("a/b/c", "fail", baseline={"verdict": "spread", "new_points": ["width=8"]}), "Failed"),
    (case("a/b/c", baseline={"verdict": "fixed"}), "Baseline is out of date")])
def test_verdict(result, word):
    assert [each.word for each in verdict.verdicts(load(whole(result)))] == [word]


def test_a_partial_run_says_so_above_its_verdict():
    text = page.report(load(whole(case("a/b/c"), case("a/b/d"))[:-2]))
    assert text.index("1 of 2 planned results missing, starting with a/b/d") < text.index(">Incomplete<")
    assert "Passed what was selected" in page.report(load(whole(case("a/b/c"), at="width=4")))


def test_a_measurement_is_shown_with_its_unit():
    result = case("image/a/2d", "measured", measurement={"worst": 0.002, "unit": "texels", "input": "x=1"})
    assert "100 values; worst error 0.002 texels at x=1" in page.report(load(whole(result)))


def test_an_extension_is_tested_only_by_a_case_that_ran():
    assert verdict.judge(load(MIXED), journals.DEVICE).untested == ["cl_acme_magic"]


def test_failures_are_grouped_by_likely_cause():
    def unbuilt(id, name):
        log = f"error: /tmp/{name}.cl:3:{len(name)}: use of undeclared identifier '{name}'"
        return case(id, "fail", failures=[{"log": log}])
    run = load(whole(
        case("math/sin/f32", "fail", points=points({3})), case("math/exp/f64", "fail", points=points({3})),
        case("math/cos/f32", "fail", points=points({2, 4})),
        case("math/tan/f32", "fail", points=points({2, 4})),
        case("math/pow/f32", "fail", points=points({1})), case("math/pow/f64", "fail", points=points({1, 2})),
        unbuilt("group/any/i32", "any"), unbuilt("atomic/add/i32", "atomic_add"),
        case("image/a/2d", "crash"), case("event/b/c", "crash"),
        case("math/log/f32", "fail", baseline=KNOWN)))
    assert {group.title: group.ids for group in causes.groups(run)} == {
        "math cases that fail only at width=3": ["math/sin/f32", "math/exp/f64"],
        "math cases that fail at the same points, first for the input 0x1p-3":
            ["math/cos/f32", "math/tan/f32"],
        "Wrong results from math/pow": ["math/pow/f32", "math/pow/f64"],
        "The compiler reports: use of undeclared identifier '…'": ["group/any/i32", "atomic/add/i32"],
        "The reason for the crash": ["image/a/2d", "event/b/c"],
        "tracked upstream": ["math/log/f32"]}


def test_a_later_refusal_does_not_make_a_wrong_value_the_cause():
    refusal = {"got": "clFinish returned CL_OUT_OF_RESOURCES (-5)", "accepted": "CL_SUCCESS"}
    run = load(whole(case("a/b/c", "fail", refused=True, failures=[{"got": "7", "accepted": "8"}, refusal]),
                     case("a/d/e", "fail", refused=True, failures=[refusal])))
    assert [group.title for group in causes.groups(run)] == ["Wrong results from a/b", refusal["got"]]


def test_a_crash_is_not_mixed_up_with_the_wrong_values_beside_it():
    run = load(whole(case("a/b/c", "crash", mismatches=2, crash={"at": "size=9", "signal": "SIGSEGV"},
                          failures=[{"at": "size=1", "got": "7"}], rerun="again")))
    failure = ElementTree.fromstring(exports.junit(run)).find(".//failure")
    assert failure.get("message") == "crash: the reason for the crash; also 2 wrong values"
    assert failure.text.split() == ["at", "size=9", "signal", "SIGSEGV", "rerun", "again"]
    text = page.report(run)
    assert text.index("SIGSEGV") < text.index("1 more failure") < text.index("size=1")


@pytest.mark.parametrize("worst, shown", [(8192.25, "8192.25 of 8192<"),
                                          (0.5, "0.5 of 8192; fails on other grounds<")])
def test_headroom_tells_whether_the_error_is_why_a_case_fails(worst, shown):
    assert shown in page.report(load(whole(case("a/b/c", "fail", accuracy=accuracy(worst, 8192)))))


def test_junit_fails_what_is_unexpected_or_missing():
    root = ElementTree.fromstring(exports.junit(load(MIXED)))
    assert {test.get("name"): [child.tag for child in test] for test in root.iter("testcase")} == {
        "a/pass/x": [], "a/fail/x": ["failure"], "a/crash/x": ["failure"], "b/skip/x": ["skipped"],
        "b/error/x": ["error"], "b/known/x": ["skipped"], "b/fixed/x": ["failure"]}
    assert [root[0].get(key) for key in ("tests", "failures", "errors", "skipped")] == ["7", "3", "1", "2"]
    assert "accepted  [1, 2]\n" in root.find(".//failure").text
    assert ElementTree.fromstring(exports.junit(load(whole(case("a/b/c"))[:-1]))).get("errors") == "1"


def test_a_finished_shard_does_not_owe_the_other_shards_cases():
    records = whole(case("a/b/c"), case("a/b/d"), shard={"index": 1, "count": 2})
    del records[-2]
    root = ElementTree.fromstring(exports.junit(load(records)))
    assert (root.get("tests"), root.get("errors")) == ("1", "0")
    assert verdict.verdicts(load(records))[0].word == "Passed what was selected"
    assert verdict.verdicts(load(records[:-1]))[0].word == "Incomplete"


def test_csv_has_a_row_for_each_result():
    rows = list(csv.DictReader(exports.table(load(MIXED)).splitlines()))
    assert [row["status"] for row in rows] == ["pass", "fail", "crash", "skip", "error", "fail", "pass"]
    assert (rows[0]["worst_ulps"], rows[0]["limit_ulps"], rows[5]["baseline"]) == ("1.5", "4", "known")


def test_a_drivers_text_stays_text_in_every_file(tmp_path):
    name = '=1+1|`<b>\n"\x1b\x00\ud800\uffff BAD'
    records = whole(case("a/b/c", "fail", name, failures=[{"log": "]]>" + name}], rerun="\t@SUM(A1)"))
    (tmp_path / "results.jsonl").write_bytes(journals.encode(records).replace(b"BAD", b"\xff"))
    assert suite.clcheck("report", tmp_path, env={"LC_ALL": "C"}).returncode == 0
    shown = '=1+1|`<b>\n"\\x1b\\x00\\ud800\\uffff \ufffd'
    root = ElementTree.parse(tmp_path / "junit.xml").getroot()
    assert root[0].get("name") == shown and "]]>" + shown in root.find(".//failure").text
    row, = csv.DictReader((tmp_path / "results.csv").read_text("utf-8").splitlines())
    assert (row["device"], row["rerun"]) == ("'" + shown.replace("\n", " "), "'@SUM(A1)")
    assert '| `` =1+1\\|`<b> "\\x1b' in (tmp_path / "summary.md").read_text("utf-8")
    assert "<b>" not in (tmp_path / "report.html").read_text("utf-8")


def test_options_write_only_what_they_name(tmp_path):
    folder = journals.save(tmp_path / "run", whole(case("../../b", "fail", reproducer="int main;\n")))
    done = suite.clcheck("report", folder, "--markdown", "-", "--reproducers", tmp_path / "c")
    assert "| `Acme GPU` | `7.1` | **Failed** | 1 fail |" in done.stdout
    assert done.stdout.endswith("confers no official OpenCL conformance.\n")
    assert [path.name for path in folder.iterdir()] == ["results.jsonl"]
    assert [path.read_text() for path in (tmp_path / "c").iterdir()] == ["int main;\n"]


def test_every_fault_keeps_a_reproducer_when_not_all_fit(monkeypatch):
    monkeypatch.setattr(page, "MOST_REPRODUCER_BYTES", 12)
    text = page.report(load(whole(case("a/b/1", "fail", reproducer="FIRST"), case(
        "a/b/2", "fail", reproducer="LATER"), case("a/c/1", "fail", reproducer="OTHER"))))
    assert "FIRST" in text and "OTHER" in text and "LATER" not in text
    assert "writes its reproducer, a.b.2.0.c" in text


@pytest.mark.parametrize("arguments, message", [
    (["absent"], "there is no run at absent"), ([".", "--pdf"], "unrecognized arguments: --pdf"),
    ([".", "--csv", "results.jsonl"], "results.jsonl is the journal"),
    ([".", "--html", "/dev/full"], "cannot write /dev/full: No space left")])
def test_trouble_is_one_line_and_status_2(tmp_path, arguments, message):
    done = suite.clcheck("report", *arguments, cwd=journals.save(tmp_path, MIXED))
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and message in done.stderr
    assert suite.records(tmp_path) == MIXED
