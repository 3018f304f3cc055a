"""Themes, papers and concepts as GEXF 1.3 graphs in time, and every network with its map, for Gephi."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl
from lxml import etree

from themeline.present.export.latest import has_themes, last_snapshot, papers_with_themes
from themeline.present.export.networks import main_paths, networks
from themeline.present.figures.colours import hue
from themeline.store.data import StudyData

_NOT_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"
_OWN_COLUMNS = ("id", "label", "start", "end", "source", "target", "weight", "periods", "look")
_VIZ = "http://gexf.net/1.3/viz"
# In Gephi's units a map is some 2,000 wide, and y runs upwards.
_LOOK = pl.struct("cluster", pl.col("x", "radius") * 2000, pl.col("y") * -2000)


def write(study: StudyData, folder: Path) -> None:
    if has_themes(study):
        _write_graph(folder / "themes.gexf", *_themes(study))
    if "origins" in study and not study["origins"].is_empty():
        _write_graph(folder / "fronts.gexf", *_fronts(study))
    if "papers" in study:
        _write_graph(folder / "papers.gexf", *_papers(study))
    if "concepts" in study and not study["concept_links"].is_empty():
        _write_graph(folder / "concepts.gexf", *_concepts(study))
    for name, nodes, links in networks(study):
        _write_graph(folder / f"{name}.gexf", *_shared_papers(nodes, links), direction="undirected")
    for name, nodes, links in main_paths(study):
        _write_graph(folder / f"{name}.gexf", *_path(nodes, links))


def _path(nodes: pl.DataFrame, links: pl.DataFrame) -> tuple[pl.LazyFrame, pl.LazyFrame]:
    shown = ("title", "year", "doi", "cited", "times_cited", "theme", "theme_label")
    papers = (
        nodes.lazy()
        .with_columns(radius=0.01)
        .select(*shown, id="paper", label="name", start="year", look=_LOOK)
    )
    edges = links.lazy().select("source", "target", "weight", pl.col("main", "key").cast(pl.Int8))
    return papers, _from_when_both_exist(edges, papers)


def _shared_papers(nodes: pl.DataFrame, links: pl.DataFrame) -> tuple[pl.LazyFrame, pl.LazyFrame]:
    return (
        nodes.lazy().select("label", "item", "papers", "mean_year", "cluster", id="node", look=_LOOK),
        links.lazy().rename({"weight": "fractional_weight", "papers": "weight"}),
    )


def _themes(study: StudyData) -> tuple[pl.LazyFrame, pl.LazyFrame]:
    """The classification of each snapshot: a theme's size and a link's citations change with it."""
    periods = study.scan("snapshots").select("snapshot", start="since", end="snapshot")

    def in_time(table: pl.LazyFrame, keys: list[str], value: str, *others: pl.Expr) -> pl.LazyFrame:
        spans = table.join(periods, "snapshot").sort("snapshot").group_by(keys)
        changing = pl.struct("start", "end", value=value).alias("periods")
        return spans.agg(*others, pl.min("start"), pl.max("end"), changing).sort(keys)

    nodes = in_time(study.scan("themes").rename({"theme": "id"}), ["id"], "size", pl.last("label", "area"))
    links = study.scan("theme_links").filter(pl.col("source") != pl.col("target"), level="theme")
    return nodes, in_time(links, ["source", "target"], "citations")


def _fronts(study: StudyData) -> tuple[pl.LazyFrame, pl.LazyFrame]:
    """Today's themes, each from its take-off or else from the start, with edges from its origins."""
    took_off = study.scan("emergence").filter(level="theme").select("id", "took_off", "peak", "trend")
    nodes = last_snapshot(study, "themes").select("label", "area", id="theme", papers="size")
    nodes = nodes.join(took_off, "id", maintain_order="left")
    nodes = nodes.with_columns(start=pl.col("took_off").fill_null(study["shares"]["year"].min()))
    edges = study.scan("origins").select(
        "evidence", "papers", source="origin", target="theme", weight="share"
    )
    return nodes, _from_when_both_exist(edges, nodes)


def _papers(study: StudyData) -> tuple[pl.LazyFrame, pl.LazyFrame]:
    papers = papers_with_themes(study).filter(pl.col("excluded").is_null())
    shown = ("year", "doi", "cited", "times_cited", "theme", "theme_label", "area", "area_label")
    nodes = papers.select("id", pl.col(f"^({'|'.join(shown)})$"), label="title", start="year")
    edges = study.scan("citations").select(source="citing", target="cited")
    return nodes, _from_when_both_exist(edges, nodes)


def _concepts(study: StudyData) -> tuple[pl.LazyFrame, pl.LazyFrame]:
    linked = pl.concat(study["concept_links"]["child", "parent"].get_columns()).implode()
    concepts = study.scan("concepts").filter(pl.col("concept").is_in(linked))
    nodes = concepts.select("hierarchy", "depth", id="concept", label="name", start="first_year")
    edges = study.scan("concept_links").select(
        "relation", "evidence", "support", "paper", source="child", target="parent"
    )
    return nodes, _from_when_both_exist(edges, nodes)


def _from_when_both_exist(edges: pl.LazyFrame, nodes: pl.LazyFrame) -> pl.LazyFrame:
    for end in ("source", "target"):
        starts = nodes.select(pl.col("id").alias(end), pl.col("start").alias(f"{end}_start"))
        edges = edges.join(starts, end, maintain_order="left")
    return edges.with_columns(start=pl.max_horizontal("^.*_start$")).drop("^.*_start$")


def _write_graph(path: Path, nodes: pl.LazyFrame, edges: pl.LazyFrame, direction: str = "directed") -> None:
    parts = (("node", nodes, "size"), ("edge", edges, "weight"))
    in_time = {"mode": "dynamic", "timeformat": "double"} if "start" in nodes.collect_schema() else {}
    graph = {"defaultedgetype": direction} | in_time
    # Given a name instead of an open file, lxml would report a full disk in words of its own.
    with path.open("wb") as file, etree.xmlfile(file, encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element("gexf", xmlns="http://gexf.net/1.3", version="1.3"), xml.element("graph", graph):
            for kind, table, changing in parts:
                xml.write(*_declarations(kind, table.collect_schema(), changing), pretty_print=True)
            for kind, table, changing in parts:
                with xml.element(f"{kind}s"):
                    for batch in table.with_columns(
                        pl.col(pl.String).str.replace_all(_NOT_XML, " ")
                    ).collect_batches():
                        for row in batch.iter_rows(named=True):
                            xml.write(_element(kind, row, changing), "\n")


def _declarations(kind: str, schema: pl.Schema, changing: str) -> Iterator[Any]:
    static = {
        name: "integer" if type.is_integer() else "double" if type.is_float() else "string"
        for name, type in schema.items()
        if name not in _OWN_COLUMNS
    }
    for mode, types in (("static", static), ("dynamic", {changing: "double"} if "periods" in schema else {})):
        if types:
            declared = etree.Element("attributes", {"class": kind, "mode": mode})
            for name, type in types.items():
                etree.SubElement(declared, "attribute", id=name, title=name, type=type)
            yield declared


def _element(kind: str, row: dict[str, Any], changing: str) -> Any:
    periods, look = row.pop("periods", ()), row.pop("look", None)
    row = {name: str(value) for name, value in row.items() if value is not None}
    element = etree.Element(kind, {name: value for name, value in row.items() if name in _OWN_COLUMNS})
    values = [{"for": name, "value": value} for name, value in row.items() if name not in _OWN_COLUMNS]
    values += [{"for": changing, **{key: str(value) for key, value in period.items()}} for period in periods]
    if values:
        etree.SubElement(element, "attvalues").extend([etree.Element("attvalue", value) for value in values])
    if look:
        colour = dict(zip("rgb", map(str, bytes.fromhex(hue(look["cluster"] - 1)[1:])), strict=True))
        place = {"x": f"{look['x']:.1f}", "y": f"{look['y']:.1f}", "z": "0"}
        for name, how in (
            ("color", colour),
            ("position", place),
            ("size", {"value": f"{look['radius']:.1f}"}),
        ):
            etree.SubElement(element, f"{{{_VIZ}}}{name}", how, nsmap={"viz": _VIZ})
    return element
