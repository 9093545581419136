"""The protocol, implementations that misbehave, and the forms of the report."""

import json
import re
import shutil
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import jsonschema
import pytest

from fpsem.resources import data_folder
from tests.conform.support import FNEG, conform, negation

SCHEMA = json.loads((data_folder("conformance") / "schema.json").read_text())
LOSES_ZERO = "result = '0' if bits == '00000000' else result"
LOSES_TWO = "result = '0' if bits in ('00000000', '40000000') else result"


def validate(data, kind):
    jsonschema.validate(data, {"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{kind}"})


def test_an_honest_implementation(tmp_path):
    log = tmp_path / "requests"
    done = conform(*negation(tmp_path, f"open({str(log)!r}, 'a').write(line)"))
    assert done.status == 0
    assert "conforms" in done.output
    requests = log.read_text().splitlines()
    counts = re.search(r"(\d+) passed, 0 failed(?:, (\d+) open)?", done.output).groups("0")
    assert sum(map(int, counts)) == len(requests) > 10 * int(counts[1])
    validate(json.loads(requests[0]), "request")


@pytest.mark.parametrize(
    ("vice", "complaint"),
    [
        ("time.sleep(60)", "answered nothing in 1 seconds"),
        ("continue", "answered nothing"),
        ("print('{', end='', flush=True); continue", "answered nothing but '{'"),
        ("sys.exit('out of luck')", "exited with status 1, with 'out of luck' on stderr"),
        ("sys.exit()", "exited with status 0"),
        ("os.kill(os.getpid(), 9)", "died"),
        ("os.close(1); time.sleep(60)", "closed its output"),
        ("print('rubbish')", "printed 'rubbish', which is not a JSON object"),
        ("print('[' * 50_000)", "not a JSON object"),
        ("os.write(1, b'\\xff\\n')", "not a JSON object"),
        ("while True: os.write(1, b'x' * 9999)", "flooded its output"),
        ("while True: os.write(2, b'x' * 9999)", "answered nothing"),
        ("say({'id': request['id'], 'result': result})", "lacks the id 2"),
        ("result = '1ffffffff'", "is not a float in hex"),
        ("result = '1,2'", "is not a float in hex"),
        ("result = 1.5", "is not a float in hex"),
        ("result = None", "is not a float in hex"),
    ],
)
def test_a_breakdown(tmp_path, vice, complaint):
    seconds = 1 if "nothing" in complaint else 20
    done = conform(*negation(tmp_path, vice), "--timeout", seconds, "--json")
    assert done.status == 1
    assert complaint in done.run["broken"]
    assert done.run["totals"]["not run"] > 10
    assert done.run["totals"]["passed"] <= 1


@pytest.mark.parametrize("last", ["sys.exit(9)", "print('more')"])
def test_a_bad_ending(tmp_path, last):
    done = conform(*negation(tmp_path, last=last), "--json")
    assert done.status == 1
    assert "after its last answer" in done.run["broken"]


def test_another_version_of_the_protocol(tmp_path):
    done = conform(*negation(tmp_path, greeting={"protocol": 2}))
    assert done.status == 1
    assert 'must begin with {"protocol":1}' in done.output


def test_skipping_everything_is_no_success(tmp_path):
    junit = tmp_path / "junit.xml"
    done = conform(*negation(tmp_path, "result = 'unsupported'"), "--json", "--junit", junit)
    assert (done.status, done.report["ok"], done.run["totals"]["passed"]) == (3, False, 0)
    assert ElementTree.parse(junit).find("testsuite").get("errors") == "1"


def test_poison_is_no_answer_for_a_value(tmp_path):
    done = conform(*negation(tmp_path, "result = 'poison'"), "--json")
    assert (done.status, done.run["totals"]["passed"]) == (1, 0)


def test_known_failures(tmp_path):
    path = tmp_path / "known.json"
    known = ("--known-failures", path)
    assert conform(*negation(tmp_path, LOSES_ZERO), *known).status == 2
    assert conform(*negation(tmp_path, LOSES_ZERO), *known, "--update-known-failures").status == 0
    recorded = json.loads(path.read_text())
    validate(recorded, "known_failures")
    assert recorded["failures"] == {"negation": ["llvm.fneg float (00000000)"]}

    same = conform(*negation(tmp_path, LOSES_ZERO), *known, "--json")
    assert (same.status, same.run["totals"]["known"]) == (0, 1)
    worse = conform(*negation(tmp_path, LOSES_TWO), *known, "--json")
    assert (worse.status, worse.run["totals"]["known"], worse.run["totals"]["failed"]) == (1, 1, 1)
    mended = conform(*negation(tmp_path), *known)
    assert mended.status == 0
    assert "now pass\n  llvm.fneg float (00000000)" in mended.output

    assert conform(*negation(tmp_path, "sys.exit()"), *known, "--update-known-failures").status == 1
    assert json.loads(path.read_text()) == recorded
    conform(*negation(tmp_path), *known, "--update-known-failures")
    assert json.loads(path.read_text())["failures"] == {"negation": []}


@pytest.mark.parametrize("text", ["", "[]", '{"version":2}', '{"version":1,"failures":{"a":[1]}}'])
def test_a_bad_file_of_known_failures(tmp_path, text):
    (tmp_path / "known.json").write_text(text)
    done = conform(*negation(tmp_path), "--known-failures", tmp_path / "known.json")
    assert done.status == 2
    assert "known.json" in done.errors


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_what_it_prints_stays_text(tmp_path):
    markup = "<script>alert(1)</script>]]>\x1b[2J\x00\ud800"
    vice = f"{LOSES_ZERO}; request['id'] > 25 and print('<img src=x>')"
    words = negation(tmp_path, vice, {"protocol": 1, "name": markup, "version": "<b>"})
    done = conform(*words, "--html", tmp_path / "a.html", "--junit", tmp_path / "a.xml")
    assert "\x1b" not in done.output
    page = Page((tmp_path / "a.html").read_text())
    assert not page.tags & {"script", "img", "b", "link"}
    assert "<script>alert(1)</script>" in page.text
    assert "<img src=x>" in page.text
    suite = ElementTree.parse(tmp_path / "a.xml").find("testsuite")
    assert [case.get("name") for case in suite] == ["llvm.fneg float", "the run"]
    assert (suite.get("failures"), suite.get("errors")) == ("1", "1")


def test_the_reading_decides(tmp_path):
    words = [*negation(tmp_path, "result = '7f800001'")[:2], "--op=llvm.sqrt", "--type=float"]

    def passed(*more):
        return conform(*words, *more, "--json").run["totals"]["passed"]

    assert passed("--policy", "snan=ieee") == 0 < passed() < passed("--profile", "llvm-2018")


def test_an_edited_spec_decides(tmp_path):
    spec = shutil.copytree(data_folder("spec"), tmp_path / "spec")
    path = spec / "ops" / "llvm" / "sign.yaml"
    path.write_text(path.read_text().replace("gives: -a", "gives: absolute(a)"))
    done = conform(*negation(tmp_path), "--spec", spec, "--json")
    assert done.status == 1
    assert {group["rule"].partition(".")[0] for group in done.run["groups"]} == {"fneg"}


def test_the_thorough_level(tmp_path):
    def passed(*more):
        return conform(*negation(tmp_path), *more, "--json").run["totals"]["passed"]

    assert passed("--level", "thorough", "--seed", 3) > 3 * passed()


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--impl", "nmupy"], "did you mean 'numpy'"),
        (["--command", "/no/such/program", *FNEG], "cannot run"),
        (["--command", ""], "empty"),
        (["--command", "'"], "cannot read the command"),
        (["--command", sys.executable, "--op", "fadddd"], "no op matches"),
        (["--command", sys.executable, "--op", "fneg", "--type", "real"], "no vector"),
        (["--op", "fadd"], "give --impl or --command"),
        (["--case", "nothing-like-it"], "no case matches"),
        (["--impl", "alive2", "--impl", "libm"], "run them apart"),
        (["--impl", "alive2", "--alive-tv", "/no/such/program"], "not a program"),
        (["--impl", "libm", "--libm", "/no/such/library"], "cannot load"),
        (["--html", "/no/such/folder/a.html"], "a folder that exists"),
        (["--update-known-failures"], "needs --known-failures"),
    ],
)
def test_bad_usage(words, complaint):
    done = conform(*words)
    assert done.status == 2
    assert complaint in done.errors
