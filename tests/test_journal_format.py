"""The journal's schema, its stored samples, and journals that are damaged."""
import copy
import json
import random
import re
from pathlib import Path

import jsonschema
import pytest

import suite
from journals import case, encode, whole
from reports import Trouble, diff, exports, journal, page, schema, signoff, waivers

SAMPLES = suite.ROOT / "tests/samples"
CLZ = "integer/clz/u32"
RECORDS = whole(case("a/b/c"), case("a/b/d", "fail", reason="naïve"))


def closed(definition):
    """The published schema lets later releases add members. This release has to list all that it writes."""
    if not isinstance(definition, dict):
        return definition
    return {**{key: closed(value) for key, value in definition.items()},
            **({"additionalProperties": False} if "properties" in definition else {})}


SCHEMA = json.loads((suite.ROOT / "reports/journal.schema.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(closed(SCHEMA))


def parse(content):
    return journal.parse(Path("results.jsonl"), content)


def use_in_every_way(run):
    for form in (page.report, exports.junit, exports.table, exports.markdown):
        assert form(run)
    signoff.decide(run, []).statement()


def test_real_output_meets_the_schema(run, tmp_path):
    VALIDATOR.check_schema(SCHEMA)
    known = tmp_path / "known.csv"
    known.write_text(f"{CLZ},Fail # a reason\n")
    wrong = suite.planted("rewrite", when="clz", find="(uint4 r; r = )clz", replace=r"\1~clz")
    shards = [run(CLZ, "math/sqrt/f16", "--shard", f"{index}/2", "--baseline", known, env=wrong)
              for index in (1, 2)]
    suite.clcheck("merge", "--out", tmp_path / "merged", *(shard.folder for shard in shards), report=False)
    others = [run("math/sqrt/f32", "--at", "options=default"),
              run(CLZ, env=suite.planted("at_build", action="crash", when="clz"))]
    suite.clcheck("bench", "*/scan/i32", "--at", "size=1024", "--out", tmp_path / "bench", report=False)
    folders = [tmp_path / "merged", tmp_path / "bench", *(each.folder for each in shards + others)]
    records = [record for folder in folders for record in suite.records(folder)]
    for record in records:
        VALIDATOR.validate(record)
    assert set().union(*records) > {"shard", "merged", "baseline", "accuracy", "crash", "timings"}


def test_the_manual_names_every_member():
    manual = set(re.findall(r"`(\w+)`", (suite.ROOT / "docs/formats.md").read_text("utf-8")))
    assert {name for each in schema.DEFINITIONS.values() for name in each.get("properties", ())} <= manual


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_stored_sample_opens(sample):
    """Add a sample for each new format, and never change an old one."""
    lines = [json.loads(line) for line in sample.read_text("utf-8").splitlines()]
    run = journal.read(sample)
    assert {(each.id, each.device, each.status) for each in run.results()} == \
        {(line["id"], line["device"], line["status"]) for line in lines if line["record"] == "case"}
    use_in_every_way(run)
    assert not diff.compare(run, run).bad


def test_the_statement_of_a_stored_sample_stays_the_same():
    """Otherwise the bundles of earlier releases would no longer verify."""
    run = journal.read(SAMPLES / "format-1.jsonl")
    decision = signoff.decide(run, waivers.parse(run, "w.csv", b"math/sin/f32,Wrong for tiny arguments"))
    assert decision.statement() == json.loads((SAMPLES / "statement-1.json").read_bytes())


def test_a_journal_cut_off_anywhere_opens_with_its_whole_records():
    content = encode(RECORDS).replace(b"\\u00ef", "ï".encode())
    for size in range(content.index(b"\n"), len(content)):
        run = parse(content[:size])
        finished = content[:size].count(b"\n") + (content[size:size + 1] == b"\n")
        assert sum(each.status != "missing" for each in run.results()) == min(max(finished - 3, 0), 2)
        assert run.cut_off == (b"\n" not in content[size - 1:size + 1])
    for lines in range(1, len(RECORDS)):
        use_in_every_way(parse(encode(RECORDS[:lines]) + b'{"rec'))


def test_line_ends_a_bom_and_later_additions_change_nothing():
    later = [{**record, "novelty": 1} if record["record"] == "case" else record for record in RECORDS]
    content = b"\xef\xbb\xbf" + encode([*later, {"record": "novelty"}]).replace(b"\n", b"\r\n\r\n")
    assert parse(content) == parse(encode(RECORDS))


@pytest.mark.parametrize("content, message", [
    (b"", " holds no whole record"), (b"[]\n", ":1: this is not a clcheck journal"),
    (encode([{"record": "run", "format": 2, "suite": "9"}]), ":1: the journal has format 2, from clcheck 9"),
    (encode(RECORDS[:3]) + b"{\n" + encode(RECORDS[3:]), ":4: not JSON"),
    (encode(RECORDS + RECORDS), ":7: this run record belongs to another run"),
    (encode(RECORDS + [case("a/b/d")]), ":7: a/b/d on Acme GPU has a result already"),
    (encode(RECORDS + [case("x/y/z")]), ":7: x/y/z on Acme GPU is not in the plan"),
    (encode(whole(case("a/b/c", "fine"))), ':4: status cannot be "fine"'),
    (encode(whole(case("a/b/c", values=0))), ":4: a/b/c cannot pass"),
    (encode(whole(case("a/b/c", mismatches=1))), ":4: a/b/c cannot pass"),
    (encode(whole(case("a/b/c", seconds=float("nan")))), ":4: NaN is not a JSON number"),
    (encode(whole(case("a/b/c", points=[{}]))), ":4: an item of points lacks the member at")],
    ids=lambda value: value if isinstance(value, str) else "")
def test_damage_is_named_by_file_and_line(content, message):
    with pytest.raises(Trouble, match="^results.jsonl" + re.escape(message)):
        parse(content)


def members(value):
    for key, member in value.items() if isinstance(value, dict) else enumerate(value[:2]):
        yield value, key
        if isinstance(member, (dict, list)):
            yield from members(member)


def test_a_wrong_or_absent_member_is_refused_or_harmless():
    chance, sample = random.Random(1), [json.loads(line) for line in (SAMPLES / "format-1.jsonl").open("rb")]
    refused = 0
    for _ in range(200):
        records = copy.deepcopy(sample)
        holder, key = chance.choice(list(members(chance.choice(records))))
        holder[key] = chance.choice([None, -1, "", [], {}, True, "absent"])
        if holder[key] == "absent":
            del holder[key]
        try:
            use_in_every_way(parse(encode(records)))
        except Trouble:
            refused += 1
    assert 0 < refused < 200
