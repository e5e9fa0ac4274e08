"""`clcheck signoff` and `clcheck verify`."""
import json
import random
import shutil
import subprocess

import pytest

import suite
from journals import DEVICE, case, encode, load, save, whole
from reports import Trouble, bundle, signature, signoff, waivers

GOOD, BAD = case("math/exp/f32"), case("math/sin/f32", "fail")
WAIVER = b"math/sin/f32,Erratum #12, fixed in 7.2\n"


def obstacles(records, waiver=b""):
    run = load(records)
    return "\n".join(signoff.decide(run, waivers.parse(run, "w.csv", waiver)).obstacles)


def edited(kind, **members):
    return [{**record, **members} if record["record"] == kind else record for record in whole(GOOD)]


@pytest.mark.parametrize("records, message", [
    (whole(GOOD, profile="quick"), "quick profile"),
    (edited("plan", catalogue=2), "covers 1 of the suite's 2 cases"),
    (edited("plan", catalogue=2, ids=["math/exp/f32", "user/a/b"]), "covers 1 of the suite's 2 cases"),
    (whole(GOOD, command=["bench", "*"]), "is a benchmark"),
    (whole(GOOD, at="width=4"), "--at width=4"),
    (whole(GOOD, shard={"index": 1, "count": 2}), "only shard 1 of 2"),
    (whole(GOOD, case("a/b/c", "skip", baseline={"verdict": "skipped"})), "list of skips left out 1 case"),
    (edited("end", interrupted=True), "interrupted"),
    (edited("end", interrupted=True, missing=["shard 2 is absent"]), "shard 2 is absent"),
    (whole(GOOD)[:-1], "did not finish"),
    ([record for record in whole(GOOD, BAD) if record is not BAD], "missing, starting with math/sin/f32"),
    (whole(GOOD) + [{"record": "problem", "icd": "acme.so", "reason": "crash"}], "acme.so were not tested"),
    (whole(case("a/b/c", "skip")), "Nothing was checked on Acme GPU"),
    (whole(GOOD, BAD), "Unwaived fail: math/sin/f32"),
    (whole(GOOD, case("a/b/c", "timeout", flaky=True)), "Unwaived timeout"),
    (whole(GOOD, {**BAD, "baseline": {"verdict": "known"}}), "a baseline is no waiver")])
def test_refusal(records, message):
    assert message in obstacles(records)


def test_a_waiver_covers_only_failures_and_only_its_device():
    assert obstacles(whole(GOOD, BAD), WAIVER) == ""
    assert obstacles(whole(GOOD, BAD), b"math/sin/f32,Crash, known upstream") == ""
    assert "cannot be waived" in obstacles(whole(GOOD, case("math/sin/f32", "error")), WAIVER)
    assert obstacles(whole(BAD, {**BAD, "device": "Other"}), b"math/sin/f32 @ acme,Erratum") == \
        "Unwaived fail: math/sin/f32 on Other: 3 of 100 values wrong"


@pytest.mark.parametrize("content", [
    WAIVER, WAIVER.rstrip(), b"\xef\xbb\xbf" + WAIVER.replace(b"\n", b"\r\n"),
    b"\n# a comment\n \t\n  MATH/Sin/F32 ,  Erratum #12, fixed in 7.2 \n\n", WAIVER + WAIVER,
    WAIVER.replace(b",", b";", 1), WAIVER.replace(b",", b"\t", 1),
    b'ID,Reason,\r"math/sin/f32", "Erratum #12, fixed in 7.2",\r,,\r'])
def test_waivers_read_the_same_however_they_are_saved(content):
    run = load(whole(BAD))
    assert signoff.decide(run, waivers.parse(run, "w.csv", content)).waived == {
        ("math/sin/f32", DEVICE): "Erratum #12, fixed in 7.2"}


@pytest.mark.parametrize("line, message", [
    (b"math/sin/f32", "has to give its reason"), (b"math/sin/f32, ,", "has to give its reason"),
    (b"math/sin/f32,FAIL # upstream", "a baseline is no waiver"), (b"math/*,all", "no case 'math/\\*'"),
    (b"math/sin/f32,Fail|Pass", "a baseline is no waiver"), (b"math/sin/f32,Fail,width=3", "is no waiver"),
    (b"math/sin/f32@other,why", "no device 'other'"), (b'math/sin/f32,"why', "is not closed"),
    (b"math/sin/f32,caf\xe9", "not UTF-8"), (b"math/sin/f32,why", "w.csv:1 gives another reason")])
def test_a_bad_waiver_is_named_by_file_and_line(line, message):
    with pytest.raises(Trouble, match=f"^w.csv:3: .*{message}"):
        waivers.parse(load(whole(BAD)), "w.csv", WAIVER + b"\r\n" + line)


def test_a_refusal_writes_nothing(tmp_path):
    done = suite.clcheck("signoff", save(tmp_path, whole(GOOD, BAD)))
    assert done.returncode == 1 and "Unwaived fail: math/sin/f32" in done.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["results.jsonl"]


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """A signed bundle in run/signoff, two keys, and a list of allowed signers for each."""
    desk = tmp_path_factory.mktemp("desk")
    for name in ("release", "other"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", desk / name], check=True)
        (desk / f"{name}.allowed").write_text(f"{name}@example.com " + (desk / f"{name}.pub").read_text())
    (desk / "w.csv").write_bytes(WAIVER + b"math/exp/f32,stale\n")
    done = suite.clcheck("signoff", save(desk / "run", whole(GOOD, BAD)), "--waivers", "w.csv",
                         "--key", "release", cwd=desk)
    assert done.returncode == 0 and "w.csv:2: math/exp/f32 does not fail" in done.stderr
    return desk


@pytest.fixture
def copy(desk, tmp_path):
    return shutil.copytree(desk / "run/signoff", tmp_path / "bundle")


def test_a_bundle_holds_and_standard_tools_agree(desk, copy):
    done = suite.clcheck("verify", copy, "--allowed-signers", desk / "release.allowed")
    assert done.returncode == 0
    assert "Acme GPU (driver 7.1): passed with waivers\n  waived math/sin/f32: Erratum #12" in done.stdout
    assert "Signed by release@example.com" in done.stdout
    subprocess.run(["sha256sum", "--quiet", "-c", "SHA256SUMS"], cwd=copy, check=True)
    text = (copy / "report.html").read_text("utf-8")
    assert "Passed with waivers" in text and "Erratum #12" in text
    assert "no official OpenCL conformance" in text
    statement = json.loads((copy / "signoff.json").read_text())
    assert statement["suite"]["revision"] == "0123456789ab"
    assert statement["devices"][0]["results"] == {"fail": 1, "pass": 1}


def test_another_key_is_not_trusted(desk, copy):
    done = suite.clcheck("verify", copy, "--allowed-signers", desk / "other.allowed")
    assert done.returncode == 1 and "does not allow" in done.stdout
    assert "NOT checked" in bundle.verify(copy, None)[1]


def test_a_bundle_is_never_overwritten(desk, copy):
    for arguments in (["signoff", "run", "--waivers", "w.csv", "--out", copy], ["report", copy]):
        assert suite.clcheck(*arguments, cwd=desk).returncode == 2
    assert bundle.verify(copy, desk / "release.allowed")


def test_any_changed_missing_or_added_file_is_noticed(copy):
    chance = random.Random(1)
    for path in sorted(copy.iterdir()):
        content = path.read_bytes()
        places = [0, len(content) - 1, *chance.sample(range(len(content)), 6)]
        flipped = [content[:at] + bytes([content[at] ^ 1]) + content[at + 1:] for at in places]
        for changed in [*flipped, content + b"\n", content[:-1], None]:
            path.unlink() if changed is None else path.write_bytes(changed)
            with pytest.raises(bundle.Invalid):
                bundle.verify(copy, None)
        path.write_bytes(content)
    (copy / "notes.txt").touch()
    with pytest.raises(bundle.Invalid, match="notes.txt is not part"):
        bundle.verify(copy, None)


@pytest.mark.parametrize("name, content, message", [
    ("results.jsonl", encode(each for each in whole(GOOD, BAD) if each is not GOOD), "result.* missing"),
    ("results.jsonl", encode(whole(GOOD, case("math/sin/f32"))), "'waivers' is not what the journal"),
    ("waivers.csv", b"", "Unwaived fail"), ("signoff.json", b"[]", "not a sign-off statement"),
    ("report.html", b"All is well.", "not a signature of these checksums")],
    ids=["case removed", "failure made a pass", "waiver removed", "statement", "report"])
def test_new_checksums_do_not_hide_a_change(copy, name, content, message):
    (copy / name).write_bytes(content)
    files = {path.name: path.read_bytes() for path in copy.iterdir()}
    (copy / "SHA256SUMS").write_bytes(bundle.checksums(files))
    with pytest.raises(bundle.Invalid, match=message):
        bundle.verify(copy, None)


def test_an_unsigned_bundle_says_so_and_can_be_signed_later(desk, tmp_path):
    assert suite.clcheck("signoff", save(tmp_path, whole(GOOD)), "--key", desk / "absent").returncode == 2
    assert suite.clcheck("signoff", tmp_path).returncode == 0
    folder = tmp_path / "signoff"
    assert bundle.verify(folder, None)[1].startswith("Not signed")
    with pytest.raises(bundle.Invalid, match="not signed"):
        bundle.verify(folder, desk / "release.allowed")
    subprocess.run(["ssh-keygen", "-Y", "sign", "-n", signature.NAMESPACE, "-f", desk / "release",
                    folder / "SHA256SUMS"], check=True)
    assert bundle.verify(folder, desk / "release.allowed")[1].startswith("Signed by release@example.com")
