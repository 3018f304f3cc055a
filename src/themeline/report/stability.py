"""The figures of the EqRank paper, for this corpus."""

import polars as pl

from themeline.report.charts import chart, guide, lines, logarithmic, number, points, whole
from themeline.report.figure import Figure, Spec
from themeline.report.reading import table
from themeline.study import Study

_BEFORE = "before reindexing"


def stability_figures(study: Study) -> dict[str, Figure]:
    """Each figure for which there are at least two points to compare."""
    snapshots, steps, mixing = (table(study, name) for name in ("snapshots", "stability", "mixing"))
    if snapshots.is_empty():
        return {}
    year, step = whole("snapshot", "Snapshot"), whole("next_snapshot", "Step, by the snapshot that ends it")
    year["axis"]["values"] = step["axis"]["values"] = snapshots["snapshot"].to_list()
    mixing = mixing.join(steps.select("snapshot", "growth"), on="snapshot", maintain_order="left")
    cuts = mixing["cut"].unique().sort().to_list()
    chosen = [cut for cut in cuts if cut in (10, 40)] or cuts[-1:]
    mixed = pl.concat(
        [
            steps.select("next_snapshot", "growth", series=pl.lit("All papers"), value="tmc"),
            mixing.filter(pl.col("cut").is_in(chosen))
            .sort("cut", "snapshot")
            .select("next_snapshot", "growth", series=pl.format("Cited over {} times", "cut"), value="tmc"),
        ]
    ).drop_nulls("value")
    rounds = table(study, "convergence")
    figures = {
        "corpus-growth": _figure(
            "Growth of the collection",
            "Papers and the citations among them at each snapshot. On this scale, a straight line is exponential growth.",
            _long(snapshots, "snapshot", papers="Papers", citations="Citations").filter(pl.col("value") > 0),
            year,
            logarithmic("value", "Number (log scale)"),
        ),
        "theme-counts": _figure(
            "Number of themes",
            "A field that branches out gains themes steadily. Sudden falls would mean that themes are being reshuffled.",
            _long(
                snapshots, "snapshot", themes="Themes", areas="Areas", themes_before=f"Themes {_BEFORE}"
            ).filter(pl.col("value") > 0),
            year,
            number("value", "Number"),
        ),
        "modularity": _figure(
            "Modularity",
            "How much more often citations stay within a theme than chance would have it. "
            "Values between the dashed lines, 0.3 to 0.7, are usual for real communities.",
            _long(
                snapshots,
                "snapshot",
                modularity="Themes",
                area_modularity="Areas",
                modularity_before=f"Themes {_BEFORE}",
            ),
            year,
            number("value", "Modularity"),
            guide("y", 0.3),
            guide("y", 0.7),
        ),
        "convergence": _figure(
            "Convergence of reindexing",
            "Papers that changed theme in each round, for the latest snapshots. It has settled when a line reaches zero.",
            rounds.filter(
                pl.col("snapshot").is_in(snapshots["snapshot"].tail(6).to_list()), pl.col("moves").sum() > 0
            ).select("round", series=pl.col("snapshot").cast(pl.String), value="moves"),
            whole("round", "Round"),
            number("value", "Papers moved", type="symlog")
            | {"axis": {"values": [0, *(10**n for n in range(1, 9))]}},
        ),
        "stability": _figure(
            "Stability of the themes",
            "CSC1 is the share of themes that continue into the next snapshot, and CSC2 the share of papers in them. "
            "The EqRank paper is satisfied above 80%.",
            _long(
                steps,
                "next_snapshot",
                csc1="CSC1",
                csc2="CSC2",
                csc1_before=f"CSC1 {_BEFORE}",
                csc2_before=f"CSC2 {_BEFORE}",
            ),
            step,
            number("value", "Percent", domain=[0, 100]),
            guide("y", 80),
        ),
        "mixing": _figure(
            "Theme mixing (TMC)",
            "The share of papers that change theme other than by a breakaway or an absorption. Lower is steadier.",
            _long(steps, "next_snapshot", tmc="Themes", area_tmc="Areas", tmc_before=f"Themes {_BEFORE}"),
            step,
            number("value", "TMC, percent"),
        ),
        "mixing-by-citations": _figure(
            "Mixing among well-cited papers, TMC(cut)",
            "TMC among the papers cited more often than the cut, for the latest steps. "
            "Lines that fall mean that the papers which define a theme are the ones that stay in it.",
            mixing.filter(pl.col("snapshot").is_in(steps["snapshot"].tail(6).to_list()))
            .select("cut", series=pl.format("{} to {}", "snapshot", "next_snapshot"), value="tmc")
            .drop_nulls(),
            whole("cut", "Cut: times cited"),
            number("value", "TMC, percent"),
        ),
    }
    if mixed["next_snapshot"].n_unique() > 1:
        x, y = number("growth", "Growth in papers over the step, percent"), number("value", "TMC, percent")
        figures["mixing-by-growth"] = Figure(
            "Mixing against growth",
            "One point a step. A collection that grows fast has more reason to rearrange its themes.",
            mixed,
            chart(points(x, y, _names(mixed))),
        )
    return {name: figure for name, figure in figures.items() if figure}


def _long(wide: pl.DataFrame, index: str, **names: str) -> pl.DataFrame:
    values = (pl.col(column).cast(pl.Float64).alias(name) for column, name in names.items())
    return wide.select(index, *values).unpivot(index=index, variable_name="series").drop_nulls()


def _names(data: pl.DataFrame) -> list[str]:
    return data["series"].unique(maintain_order=True).to_list()


def _figure(title: str, caption: str, data: pl.DataFrame, x: Spec, y: Spec, *guides: Spec) -> Figure | None:
    if data.height < 2:
        return None
    return Figure(title, caption, data, chart(*guides, *lines(x, y, _names(data))))
