"""How likely a name is to be borne by two people of the collection."""

import polars as pl

# A name alone joins two authorships if fewer namesakes than this are expected.
RARE = 0.1
# A further initial or name is shared by about one in this many.
_FURTHER = 10
# However small the collection, bare initials after a common Asian surname are picked from this many bearers.
_LEAST_BEARERS = 30
# Unseen people, who keep a small collection's shares from being large by chance.
_UNSEEN = 100


def with_namesakes(names: pl.DataFrame) -> pl.DataFrame:
    """Adds how many others are expected to fit each name (`namesakes`), or its initial (`by_initial`).

    That is the number of the surname's bearers, times the share of people whose first name or initial is
    the same, with a tenth for each further initial. Bearers are counted as distinct first names, so the
    figure grows with the collection, as the risk does. Surname and given name are taken as independent,
    among those with a common Asian surname and among the rest.
    """
    given, word, _initial = pl.col("given"), pl.col("word"), pl.col("initial")
    names = names.with_columns(word=given.str.split(" ").list.first(), initial=given.str.head(1))
    is_spelled = word.str.len_chars() > 1
    people = names.select("surname", "asian", "word", "initial").unique()
    people = people.filter(is_spelled | (pl.len().over("surname", "initial") == 1))
    everyone = pl.len().over("asian")
    bearers = people.group_by("surname").agg(bearers=pl.len())
    by_initial = people.select(
        "asian", "initial", of_initial=(pl.len().over("asian", "initial") + 5) / (everyone + _UNSEEN)
    )
    by_word = people.filter(is_spelled).select(
        "asian", "word", of_word=pl.len().over("asian", "word") / (everyone + _UNSEEN)
    )
    # The name's own bearer is counted too, and may or may not be another.
    others = pl.col("bearers") - 0.5
    others = others.clip(pl.when(pl.col("asian") & ~is_spelled).then(_LEAST_BEARERS).otherwise(0))
    further = pl.lit(1 / _FURTHER) ** given.str.count_matches(" ", literal=True)
    return (
        names.join(bearers, on="surname", maintain_order="left")
        .join(by_initial.unique(), on=["asian", "initial"], maintain_order="left")
        .join(by_word.unique(), on=["asian", "word"], how="left", maintain_order="left")
        .with_columns(
            namesakes=others * pl.coalesce("of_word", "of_initial") * further,
            by_initial=others * pl.col("of_initial"),
        )
        .drop("bearers", "of_word", "of_initial")
    )
