"""Set each text in this folder as a one-page PDF in the checkout's papers/.

A text is a title, then sections of a heading and one paragraph, with a blank line between them.
"""

import html
from pathlib import Path

import pymupdf

HERE = Path(__file__).parent
NOTICE = "Invented for the schemalift example. This is not real research."
STYLE = "body {font-size: 11pt} h1 {font-size: 17pt} h2 {font-size: 13pt}"
MARGIN = 72


def make_pdf(text: str) -> bytes:
    title, *sections = html.escape(text).strip().split("\n\n")
    body = "".join("<h2>{}</h2><p>{}</p>".format(*part.split("\n", 1)) for part in sections)
    with pymupdf.open() as document:
        page = document.new_page()
        box = pymupdf.Rect(MARGIN, MARGIN, page.rect.width - MARGIN, page.rect.height - MARGIN)
        page.insert_htmlbox(box, f"<h1>{title}</h1>{body}<p><i>{NOTICE}</i></p>", css=STYLE)
        document.subset_fonts()
        return document.tobytes(garbage=4, deflate=True, no_new_id=True)


if __name__ == "__main__":
    for source in sorted(HERE.glob("*.txt")):
        target = HERE.parent.parent / "papers" / f"{source.stem}.pdf"
        target.write_bytes(make_pdf(source.read_text(encoding="utf-8")))
