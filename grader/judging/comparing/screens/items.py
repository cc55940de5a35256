"""Finds the words that a program prints as items of a list, such as Fizz between two numbers.

Such words stand in quotes, but which comes where is worked out, so they count as a value.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from ....sandbox.events import Source
from .lines import Kind, Line, Token
from .moments import Moment, Screens
from .words import singular_of, starts_with_an_error


@dataclass
class _PrintWording:
    """Holds one wording of a print that runs in a loop, and how often it comes at each moment."""

    tokens: list[Token]
    times: Counter[Moment] = field(default_factory=Counter)
    positions: set[int] = field(default_factory=set)  # among the prints of a step
    is_in_loop: bool = False
    shows_inputs: bool = True  # all its values were typed

    @property
    def words(self) -> set[str]:
        return {str(t.value) for t in self.tokens if t.is_fixed_word}

    @property
    def is_bare(self) -> bool:
        return all(t.is_fixed_word for t in self.tokens)


def item_words(screens: Screens) -> set[str]:
    """Returns the words that the solution prints by turns in a loop, or as the marks of a board."""
    variants = _print_wordings(screens)
    prints = (tokens for lines in screens.values() for tokens in _tokens_by_print(lines))
    words = {word for tokens in prints for word in _marks_of_board(tokens)}
    words |= {token.word for token in _joined_items(screens)}
    rows = [one.times for one in variants if not one.is_bare]
    choices: dict[Hashable, list[_PrintWording]] = defaultdict(list)
    for one in (one for one in variants if one.is_in_loop and one.words):
        if not one.is_bare:
            choices[len(one.tokens) if one.shows_inputs else one.tokens[0].site].append(one)
        elif one.times not in rows:  # A heading that comes once with every row is wording.
            choices[None].append(one)
    for place, group in choices.items():
        label = set.intersection(*(one.words for one in group))
        take_turns = any(one.times != group[0].times for one in group)
        take_turns |= any(v.shows_inputs and not v.is_bare and len(v.positions) > 1 for v in group)
        if take_turns and all(one.words - label for one in group):
            words.update(*(one.words - label for one in group))
        elif place is None:
            words.update(*(one.words for one in group))
    return words - {form for w in words if f"{w}s" in words for form in (w, f"{w}s")}  # plurals


def _print_wordings(screens: Screens) -> list[_PrintWording]:
    """Returns each wording of each print, with what tells whether it is an item of a list."""
    variants: dict[Hashable, _PrintWording] = {}
    for moment, lines in screens.items():
        prints, typed = list(_tokens_by_print(lines)), set(itertools.chain(*moment.typed))
        keys = [(own[0].site, *(t.value for t in own if not t.is_value)) for own in prints]
        last = {key: at for at, key in enumerate(keys)}
        sites = Counter({own[0].maker.number: own[0].site for own in prints}.values())
        reach = -1  # Prints up to this index lie between two turns of a repeated print.
        for at, (key, tokens) in enumerate(zip(keys, prints, strict=True)):
            reach = max(reach, last[key]) if last[key] > at else reach
            one = variants.setdefault(key, _PrintWording(tokens))
            one.times[moment] += 1
            one.positions.add(at)
            one.is_in_loop |= at <= reach or (sites[tokens[0].site] > 1 and _is_picked(tokens))
            one.shows_inputs &= all(token.value in typed for token in tokens if token.is_value)
    return list(variants.values())


def _joined_items(screens: Screens) -> list[Token]:
    """Returns the quoted words of each expression that joins them into a list, as `join` does."""
    picked: dict[Hashable, list[Token]] = defaultdict(list)
    lists = set()
    for tokens in (tokens for lines in screens.values() for tokens in _tokens_by_print(lines)):
        for hole, group in itertools.groupby(tokens, key=lambda token: token.hole):
            own = list(group)
            words = [t for t in own if t.kind is Kind.WORD and t.maker.part.source is Source.PICKED]
            picked[hole] += words
            if _are_entries_of_a_table(words, own) or _take_turns(words):
                lists.add(hole)
    items = []
    for hole in lists:
        # Beside a table's entries, other words only connect them, as "of" does in "Ace of Hearts".
        items += [token for token in picked[hole] if token.maker.part.others] or picked[hole]
    return items


def _are_entries_of_a_table(words: Sequence[Token], tokens: Sequence[Token]) -> bool:
    """Returns whether several texts come from one table, and are no units of as many numbers."""
    entries = [token.maker for token in words if token.maker.part.others]
    tables = {id(maker): maker.part.others for maker in entries}
    numbers = sum(token.kind is Kind.NUMBER for token in tokens)
    return len(set(tables.values())) == 1 and len(tables) > max(numbers, 1)


def _take_turns(words: Sequence[Token]) -> bool:
    """Returns whether single words come again, but not equally often, as in "Fizz Buzz Fizz"."""
    are_single = len({id(token.maker) for token in words}) == len(words)
    return are_single and len(set(Counter(token.value for token in words).values())) > 1


def _is_picked(tokens: Sequence[Token]) -> bool:
    return any(token.source is Source.PICKED for token in tokens)


def _marks_of_board(tokens: Sequence[Token]) -> set[str]:
    """Returns the letters of a row such as X|O|X, of which at least one is in quotes somewhere."""
    letters = [token for token in tokens if token.kind is Kind.WORD]
    are_marks = all(len(t.text) == 1 and t.text.isascii() for t in letters)
    are_marks &= all(token.source is not Source.FIXED for token in letters)
    is_row = len(letters) > 1 and are_marks and _is_picked(letters)
    return {str(token.value) for token in letters} if is_row else set()


def mark_items(screens: Screens, words: Collection[str]) -> None:
    """Turns the item words into values, if they stand alone, are joined, or their line repeats."""
    if not words:
        return
    singulars = set(map(singular_of, words))

    def is_item(token: Token) -> bool:
        """The article "a" is not the grade A."""
        is_known = singular_of(str(token.value)) in singulars
        return token.kind is Kind.WORD and is_known and token.text != "a"

    def label(tokens: Sequence[Token]) -> tuple[object, ...]:
        return tuple(t.value for t in tokens if t.is_fixed_word and not is_item(t))

    steps = [list(_tokens_by_print(lines)) for lines in screens.values()]
    repeated = {one for step in steps for one, n in Counter(map(label, step)).items() if n > 1}
    repeated.add(())  # A print without a label needs no repeat.
    listed = [token for step in steps for own in step if label(own) in repeated for token in own]
    for token in filter(is_item, listed + _joined_items(screens)):
        token.source, token.is_item = Source.WORKED_OUT, True


def _tokens_by_print(lines: Sequence[Line]) -> Iterator[list[Token]]:
    for line in (ln for ln in lines if not (ln.is_prompt or starts_with_an_error(ln.text))):
        for _, tokens in itertools.groupby(line.tokens, key=lambda token: token.maker.number):
            yield list(tokens)
