"""Affiliations, corresponding authors, ids and counts: from each format, and through merging."""

import json
from itertools import permutations

import numpy as np
import polars as pl
import pytest
from byline_samples import MAIL, OPENALEX, ORCID, SAMPLES, TITLE, WOS, X, Y, table
from source_samples import read, written

import themeline
from themeline.ingest.matching.bylines import merge_bylines
from themeline.ingest.matching.names import with_positions


def bylines_of(path):
    """The records, authorships and affiliations of a file without duplicates."""
    [batch] = [batch for batch in read(path).batches if batch.records.height]
    bylines = batch.bylines.with_columns(paper=pl.col("record").cast(pl.Int32))
    is_merged = np.zeros(batch.records.height, bool)
    return batch, *merge_bylines(bylines, batch.records["authors"], is_merged).values()


def wos(tmp_path, **cells):
    return bylines_of(written(tmp_path, table("\t", PT="J", TI=TITLE, PY=2020, **cells)))[1:]


@pytest.mark.parametrize("format", SAMPLES)
def test_each_format_gives_all_that_it_has_and_no_e_mail_address(tmp_path, format):
    text, addresses, stated = SAMPLES[format]
    batch, authorships, affiliations = bylines_of(written(tmp_path, text))
    record = batch.records.row(0, named=True)
    assert affiliations.filter(corresponding=False)["text", "positions"].rows() == addresses
    assert affiliations.filter("corresponding")["text", "positions"].rows() == [(X, [0])] * (
        "writer" in stated
    )
    assert authorships.filter("corresponding")["position"].to_list() == [0] * ("writer" in stated)
    orcids = authorships.explode("ids").filter(pl.col("ids").str.starts_with("orcid:"))
    assert orcids["position", "ids"].rows() == [(0, f"orcid:{ORCID}")] * ("orcid" in stated)
    assert record["language"] == ("fr" if "language" in stated else None)
    assert record["times_cited"] == (7 if "cited" in stated else None)
    assert [term.lower() for term in record["index_terms"] or []] == ["tides", "sand"] * ("terms" in stated)
    assert record["keywords"] in (None, ["fleas"])
    assert "@" not in batch.records.write_json() + batch.bylines.write_json()


def test_no_e_mail_address_is_stored(tmp_path):
    for number, (text, *_) in enumerate(SAMPLES.values()):
        written(tmp_path, text, f"export-{number}")
    corpus = themeline.read(tmp_path)
    stored = [pl.read_parquet(path).write_json() for path in corpus.folder.rglob("*.parquet")]
    stored += [path.read_text(encoding="utf-8") for path in corpus.folder.rglob("*.json")]
    assert X in "".join(stored)
    assert MAIL.partition("@")[2] not in "".join(stored).lower()


def test_old_records_have_addresses_of_no_one_or_only_a_reprint_address(tmp_path):
    _, found = wos(
        tmp_path, AU="ALPHA, A; BETA, B", C1="UNIV X,BREST,FRANCE.; UNIV Y,BERGEN,NORWAY.", RP=f"{X}."
    )
    assert found["text", "positions", "corresponding"].rows() == [
        ("UNIV X,BREST,FRANCE", [], False),
        ("UNIV Y,BERGEN,NORWAY", [], False),
        (X, [], True),
    ]
    _, found = wos(
        tmp_path, AU="ALPHA, A", C1="Univ X; Dept Tides, Brest, France", C3="Y &amp; Z College; Univ X"
    )
    assert found["text", "organisation", "positions"].rows() == [
        ("Univ X; Dept Tides, Brest, France", None, [0]),
        (None, "Y & Z College", []),
        (None, "Univ X", []),
    ]


def test_several_reprint_authors_are_found_by_their_short_names(tmp_path):
    authorships, found = wos(
        tmp_path,
        AU="Alpha, A; Beta, B; Gamma, CD; Delta, E",
        AF="Alpha, Ann; Beta, Bob; Dalia Gamma, Cleo; Delta, Eve",
        RP=f"Alpha, A; Gamma, CD (corresponding author), {X}.; Delta, E (corresponding author), {Y}.",
    )
    assert found["text", "positions"].rows() == [(X, [0, 2]), (Y, [3])]
    assert authorships["corresponding"].to_list() == [True, False, True, True]


def test_an_id_goes_to_the_author_whom_its_name_fits_best_or_to_no_one(tmp_path):
    ids = {
        "Beta, Yan": "A-0001-2001",  # a namesake who is no author
        "Beta, Y.": "A-0002-2001",
        "Beta, Yi": "A-0003-2001",
        "Alpha, A": "A-0004-2001",  # either of two
        "Gamma, Cleo": "A-0005-2001",
        "Delta, Eve": "A-0005-2001",
        "Alpha, Abe": "A-0006-2001",
    }
    authorships, _ = wos(
        tmp_path,
        AF="Alpha, Ann; Alpha, Abe; Beta, Yi; Gamma, Cleo; Delta, Eve",
        RI="; ".join(map("/".join, ids.items())),
    )
    assert authorships["ids"].to_list() == [[], ["rid:A-0006-2001"], ["rid:A-0003-2001"], [], []]


def test_names_are_found_however_they_are_written():
    authors = ["Müller, Jörg P.", "Wang, Xiao-Ming", "Sanchez Lopez, Maria", "van der Alpha, Bé", "Li, Ming"]
    expected = {
        "MUELLER, JOERG P": 0, "Muller JP": 0, "J.P. Müller": 0, "Müller": 0, "Müller, Jan": None,
        "Xiaoming Wang": 1, "Wang Xiaoming": 1, "Wang, XM": 1, "Wang, Xin": None,
        "Sanchez, Maria": 2, "Lopez, M": 2, "Snchez, Maria": 2, "Sanchez Lopez, Juan": None,
        "B. van der Alpha": 3, "Ming, Li": 4, "Li, Meng": None, "李, 明": None,
    }  # fmt: skip
    listed = pl.DataFrame({"name": authors}).with_columns(paper=0, position=pl.int_range(5, dtype=pl.Int32))
    named = pl.DataFrame({"name": list(expected)}).with_columns(paper=0, position=pl.lit(None, pl.Int32))
    assert dict(with_positions(named, listed)["name", "position"].rows()) == expected


def test_scopus_parts_an_author_s_addresses_and_tells_namesakes_by_their_place(tmp_path):
    z = "Univ Z, Singapore, Singapore"
    cells = {
        "Authors": "Beta B.; Beta B.; Gamma C.", "Author(s) ID": "1111111; 2222222; 3333333", "Title": TITLE,
        "Year": 2020, "Cited by": "", "Affiliations": f"{X}; {z}; {Y}",
        "Authors with affiliations": f"Beta B., {X}, {z}; Beta B., {z}, {Y}; Gamma C.",
    }  # fmt: skip
    batch, authorships, found = bylines_of(written(tmp_path, table(**cells)))
    assert found["text", "positions"].rows() == [(X, [0]), (z, [0, 1]), (Y, [1])]
    assert authorships["ids"].to_list() == [[f"scopus:{digit * 7}"] for digit in "123"]
    assert batch.records["times_cited"].to_list() == [0]
    del cells["Cited by"]
    assert read(written(tmp_path, table(**cells)))["times_cited"] == [None]


def test_openalex_gives_its_own_institutions_and_an_author_without_a_name_shifts_no_one(tmp_path):
    work = OPENALEX | {"authorships": [{"author": {"display_name": None}}, *OPENALEX["authorships"]]}
    for source in (written(tmp_path, json.dumps(work)), pl.DataFrame([OPENALEX])):
        _, authorships, found = bylines_of(source)
        assert authorships["ids"].to_list() == [["openalex:A1", f"orcid:{ORCID}"], ["openalex:A2"]]
        assert found.filter(corresponding=False)[
            "positions", "organisation", "organisation_id", "country"
        ].rows() == [
            ([0], "Univ X", "openalex:I1", "FR"),
            ([1], "Univ Y", "openalex:I2", "NO"),
        ]


def test_a_plain_table_s_countries_and_counts_as_people_type_them():
    papers = pl.DataFrame(
        {
            "Countries": ["USA; de", "Korea, Republic of, Spain", None],
            "Institution": [None, None, "Univ X"],
            "Citations": ["1,204", "see 12", "n/a"],
            "Language": ["EN", "Deutsch", "?"],
        }
    ).with_columns(year=2020, title=pl.lit(TITLE))
    batch, _, found = bylines_of(papers)
    assert found["paper", "country", "organisation"].rows() == [
        (0, "US", None), (0, "DE", None), (1, "KR", None), (1, "ES", None), (2, None, "Univ X"),
    ]  # fmt: skip
    assert batch.records["times_cited", "language"].rows() == [(1204, "en"), (None, "de"), (None, None)]


def test_a_disguised_e_mail_address_goes_too():
    papers = pl.DataFrame(
        {"affiliation": [f"{X}. E-mail: ann[at]example.org", f"{Y}, bob (at) example.org."]}
    )
    assert bylines_of(papers.with_columns(year=2020, title=pl.lit(TITLE)))[2]["text"].to_list() == [X, Y]


def test_a_refused_record_takes_its_addresses_with_it(tmp_path):
    _, _, found = bylines_of(written(tmp_path, f'title,year,affiliations\n,2019,"{X}"\n{TITLE},2020,"{Y}"\n'))
    assert found["paper", "text"].rows() == [(0, Y)]


def test_merged_records_agree_with_the_chosen_authors_in_any_order(tmp_path):
    # This one has a third author, in the first place, and the longer addresses.
    scopus = table(
        Authors="Gamma C.; Alpha A.; Beta B.", Title=TITLE, Year=2020, Cited_by=12, DOI="10.1234/one",
        Author_full_names="Gamma, Cleo (3333333); Alpha, Ann (1111111); Beta, Bob (2222222)", EID="2-s2.0-1",
        Affiliations=f"The {X}; The {Y}", Document_Type="Review", Index_Keywords="SAND; Clocks",
        Authors_with_affiliations=f"Gamma C., The {Y}; Alpha A., The {X}; Beta B., The {Y}",
    )  # fmt: skip
    for number, texts in enumerate(list(permutations([WOS, scopus, json.dumps(OPENALEX)]))[::5]):
        for place, text in enumerate(texts):
            written(tmp_path, text, f"{number}/{place}")
        corpus = themeline.read(tmp_path / str(number))
        assert corpus.authorships["name", "ids", "corresponding"].rows() == [
            ("Gamma, Cleo", ["scopus:3333333"], False),
            ("Alpha, Ann", ["openalex:A1", f"orcid:{ORCID}", "scopus:1111111"], True),
            ("Beta, Bob", ["openalex:A2", "scopus:2222222"], False),
        ]
        assert corpus.affiliations["text", "positions", "corresponding"].rows() == [
            (f"The {Y}", [0, 2], False),
            (f"The {X}", [1], False),
            (X, [1], True),
        ]
        assert corpus.papers["times_cited", "language", "types", "index_terms"].rows() == [
            (12, "fr", ["Article", "Early Access", "Review"], ["SAND", "Clocks", "Tides"])
        ]


def test_five_thousand_authors_at_five_hundred_addresses(tmp_path):
    names = [f"Wang, Y{number}" for number in range(5000)]
    places = [f"Univ {number}, Brest, France" for number in range(500)]
    text = table(
        "\t", PT="J", TI=TITLE, PY=2020, AF="; ".join(names),
        C1="; ".join(f"[{'; '.join(names[at::500])}] {place}" for at, place in enumerate(places)),
        RI="; ".join(f"{name.lower()}/A-{number:04}-2001" for number, name in enumerate(names)),
    )  # fmt: skip
    scopus = table(
        Title=TITLE, Year=2020, EID="2-s2.0-1", Authors="; ".join(names), Affiliations="; ".join(places),
        Authors_with_affiliations="; ".join(f"{name}, {places[at % 500]}" for at, name in enumerate(names)),
    )  # fmt: skip
    for content in (scopus, text):
        batch, authorships, found = bylines_of(written(tmp_path, content))
        assert batch.bylines.height <= 10_000
        assert found["text", "positions"].rows() == [
            (place, list(range(at, 5000, 500))) for at, place in enumerate(places)
        ]
    assert authorships["ids"].to_list() == [[f"rid:A-{number:04}-2001"] for number in range(5000)]
