"""What an extractor is."""

from schemalift.record import Record

BASELINE = "no-model"
"""The name of the shipped extractor, which every other row is measured against."""


class Extractor(Record):
    """A row of the grid that calls no model. With neither source, it is the shipped one."""

    name: str
    callable: str | None = None
    """`module:function`, or `file.py:function` with the file's path within the study."""
    folder: str | None = None
    """A folder of another tool's outputs, named `<paper>.json` or `<paper>.yaml`."""
