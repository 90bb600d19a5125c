import json
import zipfile

import pytest

SHEET = """\
# Café
[confusion-metrics]
variant: 7-50d9
accuracy: 0.725
precision: 47 ÷ 76
recall: 70.1%
f1: 0.657
"""


@pytest.fixture
def statuses(write, grade):
    def statuses(content, name="answers.txt"):
        write(name, content)
        result = grade("submit", "--json")
        return " ".join(part["status"] for part in result["parts"]), " ".join(result["warnings"])

    return statuses


ALL_RIGHT = "correct correct correct correct"


@pytest.mark.parametrize(
    "content",
    [
        *(SHEET.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        b"\xfe\xff" + SHEET.encode("utf-16-be"),
        *(SHEET.replace("\n", ending).encode() for ending in ("\r\n", "\r", "\n\n", " \t\n", "\n  ", "\u2028")),
        *(
            SHEET.replace(": ", separator).encode()
            for separator in (":", ":\t", " = ", " : ", ":\n    ", "：", ":\u00a0")
        ),
        SHEET.upper().encode(),
        SHEET.replace("]\nvariant", "] variant").encode(),
        SHEET.replace("recall", "[see my notes]\n3) recall").encode(),
        SHEET.replace("f1: ", "f1:\nTop: 0.867\nBottom: 1.319\n= ").encode(),
        SHEET.replace("0.725", "“0.725”").replace("7-50d9", "7–50d9").encode(),
        SHEET.replace("7-50d9", "7").encode(),
        SHEET.replace("variant", "varient").encode(),
        SHEET.replace("metrics]", "metrics").encode(),
        ("Homework 1\nName: A. Student\n" + SHEET + "Thanks!").encode(),
    ],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(statuses, content):
    assert statuses(content) == (ALL_RIGHT, "")


@pytest.mark.parametrize("name", ["answers.txt.txt", "Answers (1).TXT", "hw1_s0012.txt", "work/answers.txt", "answers"])
def test_a_renamed_sheet_is_found(statuses, name):
    assert statuses(SHEET, name)[0] == ALL_RIGHT


@pytest.mark.parametrize(
    "damage",
    ["precision 0.618", "precison: 0.618", "0.618", "@#$%^", "precision: [[[", ": 0.618", "'unclosed", "-0.618", "[[["],
)
def test_a_damaged_line_costs_that_answer_alone(statuses, damage):
    first, second, *rest = statuses(SHEET.replace("precision: 47 ÷ 76", damage))[0].split()
    assert ([first, *rest], second in ("blank", "unreadable")) == (["correct"] * 3, True)


def test_a_misspelt_id_is_reported_with_the_nearest(statuses):
    assert (
        "`precison` is not a part of `confusion-metrics`, so that line was not marked. Did you mean `precision`?"
        in statuses(SHEET.replace("precision", "precison"))[1]
    )


def test_the_last_of_two_answers_counts_with_a_warning(statuses):
    found, warnings = statuses(SHEET + "accuracy: 0.5")
    assert (found.split()[0], "more than once" in warnings) == ("wrong", True)


@pytest.mark.parametrize("line", ["variant: 7-0000", "variant: 8-50d9", "variant: seven", ""])
def test_nobody_is_marked_against_numbers_they_never_saw(write, grade, line):
    write("answers.txt", SHEET.replace("variant: 7-50d9", line))
    assert {(part["status"], part["score"]) for part in grade("submit", "--json")["parts"]} == {("error", None)}


def test_an_assignments_sheet_is_read_but_not_marked(write, grade):
    write("answers.txt", "assignment: hw1\nstudent: 007\n" + SHEET.replace("7-", ""))
    result = grade("submit", "--json")
    assert (result["assignment"], result["student"], result["score"]) == ("hw1", "007", 0)
    assert [(part["status"], part["read_as"]) for part in result["parts"]][2] == ("pending", "0.701")


def test_yaml_and_json_sheets_are_read(statuses, tmp_path):
    answers = {"variant": 7, "accuracy": 0.725, "precision": "47/76", "recall": "70.1%", "f1": 0.657}
    assert statuses(json.dumps({"confusion-metrics": answers}, indent="\t"), "answers.json")[0] == ALL_RIGHT
    (tmp_path / "answers.json").unlink()
    assert statuses(SHEET.replace("\n", "\n  ").replace("  [", "").replace("]", ":"), "answers.yaml")[0] == ALL_RIGHT


def test_a_zip_is_read_without_being_unpacked(grade, tmp_path):
    with zipfile.ZipFile("work.zip", "w") as archive:
        archive.writestr("__MACOSX/hw/._answers.txt", "\0")
        archive.writestr("../answers.txt", "")
        archive.writestr("hw/answers.txt", SHEET)
    assert grade("submit", "work.zip", "--json")["score"] == 4
    assert [path.name for path in tmp_path.iterdir()] == ["work.zip"]


def test_a_filled_download_is_preferred_to_the_untouched_starter(grade, statuses):
    grade("start", "confusion-metrics", "--out", ".", "--variant", 7)
    assert "untouched starter" in grade("submit", "--json")["warnings"][0]
    found, warnings = statuses(SHEET, "answers (1).txt")
    assert (found, "`answers (1).txt` was marked" in warnings) == (ALL_RIGHT, True)


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({}, "no answer sheet"),
        (
            {"answers.txt": SHEET.replace("confusion", "confuson")},
            'answers.txt:2: unknown problem "confuson-metrics". Did you mean',
        ),
        ({"answers.txt": "accuracy: 0.7"}, "names no problem"),
        ({"answers.txt": b"{\\rtf1\\ansi hello}"}, "Make Plain Text"),
        ({"answers.docx": b"PK\3\4"}, "Save As"),
        ({"answers.txt": b"\x89PNG\0\0\1"}, "not a text file"),
        ({"answers.txt": b"#" * 2_000_000}, "over the limit of 1 MB"),
        ({"answers.json": "{"}, "answers.json:1: this is not JSON"),
        ({"answers.txt": SHEET, "answers (1).txt": SHEET.replace("657", "6")}, "Keep the one to mark"),
    ],
)
def test_what_cannot_be_marked_gets_one_message(write, grade, files, says):
    for name, content in files.items():
        write(name, content)
    output = grade("submit", status=2)
    assert (says in output, output.count("\n")) == (True, 1), output
