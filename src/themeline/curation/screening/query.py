"""Reads a Boolean query as Web of Science's and Scopus's users type it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from themeline.core.errors import ThemelineError

MOST_CHARACTERS, MOST_DEPTH, MOST_DISTANCE = 20_000, 30, 50
TOPIC = ("title", "abstract", "keywords")
_FIELDS = {
    "TS": TOPIC,
    "TITLE-ABS-KEY": TOPIC,
    "TITLE-ABS": ("title", "abstract"),
    **dict.fromkeys(("TI", "TITLE"), ("title",)),
    **dict.fromkeys(("AB", "ABS"), ("abstract",)),
    **dict.fromkeys(("AK", "KEY", "AUTHKEY"), ("keywords",)),
    **dict.fromkeys(("KP", "INDEXTERMS"), ("index_terms",)),
}
_OPTIONS = {
    **dict.fromkeys(("PY", "PUBYEAR", "DOP"), "--years"),
    **dict.fromkeys(("DT", "DOCTYPE", "SRCTYPE"), "--types"),
    **dict.fromkeys(("LA", "LANGUAGE"), "--languages"),
    **dict.fromkeys(("LIMIT-TO", "EXCLUDE"), "--years, --types or --languages"),
}
_SCOPUS_CODES = (
    r"TITLE(?:-[A-Z]+)*|ABS|KEY|INDEXTERMS|ALL|AUTH|AUTHKEY|AUTHOR-NAME|AUTHLASTNAME|FIRSTAUTH|A[UF]-ID|"
    r"AFFIL[A-Z]*|(?:EXACT)?SRCTITLE|EXACTKEYWORD|SUBJAREA|DOCTYPE|SRCTYPE|LANGUAGE|LIMIT-TO|EXCLUDE|"
    r"DOI|EID|PMID|ISSN|REF|CONF|PUBSTAGE|FUND-[A-Z]+"
)
_PLAIN = str.maketrans(
    dict.fromkeys("“”„‟«»＂「」", '"') | dict(zip("‘’（）＊？＝，；、", "''()*?=,;,", strict=True))
)
_END = r"(?![^\s()\"{])"
_TOKEN = re.compile(
    rf"""
      (?P<phrase> "[^"]*" | \{{[^{{}}]*\}} | '(?:[^']|'(?=\w))*'(?!\w) )
    | (?P<label> \((?:Topic|Title|Abstract|All\ Fields|Author\ Keywords)\) | \[[^\]]*\] | \#[0-9]+ )
    | (?P<bracket> [()] )
    | (?P<field> [A-Za-z]{{2,3}}(?=\s*=)\s*= | PUBYEAR\b
               | (?:{_SCOPUS_CODES})(?=\s*\() | (?i:{_SCOPUS_CODES})(?=\() | (?i:TITLE-ABS(?:-KEY)?)\b )
    | (?P<operator> (?i:AND\s*NOT|AND|OR|NOT){_END} )
    | (?P<near> (?:(?i:NEAR|W|PRE)/[0-9]+|NEAR){_END} )
    | (?P<word> [^\s()"{{}}\[\]]+ )
    | (?P<stray> \S )
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Term:
    """A word or a phrase, with its wildcards."""

    text: str
    fields: tuple[str, ...]


@dataclass(frozen=True)
class Near:
    """One of the `first` terms and one of the `second`, with at most `distance` words between."""

    first: tuple[Term, ...]
    second: tuple[Term, ...]
    distance: int
    ordered: bool


@dataclass(frozen=True)
class Joined:
    """All, any or none of the parts."""

    operator: Literal["AND", "OR", "NOT"]
    parts: tuple["Node", ...]


Node = Term | Near | Joined


class Query(NamedTuple):
    """The query's `tree`, and whether it lacks brackets where databases order its operators differently."""

    tree: Node
    leans_on_precedence: bool


class _Token(NamedTuple):
    kind: str
    text: str
    place: int


def parse(text: str) -> Query:
    """Proximity binds most tightly, then NOT, AND and OR. Terms side by side are joined by AND.

    >>> [part.text for part in parse('TS=(newt* or “fire salamander”)').tree.parts]
    ['newt*', 'fire salamander']

    Raises:
        ThemelineError: With the place of what is malformed or unsupported.
    """
    if len(text) > MOST_CHARACTERS:
        raise ThemelineError(f"--query has {len(text):,} characters. Shorten it to {MOST_CHARACTERS:,}.")
    parser = _Parser(text)
    tree = parser.any_of(TOPIC, 0)
    if parser.next.kind != "end":
        raise parser.fault(parser.next, "this bracket closes none. Remove it, or add the opening one")
    return Query(tree, parser.leans_on_precedence)


class _Parser:
    """Recursive descent, with a method for each level of precedence."""

    def __init__(self, text: str) -> None:
        self.text, self.leans_on_precedence = text, False
        self._tokens = self._read()
        self.last = self.next = next(self._tokens)

    def fault(self, token: _Token, problem: str) -> ThemelineError:
        rest = " ".join(self.text[token.place :].split())
        shown = rest if len(rest) <= 30 else f"{rest[:30]}…"
        return ThemelineError(f"--query, character {token.place + 1}, at “{shown}”: {problem}.")

    def any_of(self, fields: tuple[str, ...], depth: int) -> Node:
        groups = [self._all_of(fields, depth)]
        while self._took("OR"):
            groups.append(self._all_of(fields, depth))
        self.leans_on_precedence |= len(groups) > 1 and max(map(len, groups)) > 1
        return _joined("OR", [_joined("AND", group) for group in groups])

    def _all_of(self, fields: tuple[str, ...], depth: int) -> list[Node]:
        parts, negated = [self._negated(fields, depth)], False
        while self.next.kind not in ("OR", ")", "end"):
            self._took("AND")
            # Scopus has read "a AND NOT b AND c" as a without the pair.
            self.leans_on_precedence |= negated and self.next.kind != "NOT"
            negated = self.next.kind == "NOT"
            parts.append(self._negated(fields, depth))
        return parts

    def _negated(self, fields: tuple[str, ...], depth: int) -> Node:
        negated = self._took("NOT")
        node = self._near(lambda: self._operand(fields, depth))
        return Joined("NOT", (node,)) if negated else node

    def _near(self, operand: Callable[[], Node]) -> Node:
        node = operand()
        while self._took("near"):
            token = self.last
            name, _, digits = token.text.upper().partition("/")
            if len(digits) > 3 or (distance := int(digits or 15)) > MOST_DISTANCE:
                raise self.fault(token, f"give a distance of at most {MOST_DISTANCE} words")
            first, second = _alternatives(node), _alternatives(operand())
            if not first or not second or len({term.fields for term in first + second}) > 1:
                raise self.fault(token, "each side must be a word, a phrase, or several joined by OR")
            node = Near(first, second, distance, ordered=name == "PRE")
        return node

    def _operand(self, fields: tuple[str, ...], depth: int) -> Node:
        if self._took("field"):
            fields = _FIELDS[self.last.text]
        if self._took("term"):
            return Term(self.last.text, fields)
        if not self._took("("):
            if self.next.kind == "end":
                raise self.fault(self.last, "a word or a phrase must follow")
            raise self.fault(
                self.next, "a word or a phrase belongs here. To search for AND, OR or NOT, put it in quotes"
            )
        opening = self.last
        if depth == MOST_DEPTH:
            raise self.fault(opening, f"brackets go more than {MOST_DEPTH} deep. Remove some")
        node = self.any_of(fields, depth + 1)
        if not self._took(")"):
            raise self.fault(opening, "this bracket is never closed. Add the closing one")
        return node

    def _took(self, kind: str) -> bool:
        if found := self.next.kind == kind:
            self.last, self.next = self.next, next(self._tokens)
        return found

    def _read(self) -> Iterator[_Token]:
        for found in _TOKEN.finditer(self.text.translate(_PLAIN)):
            token = _Token(str(found.lastgroup), found[0], found.start())
            if token.kind == "field":
                token = token._replace(text=token.text.rstrip("=").strip().upper())
            if problem := _problem(token):
                raise self.fault(token, problem)
            if token.kind == "operator":
                yield from (token._replace(kind=name) for name in re.findall("AND|OR|NOT", found[0].upper()))
            elif token.kind in ("word", "phrase"):
                yield token._replace(kind="term", text=found[0][1:-1] if token.kind == "phrase" else found[0])
            else:
                yield token._replace(kind=token.text) if token.kind == "bracket" else token
        yield _Token("end", "", len(self.text))


def _problem(token: _Token) -> str | None:
    """What is wrong with a token in itself. Read as a word, it would give a wrong result in silence."""
    match token.kind:
        case "field" if token.text in _OPTIONS:
            return f"{token.text} is not supported. Use {_OPTIONS[token.text]}"
        case "field" if token.text not in _FIELDS:
            return f"the field {token.text} is not supported. Use TS, TI, AB, AK, or Scopus's names for them"
        case "label":
            return "this notation is not supported. Write a field as in TI=(…) or TITLE(…), or leave it out"
        case "stray":
            return "this mark has no partner. Add it, or remove this one"
        case "word" if re.fullmatch(
            r"SAME|ADJ[0-9]*|XOR|(?i:NEAR|W|PRE)/[a-zA-Z]?|[&|!+]+|.*~[0-9]*", token.text
        ):
            return "this operator is not supported. Use AND, OR, NOT, NEAR/3, W/3 or PRE/3"
        case "word" if re.match(r"[-!]\w", token.text):
            return "write NOT to leave a word out"
        case "word" if re.search(
            r"[|=<>]|[,;](?![0-9])|(?i:^(?:title|abstract|keywords?|ti|ab):)", token.text
        ):
            return "join terms with AND or OR, and put a phrase with such marks in quotes"
        case "word" | "phrase" if not any(map(str.isalnum, token.text)):
            return "a term needs a letter or a digit"
    return None


def _joined(operator: Literal["AND", "OR"], parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else Joined(operator, tuple(parts))


def _alternatives(node: Node) -> tuple[Term, ...]:
    """The terms of which the node wants any one. None if it wants more than that."""
    if isinstance(node, Term):
        return (node,)
    if (
        isinstance(node, Joined)
        and node.operator == "OR"
        and all(each := list(map(_alternatives, node.parts)))
    ):
        return tuple(term for terms in each for term in terms)
    return ()
