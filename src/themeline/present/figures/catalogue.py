"""Everything that is drawn of a study, gathered once for the page, the notebook and the files."""

from themeline.present.figures.actors import actor_figures
from themeline.present.figures.cited_works import cited_work_figures
from themeline.present.figures.comparison import comparison_figures
from themeline.present.figures.concept_map import hierarchy_figures
from themeline.present.figures.concept_statistics import model_figures, shape_figures
from themeline.present.figures.concept_trends import concept_trend_figures, featured_concepts
from themeline.present.figures.cowords import coword_figures
from themeline.present.figures.family_tree import family_figures
from themeline.present.figures.hierarchy import read_hierarchy, tree_figures
from themeline.present.figures.lanes import read_levels
from themeline.present.figures.main_path import main_path_figures
from themeline.present.figures.prisma import prisma_figures
from themeline.present.figures.river import river_figures
from themeline.present.figures.stability import stability_figures
from themeline.present.figures.theme_map import map_figures
from themeline.present.figures.theme_trends import theme_trend_figures
from themeline.present.reading import rows
from themeline.store.data import StudyData


class Catalogue:
    """A study's `figures` by name, and in `sections` by the part of the page that shows them."""

    def __init__(self, study: StudyData) -> None:
        self.study, self.snapshots, self.levels = study, rows(study, "snapshots"), read_levels(study)
        self.hierarchy = read_hierarchy(study, featured_concepts(study))
        self.trees = self.hierarchy.trees()
        self.sections = {
            "history": family_figures(study, self.levels["theme"]),
            "river": river_figures(study, self.levels, self.snapshots),
            "map": map_figures(study, self.levels, self.snapshots),
            "trees": tree_figures(self.hierarchy, self.trees) | hierarchy_figures(study, self.hierarchy),
            "emerging": theme_trend_figures(study, self.levels)
            | concept_trend_figures(study, self.hierarchy),
            "actors": actor_figures(study),
            "cowords": coword_figures(study, self.levels["theme"]),
            "foundations": cited_work_figures(study) | main_path_figures(study),
            "compare": comparison_figures(study, self.levels),
            "stability": stability_figures(study),
            "shape": shape_figures(study),
            "model": model_figures(study),
            "screening": prisma_figures(study),
        }

        self.figures = {name: figure for part in self.sections.values() for name, figure in part.items()}
