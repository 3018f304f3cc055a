"""Draws the README's picture from a study of hep-th: python docs/images/family_tree.py STUDY"""

import sys
from io import BytesIO
from pathlib import Path

import vl_convert
from PIL import Image

import themeline

svg = themeline.load(sys.argv[1]).figures["family-tree"].to_bytes("svg").decode()
picture = Image.open(BytesIO(vl_convert.svg_to_png(svg, scale=1.6))).convert("RGB")
palette = picture.quantize(256, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
palette.save(Path(__file__).with_name("hep-th-family-tree.png"), optimize=True)
