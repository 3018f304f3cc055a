"""The themes stage: from a corpus to its tables."""

from collections.abc import Sequence

from themeline.analyses.themes.eqrank import eqrank_themes
from themeline.analyses.themes.snapshot import Snapshot
from themeline.analyses.themes.tabulate import tabulate
from themeline.core.corpus import Corpus
from themeline.core.options import Options
from themeline.core.tables import Tables, notes


def find_themes(corpus: Corpus, options: Options) -> Tables:
    """The themes of every snapshot in `options.cuts`, how they continue, and how steady they are."""
    method = _eqrank if options.method == "eqrank" else _tracked
    return theme_tables(corpus, options, method(corpus, options) if options.cuts else [])


def theme_tables(corpus: Corpus, options: Options, found: Sequence[Snapshot]) -> Tables:
    """The tables and notes of a snapshot for each cut."""
    cuts, on_method = options.cuts, _on_eqrank if options.method == "eqrank" else _on_tracked
    remarks = on_method(corpus, options, found[-1]) if cuts else []
    if cuts and (later := len(corpus.years) - corpus.size_at(cuts[-1])):
        remarks.append(f"Papers published after the last cut, {cuts[-1]}, are in no theme: {later:,}.")
    if undated := len(corpus.reference_lists.starts) - 1 - len(corpus.years):
        remarks.append(f"Papers without a year are in no snapshot and no theme: {undated:,}.")
    if len(cuts) == 1:
        remarks.append("There is only one snapshot, so changes in the classification cannot be shown.")
    return tabulate(corpus, cuts, found) | {"notes": notes("themes", *remarks)}


def _tracked(corpus: Corpus, options: Options) -> list[Snapshot]:
    # Importing SciPy's sparse matrices would slow every command that only opens a study.
    from themeline.analyses.themes.tracked import track_themes
    from themeline.text.meaning.vectors import open_model, vectors_of

    size = corpus.size_at(options.cuts[-1])
    embeddings = vectors_of(corpus, open_model(options.meaning), size) if options.meaning else None
    return track_themes(corpus, options.cuts, options.seed, embeddings)[0]


def _on_tracked(corpus: Corpus, options: Options, last: Snapshot) -> list[str]:
    from themeline.analyses.themes.tracked.method import notes_on

    remarks = notes_on(corpus, last.theme)
    if not options.meaning and not corpus.reference_lists.starts[len(last.theme)] and (last.theme >= 0).any():
        remarks.append("For themes by what the papers mean, and not only by their words, try --meaning.")
    return remarks


def _eqrank(corpus: Corpus, options: Options) -> list[Snapshot]:
    sizes = [corpus.size_at(year) for year in options.cuts]
    return eqrank_themes(corpus.reference_lists, sizes, options.mix, options.least_theme_size)


def _on_eqrank(corpus: Corpus, options: Options, last: Snapshot) -> list[str]:
    remedy = "The default method also draws on shared references and text."
    if last.before_reindexing is not None and (last.before_reindexing < 0).all():
        return [f"No paper cites another, so EqRank finds no themes. {remedy}"]
    if unplaced := int((last.theme < 0).sum()):
        return [
            f"EqRank left {unplaced:,} of {len(last.theme):,} papers unplaced, since no citations lead from"
            f" them to a theme of at least {options.least_theme_size:,} papers. {remedy}"
        ]
    return []
