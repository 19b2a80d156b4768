"""One small, valid input of each kind, with much of its syntax in it. A dict stands for the parts of a zip."""

import struct
from datetime import datetime

from tests.loading.sample_files import docx, drawn_pdf, odt, paragraph, unzipped, xlsx

TEXT = """*** START OF THE PROJECT GUTENBERG EBOOK OTTERS ***\n\nCONTENTS\n\nI. The river ..... 1\nII. The sea ..... 9\n
BOOK ONE\n\nCHAPTER I.\nThe river\n\nOtters¹ swim in the long-\ndistance river, 3 km² of it.\n\n* * *\n
CHAPTER II. The sea\n\n[Illustration: a gull]\n\n1.1 Gulls\n=========\n\n  12\n\nACT I\n\nSCENE 2.\n\n第三章\n
ANN. "Herons wait."\n\nTHE END\n\nFOOTNOTES:\n\n[1] Ibid.\n\n*** END OF THE PROJECT GUTENBERG EBOOK OTTERS ***\n"""
MARKDOWN = """---\ntitle: Otters\n---\n# One {#one}\n\n*Otters* **swim**[^1] [here](a "b") ![gull](data:a/b;base64,AA)
[there][x] `code` <b>&amp;&#65;</b> [@key] {{< a >}} <http://a.b> ~~no~~\n\n<!-- a -->\n\nTwo\n---\n\n- a\n  1. b\n
> quote\n\n```\ncode\n```\n\n| a | b |\n|---|---|\n\n[x]: http://a.b\n[^1]: Herons wait.\n"""
LATEX = r"""\documentclass[a4]{book} \newcommand{\x}{otters} \def\y#1{#1} \title{Title} \begin{document} \maketitle
\section*{One}\label{a} \x{} swim\footnote{Ibid.} \cite[p.~1]{key} \'e \"{o} $a^2 \frac{1}{2}$ \[ \sqrt[3]{x} \] % no
\iffalse no \fi \verb|a| \url{a%b} \href{a}{link} \vskip 1pt \input{b} a\textsuperscript{1} ``b'' --- \\[1pt]

\begin{itemize} \item[a] b \end{itemize} \begin{tabular}{ll} a & b \end{tabular} \begin{comment} no \end{comment}
\begin{verbatim}
code
\end{verbatim}
\begin{frame}{Slide} a \end{frame} \section{Two} Herons wait. \end{document}"""
RTF = r"""{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0\fcharset204 Arial;}}{\stylesheet{\s1 heading 1;}}{\header no}
\pard\s1 One\par\pard\uc1 Otters \'e9 \u233? \u-10179?\u-8704? {\super 1}{\footnote Ibid.}{\v no}{\*\no no}\{
{\field{\*\fldinst a}{\fldrslt link}}{\pict\bin2 ab}{\deleted no}\par\outlinelevel0 Two\par\pard Herons wait.\par}"""
SUBTITLES = """WEBVTT\n\nNOTE no\n\n1\n00:00:01,000 --> 00:00:02,000\n<v Ann><i>Otters</i> swim &amp;&#65; [splash]\n
2\n00:02.000 --> 00:03.000 line:0\n- ANN: {\\an8}(SIGHS) <ruby>a<rt>b</rt></ruby><br><00:02.5>Herons wait.\n"""
HTML = """<!doctype html><html><head><meta charset="utf-8"><style>/* a */ .no, #b {display: none}</style>
<script>a</script></head><body><nav><a href="a">Home</a></nav><main><article class="entry-content">
<h1 id="one">One</h1><p>Otters<sup><a href="#n">1</a></sup> &amp;&#65;<br><span class="pagenum">3</span>
<img alt="A"><span class="no" style="font-size: 0">no</span></p><!-- no --><pre> a</pre><ul><li>a</li></ul>
<section role="doc-chapter"><h1 id="two">Two</h1><table><tr><td>Herons wait.</td></tr></table></section></article>
</main><div id="comments">2 comments <a href="b">no</a></div><footer>no</footer></body></html>"""
TEI = """<?xml version="1.0" encoding="utf-8"?><!DOCTYPE TEI [<!ENTITY e "otters">]><TEI><teiHeader>no</teiHeader><text>
<front><div type="preface"><p>a</p></div></front><body><div type="chapter" n="1"><head>One<note>a</note></head>
<p>&e; swim-<lb/>ming<hi rend="sup">1</hi><choice><sic>a</sic><corr>b</corr></choice><lb break="no"/><!-- no -->
<app><lem>a</lem><rdg>b</rdg></app></p></div><div n="2"><lg type="sonnet"><l>Herons wait.</l></lg></div></body>
</text></TEI>"""
CSV = """Export of 2024\n\nid,created,amount,text\na,2024-01-15,1.5,"Otters, ""swim""\nhere"
b,3/14/2024,2,<p>Gulls &amp;&#65; fly</p><br>\nc,,3,Herons wait.\n"""
JSON = """{"version": 1, "data": [{"id": 1, "user": {"name": "\\u00e9"}, "tags": ["a", null], "text": "Otters swim"},
{"id": 2.5, "user": {}, "tags": [{"a": true}], "text": "Herons wait."}]}"""
EPUB = {
    "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
    "book.opf": '<package><item id="a" href="a.html"/><item id="n" href="n.html" properties="nav"/>'
    '<item id="x" href="x.ncx" media-type="application/x-dtbncx+xml"/><itemref idref="a"/>'
    '<guide><reference type="toc" href="n.html"/></guide></package>',
    "n.html": '<nav epub:type="toc"><ol><li><a href="a.html#one">One</a></li><li><a href="a.html#two">Two</a></li>',
    "x.ncx": '<ncx><navPoint><navLabel><text>One</text></navLabel><content src="a.html#one"/></navPoint></ncx>',
    "a.html": HTML,
}
DOCX = docx(
    paragraph("One", "H", '<w:r><w:rPr><w:vanish/></w:rPr><w:t>no</w:t><w:tab/><w:footnoteReference w:id="1"/></w:r>')
    + f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{paragraph('no')}</w:sdt><w:del>{paragraph('no')}</w:del>"
    + paragraph("Two", "H")
    + paragraph("Herons wait."),
    styles='<w:style w:styleId="H"><w:name w:val="heading 1"/><w:basedOn w:val="H"/><w:rPr><w:b/></w:rPr></w:style>',
    footnotes=f'<w:footnote w:id="1">{paragraph("Ibid.")}</w:footnote>',
)
ODT = odt(
    '<text:h text:outline-level="1">One</text:h><text:p>Otters<text:s text:c="2"/><text:span text:style-name="R">1'
    "</text:span><text:note><text:p>Ibid.</text:p></text:note></text:p><text:h>Two</text:h>"
    "<text:p>Herons wait.</text:p>",
    '<style:style style:name="R"><style:text-properties style:text-position="super"/></style:style>',
)
XLSX = xlsx(
    Answers=[["id", "created", "text"], [1, datetime(2024, 1, 15), "Otters swim"], [2.5, True, "Herons wait."]],
    Notes=[["no"]],
)
ODS = {
    "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
    "META-INF/manifest.xml": "<manifest/>",
    "content.xml": '<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" '
    'xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0" '
    'xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><office:body><office:spreadsheet>'
    '<table:table table:name="A"><table:table-row table:number-rows-repeated="2">'
    '<table:table-cell office:value-type="float" office:value="1" table:number-columns-repeated="2"/>'
    '<table:table-cell office:value-type="string"><text:p>Herons<text:s text:c="1"/>wait.</text:p></table:table-cell>'
    "</table:table-row></table:table></office:spreadsheet></office:body></office:document-content>",
}
_PAGES = [
    [(f"Head {page}", 50, 20, 8), "BT /F 12 Tf 50 600 Td (Otters swim-) Tj 0 -14 Td (ming. Herons wait.) Tj ET"]
    for page in (1, 2, 3)
]

# By file name, or by the name of a parser in `fuzz.PARSERS`.
SAMPLES: dict[str, str | bytes | dict] = {
    "a.txt": TEXT,
    "a.md": MARKDOWN,
    "a.tex": LATEX,
    "a.rtf": RTF,
    "a.vtt": SUBTITLES,
    "a.html": HTML,
    "a.xml": TEI,
    "a.csv": CSV,
    "a.tsv": CSV.replace(",", "\t"),
    "a.json": JSON,
    "a.jsonl": '{"id": "a", "text": "Otters swim"}\n{"id": "b", "more": [1], "text": "Herons wait."}\n',
    "a.epub": EPUB,
    "a.docx": unzipped(DOCX),
    "a.odt": unzipped(ODT),
    "a.xlsx": unzipped(XLSX),
    "a.ods": ODS,
    "a.pdf": drawn_pdf(*_PAGES),
    "a.zip": DOCX,
    "metadata": "file,author,year\nAnn_Otters_1815.txt,Ann,1815\nbo herons 1816,Bo,1816\n",
    "pattern": "author_title_*",
    "names": "a/Ann_Otters_1815.txt\na/b/Bo - Herons (2).md\n10.txt",
    "split": "words:500",
    "dates": "2015-02-24T11:00:00.5+01:00\n2/24/15 3:04 PM\n20150224\n2015年2月24日\nTue, 24 Feb 2015\n02/2015\n42059",
    "numbers": "1,234.5\n$12\n−3%\n1e3\n(4)\n0.001\n12 kg",
    "vectors": "2 3\ncat 1.0 -2e1 3\n. . .\t0.5 0  1\n",
    "binary vectors": b"2 2\ncat " + struct.pack("<2f", 1, 2) + b"\ndog " + struct.pack("<2f", 3, 4),
    "words": "features=chars:3&language=en&ignore=the, 1,000&merge=has=have, a = b&culling=10&sample=100",
    "link": "preset=themes&measure=jaccard&n=20&min=0.2&only=group&is=Dark Lady&these=127..140,150&against=others"
    "&zoom=4,4,20&order_by=group&a=127&b=141&stop=7&pick=&template=&mix=0&distinct=1",
}
