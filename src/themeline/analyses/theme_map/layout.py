"""One fixed place on the map for every theme and area.

The map is cut in two again and again, first between areas and then between their themes, until each theme
has a cell of its own. So nothing overlaps and areas stay whole. Each cut follows where related themes pull,
and the map is cut afresh a few times as they settle.
"""

from typing import NamedTuple

import numpy as np
import polars as pl

from themeline.core.kernels import Floats, Longs

_MAP = (0.0, 0.0, 1.5, 1.0)
# A cell's area grows more slowly than its theme, to leave small themes room for a label.
_ROOM = 0.6
# The part of an area's width and height that is left empty on each side.
_MARGIN = 0.04
_HUDDLE = 0.55
# Rounds of cutting, and the most cells that all rounds together may cut.
_ROUNDS, _CELLS = 12, 20_000
# A word in more themes' phrases than this relates none of them.
_COMMON_WORD = 12

_Box = tuple[float, float, float, float]


class _Ties(NamedTuple):
    """How strongly themes are related, listed in both directions."""

    source: Longs
    target: Longs
    weight: Floats

    def pull(self, places: Floats, inertia: float) -> Floats:
        """Each theme's neighbours' mean place, mixed with its own."""
        total = np.bincount(self.source, self.weight, len(places))
        own = inertia * total + 1e-9
        sums = [np.bincount(self.source, self.weight * axis[self.target], len(places)) for axis in places.T]
        return np.asarray((np.column_stack(sums) + own[:, None] * places) / (total + own)[:, None])

    def strain(self, places: Floats) -> float:
        """The weighted length of all ties."""
        return float((self.weight * np.hypot(*(places[self.source] - places[self.target]).T)).sum())


def lay_out(themes: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """The `layout` table, from the labelled `themes` and their `theme_links`."""
    nodes = themes.group_by("theme").agg(pl.col("area", "phrases", "parent").last(), pl.col("size").max())
    nodes = nodes.sort("theme")
    sizes, ties = nodes["size"].to_numpy(), _ties(nodes, links)
    areas = np.unique(nodes["area"].fill_null(0).to_numpy(), return_inverse=True)[1]
    wishes, tried = _spectral(ties, len(sizes)), []
    for _ in range(min(_ROUNDS, max(1, _CELLS // len(sizes)))):
        cells = _cut_map(wishes, sizes**_ROOM, areas)
        places = (cells[:, :2] + cells[:, 2:]) / 2
        tried.append((ties.strain(places), places, cells))
        wishes = ties.pull(places, 0.3)
    _, places, cells = min(tried, key=lambda attempt: attempt[0])
    scale = ((cells[:, 2:] - cells[:, :2]).min(axis=1) / 2 / np.sqrt(sizes)).min()
    places = _huddled(places, cells, scale * np.sqrt(sizes), areas)
    placed = nodes.select("theme", "size", x=places[:, 0], y=places[:, 1], radius=scale * np.sqrt(sizes))
    tables = [_areas(themes, placed), placed.with_columns(level=pl.lit("theme"), id="theme")]
    return pl.concat(table.select("level", "id", pl.col("x", "y", "radius").round(7)) for table in tables)


def _ties(nodes: pl.DataFrame, links: pl.DataFrame) -> _Ties:
    """Citations relate themes most. Descent and shared words do too, which serves where nothing is cited."""
    cite = links.filter(level="theme").sort("snapshot").unique(["source", "target"], keep="last")
    words = nodes.select(
        "theme", word=pl.col("phrases").list.join(" ").str.to_lowercase().str.extract_all(r"\w{4,}")
    )
    words = words.explode("word").drop_nulls().unique().with_columns(themes=pl.len().over("word"))
    words = words.filter(pl.col("themes") <= _COMMON_WORD)
    shared = words.join(words, on="word").filter(pl.col("theme") < pl.col("theme_right"))
    ties = pl.concat(
        [
            cite.select("source", "target", weight="similarity"),
            shared.select(source="theme", target="theme_right", weight=0.02 / pl.col("themes")),
            nodes.select(source="theme", target="parent", weight=pl.lit(0.05, pl.Float64)).drop_nulls(),
        ]
    ).sort(pl.all())
    one, other = (
        np.searchsorted(nodes["theme"].to_numpy(), ties[end].to_numpy()) for end in ("source", "target")
    )
    return _Ties(
        np.concatenate([one, other]), np.concatenate([other, one]), np.tile(ties["weight"].to_numpy(), 2)
    )


def _spectral(ties: _Ties, count: int) -> Floats:
    """A first guess: the two smoothest ways to spread the themes, by power iteration."""
    places = np.random.default_rng(0).random((count, 2))
    for _ in range(60):
        x, y = (axis - axis.mean() for axis in ties.pull(places, 0.5).T)
        x /= np.sqrt((x * x).sum()) or 1
        y -= (x * y).sum() * x
        places = np.column_stack([x, y / (np.sqrt((y * y).sum()) or 1)])
    return places


def _cut_map(wishes: Floats, room: Floats, areas: Longs) -> Floats:
    """Each theme's cell, as left, bottom, right and top."""
    area_room = np.bincount(areas, room).astype(np.float64)
    centres = np.column_stack([np.bincount(areas, room * axis) / area_room for axis in wishes.T])
    cells = np.empty((len(room), 4))
    for area, (left, bottom, right, top) in enumerate(_cut(centres, area_room, _MAP).tolist()):
        across, up, members = _MARGIN * (right - left), _MARGIN * (top - bottom), areas == area
        cells[members] = _cut(
            wishes[members], room[members], (left + across, bottom + up, right - across, top - up)
        )
    return cells


def _cut(wishes: Floats, room: Floats, box: _Box) -> Floats:
    """Shares a box out in proportion to `room`, halving its longer side in the order of the wishes."""
    cells, waiting = np.empty((len(room), 4)), [(np.arange(len(room)), list(box))]
    while waiting:
        members, cell = waiting.pop()
        if len(members) == 1:
            cells[members[0]] = cell
            continue
        # Labels are wide, so cells may be too.
        axis = int(cell[2] - cell[0] < 1.4 * (cell[3] - cell[1]))
        members = members[np.argsort(wishes[members, axis], kind="stable")]
        parts = room[members].cumsum()
        half = int(np.abs(parts[:-1] - parts[-1] / 2).argmin())
        first, second = cell.copy(), cell.copy()
        first[axis + 2] = second[axis] = cell[axis] + (cell[axis + 2] - cell[axis]) * parts[half] / parts[-1]
        waiting += [(members[: half + 1], first), (members[half + 1 :], second)]
    return cells


def _huddled(places: Floats, cells: Floats, radii: Floats, areas: Longs) -> Floats:
    """Moves each circle within its cell towards the middle of its area, so that gaps show the areas."""
    middles = np.column_stack([np.bincount(areas, axis) / np.bincount(areas) for axis in places.T])[areas]
    nearest = middles.clip(cells[:, :2] + radii[:, None], cells[:, 2:] - radii[:, None])
    return np.asarray(places + _HUDDLE * (nearest - places))


def _areas(themes: pl.DataFrame, placed: pl.DataFrame) -> pl.DataFrame:
    """Each area lies amid the themes of its last snapshot, as a circle clear of every area of its time."""
    year = pl.col("snapshot")
    members = themes.drop_nulls("area").select("area", "theme", "size", year, first=year.min().over("area"))
    members = (
        members.filter(year == year.max().over("area")).join(placed.drop("size"), on="theme").sort("theme")
    )
    ids, rows, area = np.unique(members["area"].to_numpy(), return_index=True, return_inverse=True)
    sizes, first, last = (
        members["size"].to_numpy(),
        *(members[name].to_numpy()[rows] for name in ("first", "snapshot")),
    )
    room, reach = sizes**_ROOM, np.sqrt(np.bincount(area, sizes))
    x, y = (np.bincount(area, room * members[axis].to_numpy()) / np.bincount(area, room) for axis in "xy")
    gaps = np.hypot(x[:, None] - x, y[:, None] - y) / (reach[:, None] + reach)
    meet = (first[:, None] <= last) & (last[:, None] >= first) & (ids[:, None] != ids)
    radius = reach * gaps[meet].min(initial=0.4 / reach.max(initial=1))
    return pl.DataFrame({"id": ids, "x": x, "y": y, "radius": radius}).with_columns(level=pl.lit("area"))
