"""Everything that is drawn of a study, gathered once for the page, the notebook and the files."""

from dataclasses import dataclass
from functools import cached_property

from themeline.present.figures.concept_map import hierarchy_figures
from themeline.present.figures.concept_statistics import model_figures, shape_figures
from themeline.present.figures.concept_trends import concept_trend_figures, featured_concepts
from themeline.present.figures.figure import Figure
from themeline.present.figures.hierarchy import Hierarchy, read_hierarchy, tree_figures
from themeline.present.figures.lanes import Level, read_levels
from themeline.present.figures.river import river_figures
from themeline.present.figures.stability import stability_figures
from themeline.present.figures.theme_map import map_figures
from themeline.present.figures.theme_trends import theme_trend_figures
from themeline.present.reading import Row, rows
from themeline.store.data import StudyData


@dataclass
class Catalogue:
    study: StudyData

    @cached_property
    def snapshots(self) -> list[Row]:
        return rows(self.study, "snapshots")

    @cached_property
    def levels(self) -> dict[str, Level]:
        return read_levels(self.study)

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return read_hierarchy(self.study, featured_concepts(self.study))

    @cached_property
    def trees(self) -> list[Row]:
        return self.hierarchy.trees()

    @cached_property
    def sections(self) -> dict[str, dict[str, Figure]]:
        """The figures by the part of the page that shows them."""
        study = self.study
        return {
            "river": river_figures(study, self.levels, self.snapshots),
            "map": map_figures(study, self.levels, self.snapshots),
            "trees": tree_figures(self.hierarchy, self.trees) | hierarchy_figures(study, self.hierarchy),
            "emerging": theme_trend_figures(study, self.levels)
            | concept_trend_figures(study, self.hierarchy),
            "stability": stability_figures(study),
            "shape": shape_figures(study),
            "model": model_figures(study),
        }

    @property
    def figures(self) -> dict[str, Figure]:
        return {name: figure for section in self.sections.values() for name, figure in section.items()}
