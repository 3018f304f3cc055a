"""Two papers in every format, written for these tests. The second cites the first."""

import json
from dataclasses import dataclass

import polars as pl

from themeline.ingest.sources import find_inputs, read_input
from themeline.ingest.sources.batch import REFERENCES, Batch

FIRST, SECOND = "Tidal clocks in sand fleas", "Lunar clocks, revisited"
ABSTRACT = "Fleas keep time. We show how."


@dataclass
class Reading:
    """All that `read_input` gave, with each reference under its record's title."""

    batches: list
    skipped: dict

    @property
    def records(self):
        return pl.concat(batch.records for batch in self.batches)

    @property
    def references(self):
        parts = [
            batch.references.with_columns(of=batch.records["title"].gather(batch.references["record"]))
            for batch in self.batches
        ]
        return pl.concat([REFERENCES.to_frame(), *parts], how="diagonal")

    @property
    def edges(self):
        return [edge for batch in self.batches for edge in batch.edges.rows()]

    @property
    def refused(self):
        return {refusal.line: refusal.reason for batch in self.batches for refusal in batch.refused}

    @property
    def notes(self):
        return " ".join(note for batch in self.batches for note in batch.notes)

    def __getitem__(self, column):
        return self.records[column].to_list()


def read(inputs):
    found = [item for source in find_inputs(inputs) for item in read_input(source)]
    skipped = {name: item.reason for name, item in found if not isinstance(item, Batch)}
    return Reading([item for _, item in found if isinstance(item, Batch)], skipped)


def written(folder, content, name="export"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


WOS_REFERENCE = "Alpha A, 2001, J TIDES, V3, P45, DOI 10.1234/one"
WOS_TEXT = f"""FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Alpha, A
   Beta, B
AF Alpha, A
   Beta, B
TI Tidal clocks in
   sand fleas
SO Journal of Tides
DT Article
DE tides; body
   clocks
ID KEYWORDS PLUS
AB {ABSTRACT} (C) 2001 Example Press. All rights reserved.
EM alpha@example.org
PY 2001
VL 3
BP 45
DI 10.1234/ONE
UT WOS:000000000000001
ER

PT J
AU Gamma, C
TI {SECOND}
CR {WOS_REFERENCE}
EA MAR 2005
UT WOS:000000000000002
ER

EF
"""
WOS_ROWS = [
    f"J|Alpha, A; Beta, B|{FIRST}|Journal of Tides|Article|tides; body clocks|{ABSTRACT}||2001|3|45|"
    "10.1234/one||WOS:000000000000001".split("|"),
    f"J|Gamma, C|{SECOND}|||||{WOS_REFERENCE}|||||MAR 2005|WOS:000000000000002".split("|"),
]
WOS_NAMES = (
    "Publication Type,Authors,Article Title,Source Title,Document Type,Author Keywords,Abstract,"
    "Cited References,Publication Year,Volume,Start Page,DOI,Early Access Date,UT (Unique WOS ID)"
)
WOS_FRAME = pl.DataFrame(WOS_ROWS, WOS_NAMES.split(","), orient="row")
WOS_TABS = "PT AU TI SO DT DE AB CR PY VL BP DI EA UT\n".replace(" ", "\t") + "".join(
    "\t".join(row) + "\t\n" for row in WOS_ROWS
)
WOS_BIBTEX = f"""
@article{{ WOS:000000000000001,
Author = {{Alpha, A and Beta, B}},
Title = {{{{Tidal clocks in
   sand fleas}}}},
Journal = {{{{Journal of Tides}}}},
Year = {{{{2001}}}},
Volume = {{{{3}}}},
Pages = {{{{45-49}}}},
Abstract = {{{{{ABSTRACT}}}}},
Type = {{{{Article}}}},
DOI = {{{{10.1234/one}}}},
Keywords = {{{{tides; body
   clocks}}}},
Unique-ID = {{{{WOS:000000000000001}}}},
}}

@article{{ WOS:000000000000002,
Author = {{Gamma, C}},
Title = {{{SECOND}}},
Early Access Date = {{MAR 2005}},
Cited-References = {{{WOS_REFERENCE}.}},
Unique-ID = {{WOS:000000000000002}},
}}
"""


def ris(first="", second=""):
    return (
        f"TY  - JOUR\nAU  - Alpha, A\nAU  - Beta, B\nTI  - {FIRST}\nT2  - Journal of Tides\nKW  - tides\n"
        f"KW  - body clocks\nAB  - {ABSTRACT}\nPY  - 2001///\nVL  - 3\nSP  - 45\n"
        f"DO  - https://doi.org/10.1234/one\n{first}ER  - \n\n"
        f"TY  - JOUR\nAU  - Gamma, C\nTI  - {SECOND}\nPY  - 2005\n{second}ER  - \n"
    )


LINK = "https://www.scopus.com/inward/record.uri?eid=2-s2.0-"
OLD_STYLE = f"Alpha, A., Beta, B., {FIRST} (2001) Journal of Tides, 3 (1), pp. 45-49"
NEW_STYLE = f"Alpha A., Beta B., {FIRST}, Journal of Tides, 3, 1, pp. 45-49, (2001)"
SCOPUS_CSV = f"""Authors,Title,Year,Source title,Volume,Page start,DOI,Abstract,Author Keywords,References,\
Document Type,EID
"Alpha A.; Beta B.",{FIRST},2001,Journal of Tides,3,45,10.1234/one,"{ABSTRACT} © 2001 Example Press",\
tides; body clocks,,Article,2-s2.0-1
Gamma C.,"{SECOND}",2005,,,,,[No abstract available],,"{NEW_STYLE}",Article,2-s2.0-2
"""
SCOPUS_TEXT = f"""Scopus
EXPORT DATE: 1 May 2024

Alpha A., Beta B.
AUTHOR FULL NAMES: Alpha, A (11); Beta, B (12)
11; 12
{FIRST}
(2001) Journal of Tides, 3 (1), pp. 45 - 49, Cited 1 times.
DOI: 10.1234/one
{LINK}1&partnerID=40

ABSTRACT: {ABSTRACT}
AUTHOR KEYWORDS: tides; body clocks
DOCUMENT TYPE: Article
SOURCE: Scopus

Gamma C.
{SECOND}
(2005) Moon Letters, art. no. 7, Cited 0 times.
{LINK}2&partnerID=40

REFERENCES: {NEW_STYLE}
SOURCE: Scopus
"""
SCOPUS_BIBTEX = f"""Scopus
EXPORT DATE: 1 May 2024

@ARTICLE{{Same2001,
author={{Alpha, A and Beta, B}}, title={{{FIRST}}}, journal={{Journal of Tides}}, year={{2001}},
volume={{3}}, pages={{45 – 49}}, doi={{10.1234/one}}, url={{{LINK}1}}, abstract={{{ABSTRACT}}},
author_keywords={{tides;  body clocks}}, keywords={{index term}},
funding_details={{One}}, funding_details={{Two}},
}}

@ARTICLE{{Same2001,
title={{{SECOND}}}, year={{2005}}, url={{{LINK}2}}, references={{{OLD_STYLE}}},
}}
"""
BIBLATEX = f"""@string{{jt = "Journal of "}}
@article{{one,
  author = {{Alpha, A and Beta, B}}, title = {{Tidal {{clocks in}} sand fleas}}, date = {{2001-04}},
  journaltitle = jt # "Tides", volume = 3, pages = {{45--49}}, doi = {{10.1234/one}},
  abstract = "{ABSTRACT}", keywords = {{tides,body clocks}}
}}
@thesis{{two,
  title = {{{SECOND}}}, year = 2005
}}
"""
WORKS = [
    {
        "id": "https://openalex.org/W1",
        "doi": "https://doi.org/10.1234/one",
        "title": FIRST,
        "publication_year": 2001,
        "type": "article",
        "authorships": [{"author": {"display_name": name}} for name in ("A Alpha", "B Beta")],
        "primary_location": {"source": {"display_name": "Journal of Tides"}},
        "biblio": {"volume": "3", "first_page": "45"},
        "abstract_inverted_index": {
            word: [place] for place, word in sorted(enumerate(ABSTRACT.split()))[::-1]
        },
        "referenced_works": [],
    },
    {
        "id": "https://openalex.org/W2",
        "title": SECOND,
        "publication_year": 2005,
        "primary_location": {"source": None},
        "abstract_inverted_index": None,
        "referenced_works": ["https://openalex.org/W1"],
    },
]
OPENALEX_CSV = f"""id,doi,display_name,publication_year,type,abstract,authorships.author.display_name,\
primary_location.source.display_name,biblio.volume,biblio.first_page,referenced_works
https://openalex.org/W1,10.1234/one,{FIRST},2001,article,{ABSTRACT},A Alpha|B Beta,Journal of Tides,3,45,
https://openalex.org/W2,,"{SECOND}",2005,,,,,,,https://openalex.org/W1
"""
DIMENSIONS = f""""About the data: Exported on May 01, 2024.",,,,,,,,,,
Publication ID,DOI,Title,Abstract,Source title/Anthology title,PubYear,Volume,Pagination,Authors,\
Publication Type,Cited references
pub.1,10.1234/one,{FIRST},{ABSTRACT},Journal of Tides,2001,3,45-49,"Alpha, A; Beta, B",Article,
pub.2,,"{SECOND}",,,2005,,,,,\
"[Alpha, A; Beta, B]|[ur.1; ]|Journal of Tides|2001|3|1|45-49|10.1234/one|pub.1|1"
"""
LENS = f"""Lens ID,Title,Publication Year,Publication Type,Source Title,Author/s,Abstract,Volume,Start Page,\
Keywords,DOI,References
000-000-000-000-01X,{FIRST},2001,article,Journal of Tides,null Alpha; B Beta,{ABSTRACT},3,45,\
tides; body clocks,10.1234/one,
000-000-000-000-020,"{SECOND}",2005,,,,,,,,,000-000-000-000-01X
"""
CROSSREF = [
    {
        "DOI": "10.1234/ONE",
        "type": "journal-article",
        "title": [FIRST],
        "issued": {"date-parts": [[2001, 4]]},
        "container-title": ["Journal of Tides"],
        "volume": "3",
        "page": "45-49",
        "author": [{"given": "A", "family": "Alpha"}, {"given": "B", "family": "Beta"}],
        "abstract": f"<jats:title>Abstract</jats:title><jats:p>{ABSTRACT}</jats:p>",
    },
    {
        "DOI": "10.1234/two",
        "title": [SECOND],
        "issued": {"date-parts": [[2005]]},
        "reference": [{"key": "1", "author": "Alpha", "year": "2001", "volume": "3", "first-page": "45"}],
    },
]
MEDLINE = f"""PMID- 11
VI  - 3
DP  - 2001 Apr
TI  - Tidal clocks in
      sand fleas
PG  - 45-9
LID - S0001 [pii]
LID - 10.1234/one [doi]
AB  - {ABSTRACT}
FAU - Alpha, A
FAU - Beta, B
PT  - Journal Article
JT  - Journal of Tides
OT  - *tides
OT  - body clocks
SO  - J Tides. 2001 Apr;3(1):45-9.

PMID- 12
DP  - 2005
TI  - {SECOND}
SO  - Moon Lett. 2005.
"""
PUBMED = f"""<?xml version="1.0"?>
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>11</PMID><Article>
<Journal><JournalIssue><Volume>3</Volume><PubDate><Year>2001</Year></PubDate></JournalIssue>
<Title>Journal of Tides</Title></Journal><ArticleTitle>Tidal clocks in <i>sand fleas</i></ArticleTitle>
<Pagination><MedlinePgn>45-9</MedlinePgn></Pagination>
<Abstract><AbstractText Label="A">Fleas keep time.</AbstractText><AbstractText>We show how.</AbstractText>
<CopyrightInformation>Example Press</CopyrightInformation></Abstract>
<AuthorList><Author><LastName>Alpha</LastName><ForeName>A</ForeName></Author>
<Author><LastName>Beta</LastName><ForeName>B</ForeName></Author></AuthorList>
<PublicationTypeList><PublicationType>Journal Article</PublicationType></PublicationTypeList></Article>
<KeywordList><Keyword>tides</Keyword><Keyword>body clocks</Keyword></KeywordList></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.1234/one</ArticleId></ArticleIdList></PubmedData>
</PubmedArticle>
<PubmedArticle><MedlineCitation><PMID>12</PMID><Article><Journal><JournalIssue><PubDate>
<MedlineDate>2005 Nov-2006 Jan</MedlineDate></PubDate></JournalIssue></Journal>
<ArticleTitle>{SECOND}</ArticleTitle></Article></MedlineCitation><PubmedData><ReferenceList><Reference>
<Citation>Alpha A, Beta B. {FIRST}. J Tides. 2001 Apr;3(1):45-9.</Citation>
<ArticleIdList><ArticleId IdType="doi">10.1234/one</ArticleId></ArticleIdList>
</Reference></ReferenceList></PubmedData></PubmedArticle>
</PubmedArticleSet>
"""
JATS = f"""<pmc-articleset><article article-type="research-article"><front>
<journal-meta><journal-title>Journal of Tides</journal-title></journal-meta><article-meta>
<article-id pub-id-type="doi">10.1234/one</article-id>
<title-group><article-title>{FIRST}</article-title></title-group><contrib-group>
<contrib contrib-type="author"><name><surname>Alpha</surname><given-names>A</given-names></name></contrib>
<contrib contrib-type="author"><name><surname>Beta</surname><given-names>B</given-names></name></contrib>
<contrib contrib-type="editor"><name><surname>Omega</surname></name></contrib></contrib-group>
<pub-date pub-type="epub"><year>2001</year></pub-date><volume>3</volume><fpage>45</fpage>
<abstract abstract-type="toc"><p>In short.</p></abstract>
<abstract><sec><title>Aim</title><p>Fleas keep time.</p></sec><p>We show how.</p></abstract>
<kwd-group><kwd>tides</kwd><kwd>body clocks</kwd></kwd-group></article-meta></front></article>
<article><front><article-meta><title-group><article-title>{SECOND}</article-title></title-group>
<pub-date><year>2005</year></pub-date></article-meta></front>
<body><sec><label>1</label><title>Introduction</title><p>The moon&nbsp;pulls
[<xref ref-type="bibr">1</xref>].</p><disp-formula>F = ma</disp-formula><p>Fleas notice.</p></sec></body>
<back><ref-list><ref><element-citation><name><surname>Alpha</surname></name><year>2001</year>
<article-title>{FIRST}</article-title><source>J Tides</source><volume>3</volume><fpage>45</fpage>
</element-citation></ref></ref-list></back></article></pmc-articleset>
"""
PLAIN = pl.DataFrame(
    {
        "id": ["one", "two"],
        "year": [2001, 2005],
        "title": [FIRST, SECOND],
        "abstract": [ABSTRACT, None],
        "authors": [["Alpha, A", "Beta, B"], []],
        "keywords": [["tides", "body clocks"], None],
        "doi": ["10.1234/one", None],
        "venue": ["Journal of Tides", None],
        "type": ["Article", None],
        "volume": [3, None],
        "pages": ["45-49", None],
        "references": [[], ["one"]],
    }
)
FLAT = PLAIN.with_columns(pl.col(pl.List(pl.String)).list.join("; "))


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


BY_PLACE = {"year": 2001, "volume": "3", "page": "45"}
# Format: its text, the first paper's id, and what the second paper's reference gives.
SAMPLES = {
    "plain CSV": (FLAT.write_csv(), "one", {"id": "one"}),
    "plain TSV": (FLAT.write_csv(separator="\t"), "one", {"id": "one"}),
    "plain JSONL": (PLAIN.write_ndjson(), "one", {"id": "one"}),
    "plain JSON": (PLAIN.write_json(), "one", {"id": "one"}),
    "Web of Science plain text": (WOS_TEXT, "WOS:000000000000001", BY_PLACE | {"doi": "10.1234/one"}),
    "Web of Science TSV": (WOS_TABS, "WOS:000000000000001", BY_PLACE),
    "Web of Science CSV": (WOS_FRAME.write_csv(), "WOS:000000000000001", BY_PLACE),
    "Web of Science BibTeX": (WOS_BIBTEX, "WOS:000000000000001", BY_PLACE | {"doi": "10.1234/one"}),
    "Web of Science RIS": (
        ris("KW  - KEYWORDS PLUS\nAN  - WOS:000000000000001\n"),
        "WOS:000000000000001",
        None,
    ),
    "Scopus CSV": (SCOPUS_CSV, "2-s2.0-1", BY_PLACE | {"title": FIRST}),
    "Scopus plain text": (SCOPUS_TEXT, "2-s2.0-1", BY_PLACE),
    "Scopus BibTeX": (SCOPUS_BIBTEX, "2-s2.0-1", BY_PLACE),
    "Scopus RIS": (
        ris(f"UR  - {LINK}1\n", f"N1  - Cited By :0\nN1  - References: {OLD_STYLE}\n"),
        "2-s2.0-1",
        BY_PLACE,
    ),
    "RIS": ("1.\n" + ris(), None, None),
    "BibTeX": (BIBLATEX, None, None),
    "OpenAlex JSON": (json.dumps({"meta": {"count": 2}, "results": WORKS}, indent=1), "W1", {"id": "W1"}),
    "OpenAlex JSONL": (lines(WORKS), "W1", {"id": "W1"}),
    "OpenAlex CSV": (OPENALEX_CSV, "W1", {"id": "W1"}),
    "Dimensions CSV": (DIMENSIONS, "pub.1", BY_PLACE | {"id": "pub.1", "author": "Alpha, A"}),
    "Lens CSV": (LENS, "000-000-000-000-01X", {"id": "000-000-000-000-01X"}),
    "Crossref JSON": (json.dumps({"status": "ok", "message": {"items": CROSSREF}}), None, BY_PLACE),
    "Crossref JSONL": (lines(CROSSREF), None, BY_PLACE),
    "PubMed MEDLINE": (MEDLINE, None, None),
    "PubMed XML": (PUBMED, None, BY_PLACE | {"doi": "10.1234/one", "author": "Alpha A", "title": FIRST}),
    "JATS XML": (JATS, None, BY_PLACE | {"title": FIRST}),
}
