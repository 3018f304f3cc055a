"""One fixed place on the map for every theme and area."""

from typing import NamedTuple

import numpy as np
import polars as pl

from themeline.core.kernels import Floats, Longs

_MAP = (0.0, 0.0, 1.5, 1.0)
# A cell's area grows more slowly than its theme, to leave small themes room for a label.
_CELL_EXPONENT = 0.6
# The part of an area's width and height that is left empty on each side.
_MARGIN = 0.04
# How much of the way a circle moves towards the centre of its area.
_CONTRACTION = 0.55
# Rounds of cutting, and the most cells that all rounds together may cut.
_ROUNDS, _CELLS = 12, 20_000
# A word in more themes' phrases than this relates none of them.
_COMMON_WORD = 12

_Box = tuple[float, float, float, float]


class _Edges(NamedTuple):
    """How strongly themes are related, listed in both directions."""

    source: Longs
    target: Longs
    weight: Floats

    def barycentres(self, places: Floats, inertia: float) -> Floats:
        """Each theme's neighbours' mean place, mixed with its own."""
        total = np.bincount(self.source, self.weight, len(places))
        own = inertia * total + 1e-9
        sums = [np.bincount(self.source, self.weight * axis[self.target], len(places)) for axis in places.T]
        return np.asarray((np.column_stack(sums) + own[:, None] * places) / (total + own)[:, None])

    def length(self, places: Floats) -> float:
        """The weighted length of all links."""
        return float((self.weight * np.hypot(*(places[self.source] - places[self.target]).T)).sum())


def lay_out(themes: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """The `layout` table, from the labelled `themes` and their `theme_links`.

    The map is a treemap: it is cut in two again and again, first between areas and then between their themes,
    until each theme has a cell of its own. So nothing overlaps and areas stay whole. Each cut sorts themes
    by a target position, which is first that of a spectral layout [1], and in later rounds the barycentre of
    the theme's neighbours. The round with the least

        Σ weight · distance  over the links between themes

    is kept. Near themes tend to be related, but distances are no measure of that, and the axes mean nothing.

    References:
        [1] Koren (2005). Drawing graphs by eigenvectors: theory and practice. Computers & Mathematics with
            Applications 49, 1867–1888.
    """
    nodes = themes.group_by("theme").agg(pl.col("area", "phrases", "parent").last(), pl.col("size").max())
    nodes = nodes.sort("theme")
    sizes, edges = nodes["size"].to_numpy(), _edges(nodes, links)
    areas = np.unique(nodes["area"].fill_null(0).to_numpy(), return_inverse=True)[1]
    targets, tried = _spectral(edges, len(sizes)), []
    for _ in range(min(_ROUNDS, max(1, _CELLS // len(sizes)))):
        cells = _cut_map(targets, sizes**_CELL_EXPONENT, areas)
        places = (cells[:, :2] + cells[:, 2:]) / 2
        tried.append((edges.length(places), places, cells))
        targets = edges.barycentres(places, 0.3)
    _, places, cells = min(tried, key=lambda attempt: attempt[0])
    scale = ((cells[:, 2:] - cells[:, :2]).min(axis=1) / 2 / np.sqrt(sizes)).min()
    places = _contracted(places, cells, scale * np.sqrt(sizes), areas)
    placed = nodes.select("theme", "size", x=places[:, 0], y=places[:, 1], radius=scale * np.sqrt(sizes))
    tables = [_areas(themes, placed), placed.with_columns(level=pl.lit("theme"), id="theme")]
    return pl.concat(table.select("level", "id", pl.col("x", "y", "radius").round(7)) for table in tables)


def _edges(nodes: pl.DataFrame, links: pl.DataFrame) -> _Edges:
    """Citations relate themes most. Descent and shared words do too, which serves where nothing is cited."""
    cite = links.filter(level="theme").sort("snapshot").unique(["source", "target"], keep="last")
    words = nodes.select(
        "theme", word=pl.col("phrases").list.join(" ").str.to_lowercase().str.extract_all(r"\w{4,}")
    )
    words = words.explode("word").drop_nulls().unique().with_columns(themes=pl.len().over("word"))
    words = words.filter(pl.col("themes") <= _COMMON_WORD)
    shared = words.join(words, on="word").filter(pl.col("theme") < pl.col("theme_right"))
    edges = pl.concat(
        [
            cite.select("source", "target", weight="similarity"),
            shared.select(source="theme", target="theme_right", weight=0.02 / pl.col("themes")),
            nodes.select(source="theme", target="parent", weight=pl.lit(0.05, pl.Float64)).drop_nulls(),
        ]
    ).sort(pl.all())
    one, other = np.searchsorted(nodes["theme"].to_numpy(), edges.select("source", "target").to_numpy().T)
    return _Edges(np.append(one, other), np.append(other, one), np.tile(edges["weight"].to_numpy(), 2))


def _spectral(edges: _Edges, count: int) -> Floats:
    """A first guess: the two smoothest ways to spread the themes, by power iteration."""
    places = np.random.default_rng(0).random((count, 2))
    for _ in range(60):
        x, y = (axis - axis.mean() for axis in edges.barycentres(places, 0.5).T)
        x /= np.sqrt((x * x).sum()) or 1
        y -= (x * y).sum() * x
        places = np.column_stack([x, y / (np.sqrt((y * y).sum()) or 1)])
    return places


def _cut_map(targets: Floats, room: Floats, areas: Longs) -> Floats:
    """Each theme's cell, as left, bottom, right and top."""
    area_room = np.bincount(areas, room).astype(np.float64)
    centres = np.column_stack([np.bincount(areas, room * axis) / area_room for axis in targets.T])
    cells = np.empty((len(room), 4))
    for area, (left, bottom, right, top) in enumerate(_cut(centres, area_room, _MAP).tolist()):
        across, up, members = _MARGIN * (right - left), _MARGIN * (top - bottom), areas == area
        cells[members] = _cut(
            targets[members], room[members], (left + across, bottom + up, right - across, top - up)
        )
    return cells


def _cut(targets: Floats, room: Floats, box: _Box) -> Floats:
    """Shares a box out in proportion to `room`, halving its longer side in the order of the `targets`."""
    cells, waiting = np.empty((len(room), 4)), [(np.arange(len(room)), list(box))]
    while waiting:
        members, cell = waiting.pop()
        if len(members) == 1:
            cells[members[0]] = cell
            continue
        # Labels are wide, so cells may be too.
        axis = 1 if cell[2] - cell[0] < 1.4 * (cell[3] - cell[1]) else 0
        members = members[np.argsort(targets[members, axis], kind="stable")]
        parts = room[members].cumsum()
        half = int(np.abs(parts[:-1] - parts[-1] / 2).argmin())
        first, second = cell.copy(), cell.copy()
        first[axis + 2] = second[axis] = cell[axis] + (cell[axis + 2] - cell[axis]) * parts[half] / parts[-1]
        waiting += [(members[: half + 1], first), (members[half + 1 :], second)]
    return cells


def _contracted(places: Floats, cells: Floats, radii: Floats, areas: Longs) -> Floats:
    """Moves each circle within its cell towards the middle of its area, so that gaps show the areas."""
    middles = np.column_stack([np.bincount(areas, axis) / np.bincount(areas) for axis in places.T])[areas]
    nearest = middles.clip(cells[:, :2] + radii[:, None], cells[:, 2:] - radii[:, None])
    return np.asarray(places + _CONTRACTION * (nearest - places))


def _areas(themes: pl.DataFrame, placed: pl.DataFrame) -> pl.DataFrame:
    """Each area lies amid the themes of its last snapshot, as a circle clear of every area of its time."""
    year = pl.col("snapshot")
    members = themes.drop_nulls("area").select("area", "theme", "size", year, first=year.min().over("area"))
    members = (
        members.filter(year == year.max().over("area")).join(placed.drop("size"), on="theme").sort("theme")
    )
    ids, rows, area = np.unique(members["area"].to_numpy(), return_index=True, return_inverse=True)
    sizes = members["size"].to_numpy()
    first, last = (members[name].to_numpy()[rows] for name in ("first", "snapshot"))
    room, reach = sizes**_CELL_EXPONENT, np.sqrt(np.bincount(area, sizes))
    x, y = (np.bincount(area, room * members[axis].to_numpy()) / np.bincount(area, room) for axis in "xy")
    gaps = np.hypot(x[:, None] - x, y[:, None] - y) / (reach[:, None] + reach)
    meet = (first[:, None] <= last) & (last[:, None] >= first) & (ids[:, None] != ids)
    radius = reach * gaps[meet].min(initial=0.4 / reach.max(initial=1))
    return pl.DataFrame({"id": ids, "x": x, "y": y, "radius": radius}).with_columns(level=pl.lit("area"))
