"""EPUB."""

import posixpath
from urllib.parse import unquote

from simcore.loading.archives import Budget, damaged, open_zip, unpack
from simcore.loading.notes import FILE, Note
from simcore.loading.prose import Prose
from simcore.loading.readers.html import page_text
from simcore.loading.readers.markup import parse_xml

_KIND = "an EPUB file"


def read_epub(data: bytes, budget: Budget, note: Note) -> Prose:
    """The book's pages, in their reading order."""
    archive = open_zip(data, budget, _KIND)
    with damaged(_KIND):
        container = parse_xml(unpack(archive, archive.getinfo("META-INF/container.xml")))
        package_path = container.findall(".//{*}rootfile")[0].attrib["full-path"]
        package = parse_xml(unpack(archive, archive.getinfo(package_path)))
        addresses = {item.get("id"): item.attrib["href"] for item in package.iterfind(".//{*}item")}
        pages = []
        for reference in package.iterfind(".//{*}itemref"):
            path = posixpath.join(posixpath.dirname(package_path), unquote(addresses[reference.get("idref")]))
            pages.append(unpack(archive, archive.getinfo(path)).decode())
    note(f"Read {FILE} as EPUB.")
    return page_text("".join(pages))
