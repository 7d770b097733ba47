"""The public declarations of a header, with their `///` comments.

This reads the project's own formatted headers, not C++ at large. It keeps each declaration as it
was written, which Doxygen's XML does not, and its result depends on no tool's version.
tests/package/reference_test.py checks against Doxygen that it misses no name.
"""

import re
import textwrap
from dataclasses import dataclass, field
from typing import Iterator, NamedTuple

TOKEN = re.compile(r"""
    (?P<skip>^\#(?:.*\\\n)*.* | //(?!/).* | /\*(?s:.*?)\*/)
  | ///<.* | ///.*
  | R"(?P<fence>\w*)\((?s:.*?)\)(?P=fence)" | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])+'
  | operator\b\s*(?:""\w+|\(\)|\[\]|[-+*/%<>=!|&^~]+)
  | \d[\w.']* | \w+ | :: | -> | && | \|\| | [=!<]= | \S
""", re.VERBOSE | re.MULTILINE)
CLOSERS = {"(": ")", "[": "]", "{": "}"}
NOISE = re.compile(r"\[\[nodiscard\]\]\s*|PLENUM_(?:INLINE|COLD)\s*|\binline\s+")
WIDTH = 100  # A constant that is longer than a line leaves its value to the header.


class Token(NamedTuple):
    text: str
    start: int
    end: int


@dataclass
class Declaration:
    kind: str  # type, concept, alias, function, literal, constant, field or enumerator
    name: str
    code: str
    line: int = 0
    scope: str = ""
    comment: str = ""
    follows_closely: bool = False  # No blank line parts it from the declaration before it.
    members: list["Declaration"] = field(default_factory=list)


def after_group(tokens: list[Token], at: int) -> int:
    """The place after the bracket that closes the one at `at`."""
    opener = tokens[at].text
    closer = CLOSERS.get(opener, ">")
    at += 1
    while tokens[at].text != closer:
        nested = tokens[at].text in CLOSERS or tokens[at].text == opener
        at = after_group(tokens, at) if nested else at + 1
    return at + 1


def outermost(tokens: list[Token], at: int = 0, angles: bool = True) -> Iterator[int]:
    """The places from `at` on that are in no brackets. An opening bracket counts as outside."""
    while at < len(tokens):
        yield at
        text = tokens[at].text
        # Formatted code has a space before a less-than sign, and none before template arguments.
        opens_arguments = angles and text == "<" and (
            tokens[at - 1].end == tokens[at].start or tokens[at - 1].text == "template")
        if text == "requires" and tokens[at + 1].text == "requires":
            # Its braces are no function's body.
            at = after_group(tokens, at + 2)
            at = after_group(tokens, at) if tokens[at].text == "{" else at
        else:
            at = after_group(tokens, at) if text in CLOSERS or opens_arguments else at + 1


def statement_end(tokens: list[Token], start: int) -> int:
    """The place after the declaration that opens at `start`."""
    if tokens[start].text.startswith("PLENUM_") and tokens[start + 1].text == "(":
        return after_group(tokens, start + 1)
    for at in outermost(tokens, start, angles=False):
        if tokens[at].text == ";":
            return at + 1
        if tokens[at].text == "{":
            end = after_group(tokens, at)
            following = tokens[end].text if end < len(tokens) else ""
            if following not in (";", ",", "{", "(", ".", "&&", "||", "*", "/", "+", "-", "|"):
                return end
    raise ValueError(f"no end to the declaration that opens with {tokens[start].text}")


def without_repeats(declarations: list[Declaration]) -> list[Declaration]:
    """Drops the definition of a function that was declared before, perhaps with defaults."""
    firsts: dict[tuple[str, str], Declaration] = {}
    for each in declarations:
        signature = re.sub(r" = [^,()]*(?=[,)])|\s", "", each.code)
        firsts.setdefault((each.scope, signature), each)
    return list(firsts.values())


class Header:
    def __init__(self, text: str) -> None:
        self.text = text
        tokens = [Token(m[0], *m.span()) for m in TOKEN.finditer(text) if not m["skip"]]
        self.declarations = without_repeats(self.scope_of(tokens, ""))
        opening = re.match(r"#pragma once\s+((?://.*\n)+)", text)
        self.summary = prose(opening[1].splitlines()) if opening else ""

    def scope_of(self, tokens: list[Token], scope: str, owner: str = "") -> list[Declaration]:
        """The public declarations in a namespace, or in a type if `owner` is its keyword."""
        found: list[Declaration] = []
        last: list[Declaration] = []
        comment: list[str] = []
        public, at = owner != "class", 0
        while at < len(tokens):
            first, end = tokens[at], at + 1
            if first.text.startswith("///<"):
                for each in last:
                    each.comment = prose([each.comment, first.text])
            elif first.text.startswith("///"):
                comment.append(first.text)
            elif first.text in ("public", "protected", "private"):
                public, end = first.text == "public", at + 2
            elif first.text not in (";", ","):
                if owner == "enum":
                    end = next((n for n in outermost(tokens, at)
                                if tokens[n].text.startswith((",", "///"))), len(tokens))
                    last = [Declaration("enumerator", first.text, self.code(tokens[at:end]))]
                else:
                    end = statement_end(tokens, at)
                    last = self.declared_by(tokens[at:end], scope, owner) if public else []
                gap = self.text[tokens[at - 1].end:first.start] if at else "\n\n"
                for each in last:
                    if not each.line:
                        each.line = self.text.count("\n", 0, first.start) + 1
                        each.scope = each.scope or scope
                        each.comment = prose(comment) or each.comment
                        each.follows_closely = "\n\n" not in gap
                found += last
                comment = []
            at = end
        return found

    def declared_by(self, tokens: list[Token], scope: str, owner: str) -> list[Declaration]:
        places = list(outermost(tokens))
        words = [tokens[at].text for at in places]
        if "namespace" in words[:2]:
            if words[0] == "using" or "detail" in words or "{" not in words:
                return []
            name = "".join(words[words.index("namespace") + 1:words.index("{")])
            inner = scope if words[0] == "inline" else f"{scope}{name}::".removeprefix("plenum::")
            return self.scope_of(tokens[places[-1] + 1:-1], inner)
        if words[0].startswith("PLENUM_") and words[1] == "(":
            return [self.expanded(words[0], tokens[2:-1])]
        if words[0] == "static_assert" or words[:2] in (["friend", "class"], ["friend", "struct"]):
            return []
        if keyword := next((w for w in words if w in ("struct", "class", "enum")), ""):
            return self.type_of(tokens, places, keyword)
        if "concept" in words:
            return [Declaration("concept", words[words.index("concept") + 1], self.code(tokens))]
        if "using" in words:
            name = words[words.index("=") - 1] if "=" in words else words[-2]
            return [Declaration("alias", name, self.code(tokens))]
        return self.function_or_value(tokens, places, owner)

    def type_of(self, tokens: list[Token], places: list[int], keyword: str) -> list[Declaration]:
        words = [tokens[at].text for at in places]
        if "{" not in words:
            return []
        body = places[words.index("{")]
        head = words[words.index(keyword) + 1:]
        head = head[:min(head.index(w) for w in (":", "{", "<", "final") if w in head)]
        name = "".join(word for word in head if word != "class")
        if name.startswith("detail::"):
            return []
        members = self.scope_of(tokens[body + 1:after_group(tokens, body) - 1], "", keyword)
        return [Declaration("type", name, self.code(tokens[:body]) + ";", members=members)]

    def function_or_value(self, tokens: list[Token], places: list[int],
                          owner: str) -> list[Declaration]:
        words = [tokens[at].text for at in places]
        stop = next(n for n, word in enumerate(words) if word in ("=", "{", ";")
                    or word == "(" and words[n - 1] not in ("decltype", "requires", "&&", "||"))
        name = next(word for word in reversed(words[:stop]) if word not in ("<", "["))
        if words[stop] != "(":
            code = self.code(tokens)
            if not owner and ("\n" in code or len(code) > WIDTH):
                code = self.code(tokens[:places[stop]]) + " = ...;"
            return [Declaration("field" if owner else "constant", name, code)]
        if "operator" in words[:stop]:
            name = f"operator {name}"
        elif words[stop - 2] == "::":  # A member that is defined outside its type.
            return []
        end = next((places[n] for n in range(stop, len(words))
                    if words[n] in (":", ";") or words[n] == "{" and n == len(words) - 1))
        kind = "literal" if name.startswith('operator""') else "function"
        code = refilled(self.code(tokens[:end]) + ";")
        return [Declaration(kind, name.removeprefix('operator""'), code)]

    def expanded(self, macro: str, tokens: list[Token]) -> Declaration:
        """What one of the macros of units/ declares: a literal, or a dimension in its own words."""
        name = tokens[0].text
        if macro == "PLENUM_LITERAL":
            comma = [at for at in outermost(tokens) if tokens[at].text == ","][1]
            code = f'constexpr {self.code(tokens[2:comma])} operator""_{name}(long double);'
            return Declaration("literal", f"_{name}", code)
        words, symbol = (token.text.strip('"') for token in (tokens[-3], tokens[-1]))
        comment = f"The dimension of {words}, in `{symbol}`."
        return Declaration("type", name, f"struct {name};", scope="dim::", comment=comment)

    def code(self, tokens: list[Token]) -> str:
        """The source of the tokens, without comments and hints to the compiler."""
        start = tokens[0].start
        indent = " " * (start - self.text.rfind("\n", 0, start) - 1)
        source = TOKEN.sub(lambda m: "" if m[0].startswith(("//", "/*")) else m[0],
                           self.text[start:tokens[-1].end])
        lines = textwrap.dedent(indent + NOISE.sub("", source)).splitlines()
        return "\n".join(line.rstrip() for line in lines if line.strip())


def refilled(signature: str) -> str:
    """A signature with its continued lines joined, then broken again after commas."""
    lines = []
    joined = re.sub(r"\n(?: +|(?=}))", " ", signature).replace("( ", "(").replace(" )", ")")
    for line in joined.splitlines():
        pieces = re.split(r"(?<=,) ", line)
        lines.append(pieces[0])
        for piece in pieces[1:]:
            if len(lines[-1]) + len(piece) < WIDTH:
                lines[-1] += f" {piece}"
            else:
                lines.append(f"    {piece}")
    return "\n".join(lines)


def prose(lines: list[str]) -> str:
    """Comment lines as one paragraph."""
    return " ".join(" ".join(re.sub(r"^///?<?", "", line) for line in lines).split())
