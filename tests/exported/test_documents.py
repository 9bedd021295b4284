"""Reads the hostile model's documents as other programs would."""

import csv
import json
import re
from html.parser import HTMLParser


def step_rows(suite):
    return sum(len(test["steps"]) + 1 for test in suite["tests"])


def test_with_documents_csv_has_no_formula(hostile, export, tmp_path):
    export(*hostile, "csv")
    with open(tmp_path / "hostile-tests.csv", encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))
    assert [len(row) for row in rows] == [8] * (1 + step_rows(hostile[1]))
    cells = {cell for row in rows for cell in row}
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_with_documents_gherkin_has_only_its_own_lines(hostile, export, tmp_path):
    export(*hostile, "gherkin")
    lines = (tmp_path / "hostile.feature").read_text(encoding="utf-8").splitlines()
    words = [line.split()[0] for line in lines if line]
    assert set(words) == {"Feature:", "Scenario:", "Goal:", "Note:", "Given", "When", "Then", "And"}
    assert words.count("Scenario:") == len(hostile[1]["tests"])
    assert words.count("Then") == step_rows(hostile[1])


def test_with_documents_markdown_has_only_its_own_markup(hostile, export, tmp_path):
    export(*hostile, "markdown")
    text = (tmp_path / "hostile-tests.md").read_text(encoding="utf-8")
    bare = re.sub(r"\\.|<br>|\*start\*|\*none\*", "", text)
    assert not set(bare) & set("<>[]`*_&")
    assert bare.count("#") == 1 + 2 * len(hostile[1]["tests"])
    assert [line.count("|") for line in bare.splitlines() if re.match(r"\| \d", line)] == [6] * step_rows(hostile[1])


def test_with_documents_json_keeps_the_tests(hostile, export, tmp_path):
    export(*hostile, "json")
    tests = json.loads((tmp_path / "hostile-export.json").read_text(encoding="utf-8"))["tests"]
    assert [(test["name"], test["steps"]) for test in tests] == [(t["name"], t["steps"]) for t in hostile[1]["tests"]]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def test_with_documents_report_is_one_inert_page(hostile, export, tmp_path):
    export(*hostile, "html")
    page = Page(tmp_path / "hostile-report.html")
    assert not {"script", "img", "link"} & set(page.tags)
    assert all(value.startswith("#") for name, value in page.attributes if name in ("href", "src"))
    assert [value for name, value in page.attributes if name == "id" and value.istitle()] == [
        "Diagram", "Coverage", "Verdicts", "Fronts", "Tests"]
    assert "</summary><script>x</script>" in page.text
    assert "no longer agrees" not in page.text
