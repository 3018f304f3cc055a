import polars as pl

from themeline.analyses.identities.venues import unified_venues

VENUES = {
    "Journal of Frogs & Toads": ["JOURNAL OF FROGS AND TOADS", "Journal of Frogs & Toads", "J. Frog. Toads"],
    "Journal of Applied Herpetology": ["J Appl Herpetol", "JOURNAL OF APPLIED HERPETOLOGY"],
    "Newts": ["Newts (Basel, Switzerland)", "NEWTS", "Newts"],
    "Tadpoles": ["Tadpoles (United Kingdom)", "TADPOLES-INTERNATIONAL JOURNAL OF LARVAE", "TADPOLES-BASEL"],
    "Journal of Life with Newts": ["Journal of life with newts"],
    "Toad": ["Toad : a journal of warts", "Toad : TD", "Toad = Crapaud"],
    "Annual Symposium on Bogs, ASB": [
        "Annual Symposium on Bogs, ASB 2019",
        "ASB 2020 - Annual Symposium on Bogs",
        "2018 Annual Symposium on Bogs, ASB 2018",
    ],
    "AI & Ponds": ["AI & PONDS"],
    "PLOS ONE": ["PloS one", "PLOS ONE"],
    "IEEE Conference on Ponds": [
        "2019 41ST IEEE CONFERENCE ON PONDS (ICP), VOLS 1-3",
        "PROCEEDINGS OF THE TWENTY-FIRST IEEE CONFERENCE ON PONDS",
    ],
    **{
        name: [name]
        for name in (
            *("Pond", "Ponds", "Pond Review A", "Pond Review Applied", "Pond Work", "Pond Worker"),
            *("Marsh (Series A)", "Marsh (Series B)", "Marsh 10", "Marsh 100"),
            *("ABC Conference Proceedings", "Proceedings (Alpha Society)", "Proceedings (Beta Society)"),
            *("Ann Phys", "Annals of Physics", "Annals of Physiology"),
        )
    },
}


def test_venues():
    expected = {spelling: name for name, spellings in VENUES.items() for spelling in spellings}
    assert unified_venues(pl.Series(list(expected))) == expected


def test_a_short_name_keeps_its_capitals_unless_the_source_writes_titles_so():
    assert unified_venues(pl.Series(["POND", "EuroPond"]))["POND"] == "POND"
    assert unified_venues(pl.Series(["POND", "MARSH STUDIES"]))["POND"] == "Pond"
