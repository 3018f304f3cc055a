"""The rarer parts of BibTeX, JATS, PubMed and Crossref records."""

import gzip
import json

import pytest
import source_samples as samples
from source_samples import FIRST, JATS, PUBMED, SECOND, read, written


def test_bibtex_inherits_through_crossref_and_drops_others(tmp_path):
    text = """@inproceedings{a, author={A Alpha and others}, title={A}, crossref={Tides}}
@inproceedings{b, title={B}, subtitle={More}, date={2003}, crossref={tides}}
@proceedings{tides, title={Tides 2002}, year={2002}}
@article{c, title={C}, year={2004}, journal={arXiv preprint arXiv:0401.0001}}
"""
    got = read(written(tmp_path, text)).records.sort("line")
    assert got.select("title", "year", "venue").rows()[:2] == [
        ("A", 2002, "Tides 2002"),
        ("B: More", 2003, "Tides 2002"),
    ]
    assert (got["authors"][0].to_list(), got["types"][3].to_list()) == (["A Alpha"], ["article", "preprint"])


@pytest.mark.parametrize(
    "text",
    [
        "@article{a, author={Ann Alpha 0001 and Beta 0012, Bo}, title={Tides}, year={2004}}",
        'title,year,authors\nTides,2004,"Ann Alpha 0001; Beta 0012, Bo"\n',
    ],
)
def test_a_namesakes_number_is_no_part_of_the_name(tmp_path, text):
    assert read(written(tmp_path, text))["authors"] == [["Ann Alpha", "Beta, Bo"]]


def test_a_link_to_scopus_does_not_make_keywords_index_terms(tmp_path):
    got = read(written(tmp_path, samples.BIBLATEX.replace("volume", f"url = {{{samples.LINK}1}}, volume")))
    assert (got.batches[0].format, got["keywords"][0]) == ("BibTeX", ["tides", "body clocks"])


@pytest.mark.parametrize(
    ("title", "subtitle", "whole"),
    [
        ("Tides", ["A review"], "Tides: A review"),
        ("Why?", ["A review"], "Why? A review"),
        ("Tides: a review", ["A review"], "Tides: a review"),
        ("Tides", [], "Tides"),
    ],
)
def test_subtitles(tmp_path, title, subtitle, whole):
    work = samples.CROSSREF[0] | {"title": [title], "subtitle": subtitle}
    assert read(written(tmp_path, json.dumps([work])))["title"] == [whole]


def test_csl_json_has_its_own_name(tmp_path):
    item = {"id": "a", "title": FIRST, "issued": {"date-parts": [[2001]]}}
    assert read(written(tmp_path, json.dumps([item]))).batches[0].format == "CSL JSON"


@pytest.mark.parametrize(
    "dates",
    [
        {
            'date-type="pub" publication-format="electronic"': 2001,
            'date-type="update" publication-format="electronic"': 2009,
        },
        {'pub-type="pmc-release"': 2009, 'pub-type="collection"': 2001},
        {'pub-type="epub"': 2000, 'pub-type="ppub"': 2001, 'pub-type="pcorrected"': 2009},
    ],
)
def test_jats_is_dated_by_its_publication(tmp_path, dates):
    given = "".join(f"<pub-date {kind}><year>{year}</year></pub-date>" for kind, year in dates.items())
    text = JATS.replace('<pub-date pub-type="epub"><year>2001</year></pub-date>', given)
    assert read(written(tmp_path, text))["year"][0] == 2001


def test_a_jats_ref_may_hold_several_works_or_one_twice(tmp_path):
    works = [
        f"<mixed-citation><source>J</source><year>{year}</year></mixed-citation>" for year in (1998, 1999)
    ]
    refs = (
        f"<ref>{''.join(works)}</ref><ref><citation-alternatives>{works[0] * 2}</citation-alternatives></ref>"
    )
    text = JATS.replace("</element-citation></ref>", f"</element-citation>{works[0]}</ref>{refs}")
    assert read(written(tmp_path, text)).references["year"].to_list() == [2001, 1998, 1999, 1998]


def test_pubmed_leaves_out_what_it_marks_as_invalid(tmp_path):
    dois = "".join(f'<ELocationID EIdType="doi" ValidYN="{v}">10.1234/{v}</ELocationID>' for v in "NY")
    text = PUBMED.replace("<Author>", '<Author ValidYN="N">', 1).replace(
        f"<ArticleTitle>{SECOND}</ArticleTitle></Article>",
        f"<ArticleTitle>[Not Available].</ArticleTitle>{dois}"
        "<VernacularTitle>Marées</VernacularTitle></Article>"
        '<OtherAbstract Language="fre"><AbstractText>La lune.</AbstractText></OtherAbstract>'
        "<OtherAbstract><AbstractText>The moon</AbstractText>"
        "<AbstractText>It pulls.</AbstractText></OtherAbstract>",
    )
    got = read(written(tmp_path, text))
    assert got["authors"][0] == ["Beta, B"]
    assert got.records.select("doi", "title", "abstract").row(1) == (
        "10.1234/y",
        "Marées",
        "The moon. It pulls.",
    )


def test_pubmed_books_and_chapters(tmp_path):
    def people(kind):
        return f'<AuthorList Type="{kind}"><Author><LastName>{kind}</LastName></Author></AuthorList>'

    book = "<BookTitle>Book</BookTitle><PubDate><Year>1993</Year></PubDate>"
    chapter = "<ArticleTitle>Chapter</ArticleTitle><ContributionDate><Year>2001</Year></ContributionDate>"
    documents = [
        f"<Book>{book}{people('editors')}</Book>{chapter}",
        f"<Book>{book}{people('authors')}</Book>",
    ]
    text = "".join(
        f"<PubmedBookArticle><BookDocument>{one}</BookDocument></PubmedBookArticle>" for one in documents
    )
    got = read(written(tmp_path, f"<PubmedArticleSet>{text}</PubmedArticleSet>"))
    assert got.records.select("title", "year", "authors").rows() == [
        ("Chapter", 2001, None),
        ("Book", 1993, ["authors"]),
    ]
    medline = "PMID- 1\nCTDT- 20010304\nDP  - 1993\nTI  - Chapter\nBTI - Book\n"
    assert read(written(tmp_path, medline))["year"] == [2001]


@pytest.mark.parametrize("apart", [False, True])
def test_pubmed_deletes_citations(tmp_path, apart):
    deletion = '<DeleteCitation>\n<PMID Version="1">11</PMID>\n<PMID Version="2">12</PMID>\n</DeleteCitation>'
    if apart:
        written(
            tmp_path, gzip.compress(f"<PubmedArticleSet>{deletion}</PubmedArticleSet>".encode()), "update"
        )
    written(
        tmp_path, PUBMED if apart else PUBMED.replace("</PubmedArticleSet>", f"{deletion}</PubmedArticleSet>")
    )
    got = read(tmp_path)
    assert (got["pmid"], got.refused) == (["12"], {3: "PubMed has deleted it (DeleteCitation)"})
