"""Reads what a line says about numbered players: their turn, their points and who has won."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

# Each player becomes one private character, so that the numbers that are left are dice and points.
_FIRST = 0xE000
PLAYER = "[\ue000-\ue3e7]"
_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4}
_NAME = re.compile(
    r"(?<![a-z])(?:player[\s#:._(\[-]*(?:number |no\.? )?|p(?=\d))"
    r"(\d{1,3}(?!\d)|(?:one|two|three|four)\b)"
)
_ROUND_NUMBER = re.compile(
    r"(?<!this )\b(round|turn) ?#?\d+( ?(of|/) ?\d+)?(?! ?(points|pts|\d|, ?\d))|\d+ rounds?\b"
)
_NUMBER = re.compile(r"(?<![\w\ue000-\ue3e7-])-?\d{1,9}|\d{1,9}")
_NO_POINTS = re.compile(r"\b(no|zero) (points?|score)|(?<=s )(nothing|zero)\b")
_SCORE = re.compile(r"scor|point|pts|\b(earn|gets|gain|bank)|turn total")
_OF_ONE_TURN = re.compile(r"score[sd] |turn|round|earn|gets|gain")
_BRACKETS = re.compile(r"\([^)]*\)|\[[^\]]*\]")
_TURN = re.compile(rf"(?<!end of )({PLAYER})\W*s turn\W*$")

_WINS = re.compile(
    rf"(?<!and )({PLAYER})\W*(?:(?:is|has|you|are|the) )*(?:wins?|won|winner)\b"
    rf"|\b(?:winner|champion)(?: of the game)?(?: is)?\W*({PLAYER})"
)
_IS_A_TIE = re.compile(r"\b(it'?s|it is|it was|ends in|ended in) a (tie|draw)\b")
_TIE = re.compile(r"\b(tied?|draw)\b|\b(no ?one|nobody) w[io]n|\bno winner")
_CHEER = re.compile(r"\b(wins?|won|winner|champion)\b|congrat|victor")
_NOT_THE_RESULT = re.compile(
    r"\b(if|whether|unless|to win)\b|(\bnot?|n't) (an? )?(tie|draw|win\b)"
    r"|\b(wins?|won|winner of) (the |this |that )?(last |final )?round\b"
    r"|\b(this round|round winner)\b"
)
TIE = -1


@dataclass(frozen=True)
class Result:
    """Names a winner or TIE. Unless `sure`, the words could also be a heading or a remark."""

    winner: int
    sure: bool


class GameLine:
    """Reads one printed line. `text` is in small letters, with one character for each player."""

    def __init__(self, printed: str) -> None:
        lower = " ".join(printed.lower().replace("\u2019", "'").split())
        self.text = _NAME.sub(lambda name: chr(_FIRST + _parse_player_number(name[1])), lower)

    @cached_property
    def players(self) -> list[int]:
        return players_in(self.text)

    @cached_property
    def without_round(self) -> str:
        return _ROUND_NUMBER.sub("", self.text)

    @cached_property
    def numbers(self) -> list[int]:
        """Returns the line's numbers, without the numbers of players and rounds."""
        return numbers_in(self.without_round)

    @cached_property
    def shape(self) -> str:
        """Returns only the line's words, so that its players, numbers and signs do not count."""
        return " ".join(re.findall(r"[^\W\d_]+", self.text))

    @cached_property
    def turn_of(self) -> int | None:
        """Returns the player whose turn the line announces, if any."""
        found = _TURN.search(self.text)
        return ord(found[1]) - _FIRST if found else None

    @cached_property
    def stated_points(self) -> list[int]:
        """Returns the points of a line like "Player 1 scores 14", which leaves no doubt."""
        return self.points[:1] if re.search(rf"{PLAYER} score[sd]\W*\d+\W*$", self.text) else []

    @cached_property
    def points(self) -> list[int]:
        """Returns the numbers that could be the score of one turn, the likeliest first."""
        text = _NO_POINTS.sub("0 points", self.without_round)
        if len(set(self.players)) > 1:  # as in "Player 1 scores 14. Over to Player 2!"
            text = re.split(r"[.!] ", text)[0]
        if len(set(re.findall(PLAYER, text))) > 1 or not _SCORE.search(text) or _WINS.search(text):
            return []
        if "total" in text and not _OF_ONE_TURN.search(self.text):
            return []
        bare = _BRACKETS.sub("", text)
        text = bare if numbers_in(bare) or not re.search(r"scor\w*\W*\d+\W*$", text) else text
        likeliest = re.findall(r"=\s*(\d+)", text) or re.findall(r"scor\D*(\d+)", text)
        return numbers_in(" ".join([*likeliest[:1], text]))

    @cached_property
    def results(self) -> list[Result]:
        """Returns what the line's sentences, other than questions, say of the game's result."""
        found = []
        for sentence, end in re.findall(r"([^.!?]+(?:\.\.+[^.!?]*)?)([.!?]*)", self.text):
            if "?" in end or _NOT_THE_RESULT.search(sentence):
                continue
            of_the_game = not re.search(r"\bround\b", sentence)
            named = set(players_in(sentence))
            winners = [ord(first or second) - _FIRST for first, second in _WINS.findall(sentence)]
            if _IS_A_TIE.search(sentence):
                found.append(Result(TIE, of_the_game))
            elif winners:
                found += [Result(winner, of_the_game) for winner in winners]
            elif _TIE.search(sentence):
                found.append(Result(TIE, False))
            elif _CHEER.search(sentence) and len(named) == 1 and not self.points:
                found.append(Result(named.pop(), False))
        return found


read_line = lru_cache(maxsize=8192)(GameLine)  # most of a class prints the same few lines


def _parse_player_number(player: str) -> int:
    return _WORDS.get(player) or int(player)


def players_in(text: str) -> list[int]:
    """Returns the players that a `GameLine`'s text, or a part of that text, names."""
    return [ord(mark) - _FIRST for mark in re.findall(PLAYER, text)]


def numbers_in(text: str) -> list[int]:
    return [int(number) for number in _NUMBER.findall(text)]
