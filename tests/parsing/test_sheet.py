import datetime

import openpyxl
import pytest

from schemalift.errors import InputError
from schemalift.parsing.sheet import read_sheet

COLUMNS = ["paper", "cell_type"]
ROWS = [{"paper": "a, b", "cell_type": "µ"}, {"paper": "c", "cell_type": ""}]


def values(path):
    return [row.values for row in read_sheet(path, COLUMNS)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'paper,cell_type\n"a, b",µ\nc\n',
        "Paper;Cell Type\r\na, b;µ\r\n;\r\n\r\nc;\r\n",
        "sep=|\npaper|cell_type\na, b|µ\nc|",
        "My papers, 2024\n\nPAPER\tcell-type\t\na, b\tµ\t\nc\t\t\n",
        ',paper, cell_type\n0, "a, b" , µ\n,paper,cell_type\n1,c,\n',
    ],
)
def test_a_saved_sheet_reads_like_a_clean_one(tmp_path, text, encoding):
    (tmp_path / "s.CSV").write_bytes(text.encode(encoding))
    assert values(tmp_path / "s.CSV") == ROWS


def test_rows_know_their_line(tmp_path):
    (tmp_path / "s.csv").write_text('Title\npaper\n\n"a\nb"\nc')
    assert [row.line for row in read_sheet(tmp_path / "s.csv", COLUMNS)] == [4, 6]


def test_a_workbook_gives_what_it_shows(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Data")
    day = datetime.date(2024, 2, 1)
    for row in [["Title"], [], ["Paper", "Cell type"], [7.0, day], [None, 0.45]]:
        sheet.append(row)
    sheet.merge_cells("A4:A5")
    sheet["B5"].number_format = "0%"
    book.save(tmp_path / "s.xlsx")
    shown = [tuple(row.values()) for row in values(tmp_path / "s.xlsx")]
    assert shown == [("7", "2024-02-01"), ("7", "45%")]
    sheet["B4"] = "=1+1"
    book.save(tmp_path / "s.xlsx")
    with pytest.raises(InputError, match=r"formula in B4 .* no stored result"):
        values(tmp_path / "s.xlsx")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("s.csv", "", "empty"),
        ("s.csv", "x,y\n1,2", "no header row"),
        ("s.csv", "paper,Paper\na,b", "two columns"),
        ("s.csv", "paper,cell_type\na,1,5", "line 2 has '5' in a column with no name"),
        ("s.csv", 'paper,cell_type\n"a,1\nb,2', "from line 2"),
        ("s.xlsx", "paper", "not an Excel workbook"),
        ("s.xls", "paper", "Save it as .xlsx"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=cause):
        values(tmp_path / name)
