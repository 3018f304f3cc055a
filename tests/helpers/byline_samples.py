"""One paper in every format that has addresses, written for these tests. Each hides e-mail addresses."""

import json

X, Y = "Univ X, Dept Tides, Brest, France", "Univ Y, Dept Sand, Bergen, Norway"
MAIL, ORCID, TITLE = "ann@example.org", "0000-0002-1825-0097", "Tidal clocks in sand fleas"
LINK = "https://www.scopus.com/inward/record.uri?eid=2-s2.0-1"


def table(mark=",", **cells):
    quote = '"' if mark == "," else ""
    rows = [name.replace("_", " ") for name in cells], cells.values()
    return "".join(mark.join(f"{quote}{cell}{quote}" for cell in row) + "\n" for row in rows)


def institution(number, name, country):
    return {"id": f"https://openalex.org/I{number}", "display_name": name, "country_code": country}


OPENALEX = {
    "id": "https://openalex.org/W1", "title": TITLE, "publication_year": 2020, "language": "fr",
    "doi": "https://doi.org/10.1234/one", "type": "article", "cited_by_count": 7,
    "mesh": [{"descriptor_name": "Tides"}], "keywords": [{"id": "k", "display_name": "Sand"}],
    "authorships": [
        {
            "author": {"id": f"https://openalex.org/A{number}", "display_name": name, "orcid": orcid},
            "is_corresponding": number == 1,
            "institutions": [institution(number, address[:6], country)],
            "countries": [country],
            "affiliations": [
                {
                    "raw_affiliation_string": f"{address}. {MAIL}",
                    "institution_ids": [f"https://openalex.org/I{number}"],
                }
            ],
        }
        for number, name, orcid, address, country in (
            (1, "Ann Alpha", f"https://orcid.org/{ORCID}", X, "FR"), (2, "Bob Beta", None, Y, "NO")
        )
    ],
}  # fmt: skip
WOS = f"""FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Alpha, A
   Beta, B
AF Alpha, Ann
   Beta, Bob
TI {TITLE}
LA French
DT Article; Early Access
DE fleas
ID Tides; Sand
C1 [Alpha, Ann] {X}.
   [Beta, Bob] {Y}.
RP Alpha, A (corresponding author), {X}.
EM {MAIL}
OI Alpha, Ann
   B./{ORCID}
TC 7
Z9 9
PY 2020
DI 10.1234/one
UT WOS:000000000000001
ER

EF
"""
_SCOPUS = {
    "Title": TITLE, "Year": 2020, "Cited_by": 7, "Affiliations": f"{X}; {Y}", "Index_Keywords": "Tides; Sand",
    "Language_of_Original_Document": "French", "DOI": "10.1234/one", "EID": "2-s2.0-1",
}  # fmt: skip
_BOTH = [(X, [0]), (Y, [1])]
_NO_ONES = [(X, []), (Y, [])]

# Each format's text, its addresses with their authors, and what else it states:
# the corresponding author, an ORCID, the language, the count of citations, and index terms.
SAMPLES = {
    "Web of Science plain text": (WOS, _BOTH, "writer orcid language cited terms"),
    "Web of Science tabs": (
        table(
            "\t", PT="J", AU="Alpha, A; Beta, B", AF="Alpha, Ann; Beta, Bob", TI=TITLE, LA="French",
            ID="Tides; Sand", C1=f"[Alpha, Ann] {X}; [Beta, Bob] {Y}", EM=MAIL, TC=7, PY=2020,
            RP=f"Alpha, A (reprint author), {X}.", OI=f"Alpha, Ann/{ORCID}; ",
        ),
        _BOTH, "writer orcid language cited terms",
    ),
    "Web of Science BibTeX": (
        f"""@article{{ WOS:1,
Author = {{Alpha, Ann and Beta, Bob}},
Title = {{{{{TITLE}}}}},
Year = {{{{2020}}}},
Language = {{{{French}}}},
Affiliation = {{{{Alpha, A (Corresponding Author), {X}.
   Alpha, Ann, {X}.
   Beta, Bob, {Y}.}}}},
Keywords-Plus = {{{{Tides; Sand}}}},
Author-Email = {{{{{MAIL}}}}},
ORCID-Numbers = {{{{Beta, Carl/0000-0001-5109-3700
   Alpha, Ann/{ORCID}}}}},
Times-Cited = {{{{7}}}},
Unique-ID = {{{{WOS:1}}}},
}}
""",
        _BOTH, "writer orcid language cited terms",
    ),
    "Web of Science RIS": (
        f"TY  - JOUR\nAU  - Alpha, A\nAU  - Beta, B\nTI  - {TITLE}\nLA  - French\nAD  - {X}\nAD  - {Y}\n"
        "KW  - fleas\nKW  - TIDES\nKW  - SAND\nPY  - 2020\nAN  - WOS:1\n"
        "N1  - Times Cited in Web of Science Core Collection:  7\nTotal Times Cited:  9\nER  -\n",
        _NO_ONES, "language cited terms",
    ),
    "Scopus CSV": (
        table(
            Authors="Alpha A.; Beta B.", Author_full_names="Alpha, Ann (1234567); Beta, Bob (7654321)",
            Authors_with_affiliations=f"Alpha A., {X}; Beta B., {Y}",
            Correspondence_Address=f"A. Alpha; {X}; email: {MAIL}", **_SCOPUS,
        ),
        _BOTH, "writer language cited terms",
    ),
    "Scopus CSV, old": (
        table(
            Authors="Alpha, A., Beta, B.", Authors_with_affiliations=f"Alpha, A., {X}; Beta, B., {Y}",
            Correspondence_Address=f"Alpha, A.; {X}; email: {MAIL}", **_SCOPUS,
        ),
        _BOTH, "writer language cited terms",
    ),
    "Scopus RIS": (
        f"TY  - JOUR\nAU  - Alpha, A.\nAU  - Beta, B.\nTI  - {TITLE}\nPY  - 2020\nUR  - {LINK}\nAD  - {X}\n"
        f"AD  - {Y}\nLA  - French\nN1  - Export Date: 1 May 2024; Cited By: 7; Correspondence Address: "
        f"A. Alpha; {X}; email: {MAIL}; CODEN: TIDES\nER  -\n",
        _NO_ONES, "writer language cited",
    ),
    "Scopus BibTeX": (
        f"@ARTICLE{{a,\nauthor={{Alpha, A. and Beta, B.}},\ntitle={{{TITLE}}},\nyear={{2020}},\n"
        f"note={{cited By 7}},\naffiliation={{{X}; {Y}}},\nkeywords={{Tides;  Sand}},\nlanguage={{French}},\n"
        f"correspondence_address1={{Alpha, A.; {X}; email: {MAIL}}},\nsource={{Scopus}},\n}}\n",
        _NO_ONES, "writer language cited terms",
    ),
    "Scopus plain text": (
        f"Scopus\nEXPORT DATE: 1 May 2024\n\nAlpha A., Beta B.\n{TITLE}\n(2020) Tides, 3, pp. 1 - 9, "
        f"Cited 7 times.\n\nAFFILIATIONS: {X}; {Y}\nINDEX KEYWORDS: Tides; Sand\nCORRESPONDENCE ADDRESS: "
        f"A. Alpha; {X}; email: {MAIL}\nLANGUAGE OF ORIGINAL DOCUMENT: French\nSOURCE: Scopus\n",
        _NO_ONES, "writer language cited terms",
    ),
    "bibliometrix, of Scopus": (
        table(
            AU="ALPHA A;BETA B", TI=TITLE, PY=2020, DB="SCOPUS", C1=f"{X};{Y}", TC=7, LA="FRENCH",
            ID="TIDES;SAND", RP=f"ALPHA, A.; {X}; EMAIL: {MAIL.upper()}",
        ),
        _NO_ONES, "writer language cited terms",
    ),
    "OpenAlex": (json.dumps(OPENALEX), _BOTH, "writer orcid language cited terms"),
    "MEDLINE": (
        f"PMID- 1\nDP  - 2020\nTI  - {TITLE}\nFAU - Alpha, Ann\nAU  - Alpha A\nAUID- ORCID: {ORCID}\n"
        f"AD  - {X}. Electronic address: \n      {MAIL}.\nFAU - Beta, Bob\nAU  - Beta B\nAD  - {Y}.\n"
        "LA  - fre\nMH  - *Tides/physiology\nMH  - Sand\nSO  - Tides. 2020.\n",
        _BOTH, "orcid language terms",
    ),
    "PubMed XML": (
        "<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><PubDate><Year>2020</Year></PubDate>"
        f"<ArticleTitle>{TITLE}</ArticleTitle><AuthorList><Author><LastName>Alpha</LastName>"
        f'<Identifier Source="ORCID">{ORCID.replace("-", "")}</Identifier><AffiliationInfo><Affiliation>'
        f"{X}. {MAIL}.</Affiliation></AffiliationInfo></Author><Author><LastName>Beta</LastName>"
        f"<AffiliationInfo><Affiliation>{X}; {Y}.</Affiliation></AffiliationInfo></Author></AuthorList>"
        "<Language>fre</Language></Article><MeshHeadingList><MeshHeading><DescriptorName>Tides"
        "</DescriptorName></MeshHeading><MeshHeading><DescriptorName>Sand</DescriptorName></MeshHeading>"
        "</MeshHeadingList></MedlineCitation></PubmedArticle>",
        [(X, [0, 1]), (Y, [1])], "orcid language terms",
    ),
    "PubMed abstract text": (
        f"1. Tides. 2020 May;3(1):1-9.\n\n{TITLE}.\n\n[Article in French]\n\nAlpha A(1), Beta B(1)(2).\n\n"
        f"Author information:\n(1){X}. \n{MAIL}.\n(2){Y}.\n\nFleas keep time.\n\nPMID: 1\n",
        [(X, [0, 1]), (Y, [1])], "language",
    ),
    "JATS": (
        f'<article xml:lang="fr"><front><article-meta><title-group><article-title>{TITLE}</article-title>'
        f'</title-group><contrib-group><contrib corresp="yes"><contrib-id contrib-id-type="orcid">{ORCID}'
        '</contrib-id><name><surname>Alpha</surname></name><xref ref-type="aff" rid="a"/></contrib><contrib>'
        "<name><surname>Beta</surname></name><aff><institution>Univ Y</institution><addr-line>Dept Sand, "
        'Bergen</addr-line>, <country>Norway</country></aff></contrib><contrib contrib-type="editor"><xref '
        f'rid="e"/></contrib></contrib-group><aff id="a"><label>1</label>{X} <email>{MAIL}</email></aff>'
        '<aff id="e">Univ Z</aff><pub-date><year>2020</year></pub-date><kwd-group kwd-group-type="MeSH">'
        "<kwd>Tides</kwd><kwd>Sand</kwd></kwd-group></article-meta></front></article>",
        _BOTH, "writer orcid language terms",
    ),
    "Crossref": (
        json.dumps({
            "DOI": "10.1234/one", "title": [TITLE], "issued": {"date-parts": [[2020]]}, "language": "fr",
            "is-referenced-by-count": 7,
            "author": [
                {"family": "Alpha", "ORCID": f"http://orcid.org/{ORCID}", "affiliation": [{"name": X}]},
                {"family": "Beta", "affiliation": [{"name": f"{Y} ({MAIL})"}]},
            ],
        }),
        _BOTH, "orcid language cited",
    ),
    "Semantic Scholar": (
        json.dumps([{
            "paperId": "a", "externalIds": {}, "title": TITLE, "year": 2020, "citationCount": 7,
            "authors": [
                {"authorId": "1", "name": "Ann Alpha", "affiliations": [f"{X}, {MAIL}"]},
                {"authorId": None, "name": "Bob Beta", "affiliations": [Y]},
            ],
        }]),
        _BOTH, "cited",
    ),
    "Dimensions": (
        table(**{
            "Publication ID": "pub.1", "Title": TITLE, "PubYear": 2020, "Authors": "Alpha, Ann; Beta, Bob",
            "Authors (Raw Affiliation)": f"Alpha, Ann ({X} ({MAIL})); Beta, Bob ({Y})", "Times cited": 7,
            "Authors Affiliations": f"Alpha, Ann ({X} ({MAIL})); Beta, Bob (Univ Y)",
            "Corresponding Authors": "Alpha, Ann ()", "MeSH terms": "Tides; Sand",
        }),
        _BOTH, "writer cited terms",
    ),
    "Lens": (
        table(Lens_ID="0", Title=TITLE, Publication_Year=2020, Citing_Works_Count=7, MeSH_Terms="Tides;Sand"),
        [], "cited terms",
    ),
    "Embase": (
        table(
            Title=TITLE, Author_Names="Alpha A., Beta B.", Publication_Year=2020, PUI="L1",
            Author_Addresses=f"(Alpha A., {MAIL}) {X}.\n(Beta B.) {Y}.", Article_Language="French",
            Correspondence_Address=f"A. Alpha, {X}. Email: {MAIL}",
            Emtree_Medical_Index_Terms="tides (etiology, therapy), sand",
        ),
        _BOTH, "writer language terms",
    ),
    "Ovid MEDLINE": (
        f"<1>\nVN  - Ovid Technologies\nTI  - {TITLE}\nFA  - Alpha, Ann B\nFA  - Beta, Bob\nYR  - 2020\n"
        f"IN  - Alpha, Ann B. {X}. {MAIL}.\nBeta, Bob. {Y}.\nMH  - *Tides/ph [Physiology]\nMH  - Sand\n"
        f"AI  - Alpha, Ann B; ORCID: https://orcid.org/{ORCID}\nLG  - French\n",
        _BOTH, "orcid language terms",
    ),
    "Ovid Embase": (
        table(ORN=1, TI=TITLE, AU="Alpha A.\nBeta B.", YR=2020, IN=f"(Alpha, Beta) {X}\n(Beta) {Y}, {MAIL}"),
        [(X, [0, 1]), (Y, [1])], "",
    ),
    "Ovid RIS": (
        f"TY  - JOUR\nT1  - {TITLE}\nA1  - Alpha, Ann B.\nA1  - Beta, Bob\nY1  - 2020//\n"
        f"AD  - Alpha, Ann B.: {X}, {MAIL}\nAD  - Alpha, Ann B.: {MAIL}\nAD  - {Y}\nER  -\n",
        [(X, [0]), (Y, [])], "",
    ),
    "EndNote tagged": (
        f"%0 Journal Article\n%T {TITLE}\n%A Alpha, Ann\n%A Beta, Bob\n%D 2020\n%+ {X}. {MAIL}\n{Y}\n"
        "%G French\n%Z Times Cited: 7\n",
        _NO_ONES, "language cited",
    ),
    "EndNote XML": (
        f"<xml><records><record><titles><title>{TITLE}</title></titles><dates><year>2020</year></dates>"
        f"<auth-address>{X}. {MAIL}&#xD;{Y}</auth-address><language>fre</language></record></records></xml>",
        _NO_ONES, "language",
    ),
    "RefWorks": (
        f"RT Journal Article\nT1 {TITLE}\nYR 2020\nAD {X};{Y};{MAIL}\nLA 法语;\n", _NO_ONES, "language",
    ),
    "plain": (
        table(
            title=TITLE, year=2020, authors="Alpha, Ann; Beta, Bob", Language="fr", Times_Cited="7.0",
            affiliations=f"[Alpha, Ann] {X}, {MAIL}; [Bob Beta] {Y}", index_terms="Tides; Sand",
            corresponding_author=f"Ann Alpha <{MAIL}>", orcids=f"{ORCID}; ", countries=MAIL,
            institutions=MAIL,
        ),
        _BOTH, "writer orcid language cited terms",
    ),
    "plain, an address for each author": (
        table(title=TITLE, year=2020, authors="Al; Be; Ga", Author_Affiliations=f"{X}; NA; {Y} {MAIL}"),
        [(X, [0]), (Y, [2])], "",
    ),
}  # fmt: skip
