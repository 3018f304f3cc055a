"""Files of decisions, as people and their tools write them."""

import polars as pl
import pytest

import themeline
from themeline.core.errors import ThemelineError
from themeline.curation.screening.decisions import NO_REASON, read_decisions
from themeline.curation.screening.locating import apply

SICI = "10.1002/(sici)1234-5678(199901)1:1<1::aid-x1>3.0.co;2-h"
A, B, C, D = "WOS:000123", "2-s2.0-85", "0007", "W123456"
TABLE = pl.DataFrame(
    [
        (A, 2001, "Newts in northern ponds", "10.1000/aa"),
        ("copy", 2001, "Newts in northern ponds", "10.1000/aa"),
        (B, 2002, "Toads, frogs and their colours", SICI),
        (C, 2003, "Efts on dry land", None),
        (D, 2009, "Efts on dry land", "10.1000/dd"),
    ],
    ["id", "year", "title", "doi"],
    orient="row",
)


@pytest.fixture(scope="module")
def corpus():
    corpus = themeline.read(TABLE.with_columns(pmid=pl.when(id=C).then(pl.lit("77"))))
    assert corpus.papers["id"].to_list() == [A, B, C, D]
    return corpus


@pytest.fixture
def decided(corpus, tmp_path):
    def outcome(text, encoding="utf-8"):
        (tmp_path / "decisions").write_text(text, encoding)
        return apply(read_decisions(tmp_path / "decisions"), corpus)

    return outcome


def reasons(outcome):
    return dict(outcome.excluded.select("id", pl.col("reason").replace(NO_REASON, "")).rows())


RAYYAN = (
    "key,title,year,month,day,journal,issn,volume,issue,pages,authors,url,language,notes,doi\n"
    + "".join(
        f'rayyan-{number},"{title}",{year},,,,,,,,,,,"{notes.replace(chr(34), 2 * chr(34))}",{doi}\n'
        for number, (title, year, notes, doi) in enumerate(
            [
                ("Newts", 2001, 'RAYYAN-INCLUSION: {"Ann"=>"Excluded", "Bo"=>"Included"}', "10.1000/AA"),
                (
                    "TOADS, FROGS AND THEIR COLORS.",
                    2003,
                    'Cited By: 3 | RAYYAN-INCLUSION: {"Ann"=>"Excluded"} | RAYYAN-LABELS: pond | '
                    'RAYYAN-EXCLUSION-REASONS: wrong species,no data | USER-NOTES: {"Ann"=>["Included?"]}',
                    "",
                ),
                ("Efts on dry land", 2003, 'RAYYAN-INCLUSION: {"Ann"=>"Maybe"}', ""),
                ("Efts on dry land", 2009, "", ""),
            ]
        )
    )
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"# mine\n{A}\n\nhttps://doi.org/10.1000/DD\n", {A: "", D: ""}),
        (f"copy\n{SICI.upper()}\n7\n", {A: "", B: "", C: ""}),
        (f"doi: 10.1000/aa title\n{C};dry, too dry\nhttps://openalex.org/{D}\tlate",
         {A: "title", C: "dry, too dry", D: "late"}),
        (f"copy,old\n{C},title\n", {A: "old", C: "title"}),
        ("10.1000/aa, https://dx.doi.org/10.1000%2Fdd", {A: "", D: ""}),
        ("000123\nhttps://www.scopus.com/inward/record.uri?eid=2-s2.0-85&x=1", {A: "", B: ""}),
        (f"DOI\n{SICI}\n10.1000/aa\n", {A: "", B: ""}),
        ("Title\nToads, frogs and their colours\n", {B: ""}),
        (f"Dropped in May\n\nID;Reason\n{A};Off  topic\n;\n{C}\n", {A: "Off topic", C: ""}),
        (f"id,title,excluded\n{A},x,\n{B},x,too old\n{C},x,X\n{D},x,no\n", {B: "too old", C: ""}),
        (f"id,excluded,exclude\n{A},type: review,\n{B},,1\n", {B: ""}),
        (f"id,Exclude?,Why not\n{A},Y,old\n{B},N,\n{C},,\n", {A: "old"}),
        (f"id,Include (Y/N)\n{A},Y\n{B},N\n", {B: ""}),
        (f"id;exclude\n{A};WAHR\n{B};FALSCH\n{C};nein\n", {A: ""}),
        (f"id;exclude\n{A};WAAR\n{B};ONWAAR\n{C};0,0\n{D};0.00\n", {A: ""}),
        (f"id,status\n{A},included\n{B},excluded (old)\n{C},\n", {B: "old"}),
        (f"id,Ann,Bo\n{A},include,exclude\n{B},exclude,exclude\n{C},,exclude\n", {B: "", C: ""}),
        (f"id,Ann,Bo,Consensus\n{A},include,exclude,exclude\n{B},exclude,include,include\n", {A: ""}),
        (f"id,Ann,Bo,Final\n{A},include,exclude,exclude\n{B},exclude,exclude,\n", {A: "", B: ""}),
        (f"id,comment\n{A},irrelevant\n{B},\n", {A: "irrelevant", B: ""}),
        (f"id,reason\n{A},Off topic\n{B},off-topic\n{C},off-topic\n", dict.fromkeys([A, B, C], "off-topic")),
        (f"old,10.1000/aa\n- {SICI} late\nAlpha, A. (2009). Efts. https://doi.org/10.1000/dd\n",
         {A: "old", B: "late", D: ""}),
        ("Toads, frogs and their colours\nNewts in northern ponds\twet\n", {A: "wet", B: ""}),
        (f"id,decision\n{A},Include\n{B},Exclude: too old\n{C},maybe\n", {B: "too old"}),
        (
            "record_id,title,abstract,doi,year,included,asreview_ranking,exported_notes_1\n"
            "7,Newts,,10.1000/aa,2001.0,0.0,1,wet\n1,Toads,,10.1000/dd,,1,2,\n"
            "2,Efts on dry land,,,2003,,3,\n",
            {A: "wet"},
        ),
        (
            "title,publication_year,included,asreview_label,asreview_time,asreview_note\n"
            "Efts on dry land,2009,1,0,t,dry\nEfts on dry land,2003,0,1,t,\n",
            {D: "dry"},
        ),
        (
            "TY  - JOUR\nDO  - 10.1000/aa\nN1  - ASReview_irrelevant\nER  - \n\n"
            "TY  - JOUR\nDO  - 10.1000/dd\n"
            f"N1  - ASReview_relevant\nER  - \n\nTY  - JOUR\nAN  - {C}\nN1  - ASReview_not_seen\nER  - \n",
            {A: ""},
        ),
        (
            'TY  - JOUR\nT1  - Efts on dry\nland\nY1  - 2003///\n'
            'N1  - RAYYAN-INCLUSION: {"Ann"=>false}\nER  -\n',
            {C: ""},
        ),
        (RAYYAN, {B: "no data, wrong species"}),
        (f"id,include,reason\n{A},,\ncopy,0,Duplicate\n{B},0,duplicate\n", {B: "duplicate"}),
    ],
    ids=lambda value: str(value)[:16],
)  # fmt: skip
def test_who_is_excluded_and_why(decided, text, expected):
    assert reasons(decided(text)) == expected
    assert reasons(decided(text.replace("\n", "\r\n"), "utf-16")) == expected


def test_conflicts_and_rows_that_match_nothing_are_counted_and_told(decided):
    outcome = decided(RAYYAN + 'rayyan-9,Efts on dry land,,,,,,,,,,,,"RAYYAN-INCLUSION: {A=>Excluded}",\n')
    assert outcome.counts == {
        "file": "decisions", "tool": "Rayyan", "rows": 5, "unmatched": 1, "conflicts": 1, "undecided": 1,
    }  # fmt: skip
    assert "“Efts on dry land” at line 6" in outcome.notes[0]
    assert "conflict for 1 paper, kept for now. Settle line 2." in outcome.notes[1]
    assert "no decision on 1 paper" in outcome.notes[2]


def test_a_title_does_not_overrule_another_doi(decided):
    assert reasons(decided("title,doi\nNewts in northern ponds,10.1000/reply\nx,10.1000/dd\n")) == {D: ""}


@pytest.mark.parametrize("text", ["", "id,reason\n", f"id,excluded\n{A},\n"])
def test_a_file_that_excludes_nothing_is_told(decided, text):
    assert "excludes no paper" in decided(text).notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("nobody\n", "Nothing in decisions matches .* “nobody” at line 1"),
        (f"id,included\n{A},1\n{B},perhaps\n", "line 3: “perhaps”"),
        (f"id,reason\n{A},old, dull\n", "line 2: there are more cells"),
    ],
)
def test_a_faulty_file_is_refused(decided, text, message):
    with pytest.raises(ThemelineError, match=message):
        decided(text)


@pytest.mark.parametrize("write", ["write_excel", "write_parquet"])
def test_workbooks_and_parquet(corpus, tmp_path, write):
    getattr(pl.DataFrame({"id": [A, B], "asreview_label": [1, 0]}), write)(tmp_path / "d.xlsx")
    assert reasons(apply(read_decisions(tmp_path / "d.xlsx"), corpus)) == {B: ""}


@pytest.mark.parametrize("text", ["PMID: 77", "77", "pubmed_id\n77.0", "https://pubmed.ncbi.nlm.nih.gov/77/"])
def test_pubmed_ids(decided, text):
    assert reasons(decided(text)) == {C: ""}


@pytest.mark.parametrize("marks", [("yes", "no"), ("1", "0"), ("x", "")])
def test_marks_that_could_mean_either_exclude_nothing(decided, marks):
    with pytest.raises(ThemelineError, match="“checked” looks like decisions"):
        decided(f"id,checked\n{A},{marks[0]}\n{B},{marks[1]}\n")
