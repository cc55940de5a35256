"""Asks about the lines that stand for no outcome, where they could still be wrong."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ....results import Topic
from ....sandbox.events import Source
from ..screens.lines import Line, reads_backwards
from ..screens.words import content_words, is_among, is_same_word, speaks_of_an_error
from .due import Outcome
from .meanings import could_deny, words_of
from .sayings import Saying, Shape, said_before_the_end
from .scenes import Scene, Scenes

_MOST_LINES = 8  # of one step, among which labels are compared
_LONG_LINE = 20  # words
_MOST_MOMENTS = 8  # of one scene, in which a repeated message is looked for


def check_endings(scenes: Scenes) -> None:
    """Asks if the student lacks the line that closes a loop, such as "Correct" or "Team 2 wins"."""
    due = scenes.due
    during = said_before_the_end(scenes.said)
    for outcome in due.closing_lines:
        keys = outcome.sayings[0].content - words_of(list(due.said_before_end))
        players = due.players_named_in(outcome) if keys else {}
        for moment in [moment for moment in due.said if moment in outcome.moments]:
            said = tuple(saying for saying in scenes.said[moment] if saying not in during)
            if players:
                lines = [scenes.line_of(saying, moment) for saying in said]
                named = {_nearest_name(line, keys, set(players.values())) for line in lines}
                is_named = outcome.has_value or players[moment] in named
                has_words = any(is_among(word, keys) for word in words_of(said))
                if not (is_named and has_words) or could_deny(said, outcome, None):
                    scenes.ask(Topic.SAYINGS, Scene([moment], (outcome,), said))
            elif not said and due.ends_on_an_answer:
                scenes.ask(Topic.LEFT_OUT, Scene([moment], (outcome,), said))


def _nearest_name(line: Line, keys: set[str], names: set[str]) -> str | None:
    """Returns the player who stands nearest to a key word, such as "wins", in this line."""
    words = list(enumerate(token.word for token in line.tokens))
    places = [at for at, word in words if is_among(word, keys)]
    named = [(at, name) for at, word in words for name in names if is_same_word(word, name)]
    distances = [(abs(at - place), at, name) for at, name in named for place in places]
    return min(distances)[-1] if distances else None


def check_picked_words(scenes: Scenes) -> None:
    """Asks where a word that the solution picks, such as a month, stands in the wrong place.

    It may have changed places with an answer, or stand under the label of another picked word.
    """
    for scene in scenes.all:
        due = [saying for outcome in scene.outcomes for saying in outcome.sayings]
        keys = content_words(words_of(due))
        for saying in scene.said:
            tokens = scenes.line_of(saying, scene.first).tokens
            picked = [t for t in tokens if t.source is Source.PICKED and t.word in keys]
            echoes = set(filter(scene.first.was_typed, tokens)) - scenes.found.used
            is_backwards = picked and any(reads_backwards(picked[0], echo) for echo in echoes)
            pairs = itertools.permutations(due[:_MOST_LINES], 2)
            if is_backwards or any(_is_mislabelled(saying, *pair) for pair in pairs):
                scenes.ask(Topic.SAYINGS, scene)


def check_picks_left_out(scenes: Scenes) -> None:
    """Asks where a sentence lacks one of its picked words, if it has them all elsewhere."""
    has_all: dict[object, dict[Scene, bool]] = defaultdict(dict)
    for scene in scenes.all:
        for saying in (saying for outcome in scene.outcomes for saying in outcome.sayings):
            picks = [t for t in saying.tokens if t.word in saying.picked]
            if len({token.hole for token in picks}) > 1:
                said = words_of(scenes.said[scene.first])
                has_all[picks[0].site][scene] = all(is_among(t.word, said) for t in picks)
    for own in (own for own in has_all.values() if any(own.values())):
        scenes.ask(Topic.SAYINGS, *(scene for scene, is_whole in own.items() if not is_whole))


def _is_mislabelled(said: Saying, one: Saying, other: Saying) -> bool:
    """Returns whether the line has the picked word of `one`, and only the label of `other`."""
    own, theirs = one.picked - other.words, other.picked - one.words
    if not own & said.words or not theirs or theirs & said.words:
        return False
    labels = one.content - own - other.words, other.content - theirs - one.words
    return not labels[0] & said.words and bool(labels[1] & said.words)


def check_unreached_outcomes(scenes: Scenes) -> None:
    """Asks about a line such as "Q3", if the student copies the solution's "Q1" and "Q2".

    It reads as one more outcome of theirs, which no script should reach.
    """
    due = {saying.shape for own in scenes.due.said.values() for saying in own}
    said = {saying.shape for scene in scenes.all for saying in scene.said}
    copied = {saying.shape for outcome in scenes.due.all for saying in outcome.sayings} & said
    frames = Counter(
        _frame_of(one, at) for one in copied if 1 < len(one) < _LONG_LINE for at in range(len(one))
    )
    for scene in scenes.all:
        texts = {line.text for line in scenes.due.screens[scene.first]}
        unlike = (one for one in scene.said if scenes.line_of(one, scene.first).text not in texts)
        own = (one.shape for one in unlike if one.shape not in due and not one.line.is_prompt)
        has_its_own = not copied.isdisjoint(one.shape for one in scene.said)
        for shape in own:
            # Beside the due line, only another number makes it a rival: "Q3" is one, "is odd" not.
            places = (at for at, word in enumerate(shape) if word.isdigit() or not has_its_own)
            if any(frames[_frame_of(shape, at)] > 1 for at in places):
                scenes.ask(Topic.SAYINGS, scene)


def _frame_of(shape: Shape, at: int) -> tuple[Shape, Shape]:
    return shape[:at], shape[at + 1 :]


def check_usual_lines(scenes: Scenes) -> None:
    """Asks about a line that always follows an answer, if it says an outcome that is not due."""
    for scene in scenes.all:
        moment = scene.first
        others = [one for one in scenes.due.all if one not in scene.outcomes]
        due = {saying.shape for saying in scenes.due.said[moment]}
        usual = [s for s in scenes.said[moment] if s not in scene.said and s.shape not in due]
        # A label with its value, such as "Discount: 0", may well be shown every time.
        sentences = (s for s in usual if "_" not in s.shape or (scene.said and _is_a_sentence(s)))
        says_another = any(outcome.is_verbatim(one) for one in sentences for outcome in others)
        if says_another and (moment.index or moment.then is None):
            scenes.ask(Topic.SAYINGS, replace(scene, said=scenes.said[moment]))


def _is_a_sentence(saying: Saying) -> bool:
    """Returns whether the line says more than a label would, as "You lose. It was 7" does."""
    return len(saying.clauses) > 1 and not saying.line.shows_a_zero


def check_remarks(scenes: Scenes) -> None:
    """Asks about a remark of the student's that comes at the wrong times.

    A remark that speaks of an error belongs only with a refusal. One that comes with an outcome
    belongs with it every time. One that the solution says at the end of every run belongs there.
    """
    last = [set(said) for moment, said in scenes.due.said.items() if moment.then is None]
    always = {saying.shape: saying for saying in (set.intersection(*last) if last else ())}
    for saying in dict.fromkeys(saying for scene in scenes.all for saying in scene.said):
        there = [scene for scene in scenes.all if saying in scene.said]
        if not _is_a_remark(scenes, saying, there):
            continue
        near = [s for s in scenes.all if s not in there and any(map(s.is_in_place_of, there))]
        if speaks_of_an_error(saying.shape):
            accepted = (s for s in there if s.first.then != s.first.asked and not s.outcomes)
            scenes.ask(Topic.SAYINGS, *accepted)
        split = {scene.outcomes for scene in there} & {scene.outcomes for scene in near}
        if split and any(scene.outcomes not in split for scene in there):
            scenes.ask(Topic.SAYINGS, *(s for s in (*there, *near) if s.outcomes in split))
        for scene in near:
            same = always.get(saying.shape) if scene.first.then is None else None
            if same and not same.content <= words_of(scenes.said[scene.first]):
                left_out = Outcome([same], set(), False)
                scenes.ask(Topic.LEFT_OUT, Scene(scene.moments, (left_out,), ()))


def _is_a_remark(scenes: Scenes, saying: Saying, there: Sequence[Scene]) -> bool:
    """Returns whether the saying has words, and either no value or at times the value 0.

    "You owe 0" only at the bound, and nothing below it, is the sign of a >= that should be a >.
    """
    if saying.line.is_prompt or not _has_words(saying.shape):
        return False
    if "_" not in saying.shape:
        return scenes.found.used.isdisjoint(saying.line.tokens)  # "1 try left" has a value.
    lines = (scenes.line_of(saying, moment) for scene in there for moment in scene.moments)
    return any(line.shows_a_zero for line in lines)


def _has_words(shape: Shape) -> bool:
    """Returns whether a line says something, and is no part of a drawing such as a gallows."""
    return any(len(word) > 1 or not word.isascii() for word in content_words(shape))


def check_repeats(scenes: Scenes) -> None:
    """Asks where the student says a message twice in one step, and the solution repeats no line."""

    def repeated_shapes(lines: Sequence[Line]) -> set[Shape]:
        times = Counter(line.shape for line in lines if not line.is_prompt)
        return {shape for shape, n in times.items() if n > 1 and _has_words(shape)}

    for scene in scenes.all:
        for moment in scene.moments[:_MOST_MOMENTS]:
            twice = repeated_shapes(scenes.found.screens[moment])
            own = scene.said if scene.outcomes else ()
            due = {saying.shape for saying in scenes.due.said[moment] if moment.index}
            said = (one for one in scenes.said[moment] if one in own or one.shape in due)
            messages = tuple(one for one in said if one.shape in twice and "_" not in one.shape)
            if messages and not repeated_shapes(scenes.due.screens[moment]):
                scenes.ask(Topic.REPEATED, replace(scene, moments=[moment], said=messages))
                break
