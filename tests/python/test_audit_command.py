"""`opmill audit`: waivers, bad input, exit status and each form of output."""

import json
from html.parser import HTMLParser

import pytest
from audit_support import audit, java, run, spec, write

MARKUP = "</td><script>alert(1)</script><img src=x onerror=\"a('&amp;')\">"


def test_a_waiver_excuses_one_rule_of_one_op(tmp_path, capsys):
    waiving = spec(formula="exp(x) - 1", gradient="none", waive="{cancellation: x is above 1}")
    write(tmp_path, [waiving, spec(name="other", opNum="2", formula="exp(x) - 1")])
    status, report = audit(capsys, tmp_path)
    assert [(each["op"], each["rule"]) for each in report["findings"]] == [
        ("trial", "gradient-missing"),
        ("other", "cancellation"),
    ]
    assert [(each["op"], each["reason"]) for each in report["waived"]] == [
        ("trial", "x is above 1")
    ]
    assert status == 1


def test_files_that_do_not_parse_do_not_hide_the_rest(tmp_path, capsys):
    texts = ["name: [", "class Open {", spec(gradient="zero"), java(opNum="24"), ""]
    write(tmp_path / "specs", texts[::2])
    write(tmp_path / "java", texts[1::2])
    (tmp_path / "java" / "Latin.java").write_bytes(b"\n// caf\xe9\nclass Latin {}")
    status, report = audit(capsys, tmp_path / "specs", tmp_path / "java")
    assert [(each["rule"], each["line"]) for each in report["findings"]] == [
        ("parse-error", 1),
        ("number-stale", 5),
        ("parse-error", 2),
        ("parse-error", 1),
        ("gradient-zero", 7),
        ("parse-error", 1),
    ]
    assert status == 1


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("absent", None, "does not exist"),
        ("notes.txt", "name: a", "holds no"),
        ("Plain.java", "class Plain {}", "nothing to audit"),
    ],
)
def test_nothing_to_audit_is_a_wrong_call(name, text, says, tmp_path, capsys):
    if text:
        (tmp_path / name).write_text(text)
    for path in [tmp_path / name, *([tmp_path] if text else [])]:
        status, out, err = run(capsys, "audit", path)
        assert (status, out) == (2, "")
        assert says in err


def test_other_tools_yaml_in_a_java_tree_is_left_alone(tmp_path, capsys):
    write(tmp_path, [java(), "language: java\n"])
    assert run(capsys, "audit", tmp_path)[:2] == (0, "1 op in 1 file: no findings\n")


@pytest.mark.parametrize(("level", "status"), [("note", 1), ("warning", 1), ("error", 0)])
def test_the_severity_that_fails_can_be_chosen(level, status, tmp_path, capsys):
    write(tmp_path, [spec(gradient="none")])
    assert audit(capsys, "--fail-on", level, tmp_path)[0] == status


@pytest.mark.parametrize("text", [spec(gradient="zero"), java(opNum="24")])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_and_a_byte_order_mark_change_nothing(text, line_end, tmp_path, capsys):
    [path] = write(tmp_path, [text])
    clean = run(capsys, "audit", path)
    path.write_bytes(text.replace("\n", line_end).encode("utf-8-sig"))
    assert run(capsys, "audit", path) == clean
    assert clean[0] == 1


def test_text_gives_the_place_and_keeps_control_characters_out(tmp_path, capsys):
    [path] = write(tmp_path, [java(onnxName=r'"\u001b[2J\n"')])
    heading = run(capsys, "audit", path)[1].split("\n")[0]
    assert heading.startswith(f"{path}:11:1: error: exp: ONNX ")
    assert heading.endswith(r"no op '\x1b[2J\n'; correct or remove the name [foreign-unknown]")


def test_sarif_has_rules_places_and_suppressions(tmp_path, capsys, monkeypatch):
    waiving = spec(name="other", opNum="2", gradient="none", waive="{gradient-missing: frozen}")
    write(tmp_path / "my specs", [spec(gradient="zero"), waiving])
    monkeypatch.chdir(tmp_path)
    run(capsys, "audit", tmp_path / "my specs", "--sarif", "audit.sarif")
    log = json.loads((tmp_path / "audit.sarif").read_text())
    [only] = log["runs"]
    found, waived = only["results"]
    assert log["version"] == "2.1.0"
    assert (found["ruleId"], found["level"], found["suppressions"]) == (
        "gradient-zero",
        "error",
        [],
    )
    assert found["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20specs/0.yaml"},
        "region": {"startLine": 7, "startColumn": 11},
    }
    assert waived["suppressions"] == [{"kind": "inSource", "justification": "frozen"}]
    assert "gradient-zero" in {rule["id"] for rule in only["tool"]["driver"]["rules"]}


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_the_page_is_self_contained_and_keeps_text_as_text(tmp_path, capsys):
    quoted = json.dumps(MARKUP)
    waive = f"{{gradient-missing: {json.dumps('why ' + MARKUP)}}}"
    hostile = spec(doc=quoted, names=f"{{onnx: {quoted}}}", gradient="none", waive=waive)
    write(tmp_path / "in", [hostile, java(opName=json.dumps("op " + MARKUP + "\ud800"))])
    run(capsys, "audit", tmp_path / "in", "--html", tmp_path / "page.html")
    page = Page(tmp_path / "page.html")
    names = [tag for tag, _ in page.tags]
    assert (names.count("script"), names.count("img")) == (1, 0)
    links = [each[key] for _, each in page.tags for key in ("src", "href") if key in each]
    assert all(link.startswith(("#", "data:")) for link in links)
    assert all(lead + MARKUP in page.text for lead in ("no op '", "why ", "op "))
    assert ("td", {"class": "name", "title": MARKUP}) in page.tags
    assert (
        "tr",
        {"data-family": "trial", "data-dtype": "f32", "data-gradient": "none"},
    ) in page.tags


def test_a_report_never_replaces_an_input_or_a_folder(tmp_path, capsys):
    [path] = write(tmp_path, [spec()])
    for target in (path, tmp_path, path / "page.html"):
        assert run(capsys, "audit", tmp_path, "--html", target)[0] == 2
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == spec()


def test_many_ops_in_several_processes_lose_no_finding(tmp_path, capsys):
    gradients = ["zero" if k % 5 == 0 else "auto" for k in range(40)]
    write(tmp_path, [spec(name=f"op{k}", opNum=k, gradient=it) for k, it in enumerate(gradients)])
    found = {each["op"] for each in audit(capsys, tmp_path)[1]["findings"]}
    assert found == {f"op{k}" for k in range(0, 40, 5)}
