"""Finds the words by which the solution tells its outcomes apart."""

import functools
import itertools
import operator
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ...text import shorten
from ..answers.tokens import Token
from .english import COURTESIES, FAREWELL, FILLERS, NEGATIONS, REFUSAL
from .steps import Line, Moment, Screens, by_prompt

Counts = dict[Moment, Counter[str]]


@dataclass
class WordFact:
    """One outcome. Any of its `words` says it."""

    words: frozenset[str]
    moments: set[Moment]
    lines: dict[Moment, Line]
    is_label: bool = False  # it need not be said, but must not be said in the wrong place
    any_words: bool = False  # the dialogue shows the outcome, so it may be put in any way

    @property
    def name(self) -> str:
        tokens = [token for line in [*self.lines.values()][:1] for token in line.tokens]
        return " ".join(t.text for t in tokens if t.value in self.words) or min(self.words)

    def said_at(self, moment: Moment) -> str:
        return shorten(self.lines[moment].text, 60) if moment in self.lines else self.name


def spoken(line: Line) -> list[Token]:
    """Its words, but for the article in "a B", which is no grade."""
    pairs = itertools.zip_longest(line.tokens, line.tokens[1:])
    return [t for t, then in pairs if t.is_word and not (t.text == "a" and then and then.is_word)]


def without_echoes(counts: Counts, screens: Screens) -> Counts:
    """An answer that stands after the same word in every run is only repeated there."""
    echoes: dict[tuple[int, int, object], dict[Moment, str]] = {}
    for moment, lines in screens.items():
        for line in lines:
            for before, token in itertools.pairwise([None, *line.tokens]):
                for number, answer in enumerate(moment.typed[:20]):
                    if token and token.is_word and answer == (token.value,):
                        where = moment.index, number, before and before.value
                        echoes.setdefault(where, {})[moment] = str(token.value)
    runs = len({moment.run for moment in screens})
    counts = {moment: Counter(own) for moment, own in counts.items()}
    pairs = [
        {
            (a and a.value, b and b.value)
            for line in lines
            for a, b in itertools.pairwise([None, *line.tokens])
        }
        for moment, lines in screens.items()
        if moment.index
    ]
    for (_, _, lead), found in echoes.items():
        words = set(found.values())
        is_fixed = all((lead, word) in own for word in words for own in pairs)  # as in a chant
        if len(found) == runs and len(words) > 1 and not is_fixed:
            for moment, word in found.items():
                counts[moment] -= Counter([word])
    return counts


def common_to(counts: Counts, moments: Iterable[Moment]) -> Counter[str]:
    return functools.reduce(operator.and_, (counts[moment] for moment in moments))


def named_facts(screens: Screens, names: Iterable[str]) -> list[WordFact]:
    """For an author who has said which words are facts."""
    every = {
        m: Counter(str(t.value) for ln in lines for t in spoken(ln)) for m, lines in screens.items()
    }
    counts = without_echoes(every, screens)
    for then, moments in by_prompt(screens).items():
        first = any(not moment.index for moment in moments)
        usual = common_to(counts, moments) if then and first else Counter()
        counts |= {moment: counts[moment] - usual for moment in moments}
    facts = []
    for name in names:
        lines = {
            moment: next(line for line in own if any(t.value == name for t in line.tokens))
            for moment, own in screens.items()
            if counts[moment][name]
        }
        facts.append(WordFact(frozenset([name]), set(lines), lines))
    return facts


def found_facts(
    screens: Screens, data: set[Token], facts: set[Token], noise: set[str]
) -> list[WordFact]:
    """`data` are the tokens that are values, `facts` those that count, and `noise` random words."""
    said = {
        moment: [
            (line, token)
            for line in lines
            for token in spoken(line)
            if not line.is_prompt and token not in data and token.value not in noise
        ]
        for moment, lines in screens.items()
    }
    every = {m: Counter(str(token.value) for _, token in own) for m, own in said.items()}
    counts = without_echoes(every, screens)
    for moments in by_prompt(screens).values():
        usual = common_to(counts, moments)
        counts |= {moment: counts[moment] - usual for moment in moments}
    found: dict[frozenset[str], WordFact] = {}
    for moment, own in said.items():
        telling = [(line, t) for line, t in own if counts[moment][str(t.value)] and _tells(t)]
        plain = [(line, t) for line, t in telling if t.value not in COURTESIES]
        for line, tokens in _by_phrase(plain or telling):
            for words in _narrowest(tokens, counts):
                fact = found.setdefault(words, WordFact(words, set(), {}, True, True))
                fact.moments |= {m for m in counts if counts[m][min(words)]}
                fact.lines[moment] = line
                fact.is_label &= _is_label(line, tokens, facts, counts)
                fact.any_words &= bool(REFUSAL.search(line.text)) and _asks_again(moment, screens)
    outcomes = [fact for fact in found.values() if not _is_plural(fact, found.values())]
    if any(
        m.then
        for fact in outcomes
        if not fact.any_words and not fact.is_label
        for m in fact.moments
    ):
        outcomes += _last_words(said, counts, facts)
    return outcomes


def _tells(token: Token) -> bool:
    return token.value not in FILLERS or (token.text == "A" and token.phrase[-1:] == ("a",))


def _by_phrase(said: list[tuple[Line, Token]]) -> Iterator[tuple[Line, list[Token]]]:
    for (line, _), own in itertools.groupby(said, key=lambda pair: (pair[0], pair[1].phrase)):
        yield line, [token for _, token in own]


def _narrowest(tokens: list[Token], counts: Counts) -> list[frozenset[str]]:
    """In "guess too low", low says all that the others do. Words that come together are one."""
    together: dict[frozenset[Moment], set[str]] = {}
    for word in (str(token.value) for token in tokens):
        together.setdefault(frozenset(m for m in counts if counts[m][word]), set()).add(word)
    if not any(" " in token.gap for token in tokens[1:]):  # image/png needs each of its parts
        return sorted((frozenset([word]) for own in together.values() for word in own), key=sorted)
    needed = (own for at, own in together.items() if not any(other < at for other in together))
    return sorted(map(frozenset, needed), key=sorted)


def _is_label(line: Line, tokens: list[Token], facts: set[Token], counts: Counts) -> bool:
    """It leads up to a value or to another outcome, or it is a value's unit."""
    phrase = tokens[0].phrase
    start = end = line.tokens.index(tokens[0])
    while start and line.tokens[start - 1].phrase == phrase != ():
        start -= 1
    while end < len(line.tokens) and line.tokens[end].phrase == phrase != ():
        end += 1
    following = line.tokens[end] if start < end < len(line.tokens) else None
    if following and not set(following.gap) & set(",.!;"):
        leads_in = len(phrase) > 1 or bool(set(following.gap) & set(":="))
        to_fact = not following.is_word and not facts.isdisjoint(line.tokens[end:])
        if (
            following in facts
            or to_fact
            or (following.phrase and leads_in and NEGATIONS.isdisjoint(phrase))
        ):
            return True
    after_fact = start > 0 and line.tokens[start - 1] in facts
    is_unit = len(phrase) <= 2 and line.tokens[start].value not in FILLERS
    return after_fact and is_unit and not set(line.tokens[start].gap) & set(",:-=(>")


def _asks_again(moment: Moment, screens: Screens) -> bool:
    earlier = (other for other in screens if other.run == moment.run and other.index < moment.index)
    return bool(moment.then) and any(other.then == moment.then for other in earlier)


def _is_plural(fact: WordFact, others: Iterable[WordFact]) -> bool:
    """Neither is an outcome in "1 guess" and "2 guesses"."""
    if not fact.is_label or len(fact.words) > 1:
        return False
    [word] = fact.words
    return any(o is not fact and len(o.words) == 1 and min(o.words)[:3] == word[:3] for o in others)


def _last_words(
    said: dict[Moment, list[tuple[Line, Token]]], counts: Counts, facts: set[Token]
) -> list[WordFact]:
    """Where a loop has outcomes, what is always said as it ends, such as "Correct", is one more."""
    lines = {}
    for moment, own in said.items():
        bare = [line for line, _ in own if facts.isdisjoint(line.tokens)]
        if not moment.then:
            if counts[moment] or not bare or len(bare) < len(own) or FAREWELL.search(bare[0].text):
                return []
            lines[moment] = bare[0]
    words = {str(t.value) for line in lines.values() for t in line.tokens if t.phrase and _tells(t)}
    words -= {str(t.value) for moment, own in said.items() if moment.then for _, t in own}
    return [WordFact(frozenset(words), set(lines), lines, any_words=True)] if words else []
