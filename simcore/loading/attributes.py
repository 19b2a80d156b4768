"""A check before XML is parsed. lxml takes quadratic time in the number of one element's attributes."""

import re

from simcore.errors import SimcoreError

_MOST_ATTRIBUTES = 1000
_OTHER_BYTES = bytes(set(range(256)) - set(b"<="))
_CROWDED_TAG = re.compile(rb"""<[^<>\s]++(?:\s++[^<>\s=]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+')){%d}""" % _MOST_ATTRIBUTES)


def check_attributes(xml: bytes) -> None:
    """Refuse a tag that has far more attributes than any format gives it."""
    may_be_crowded = b"=" * _MOST_ATTRIBUTES in xml.translate(None, _OTHER_BYTES)  # Much quicker than the pattern.
    if may_be_crowded and _CROWDED_TAG.search(xml.replace(b"\0", b"")):  # Without its zeros, UTF-16 matches too.
        raise SimcoreError(f"one of its tags has {_MOST_ATTRIBUTES:,} attributes or more. Save a new copy.")
