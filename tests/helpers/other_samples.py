"""The two papers of `source_samples`, in the formats that have no references."""

from source_samples import ABSTRACT, FIRST, SECOND

DOI, VENUE = "10.1234/one", "Journal of Tides"
ENDNOTE = f"""%0 Journal Article
%A Alpha Ray, Ann
%A Beta, B
%T Tidal clocks in
sand fleas
%B {VENUE}
%D 2001
%V 3
%P 45-49
%K tides
body clocks
%U https://doi.org/{DOI}
%X {ABSTRACT}

%0 Thesis
%A Gamma Ray, Cy
%T {SECOND}
%8 March 2005
"""
EMBASE_ROWS = f""""SEARCH QUERY","'sand flea'"
"-------------------------------------"

"TITLE","{FIRST}"
"AUTHOR NAMES","Alpha A.","Beta B."
"AiP/IP ENTRY DATE","2009-01-01"
"SOURCE","{VENUE} (2001) 3:1 (45-49). Date of Publication: 1 Apr 2001"
"ABSTRACT","Fleas keep time.
We show how."
"AUTHOR KEYWORDS","tides","body clocks"
"EMTREE MEDICAL INDEX TERMS (MAJOR FOCUS)","flea"
"DOI","{DOI}"

"TITLE","{SECOND}"
"AUTHOR NAMES","Gamma Ray C."
"PUBLICATION YEAR","2005"
"""
PUBMED_TEXT = f"""1. {VENUE}. 2001 Apr;3(1):45-9. doi: {DOI}. Epub 2000 Dec
3.

Tidal clocks in sand
fleas

[Article in German]

Alpha A(1), Beta B(#)(1)(2).

Author information:
(1)Institute of Shores.

Comment in
    J Tides. 2002 May;4(1):1.

Fleas keep time.

We show how.

Copyright 2001 Example Press.

DOI: {DOI}
PMID: 11 [Indexed for MEDLINE]

Conflict of interest statement: None.


2. {SECOND}

Gamma Ray C.

In: Omega O, editors. Shore Handbook [Internet]. Seattle (WA): Example Press; 1993-2024.
2005 Mar 4 [updated 2019 Jan 2].

PMID: 12
"""
# Format: its text. The first paper has two authors, and the second has one with two surnames.
OTHERS = {
    "EndNote tagged": ENDNOTE,
    "EndNote XML": f"""<?xml version="1.0"?><xml><records>
<record><ref-type name="Journal Article">17</ref-type><contributors><authors>
<author><style face="normal">Alpha, A</style></author><author>Beta, B</author></authors>
<secondary-authors><author>Omega, O</author></secondary-authors></contributors>
<titles><title><style>Tidal clocks in </style><style face="italic">sand fleas</style></title></titles>
<periodical><full-title>{VENUE}</full-title></periodical><pages>45-9</pages><volume>3</volume>
<keywords><keyword>tides&#xD;body clocks</keyword></keywords><dates><year>2001</year></dates>
<abstract>{ABSTRACT}</abstract><electronic-resource-num>{DOI}</electronic-resource-num></record>
<record><contributors><authors><author>Gamma Ray, Cy</author></authors></contributors>
<titles><title>{SECOND}</title></titles><dates><pub-dates><date>2005-03</date></pub-dates></dates></record>
</records></xml>""",
    "RefWorks": f"RT Journal Article\nSR 1\nA1 Alpha, A;Beta, B;\nT1 {FIRST}\nJF {VENUE}\nYR 2001\nvo 3\n"
    f"OP 45-49\nK1 tides；body clocks\nAB {ABSTRACT}\nDO {DOI}\n\n"
    f"RT Book\nA1 Gamma Ray, Cy\nT1 {SECOND}\nFD 2005-03-01\n",
    "NoteExpress": f"{{Reference Type}}: Journal Article\n{{Title}}: {FIRST}\n{{Author}}: Alpha, A;Beta, B;\n"
    f"{{Author Address}}: Shore;\n{{Journal}}: {VENUE}\n{{Year}}: 2001\n{{Volume}}: 3\n{{Pages}}: 45-49\n"
    f"{{Keywords}}: tides;body clocks\n{{Abstract}}: {ABSTRACT}\n{{DOI}}: {DOI}\n\n"
    f"{{Reference Type}}: Thesis\n{{Author}}: Gamma Ray, Cy\n{{Title}}:{SECOND}\n{{Year}}: 2005\n",
    "CNKI plain text": f"SrcDatabase-来源库: 期刊\nTitle-题名: {FIRST}\nAuthor-作者: Alpha;Beta;\n"
    f"Source-文献来源: {VENUE}\nKeyword-关键词: tides;;body clocks\nSummary-摘要: {ABSTRACT}\n"
    f"Year-年: 2001\nVolume-卷: 3\nPageCount-页码: 45-49\nDOI-DOI: {DOI}\n\n"
    f"SrcDatabase-来源库: 硕士\nTitle-题名: {SECOND}\nAuthor-作者: Gamma Ray\nPubTime-发表时间: 2005-03-01\n",
    "Cochrane plain text": f"Record #1 of 2\nID: CN-1\nAU: Alpha A\nAU: Beta B\nTI: {FIRST}\nSO: {VENUE}\n"
    f"YR: 2001\nVL: 3\nPG: 45‐49\nKY: Humans\nDOI: {DOI}\nAB: {ABSTRACT}\n\n\n"
    f"Record #2 of 2\nID: CN-2\nAU: Gamma Ray C\nTI: {SECOND}\nYR: 2005\n",
    "ERIC": f"\nOWN - ERIC\nTI  - {FIRST}\nAU  - Alpha, A\nAU  - Beta, B\nOT  - tides\nOT  - body clocks\n"
    f"JT  - {VENUE}\nSO  - v3 n1 p45-49 2001\nAID - http://dx.doi.org/{DOI}\nVI  - 3\nPG  - 45-49\n"
    f"DP  - Apr 2001\nAB  - {ABSTRACT}\nISSN - ISSN-0000-0000\n\n"
    f"OWN - ERIC\nTI  - {SECOND}\nAU  - Gamma Ray, Cy\nDP  - 2005\n",
    "Ovid tagged text": f"<1>\nVN  - Ovid Technologies\nDB  - Ovid MEDLINE(R)\nUI  - 11\nTI  - {FIRST}\n"
    f"AU  - Alpha A\nAU  - Beta B [Author; Editor]\n"
    f"SO  - {VENUE}. 3(1):45-9, 2001 Apr.\nKF  - tides; body clocks\n"
    f"DO  - https://dx.doi.org/{DOI}\nAB  - {ABSTRACT}\n\n"
    f"<2>\nVN  - Ovid Technologies\nTI  - {SECOND}\nAU  - Gamma Ray, Cy\nYR  - 2005\n",
    "Ovid CSV": "Search for: fleas\nORN,VN,DB,UI,TI,SO,AU,KW,AB,DO,PT\n"
    f'1,Ovid,Embase,9,{FIRST},"{VENUE}. 3 (1) (pp 45-49), 2001. Date of Publication: 2001.",'
    f'"Alpha A.\n\nBeta B.","tides\n\nbody clocks",{ABSTRACT},http://dx.doi.org/{DOI},Article\n'
    f'2,Ovid,APA PsycInfo,8,"{SECOND}","Moon. Vol.7(2), 2005, pp. 1-9.","Gamma Ray, Cy",,,,\n',
    "Embase CSV by row": EMBASE_ROWS,
    "Embase CSV": "Title,Author Names,Source,Abstract,Author Keywords,DOI\n"
    f'{FIRST},"Alpha A., Beta B.",{VENUE} (2001) 3:1 (45-49).,{ABSTRACT},"tides, body clocks",{DOI}\n'
    f'"{SECOND}",Gamma Ray C.,Moon (2005). Date of Publication: 2005,,,\n',
    "Embase plain text": f"RECORD 1\nTITLE\n  {FIRST}\nAUTHOR NAMES\n  Alpha A.;  Beta B.\nSOURCE\n"
    f"  {VENUE} (2001) 3:1 (45-49).\nABSTRACT\n  {ABSTRACT}\nAUTHOR KEYWORDS\n  tides,  body clocks\n"
    f"DOI\n  {DOI}\n\nRECORD 2\nTITLE\n  {SECOND}\nAUTHOR NAMES\n  Gamma Ray C.\nPUBLICATION YEAR\n  2005\n",
    "PubMed abstract text": PUBMED_TEXT,
    "Cochrane CSV": "CENTRAL ID,Author(s),Title,Source,Year,Abstract,Volume,Pages,Keywords,DOI\n"
    f'CN-1,"Alpha, A; Beta, B",{FIRST},{VENUE},2001,{ABSTRACT},3,45‐49,*flea; Humans,{DOI}\n'
    f'CN-2,"Gamma Ray, Cy","{SECOND}",,2005,,,,,\n',
    "Covidence CSV": "Title,Authors,Abstract,Published Year,Journal,Volume,Pages,DOI,Covidence #\n"
    f'{FIRST},"Alpha, A.; Beta, B.",{ABSTRACT},2001,{VENUE},3,45-49,{DOI},#1\n'
    f'"{SECOND}","Gamma Ray, Cy",,2005,,,,,#2\n',
    "Publish or Perish CSV": "Authors,Title,Year,Source,GSRank,DOI,Volume,StartPage,Abstract\n"
    f'"A Alpha, B Beta, ...",{FIRST},2001,{VENUE},1,{DOI},3,45,{ABSTRACT}\n'
    f'C Gamma Ray,"{SECOND}",2005,,2,,,,\n',
    "SciVal CSV": "Data set,Fleas\nDate exported,1 May 2024\n\n"
    "Title,Authors,Year,Scopus Source title,Volume,Pages,Abstract,DOI,EID\n"
    f'{FIRST},"Alpha, A.| Beta, B.",2001,{VENUE},3,45-49,{ABSTRACT},{DOI},2-s2.0-1\n'
    f'"{SECOND}","Gamma Ray, C.",2005,-,-,-,https://example.org/2,-,2-s2.0-2\n\n"© 2024 Example Press"',
}
