import openpyxl
import pytest

from streamnb.readers import ReadError

TABLE = [["ID", "Comment", "Label"], [1, "nice one", 0], [], [2, 404, 1.0]]
ROWS = [("1", "nice one", "0"), ("2", "404", "1")]


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return workbook


def test_the_table_is_found_below_a_title_and_behind_notes(workbook, read):
    file = workbook(Notes=[["Made on Monday"]], Data=[[], ["Report"], [], *TABLE])
    assert read(file) == ROWS


def test_two_sheets_of_comments_need_a_choice(workbook, read):
    file = workbook(May=TABLE[:2], June=TABLE)
    with pytest.raises(ReadError, match=r"'May' and 'June'.*--sheet"):
        read(file)
    assert read(file, sheet="june") == ROWS
    with pytest.raises(ReadError, match=r"no sheet 'July'.*'May', 'June'"):
        read(file, sheet="July")


def test_an_error_names_the_row_as_the_spreadsheet_does(workbook, read):
    with pytest.raises(ReadError, match="row 4: a label may have 100 characters"):
        read(workbook(Data=[[], *TABLE[:2], [2, "a", "x" * 101]]))


def test_a_damaged_workbook(workbook, save, read):
    with pytest.raises(ReadError, match="not a workbook"):
        read(save("b.xlsx", workbook(Data=TABLE).read_bytes()[:300]))
