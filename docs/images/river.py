"""Draws the README's picture from a study of hep-th: python docs/images/river.py STUDY"""

import sys
from pathlib import Path

import vl_convert

import themeline

svg = themeline.load(sys.argv[1]).figures["river-areas-new"].to_bytes("svg").decode()
Path(__file__).with_name("hep-th-river.png").write_bytes(vl_convert.svg_to_png(svg, scale=1.6))
