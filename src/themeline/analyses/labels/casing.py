"""How words are written in running text, so that a label says AdS/CFT and Yang-Mills, but black hole."""

import polars as pl

# The votes of a word inside a sentence, of one in lower case anywhere else, and of any other.
_RUNNING, _SMALL, _OTHER = 100, 5, 1


def casing_votes(tokens: pl.DataFrame) -> pl.DataFrame:
    """Each token's `votes` for its `form`, and for the pair that it makes with the `next` word.

    Case tells most inside a sentence, little in a title or a keyword, and nothing in a text of capitals.
    """
    form, word = pl.col("form"), pl.col("word")
    inside = ~form.shift(fill_value=".").is_in([".", ":", "?", "!", ";", "-", '"'])
    tokens = tokens.with_columns(inside=inside, small=form == word, large=form == form.str.to_uppercase())
    inside, small = pl.col("inside"), pl.col("small")
    balance = (inside & (word.str.len_bytes() > 4)).cast(pl.Int32) * (2 * small.cast(pl.Int32) - 1)
    tokens = tokens.with_columns(
        running=inside & (balance.sum().over("paper") > 0), shouted=pl.col("large").all().over("paper")
    )
    votes = (
        pl.when("shouted").then(0).when("running").then(_RUNNING).when(small).then(_SMALL).otherwise(_OTHER)
    )
    paired = pl.col("running") & pl.col("running").shift(-1)
    return tokens.select(
        "paper",
        "word",
        form=pl.when("shouted").then(word).otherwise(form),
        next=pl.when(paired).then(word.shift(-1)),
        next_form=form.shift(-1),
        votes=votes.cast(pl.Int64),
    ).filter(word.str.contains(r"\w"))


def in_usual_case(spellings: pl.Series, votes: pl.DataFrame) -> pl.DataFrame:
    """Each spelling's `text`: its words as mostly written side by side ("United States"), or else alone."""
    words = spellings.unique().to_frame().with_columns(word=pl.col("spelling").str.split(" ")).explode("word")
    goes_on = pl.col("spelling") == pl.col("spelling").shift(-1)
    words = words.with_columns(next=pl.when(goes_on).then(pl.col("word").shift(-1)))
    votes = votes.join(words, on="word", how="semi")
    pairs = _elected(
        votes.join(words, on=["word", "next"], how="semi"), ["word", "next"], ["form", "next_form"]
    )
    words = words.join(pairs, on=["word", "next"], how="left", maintain_order="left")
    words = words.join(_elected(votes, ["word"], ["form"]), on="word", suffix="_alone", maintain_order="left")
    # Pairs that disagree on the word between them would give "Minimal standard model", so neither counts.
    as_first, as_second = pl.col("form"), pl.col("next_form").shift()
    words = words.with_columns(paired=pl.coalesce(as_first, as_second), differ=as_first != as_second)
    agreed = pl.when(~pl.col("differ").any().over("spelling")).then("paired")
    words = words.with_columns(form=pl.coalesce(agreed, "form_alone"))
    return words.group_by("spelling").agg(text=pl.col("form").str.join(" "))


def _elected(votes: pl.DataFrame, words: list[str], forms: list[str]) -> pl.DataFrame:
    totals = votes.group_by(*words, *forms).agg(pl.col("votes").sum())
    return totals.sort("votes", *forms, descending=True).unique(words, keep="first").drop("votes")
