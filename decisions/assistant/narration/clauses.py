"""Cut a sentence into clauses, and work out which program each one speaks of."""

from dataclasses import dataclass, field

from decisions.assistant.narration.lexicon import is_known, words
from decisions.assistant.narration.tokens import FIGURES, Token

_RIVALS = words("than versus vs beats beating beat ahead compared against instead behind unlike")
_BREAKS = _RIVALS | words(", ; : ( ) — | and or but while whereas then which so plus + because since though although")
_JOINED = {("and", "fees"), ("and", "surcharges"), ("and", "charges"), ("and", "taxes"), ("than", "number")}
_JOINED |= {("or", word) for word in words("more less fewer higher lower below above under")} | {("and", "up")}
_JOINED |= {("than", "money"), ("and", "back")}
_TOP = words("cheapest best lowest winner recommended recommendation")
_TURNS = words("but so while whereas though although ;")
_POINTING_BACK = words("it its that this next second")
_FILLER = words("and or , ( ) with via through on the also even points miles")


@dataclass(slots=True)
class Clause:
    tokens: list[Token] = field(default_factory=list)
    """With the mark or conjunction that opened it."""
    programs: list[Token] = field(default_factory=list)
    """Those that it names, or else those that it carries on from."""
    lead: list[Token] = field(default_factory=list)
    """The clauses without figures that come just before it in its sentence."""
    announces: bool = False
    """It says "the cheapest" and leaves the name to what follows."""

    @property
    def words(self) -> frozenset[str]:
        return frozenset(token.word for token in self.tokens)

    @property
    def is_rival(self) -> bool:
        """The second half of a comparison, which does not change the subject."""
        return any(token.word in _RIVALS for token in self.tokens[:2])

    @property
    def has_figure(self) -> bool:
        return any(token.kind in FIGURES - {"date"} for token in self.tokens)

    def named(self, kind: str) -> list[Token]:
        return [token for token in self.tokens if token.kind == kind]


def clauses(sentence: list[Token], subject: list[Token], chosen: list[Token]) -> tuple[list[Clause], list[Token]]:
    """Return the clauses, and the programs that the next sentence speaks of unless it names others."""
    found = _attach_bare_names(_split(sentence))
    lead: list[Token] = []
    for clause, following in zip(found, [*found[1:], Clause()], strict=True):
        opening = next((token.word for token in clause.tokens if token.word not in _BREAKS), "")
        if named := clause.named("program"):
            clause.programs = named
        elif opening in ("for", "at") and following.named("program") and not following.has_figure:
            clause.programs = following.named("program")
        elif clause is found[0] and clause.words & _TOP and not clause.words & _POINTING_BACK:
            clause.programs, clause.announces = chosen, not clause.has_figure
        elif any(_is_unknown_name(token) for token in clause.tokens):
            clause.programs = [Token("program", "unknown", frozenset())]
        else:
            clause.programs = subject
        # In "cheaper than Virgin (95,000)" the bracket still speaks of the rival.
        aside = any(token.word in ("(", "which") for token in following.tokens[:2])
        if aside and clause.is_rival and named and not clause.has_figure and not following.named("program"):
            following.tokens = [Token("word", "versus"), *named, *following.tokens]
        if not clause.is_rival:
            subject = clause.programs
        clause.lead = lead = [] if clause.words & _TURNS else lead
        lead = [] if clause.has_figure else lead + clause.tokens
    return found, subject


def _is_unknown_name(token: Token) -> bool:
    return token.kind == "word" and token.text[0].isupper() and not is_known(token.word)


def _split(sentence: list[Token]) -> list[Clause]:
    found = [Clause()]
    for token, following in zip(sentence, [*sentence[1:], Token("mark", "")], strict=True):
        current = found[-1]
        if token.word in _BREAKS and current.words - _BREAKS and not _continues(current, token, following):
            found.append(Clause())
        found[-1].tokens.append(token)
    return found


def _continues(clause: Clause, joint: Token, following: Token) -> bool:
    last = clause.tokens[-1]
    if (joint.word, following.word or following.kind) in _JOINED:
        return True
    if joint.word == "and" and last.kind == "number" and "between" in clause.words:
        return True
    listing = last.kind == following.kind and last.kind in ("program", "currency")
    return listing and joint.word in ("and", "or") and (last.kind == "currency" or not clause.has_figure)


def _attach_bare_names(found: list[Clause]) -> list[Clause]:
    """A name on its own shares a neighbour's figure: "60,000 with BA, or Virgin" prices both."""
    merged: list[Clause] = []
    waiting: list[Token] = []
    for clause, following in zip(found, [*found[1:], Clause()], strict=True):
        only_names = all(token.kind == "program" or token.word in _FILLER for token in clause.tokens)
        bare = only_names and clause.named("program") and not following.is_rival
        if bare and merged and not waiting and (clause.tokens[0].word == "(" or clause is found[-1]):
            merged[-1].tokens += clause.tokens
        elif bare and clause is not found[-1]:
            waiting += clause.tokens
        else:
            merged.append(Clause(waiting + clause.tokens))
            waiting = []
    return merged
