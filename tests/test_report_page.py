"""The HTML report, as a reader meets it in a browser."""
import base64

import pytest

import journals
import suite
from browser import Browser
from journals import accuracy, case

pytestmark = pytest.mark.xdist_group("browser")
MARKUP = '</script><img src=x onerror="document.title=1"><!-- & \'"'
PROGRAM = '\n#include <stdio.h>\nint main(void) { return puts("a < b && c") > 0; }\n'
SPREAD = {"mean": 2e-3, "median": 2e-3, "min": 1e-3, "max": 4e-3, "deviation": 1e-4}
GRID = [{"at": f"local={local},size={size}", "values": size, "mismatches": 5 * (local == 7 and size > 64)}
        for local in (1, 7) for size in (1, 1024, 64)]
RECORDS = journals.whole(
    case("math/exp/f32", accuracy=accuracy(1)), case("math/exp/f32", device=MARKUP, accuracy=accuracy(3)),
    case("math/log/f32", accuracy=accuracy(3.5)), case("math/log/f32", "skip", MARKUP),
    case("math/sin/f64", "fail", accuracy=accuracy(1e9), points=GRID, reproducer=PROGRAM),
    case("math/sin/f64", device=MARKUP, accuracy=accuracy(2)),
    case("workload/scan/i32", timings=[{"at": f"size={size}", "items": size, "repeats": 9, "clock": "events",
                                        "execute": SPREAD, "total": SPREAD} for size in (4096, 16, 256)]),
    case("workload/scan/i32", "crash", MARKUP, crash={"signal": "SIGSEGV", "output": MARKUP + "\x1b[2J"}))
ROWS = ".members > tr > th"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = journals.save(tmp_path_factory.mktemp("run"), RECORDS)
    assert suite.clcheck("report", folder).returncode == 0
    return folder / "report.html"


@pytest.fixture
def page(browser, report):
    browser.open(report)
    yield browser
    assert not browser.complaints()


def test_opens_offline_with_the_verdicts_first(page, report):
    assert [each["request"]["url"] for each in page.seen("Network.requestWillBeSent")] == [report.as_uri()]
    assert page.visible("main h2")[:2] == ["Failed", "Failed"]
    assert page.visible("#partial") == []


def test_a_drivers_text_stays_text(page):
    page.evaluate("location.hash = 'failure:workload/scan/i32'")
    assert page.evaluate("document.images.length") == 0
    assert MARKUP in page.visible("#verdicts strong")
    assert MARKUP + "\\x1b[2J" in page.visible("#failures dd")


def open_run(browser, folder, *cases):
    assert suite.clcheck("report", journals.save(folder, journals.whole(*cases))).returncode == 0
    browser.open(folder / "report.html")


def test_what_the_script_draws_has_no_control_characters(browser, tmp_path):
    open_run(browser, tmp_path, case("a/b/c", "skip", "GPU\u202e", reason="no\u202e"))
    browser.evaluate("location.hash = 'case:a/b/c'")
    assert browser.visible(".inspection .card") == ["skip\nGPU\\u202eno\\u202e (0.25 s)"]


def test_a_large_first_group_shows_one_failure_and_a_glimpse_of_the_others(browser, tmp_path):
    open_run(browser, tmp_path, *(case(f"a/b/{number}", "fail") for number in range(9)))
    assert browser.visible("#failures dd").count("inf") == 1
    assert browser.visible(".glimpse") == ["got inf, accepted [1, 2]"] * 8
    browser.press(*"/a/b/3")
    assert browser.visible(ROWS) == ["a/b/3"] and len(browser.visible("select")) == 1


def test_a_grid_of_many_points_keeps_to_the_failures(browser, tmp_path):
    points = [{"at": f"a={a},b={b},flags={flags:#x}", "values": 1,
               "mismatches": int(a == b == 1 and flags in (9, 10, 16))}
              for a in range(5) for b in range(5) for flags in range(70)]
    open_run(browser, tmp_path, case("a/b/c", "fail", points=points))
    assert browser.visible(".grid td span") == ["0x9", "0xa", "0x10", "points not shown: 67 passing"]
    assert browser.visible("figcaption") == ["Where values are wrong (rows not shown: 24 passing)"]


def test_a_grid_of_long_names_fits_on_paper(browser, tmp_path):
    names = [f"CL_DEVICE_PREFERRED_VECTOR_WIDTH_{number}" for number in range(12)]
    open_run(browser, tmp_path, case("a/b/c", "fail", points=journals.points(names[:1], "query", names)))
    assert browser.evaluate("document.querySelector('.grid').offsetWidth < innerWidth")


def test_search_filter_and_inspect_by_keyboard(page):
    assert page.visible(ROWS) == []
    page.press(*"/MATH/*32")
    assert page.visible(ROWS) == ["math/exp/f32", "math/log/f32"]
    assert page.visible("output") == ["2 of 4 cases"]
    page.press("Tab", "Tab", "Tab", "Tab", "Enter")
    assert page.evaluate("location.hash") == "#case:math/exp/f32"
    assert "worst error 3 ULP at 0x1.8p+1" in page.visible(".inspection p")


def test_filters_by_status_and_device(page):
    page.press("/", "Tab", "ArrowDown")
    assert page.visible(ROWS) == ["math/sin/f64", "workload/scan/i32"]
    page.press("Tab", "ArrowDown")
    assert page.visible(ROWS) == ["math/sin/f64"]


def test_a_link_opens_its_case_with_the_errors_against_the_limit(page, report):
    page.open(report, "#case:math/exp/f32")
    assert page.visible(".inspection .limit text") == ["limit 4"]
    notes = page.evaluate("[...document.querySelectorAll('.inspection title')].map(each => each.textContent)")
    assert len(notes) == 2 * 47
    assert notes[46] == "Acme GPU: 1 ULP from 2⁵¹² to ∞"
    assert notes[33].endswith(" from 1 to 2") and notes[12].endswith(" from −2 to −1")


def test_a_failure_shows_its_grid_the_other_devices_and_its_reproducer(page, tmp_path):
    assert page.visible(".grid tr") == ["localsize 1641024", "1", "75"]
    assert page.visible(".grid tr:last-child td:last-child.fail") == ["5"]
    assert page.visible(".others .is") == ["pass"]
    page.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
    page.evaluate("document.querySelector('a[download]').click()")
    while not any(event["state"] != "inProgress" for event in page.seen("Page.downloadProgress")):
        page.receive()
    assert (tmp_path / "math.sin.f64.0.c").read_text() == PROGRAM


def test_headroom_puts_the_tightest_pass_first(page):
    assert page.visible(".headroom tbody th") == ["math/log/f32", "math/exp/f32", "math/sin/f64"]
    assert page.visible(".headroom .bar")[0] == "3.5 of 4"


def test_benchmarks_are_plotted_in_order_of_size(page):
    notes = page.evaluate("[...document.querySelectorAll('.benchmark title')].map(each => each.textContent)")
    assert notes == [f"{phase}: 2 ms for {size} items" for phase in ("execute", "total")
                     for size in (16, 256, 4096)]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_follows_the_system_theme_until_told_otherwise(page, scheme):
    def is_light():
        return page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    page.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
    assert is_light() == (scheme == "light")
    page.evaluate("document.getElementById('theme').click()")
    assert is_light() != (scheme == "light")


def test_print_unfolds_every_failure_for_its_duration(page):
    count = "document.querySelectorAll('.failure[open]').length"
    page.evaluate(f"addEventListener('beforeprint', () => window.printed = {count})")
    assert base64.b64decode(page.call("Page.printToPDF")["data"]).startswith(b"%PDF")
    assert page.evaluate(f"[window.printed, {count}]") == [2, 1]


def test_reads_without_scripts(browser, report):
    browser.call("Emulation.setScriptExecutionDisabled", value=True)
    browser.open(report)
    browser.call("Emulation.setScriptExecutionDisabled", value=False)
    assert len(browser.visible(ROWS)) == 4
    assert "0x1p-3" in browser.visible("#failures dd")
    assert browser.visible("form") == []


def test_a_large_report_lays_out_only_what_is_asked_for(browser, tmp_path):
    assert suite.clcheck("report", journals.save(tmp_path, journals.large(1000))).returncode == 0
    browser.open(tmp_path / "report.html")
    assert browser.visible(ROWS) == []
    browser.press(*"/name166/variant3")
    assert browser.visible(ROWS) == ["family6/name166/variant3"]
    assert not browser.complaints()
