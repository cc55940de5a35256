"""Finds echoes that seem false. An echo is an answer that the program shows again."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from ....sandbox.events import Source
from ..screens.lines import Kind, Line, Token, tokens_in
from ..screens.moments import Answer, Moment, Screens, is_number
from ..screens.slots import Slot
from ..screens.words import FILLERS, content_words
from ..values.finding import Findings
from ..values.fitting import is_near
from ..values.labels import label_of
from .suspect import Suspect

_LONGEST_SENTENCE = 60  # tokens; a longer line is a list
_MOST_SENTENCES = 30  # of one step; more are a table, whose first rows are like the rest


def false_echoes(due: Screens, steady: Collection[Token], found: Findings) -> Iterator[Suspect]:
    """Yields what stands where an answer belongs, and is not that answer.

    The solution's line shows where one belongs, and so do the student's prompts and other lines.
    `steady` are the solution's tokens that repeat the same answer in every run, and not by chance.
    """
    extras = [slot for slot in found.slots.precise if _is_extra_gap(slot, found)]
    yield from _replaced_echoes(due, steady, found)
    yield from _doubled_for_another(due, steady, found)
    yield from _turned_operands(found)
    yield from _unfilled_gaps(due, found)
    yield from _unlike_other_lines(extras)
    yield from _unlike_the_prompts_answer(extras, found)
    for slot in extras:
        if _is_doubled(slot, due, found) or _is_used_up(slot, found):
            yield Suspect(next(iter(slot.tokens)), slot.first)


def sentence_lines(lines: Iterable[Line]) -> list[Line]:
    """Returns the lines in which echoes are looked for, which are neither prompts nor lists."""
    kept = (line for line in lines if not line.is_prompt and len(line.tokens) <= _LONGEST_SENTENCE)
    return list(itertools.islice(kept, _MOST_SENTENCES))


def _equal_to(token: Token, tokens: Iterable[Token]) -> list[Token]:
    return [other for other in tokens if is_near(other, token)]


def _is_extra_gap(slot: Slot, found: Findings) -> bool:
    """Returns whether the slot fills gaps in sentences, and stands for none of the due values."""
    fields = itertools.chain(*slot.fields.values())
    is_single = all(len(one) == 1 and sentence_lines([one[0].line]) for one in fields)
    is_filled = slot.first.is_value and slot.first.kind is not Kind.BAR
    return is_single and is_filled and found.is_unused(slot)


def _replaced_echoes(due: Screens, steady: Collection[Token], found: Findings) -> Iterator[Suspect]:
    """Yields whatever else the student shows in a place where the solution repeats an answer."""
    values = {token for value in found.matches for token in value.slot.all_tokens}
    answers = {value for moment in due for value in moment.last_answer}
    for moment, lines in due.items():
        own = sentence_lines(found.screens[moment])
        rest = [token for token in tokens_in(sentence_lines(lines)) if token not in values]
        for echo in (token for token in rest if token.is_value and moment.was_typed(token)):
            others = [twin for line in own if (twin := _counterpart_of(echo, line, answers))]
            is_one_gap = len(others) == 1 and echo in steady
            is_sure = is_one_gap and _is_another_variable(others[0], echo, moment)
            if not others and not _equal_to(echo, tokens_in(own)):
                placed = (t for line in own for t in _tokens_on_same_side(echo, line, found.used))
                known = [t for t in rest if t.line is echo.line or not t.is_fixed_word]
                filled = (token for token in placed if _is_filled_in(token, answers))
                others = [token for token in filled if not _equal_to(token, known)]
            if others and not _equal_to(echo, others):
                yield Suspect(moment, others[0], echo, is_sure)


def _doubled_for_another(
    due: Screens, steady: Collection[Token], found: Findings
) -> Iterator[Suspect]:
    """Yields an answer that stands twice in a line like the solution's, which lacks another."""
    for moment, lines in due.items():
        own, right = sentence_lines(found.screens[moment]), tokens_in(sentence_lines(lines))
        shown = tokens_in(own)
        lacking = [t for t in right if t in steady and not _equal_to(t, shown)]
        starts = {answer[0] for answer in moment.latest.values() if answer}
        words = content_words(lacking[0].line.shape) - {"_"} if lacking else set()
        for line in (line for line in own if len(words.intersection(line.shape)) > 1):
            echoes = [token for token in line.tokens if token.is_value and token.value in starts]
            for first, again in itertools.combinations(echoes, 2):
                is_doubled = first.value == again.value and first.hole != again.hole
                if is_doubled and len(_equal_to(again, right)) == 1:
                    yield Suspect(moment, again, lacking[0])


def _is_another_variable(token: Token, echo: Token, moment: Moment) -> bool:
    """Returns whether the line lacks the answer, and has a result or another number in its place.

    Anything else may do as well, such as "rock" for the choice 1, or an id for a name.
    """
    results = (other for other in echo.line.tokens if other.is_value)
    are_numbers = token.kind is echo.kind is Kind.NUMBER
    is_another = (are_numbers and moment.was_typed(token)) or bool(_equal_to(token, results))
    return token.is_value and is_another and not _equal_to(echo, token.line.tokens)


def _is_filled_in(token: Token, answers: Collection[object]) -> bool:
    """Returns whether the token could be meant as an echo, as opposed to being mere wording.

    A number in quotes could, if it stands apart, is another run's answer and is no lone digit.
    """
    if token.kind is Kind.NUMBER and not token.is_value:
        return bool(token.gap and token.text[1:]) and token.value in answers
    if token.source is Source.PICKED:
        fills_a_gap = any(other.source is Source.FIXED for other in token.line.tokens)
        return fills_a_gap or token.value in answers or token.text in ("True", "False", "None")
    return token.is_value and token.kind is not Kind.BAR


def _counterpart_of(echo: Token, line: Line, answers: Collection[object]) -> Token | None:
    """Returns the token in the echo's position, if the line has the wording of the echo's line.

    That token may stand in quotes, as does an example's answer that was left in the sentence.
    """
    due, own = ([t for t in one.tokens if t.value not in FILLERS] for one in (echo.line, line))
    # A line of signs, such as "13 x 2 = 26", is as true with its operands the other way round.
    has_words = any(len(word) > 1 for word in content_words(echo.line.shape))
    is_alike = len(due) == len(own) and all(
        a.value == b.value if a.is_fixed_word else not b.is_fixed_word or b.value in answers
        for a, b in zip(due, own, strict=True)
    )
    if not (has_words and is_alike and echo in due):
        return None
    at = due.index(echo)
    is_turned = own[at].kind is not echo.kind and _equal_to(echo, own[max(at - 1, 0) : at + 2])
    return None if is_turned else own[at]  # "19 March" is "March 19".


def _tokens_on_same_side(echo: Token, line: Line, used: Collection[Token]) -> Iterator[Token]:
    """Yields the tokens on the echo's side of a word or result that both lines have.

    They end at the next result, as what lies beyond that belongs to another statement.
    """
    for right in echo.line.tokens:
        is_telling = right.is_fixed_word and content_words([right.word])
        for shared in (t for t in _equal_to(right, line.tokens) if is_telling or t in used):
            at = line.tokens.index(shared)
            side = line.tokens[:at][::-1] if echo.column < right.column else line.tokens[at + 1 :]
            yield from itertools.takewhile(lambda token: token not in used, side)


def _turned_operands(found: Findings) -> Iterator[Suspect]:
    """Yields a number beside a result where the solution has another, as in "5 ^ 2 = 32"."""

    def operands(result: Token, moment: Moment) -> list[Token]:
        numbers = (t for t in result.line.tokens[:9] if t.kind is Kind.NUMBER and t is not result)
        return [token for token in numbers if moment.was_typed(token) or not token.is_value]

    for value, matches in found.matches.items():
        lines = [
            (moment, operands(match.tokens[0], moment), operands(value.due[moment][0], moment))
            for moment, match in matches.items()
        ]
        # A result can equal an earlier answer by chance, so every step must have the operands.
        if not value.slot.is_picked and all(len(own) == len(due) > 1 for _, own, due in lines):
            for moment, own, due in lines:
                pairs = zip(own, due, strict=True)
                yield from (Suspect(moment, a, b) for a, b in pairs if a.value != b.value)


def _unfilled_gaps(due: Screens, found: Findings) -> Iterator[Suspect]:
    """Yields a {name} from a string that has lost its f, or a None from a missing `return`."""
    for moment, lines in found.screens.items():
        shown = "".join(line.text for line in due[moment])
        for token in tokens_in(sentence_lines(lines)):
            is_name = not token.is_value and f"{{{token.text}}}" in token.line.text
            is_none = token.text == "None" and token.maker.part.source is Source.WORKED_OUT
            is_none &= bool(shown) and token is not token.line.tokens[0]
            if (is_name and "{" not in shown) or (is_none and "None" not in shown):
                yield Suspect(moment, token)


def _is_doubled(slot: Slot, due: Screens, found: Findings) -> bool:
    """Returns whether the slot always shows a result of its line again, or an answer again.

    "The sum of 5 and 5 is 8" has an answer twice and lacks the other. "5 x 5 = 25" lacks none.
    """
    lacking = set()
    shown = [(moment, token) for moment, own in slot.tokens.items() for token in own]
    for moment, token in shown:
        others = [t for t in _equal_to(token, token.line.tokens) if t.is_value and t is not token]
        # A result that equals an answer, as the largest does, may well stand beside its echo.
        if not any((other in found.used) != moment.was_typed(token) for other in others):
            return False
        alike = (a for a in moment.latest.values() if [*map(type, a)] == [type(token.value)])
        lacking |= set(alike) - {(other.value,) for other in token.line.tokens}
    moment, token = shown[0]
    may_be_chance = len(token.text) == 1 and not slot.varies
    is_due_twice = any(len(_equal_to(token, ln.tokens)) > 1 for ln in sentence_lines(due[moment]))
    if may_be_chance or is_due_twice:
        return False
    # An answer that is lacking in the same way every time is a choice from a menu.
    return len(lacking) > 1 or not all(m.was_typed(t) for m, t in shown)


def _is_used_up(slot: Slot, found: Findings) -> bool:
    """Returns whether the slot is always 0 before a result, as an answer is after a countdown."""
    tokens = slot.first.line.tokens
    leads_to_a_result = not found.used.isdisjoint(tokens[tokens.index(slot.first) :])
    is_always = len({moment.run for moment in slot.tokens}) > 1 and not slot.varies
    return slot.first.value == 0 and is_always and leads_to_a_result


def _unlike_other_lines(extras: Sequence[Slot]) -> Iterator[Suspect]:
    """Yields what is no answer, but stands between words that elsewhere enclose an echo."""
    places = defaultdict(list)
    for slot in (slot for slot in extras if not slot.is_list):
        tokens = slot.first.line.tokens
        words = ["", *(token.word if token.is_fixed_word else "_" for token in tokens), ""]
        at = tokens.index(slot.first)
        places[next(iter(slot.tokens)).asked, words[at], words[at + 2]].append(slot)
    for (_, before, after), slots in places.items():
        echoes = [slot for slot in slots if slot.is_echo]
        if not echoes:
            continue
        kind = max(echoes, key=lambda slot: len(slot.tokens)).first.kind
        # One step may fill the same place twice, unless the words on both sides say what it holds.
        is_named = before.isalpha() and after.isalpha() and content_words([before, after])
        echoed = {moment for slot in echoes for moment in slot.tokens}
        for moment, (token,) in (pair for slot in slots for pair in slot.tokens.items()):
            is_such = token.kind is kind and moment.was_typed(token)
            if not is_such and (is_named or moment not in echoed):
                yield Suspect(moment, token)


def _unlike_the_prompts_answer(extras: Sequence[Slot], found: Findings) -> Iterator[Suspect]:
    """Yields a lone number that is labelled in the words of a prompt, and was no answer to it."""
    answers: dict[int, list[tuple[set[str], Answer]]] = defaultdict(list)
    for (before, lines), moment in zip(found.screens.items(), [*found.screens][1:], strict=False):
        if lines and lines[-1].is_prompt and before.run == moment.run:
            answers[moment.run].append((set(lines[-1].shape), moment.last_answer))
    for slot in (s for s in extras if s.first.kind is Kind.NUMBER and not s.is_list):
        moment, label = next(iter(slot.tokens)), content_words(label_of(slot.first))
        given = [own for words, own in answers[moment.run][: moment.index] if label <= words]
        is_other = all(is_number(own) and own != (slot.first.value,) for own in given)
        is_alone = sum(token.is_value for token in slot.first.line.tokens) == 1
        is_known = slot.is_counter or found.was_due_before(slot.first, moment)
        if label and given and is_other and is_alone and not is_known:
            yield Suspect(moment, slot.first)
