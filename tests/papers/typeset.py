"""Small PDFs with text placed exactly."""

import pymupdf

FILLER = "The cells were then washed and counted again by eye"


def text(x, y, words, size=10, font="tiro"):
    return [(x, y, words, size, font)]


def column(x, y, lines, size=10, font="tiro", spacing=1.2):
    return [(x, y + n * size * spacing, line, size, font) for n, line in enumerate(lines)]


def run(x, y, *pieces):
    """One line. A piece that starts with ^ or _ is set small, and raised or lowered."""
    placed = []
    for piece in pieces:
        rise = {"^": 3.5, "_": -1.5}.get(piece[0], 0)
        words, size = (piece[1:], 6.5) if rise else (piece, 10)
        placed.append((x, y - rise, words, size, "tiro"))
        x += pymupdf.Font("tiro").text_length(words, size)
    return placed


def write(path, *pages, **save):
    """Each page is a list of placed texts, drawn in order, or "scan" for a picture."""
    with pymupdf.open() as pdf:
        for content in pages:
            page = pdf.new_page()
            if content == "scan":
                picture = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 60, 85), False)
                picture.clear_with(200)
                page.insert_image(page.rect, pixmap=picture)
            elif content:
                writer = pymupdf.TextWriter(page.rect)
                for x, y, words, size, font in content:
                    writer.append((x, y), words, pymupdf.Font(font), size)
                writer.write_text(page)
        pdf.save(path, **save)
    return path
