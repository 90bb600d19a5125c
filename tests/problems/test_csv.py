import pytest

import grader

CLEAN = "Id,Café,Size\n007,Yes,1.5\n012,No,1200\n"
ROWS = [{"Id": "007", "Café": "Yes", "Size": 1.5}, {"Id": "012", "Café": "No", "Size": 1200}]


@pytest.fixture
def table(problem, write):
    def table(content):
        write("exercises/t.csv", content if isinstance(content, bytes) else content.encode())
        path = problem("tables: {t: t.csv}\nparts: [{id: x, type: number, answer: len(t)}]")
        return grader.load_problem(path).variant().values()["t"]

    return table


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace(".", ",").encode("cp1252"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "My table,,\n,,\n" + CLEAN + ",,\n\n",
        "My table\nExported today\n\n" + CLEAN,
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("1200", '"1,200"'),
        CLEAN.replace("1.5", '"1,5"'),
    ],
)
def test_a_csv_as_a_spreadsheet_saves_it_reads_like_a_clean_one(table, content):
    assert table(content) == ROWS


def test_a_column_is_numeric_only_if_every_cell_is(table):
    assert table("a\n1\nn/a\n") == [{"a": "1"}, {"a": "n/a"}]


def test_a_number_that_reads_two_ways_is_refused(table):
    with pytest.raises(grader.InputError, match=r't.csv:2: "1,200" in column "b" can be read in two ways'):
        table("a;b\nx;1,200\ny;3,400\n")
