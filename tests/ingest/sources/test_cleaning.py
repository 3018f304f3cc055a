import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from source_samples import SAMPLES, read, written

from themeline.ingest.sources.cleaning import fields, text
from themeline.ingest.sources.cleaning.references import completed


def cleaned(step, value):
    return step(pl.Series([value], dtype=pl.String)).item()


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (r"${\cal N}=4$ on $AdS_5\times S^{5}$", "N=4 on AdS5 × S5"),
        (r"Schr\"odinger, Poincar\'{e}, Erd\H{o}s and Gau\ss{}", "Schrödinger, Poincaré, Erdős and Gauß"),
        (r"{\it Fast} $\Z_N$ orbifolds~\cite{x}: 5\% of $\frac{1}{2}$", "Fast Z_N orbifolds: 5% of 1/2"),
        ("CO<sub>2</sub> in <i>E. coli</i><br/>&amp;lt;b&amp;gt;R&amp;D", "CO2 in E. coli R&D"),
        ("=1+1 </script><img src=x onerror=\"f('a',1)\">Clocks<script>f()</script>", "=1+1 Clocks"),
        ("ef\ufb01cient \x1b[1mL´evy\x1b[0m \ufb02ights\0", "efficient Lévy flights"),
        ("Cafe\u0301\u00a0**culture**", "Café culture"),
        ("Yang--Mills fields---a survey", "Yang-Mills fields — a survey"),
        ("[No title available]", None),
    ],
)
def test_titles(written, expected):
    assert cleaned(text.title, written) == expected


@pytest.mark.parametrize(
    "prose",
    [
        "If a<b and c>d, then <T> grows, and p < 0.05 for n > 3.",
        "It costs US$5 a day, or $1,800 a year, in {0, 1} of 10^5 cases.",
        "We report recall@10 and P@k. We also report R&notes; more.",
        "We study (a) tides, (b) moons and (c) 2000 Fleas.",
        "Copyright law is old. Copyright holders disagree. It was published by Example Press.",
        "Abstract Meaning Representation is a formalism.",
        "No abstract theory explains pre- and post-tidal clocks.",
        "References to the moon abound since 1999.",
    ],
)
def test_prose_is_left_alone(prose):
    assert cleaned(text.abstract, prose) == prose


@pytest.mark.parametrize(
    "written",
    [
        "Fleas keep time. © 2019 Example B.V. All rights reserved.",
        "© 2016 EXAMPLE.Fleas keep time.",
        "© 2016 Example B.V. Fleas keep time.",
        "Fleas keep time. (c) 2004 Example Ltd.",
        "Fleas keep time.& COPY; 2023 The Author(s). Published by Example.",
        "Fleas keep time. Copyright 1973 by the Example Union.",
        "Fleas keep time. Published by Example B.V.",
        "Fleas keep time. Copyright: © 2020 A. Alpha. This is an open access article under "
        "a licence that goes on for a while (https://example.org/4.0/), which permits use in any medium.",
        "Fleas keep time. (PsycINFO Database Record (c) 2020 Example, all rights reserved)",
        "International audience Fleas keep time.",
        "Abstract: Fleas keep time. E-mail: alpha@example.org",
        "Fleas ke(cid:173) ep time.\nReferences\n[1] Alpha A. Old clocks. 1999.",
    ],
)
def test_what_is_no_part_of_an_abstract(written):
    assert cleaned(text.abstract, written) == "Fleas keep time."


@pytest.mark.parametrize(
    "placeholder",
    [
        "[No abstract available]",
        "Abstract Unavailable",
        "n/a",
        " - ",
        "10.1234/one",
        "International audience",
        "© 2020 X.",
    ],
)
def test_placeholders(placeholder):
    assert cleaned(text.abstract, placeholder) is None


def test_words_broken_at_line_ends():
    broken = "Recog- nition of high- dimensional, model- based ef(cid:12)cient clocks"
    assert cleaned(text.abstract, broken) == "Recognition of high-dimensional, model-based efficient clocks"
    assert (
        cleaned(text.abstract, "A gauge- boson in Anti- de Sitter space")
        == "A gauge-boson in Anti-de Sitter space"
    )


BODY = "Sand fleas have kept time since long before 1999, as we show. " * 30 + "That is all."
ENTRIES = "".join(f"Alpha, A. 199{n}. Old clocks. Journal of Tides, 3(1):{n}-9.\n" for n in range(5))
APPENDIX = "Appendix\n" + "A proof follows. " * 60 + "Done."


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (f"{BODY}\n7. REFERENCES\n{ENTRIES}", BODY),
        (f"{BODY}\n{ENTRIES}", BODY),
        (f"{BODY} References [1] {ENTRIES}".replace("\n", " "), BODY),
        (f"{BODY}\nBibliography\n{ENTRIES}{APPENDIX}", f"{BODY}\n\n{APPENDIX}"),
        (f"Contents\nReferences\n{BODY}", f"Contents\nReferences\n{BODY}"),
        ("Fleas keep Qc 2010 Example Society for Tides time.", "Fleas keep time."),
        (
            f"Methods\n{'Word ' * 10}Support\nVector machines.\nNext.",
            f"Methods\n{'Word ' * 10}Support Vector machines.\nNext.",
        ),
    ],
    ids=range(7),
)
def test_full_text(written, expected):
    assert cleaned(text.full_text, written) == expected


@pytest.mark.parametrize(
    "address",
    [
        "a.b@example.org",
        "{a, b}@cs.example.org",
        r"a\_b@example.org",
        "a&#64;example.org",
        "<a@example.org>",
        "a @ example.org",
    ],
)
def test_addresses_go(address):
    assert cleaned(text.full_text, f"Write to {address} now") == "Write to now"


@pytest.mark.parametrize("format", SAMPLES)
def test_no_field_keeps_an_address(tmp_path, format):
    content = SAMPLES[format][0]
    for word in ("Tides", "clocks", "Alpha", "keep", "TIDES"):
        content = content.replace(word, f"{word} who@example.org")
    got = read(written(tmp_path, content.replace('"one"', '"who@example.org"')))
    assert got.records.height == 2
    assert "@" not in str(got.records.rows() + got.references.rows())


def test_addresses_used_as_ids_stay_distinct():
    ids = fields.key(pl.Series(["a@example.org", "b@example.org", "a@example.org"]))
    assert (ids.n_unique(), ids.str.contains("@").any()) == (2, False)


@pytest.mark.parametrize(
    "written", ["25,985,879", "25985879.0", "2.5985879E+07", "https://example.org/25985879/"]
)
def test_numbers(written):
    assert cleaned(fields.number, written) == "25985879"


@pytest.mark.parametrize(
    "written", ["doi:10.1234/A(1)b.", "https://doi.org/10.1234%2Fa(1)B", "see 10.1234/a(1)b for"]
)
def test_dois(written):
    assert cleaned(fields.doi, written) == "10.1234/a(1)b"


@pytest.mark.parametrize(
    "written",
    [
        "Alpha AB, Beta C. Tidal clocks in fleas. J Tides. (2001) 3(1):45–9. 10.1234/one. PMID: 11",
        "Alpha, A. B., & Beta, C. (2001). Tidal clocks in fleas. J Tides, 3(1), 45-49. 10.1234/one PMID: 11",
    ],
)
def test_references_in_free_text(written):
    got = completed(pl.DataFrame({"text": [written]}))
    expected = (2001, "Tidal clocks in fleas", "J Tides", "3", "45", "10.1234/one", "11")
    assert got.select("year", "title", "venue", "volume", "page", "doi", "pmid").row(0) == expected
    assert got["author"][0].startswith("Alpha")


PIECES = [
    "a",
    " ",
    "\\alpha",
    "\\a",
    "\\",
    "$",
    "{",
    "}",
    "_1",
    "&amp;",
    "&",
    "<i>",
    "- ",
    "tion",
    "©",
    ".",
    "\n",
    "\\'e",
]


@given(st.lists(st.none() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join), max_size=5))
def test_a_value_is_cleaned_the_same_in_any_company(values):
    for step in (text.abstract, text.full_text):
        assert step(pl.Series(values, dtype=pl.String)).to_list() == [
            cleaned(step, value) for value in values
        ]
