"""Joins the content, the scripts and the style into one file."""

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from string import Template
from typing import Any

import polars as pl

from themeline.present.report import hierarchy
from themeline.present.report.bundle import vega_script
from themeline.present.report.catalogue import Catalogue
from themeline.present.report.concept_trends import MENTIONS
from themeline.present.report.content import left_out, page_tables
from themeline.present.report.figure import STYLE, asset, vega_spec
from themeline.present.report.lanes import WEAK_SUPPORT
from themeline.present.report.methods import methods
from themeline.present.report.summary import heading
from themeline.present.report.theme_trends import SHARE
from themeline.store.data import StudyData

_SCRIPTS = (
    "elements", "study", "words", "drawing", "lists", "overview", "river", "themes", "theme", "papers", "map",
    "tree", "concepts", "emerging", "trust", "search", "router",
)  # fmt: skip


def render(study: StudyData) -> str:
    """The report as one HTML page that needs no server and no network."""
    catalogue, record = Catalogue(study), study.record
    tables = page_tables(catalogue)
    title, subtitle = heading(catalogue)
    specs = {_json(spec): spec for spec in (figure.spec for figure in catalogue.figures.values())}
    numbers = {text: number for number, text in enumerate(specs)}
    content = {
        "title": title,
        "subtitle": subtitle,
        "version": record["themeline"],
        "synthetic": bool(record.get("synthetic")),
        "method": study.options.method,
        "account": _brief(record["account"]),
        "leftOut": left_out(catalogue, tables),
        "methods": methods(study),
        "weakSupport": WEAK_SUPPORT,
        "style": STYLE,
        "specs": list(specs.values()),
        "templates": {
            "share": SHARE,
            "mentions": MENTIONS,
            "tree": vega_spec("tree"),
            "treeCaption": hierarchy.CAPTION,
        },
        "figures": {
            name: {"section": section, "title": figure.title, "caption": figure.caption}
            | {"spec": numbers[_json(figure.spec)], "tables": figure.tables()}
            for section, figures in catalogue.sections.items()
            for name, figure in figures.items()
        },
    }
    columns = ",".join(f"{_json(name)}:{_columns(found)}" for name, found in tables.items() if found.height)
    scripts = [
        vega_script(),
        "'use strict';\n{\n" + "\n".join(asset(f"page/{name}.js") for name in _SCRIPTS) + "}",
    ]
    hashes = (f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'" for script in scripts)
    return Template(asset("page/shell.html")).substitute(
        title=escape(title),
        hashes=" ".join(hashes),
        style=asset("page/style.css"),
        licences=escape(asset("page/licences.txt")),
        # With no "<" in it, the JSON cannot end its element.
        content=f'{{"report":{_json(content)},"tables":{{{columns}}}}}'.replace("<", "\\u003c"),
        vega=scripts[0],
        script=scripts[1],
    )


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _columns(table: pl.DataFrame) -> str:
    rounded = table.with_columns(pl.selectors.float().cast(pl.Float64).round_sig_figs(4))
    return rounded.select(pl.all().implode()).write_ndjson().rstrip()


def _brief(account: dict[str, Any], most: int = 200) -> dict[str, Any]:
    """The account, with the first files only. The page counts the rest."""
    files, skipped = account.get("files", []), account.get("skipped", [])
    listed = [file | {"refused": file.get("refused", [])[:10]} for file in files[:most]]
    return account | {
        "files": listed,
        "skipped": skipped[:most],
        "fileCount": len(files),
        "skippedCount": len(skipped),
    }
