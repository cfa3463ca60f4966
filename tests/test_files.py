import pytest

from schemalift import files
from schemalift.errors import InputError

TEXT = "Dose: 5 µM ± 1\nCafé\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    (tmp_path / "a").write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert files.read_text(tmp_path / "a") == TEXT


def test_binary_missing_and_huge_files_are_named(tmp_path):
    (tmp_path / "binary").write_bytes(b"PK\x03\x04\x00abcdefgh")
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(files.MAX_TEXT_BYTES + 1)
    for name, cause in {"binary": "not a text file", "huge": "limit", "none": "no such"}.items():
        with pytest.raises(InputError, match=f"{name}: .*{cause}"):
            files.read_text(tmp_path / name)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def no_space(_):
        raise OSError(28, "No space left on device")

    files.write_text(tmp_path / "a", "old")
    monkeypatch.setattr("os.fsync", no_space)
    with pytest.raises(OSError, match="No space"):
        files.write_text(tmp_path / "a", "new", sync=True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}
