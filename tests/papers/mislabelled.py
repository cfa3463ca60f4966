"""PDFs whose fonts lie: each glyph is drawn as one character and labelled as another."""

import io
import random
import string
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

import pymupdf
from fontTools import agl
from fontTools.cffLib import CFFFontSet
from fontTools.fontBuilder import FontBuilder
from fontTools.misc import eexec
from fontTools.misc.psCharStrings import T1CharString
from fontTools.pens.basePen import BasePen
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from schemalift.papers.read import read_paper

FORMATS = ("Type1", "CFF", "TrueType", "CID TrueType", "CID CFF", "Type3")
SYMBOLS = "µ±×=<>≤≥~°−αβγδεζηθκλνξπρστφχψωΓΔΘΛΣΦΨΩ"
LABELS = string.ascii_letters + string.digits + ",.#$%&()[]¼½þðÞ\x01\x02\x03\x04"


class Typeface:
    """Outlines to build fonts from: one of PyMuPDF's own fonts by name, or a font file."""

    def __init__(self, source):
        if len(source) == 4:
            fonts = CFFFontSet()
            fonts.decompile(io.BytesIO(pymupdf.Font(source).buffer), None)
            self._glyphs, self._em = fonts[0].CharStrings, 1000
            self._names = {agl.toUnicode(name): name for name in fonts[0].charset}
        else:
            font = TTFont(source)
            self._glyphs, self._em = font.getGlyphSet(), font["head"].unitsPerEm
            self._names = {chr(code): name for code, name in font.getBestCmap().items()}
        for greek, sign in ("Δ∆", "ΩΩ", "µμ"):
            if sign in self._names:
                self._names.setdefault(greek, self._names[sign])

    def having(self, characters):
        return [character for character in characters if character in self._names]

    def outline(self, character, warp=(1, 0, 0, 1, 0, 0)):
        """The outline on an em of 1,000, and its advance."""
        pen, glyph = DecomposingRecordingPen(self._glyphs), self._glyphs[self._names[character]]
        scale = 1000 / self._em
        glyph.draw(TransformPen(TransformPen(pen, warp), (scale, 0, 0, scale, 0, 0)))
        return pen, round(glyph.width * scale * warp[0])


typeface = cache(Typeface)


@dataclass
class Font:
    shown: str
    labels: str
    face: Typeface
    format: str = "CFF"
    name: str = "AdvP4C4E74"
    warp: tuple = (1, 0, 0, 1, 0, 0)
    names: tuple = ()
    """Glyph names. By default they say nothing."""


class _Path(BasePen):
    """Writes an outline as PDF operators and as a Type 1 charstring."""

    def __init__(self, outline):
        super().__init__()
        self.pdf, self.type1, self._at = [], [], (0, 0)
        outline.replay(self)

    def _add(self, pdf, type1, *points):
        for x, y in points:
            x, y = round(x), round(y)
            self.pdf += [x, y]
            self.type1 += [x - self._at[0], y - self._at[1]]
            self._at = x, y
        self.pdf.append(pdf)
        self.type1.append(type1)

    def _moveTo(self, point):
        self._add("m", "rmoveto", point)

    def _lineTo(self, point):
        self._add("l", "rlineto", point)

    def _curveToOne(self, *points):
        self._add("c", "rrcurveto", *points)

    def _closePath(self):
        self._add("h", "closepath")


def _type1(name, glyphs):
    private = (
        b"xxxxdup /Private 2 dict dup begin /RD {string currentfile exch readstring pop} def\n"
    )
    private += b"2 index /CharStrings %d dict dup begin\n" % len(glyphs)
    for glyph, (outline, width) in glyphs.items():
        string = T1CharString(program=[0, width, "hsbw", *_Path(outline).type1, "endchar"])
        string.compile()
        code = eexec.encrypt(b"xxxx" + string.bytecode, 4330)[0]
        private += b"/%s %d RD %s ND\n" % (glyph.encode(), len(code), code)
    head = (
        f"%!PS-AdobeFont-1.0: {name}\n/FontName /{name} def /FontType 1 def\n"
        "/FontMatrix [0.001 0 0 0.001 0 0] def /FontBBox {-200 -300 1200 1000} def\n"
        "/Encoding StandardEncoding def\ncurrentfile eexec\n"
    )
    return head.encode() + eexec.encrypt(private + b"end end closefile\n", 55665)[0]


def _cff(name, glyphs):
    builder, strings = FontBuilder(1000, isTTF=False), {}
    builder.setupGlyphOrder(list(glyphs))
    for glyph, (outline, width) in glyphs.items():
        pen = T2CharStringPen(width, None)
        outline.replay(pen)
        strings[glyph] = pen.getCharString()
    builder.setupCFF(name, {}, strings, {})
    return builder.font["CFF "].compile(builder.font)


def _truetype(_name, glyphs):
    builder, drawn = FontBuilder(1000, isTTF=True), {}
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({64 + index: glyph for index, glyph in enumerate(glyphs) if index})
    for glyph, (outline, _) in glyphs.items():
        pen = TTGlyphPen(None)
        outline.replay(Cu2QuPen(pen, 1))
        drawn[glyph] = pen.glyph()
    builder.setupGlyf(drawn)
    builder.setupHorizontalMetrics(
        {g: (glyphs[g][1], getattr(drawn[g], "xMin", 0)) for g in glyphs}
    )
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupPost()
    builder.updateHead(created=2**32 - 1, modified=2**32 - 1)
    builder.save(content := io.BytesIO())
    return content.getvalue()


def _add(pdf, source, stream=None):
    xref = pdf.get_new_xref()
    pdf.update_object(xref, f"<<{source}>>")
    if stream is not None:
        pdf.update_stream(xref, stream)
    return f"{xref} 0 R"


def _code(font, index):
    return f"{index + 1:04X}" if font.format.startswith("CID") else f"{index + 65:02X}"


def _embed(pdf, font):
    names = font.names or [f"g{index}" for index in range(len(font.shown))]
    glyphs = {".notdef": (DecomposingRecordingPen({}), 500)}
    glyphs |= {n: font.face.outline(c, font.warp) for n, c in zip(names, font.shown, strict=True)}
    widths = " ".join(str(glyphs[name][1]) for name in names)
    pairs = "".join(f"<{_code(font, i)}> <{ord(c):04X}>\n" for i, c in enumerate(font.labels))
    space = "<0000> <FFFF>" if font.format.startswith("CID") else "<00> <FF>"
    labels = f"begincmap 1 begincodespacerange {space} endcodespacerange "
    labels += f"{len(font.labels)} beginbfchar\n{pairs}endbfchar endcmap"
    shared = f"/Type/Font/BaseFont/{font.name}/ToUnicode {_add(pdf, '', labels.encode())}"
    simple = f"{shared}/FirstChar 65/LastChar {64 + len(names)}/Widths[{widths}]"
    encoding = f"/Encoding<</Differences[65/{'/'.join(names)}]>>"
    if font.format == "Type3":
        paths = {n: " ".join(map(str, _Path(glyphs[n][0]).pdf)) for n in names}
        drawn = {n: f"{glyphs[n][1]} 0 -200 -300 1200 1000 d1 {paths[n]} f".encode() for n in names}
        procedures = "".join(f"/{name} {_add(pdf, '', drawn[name])}" for name in names)
        frame = "/FontMatrix[.001 0 0 .001 0 0]/FontBBox[-200 -300 1200 1000]"
        return _add(pdf, f"{simple}{encoding}/Subtype/Type3{frame}/CharProcs<<{procedures}>>")
    build, key, subtype = {
        "Type1": (_type1, "FontFile", ""),
        "CFF": (_cff, "FontFile3", "/Subtype/Type1C"),
        "TrueType": (_truetype, "FontFile2", ""),
    }[font.format.removeprefix("CID ")]
    file = _add(pdf, subtype, build(font.name, glyphs))
    descriptor = f"/FontDescriptor {_add(pdf, f'/FontName/{font.name}/Flags 4/{key} {file}')}"
    if font.format == "TrueType":
        return _add(pdf, f"{simple}/Subtype/TrueType{descriptor}")
    if not font.format.startswith("CID"):
        return _add(pdf, f"{simple}{encoding}/Subtype/Type1{descriptor}")
    system = "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
    kind = "CIDFontType0" if "CFF" in font.format else "CIDFontType2/CIDToGIDMap/Identity"
    inner = _add(pdf, f"/Subtype/{kind}/BaseFont/{font.name}{system}{descriptor}/W[1[{widths}]]")
    return _add(pdf, f"{shared}/Subtype/Type0/Encoding/Identity-H/DescendantFonts[{inner}]")


def write_pdf(path, fonts):
    """Each glyph between two words of true text. Returns what the page shows there, in order."""
    with pymupdf.open() as pdf:
        page = pdf.new_page(height=2000)
        resources = "/T<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>"
        content = "BT 14 TL 60 1950 Td "
        for number, font in enumerate(fonts):
            resources += f"/F{number} {_embed(pdf, font)}"
            for index in range(len(font.shown)):
                content += f"/T 10 Tf (5 mM of ) Tj /F{number} 10 Tf <{_code(font, index)}> Tj "
                content += "/T 10 Tf ( in 2 mm.) Tj T* "
        pdf.xref_set_key(page.xref, "Resources", f"<</Font<<{resources}>>>>")
        pdf.xref_set_key(page.xref, "Contents", _add(pdf, "", f"{content}ET".encode()))
        pdf.save(path)
    return "".join(font.shown for font in fonts)


def glyphs_read(text):
    """What stands between the true words, which must have come through unchanged."""
    return [piece.rpartition("5 mM of")[2].strip() for piece in text.split("in 2 mm.")[:-1]]


def random_fonts(seed, face, format, warped=False):
    """Three fonts that mislabel symbols, then two with true labels, all under random names."""
    rng = random.Random(seed)

    def font(shown, labels):
        name = "".join(rng.choices(string.ascii_letters, k=8))
        width, height, slant = rng.uniform(0.9, 1.1), rng.uniform(0.93, 1.07), rng.uniform(0, 0.06)
        warp = (width, 0, slant, height, 0, rng.uniform(-20, 20)) if warped else (1, 0, 0, 1, 0, 0)
        return Font("".join(shown), "".join(labels), face, format, name, warp)

    symbols = face.having(SYMBOLS)
    lying = [rng.sample(symbols, min(size, len(symbols))) for size in (1, 3, 8)]
    true = [
        rng.sample(face.having(SYMBOLS + string.ascii_letters + string.digits), n) for n in (2, 9)
    ]
    return [font(s, rng.sample(LABELS, len(s))) for s in lying], [font(s, s) for s in true]


def trial(path, sources, seed, warped=False):
    """Counts of symbols recovered and lost, and of true glyphs kept and changed."""
    outcomes = Counter()
    for source, format in product(sources, FORMATS):
        name = f"{seed} {Path(source).name} {format}"
        lying, true = random_fonts(name, typeface(source), format, warped)
        shown = write_pdf(path, lying + true)
        lies = sum(len(font.shown) for font in lying)
        read = glyphs_read(read_paper(path).text)
        for index, (wanted, found) in enumerate(zip(shown, read, strict=True)):
            good, bad = ("recovered", "lost") if index < lies else ("kept", "changed")
            outcomes[good if found == wanted else bad] += 1
    return outcomes
