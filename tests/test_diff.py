"""`clcheck diff`."""
import pytest

import suite
from journals import accuracy, case, load, points, save, whole
from reports import Trouble, diff

ID, STEADY = "math/sin/f32", case("math/exp/f32")


def outcome(old, new):
    compared = diff.compare(load(old), load(new))
    return list(compared.comparisons[0].changes), compared.bad


@pytest.mark.parametrize("old, new, kinds, bad", [
    (case(ID), case(ID), [], False),
    (case(ID), case(ID, "fail"), [diff.REGRESSED], True),
    (case(ID, "skip"), case(ID, "timeout"), [diff.REGRESSED], True),
    (case(ID, "fail"), case(ID, "crash"), [diff.REGRESSED], True),
    (case(ID, "fail", points=points({3})), case(ID, "fail", points=points({4})), [diff.REGRESSED], True),
    (case(ID, "fail", points=points({3, 4})), case(ID, "fail", points=points({3})), [diff.FAILING], False),
    (case(ID, "crash"), case(ID), [diff.FIXED], False),
    (case(ID, "fail"), case(ID, "skip"), [diff.LOST], True),
    (case(ID), case(ID, "error"), [diff.LOST], True),
    (case(ID, "skip"), case(ID, "skip"), [], False),
    (case(ID, "skip"), case(ID), [diff.NEW], False),
    (case(ID, accuracy=accuracy(1)), case(ID, accuracy=accuracy(1.01)), [diff.LESS_ACCURATE], False),
    (case(ID, "measured", measurement={"worst": 0.25, "unit": "texels"}),
     case(ID, "measured", measurement={"worst": 0.5, "unit": "texels"}), [diff.LESS_ACCURATE], False),
    (case(ID, accuracy=accuracy(2)), case(ID, accuracy=accuracy(1)), [], False)])
def test_one_case_changes(old, new, kinds, bad):
    assert outcome(whole(old), whole(new)) == (kinds, bad)


def test_cases_come_and_go():
    assert outcome(whole(STEADY), whole(STEADY, case(ID))) == ([diff.NEW], False)
    assert outcome(whole(STEADY), whole(STEADY, case(ID, "fail"))) == ([diff.NEW], True)
    assert outcome(whole(STEADY, case(ID)), whole(STEADY)) == ([diff.MISSING], False)
    assert outcome(whole(STEADY, case(ID)), whole(STEADY, case(ID))[:-2]) == ([diff.LOST], True)


def test_devices_are_paired_by_name_unless_each_run_has_one():
    def titles(old, new, chosen=None):
        runs = [load(whole(*(case(ID, device=name) for name in names))) for names in (old, new)]
        return [each.title for each in diff.compare(*runs, chosen).comparisons]
    assert titles("A", "B") == ["A -> B"]
    assert titles("AB", "BA") == ["B", "A"]
    assert titles("AB", "AB", ["a", "1"]) == ["A -> B"]
    with pytest.raises(Trouble, match="no device in common"):
        titles("AB", "CD")
    with pytest.raises(Trouble, match="'C' names 0 devices"):
        titles("AB", "AB", ["A", "C"])


def test_as_text_and_as_a_page(tmp_path):
    old = save(tmp_path / "old", whole(case(ID), case("math/log/f32", accuracy=accuracy(1))))
    new = save(tmp_path / "new", whole(case(ID, "crash", reason="<b>\x1b[2J"),
                                       case("math/log/f32", accuracy=accuracy(2.5)), seed=2))
    done = suite.clcheck("diff", old, new, "--html", tmp_path / "diff.html")
    assert done.returncode == 1
    assert "Seed: 1 -> 2\n" in done.stdout
    assert "  Regressions (1)\n    math/sin/f32  pass -> crash  <b>\\x1b[2J\n" in done.stdout
    assert "worst error 1 -> 2.5 ULP (limit 4) at 0x1.8p+1" in done.stdout
    text = (tmp_path / "diff.html").read_text("utf-8")
    assert "Regressions (1)" in text and "2.5 ULP (limit 4)" in text and "<b>" not in text
    assert suite.clcheck("diff", new, old).returncode == 0
