"""Reading a saved figure back."""

import base64
import io

import numpy as np
from lxml import etree
from PIL import Image


def texts_in(svg):
    """Each piece of text, in the order in which it was drawn."""
    return ["".join(text.itertext()) for text in etree.fromstring(svg).iter("{*}text")]


def prose_in(svg):
    """All the text as one line, so that a sentence is found wherever it was broken."""
    return " ".join(texts_in(svg))


def cell_colours(svg, rows, columns):
    """The colour at the middle of each cell of a heatmap."""
    image = next(etree.fromstring(svg).iter("{*}image"))
    encoded = image.get("{http://www.w3.org/1999/xlink}href").partition(",")[2]
    pixels = np.array(Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGB"))[::-1]
    ys = (np.arange(rows) + 0.5) * pixels.shape[0] / rows
    xs = (np.arange(columns) + 0.5) * pixels.shape[1] / columns
    return pixels[np.ix_(ys.astype(int), xs.astype(int))].astype(int)
