"""Small files of each format, made in memory."""

import io
import zipfile

import openpyxl

from simcore.loading import Upload, load

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def upload(name, content):
    return Upload(name, content.encode() if isinstance(content, str) else content)


def read(name, content, **options):
    return load(upload(name, content), **options)


def documents(corpus):
    return dict(zip(corpus.ids, corpus.texts, strict=True))


def notes(corpus):
    return "\n".join(corpus.notes)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def xlsx(cells=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for address, value in (cells or {}).items():
            sheet[address] = value
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def paragraph(text, style="", more=""):
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{properties}<w:r><w:t>{text}</w:t></w:r>{more}</w:p>"


def docx(body, doctype="", **parts):
    link = '<Relationship Type="x/officeDocument" Target="word/document.xml"/>'
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{link}</Relationships>",
            "word/document.xml": f"{doctype}<w:document {WORD}><w:body>{body}</w:body></w:document>",
            **{f"word/{name}.xml": f"<w:{name} {WORD}>{xml}</w:{name}>" for name, xml in parts.items()},
        }
    )


def pdf(*pages, locked=False):
    """Each page is a text; "" gives a page with no text layer."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for page in pages:
        stream = "BT /F 12 Tf 14 TL 50 750 Td " + " ".join(f"({line}) '" for line in page.splitlines()) + " ET"
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>" if locked else ""
    body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{lock}>>\n%%EOF".encode()


def drawn_pdf(*pages, catalog="", objects=(), page_entries=""):
    """Each page is a list of (text, x, y from the top, size), or of operators. `objects` are numbered from 100.

    All glyphs are half as wide as their size. Characters past ASCII are drawn as the letter x.
    """
    runs = [run for page in pages for run in page if not isinstance(run, str)]
    unusual = sorted({character for run in runs for character in run[0] if not character.isascii()})
    codes = {character: 128 + number for number, character in enumerate(unusual)}
    pairs = "".join(f"<{code:02x}><{character.encode('utf-16-be').hex()}>" for character, code in codes.items())
    to_unicode = f"1 begincodespacerange <00><ff> endcodespacerange {len(codes)} beginbfchar {pairs} endbfchar"

    def stream(content):
        return f"<</Length {len(content)}>>stream\n{content}\nendstream"

    def operators(run):
        if isinstance(run, str):
            return run
        text, x, y, size = run
        glyphs = "".join(f"{codes.get(character, ord(character)):02x}" for character in text)
        return f"BT /F {size} Tf {x} {792 - y} Td <{glyphs}> Tj ET"

    kids = " ".join(f"{1000 + 2 * number} 0 R" for number in range(len(pages)))
    numbered = {
        1: f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        2: f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        3: "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 4 0 R/FirstChar 0/LastChar 255"
        f"/Widths[{'500 ' * 256}]/Encoding<</Differences[128{'/x' * 128}]>>>>",
        4: stream(to_unicode),
        **dict(enumerate(objects, 100)),
    }
    for number, page in enumerate(pages):
        numbered[1000 + 2 * number] = (
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {1001 + 2 * number} 0 R{page_entries}>>"
        )
        numbered[1001 + 2 * number] = stream(" ".join(map(operators, page)))
    body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in numbered.items())
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode("latin-1")


def odt(body, styles=""):
    prefixes = ("office", "text", "style", "draw", "table")
    spaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in prefixes)
    content = f"<office:automatic-styles>{styles}</office:automatic-styles>"
    content += f"<office:body><office:text>{body}</office:text></office:body>"
    return zipped({"content.xml": f"<office:document-content {spaces}>{content}</office:document-content>"})


def whole(name, content):
    """The text of a file that is not split."""
    return read(name, content, split="none").texts[0]
