"""`expect_winners` checks that the highest total wins, and that a shared highest total ties."""

from collections.abc import Iterable, Sequence

from .follow import Conversation
from .lines import lines_of
from .players import TIE, GameLine, read_line

Ending = tuple[Conversation, Sequence[Sequence[int]]]

_WORDS_IN_RESULT = 4  # A longer line that ends every game states a rule, and not a result.


def expect_winners(endings: Iterable[Ending], *, hint: str = "") -> None:
    """Fails unless each game announces the right result.

    Each game comes with the ways to read its totals, the likeliest first. A line that ends every
    game, whoever has won, is taken for a heading, unless it is as short as "Player 1 wins!".
    """
    endings = list(endings)
    last_lines = [game.last_step.lines for game, _ in endings]
    always = set.intersection(*({line.text for line in lines} for lines in last_lines))
    doubts = []
    for game, totals in endings:
        said, sure = _said(game.last_step.lines, always)
        if len(said) == 1 and said <= set(map(_winner_or_tie, totals)):
            continue
        announced = " and ".join(f'"{_winner_announcement(winner)}"' for winner in sorted(said))
        message = (
            f"With the totals {list(totals[0])}, your game gave {announced or 'no result'}, "
            f'but "{_winner_announcement(_winner_or_tie(totals[0]))}" was due.'
        )
        row = None if sure else _unread_row(game, endings, always)
        if row is None:
            game.fail(message, hint=hint, seen=[list(totals[0]), sorted(said)])
        doubts.append((game, list(totals[0]), game.last_step.place(row)))
    for game, shown, place in doubts:
        game.fail(
            f"With the totals {shown}, we cannot tell which result your game gave.",
            hint=f'Could it say "{_winner_announcement(_winner_or_tie(shown))}"?',
            unread=place,
        )


def _said(lines: Sequence[GameLine], always: set[str]) -> tuple[set[int], bool]:
    """Returns who is said to have won, and whether that reading is beyond doubt."""
    outright, hinted, constant = set(), set(), set()
    for line in lines:
        words = len(line.shape.split())
        for result in line.results:
            if line.text in always and not (result.sure and words <= _WORDS_IN_RESULT):
                constant |= {result.winner} - {TIE}
            elif result.sure or line.shape in ("tie", "draw"):
                outright.add(result.winner)
            else:
                hinted.add(result.winner)
    return outright or hinted or constant, bool(outright) or len(hinted) == 1


def _unread_row(game: Conversation, endings: Sequence[Ending], always: set[str]) -> int | None:
    """Returns the row of a line that may give the result in words that we do not know."""
    usual = {""}
    for other, _ in endings:
        before = other.screen.rpartition(other.last_step.text or "\n")[0]
        usual |= {read_line(line).shape for line in set(lines_of(before))}
    # If other games gave a result in words, a line that they have too is no result.
    if any(_said(other.last_step.lines, always)[1] for other, _ in endings):
        usual |= set.intersection(*({line.shape for line in g.last_step.lines} for g, _ in endings))
    lines = game.last_step.lines
    rows = (
        r for r, line in enumerate(lines) if line.shape not in usual and line.text not in always
    )
    return max(rows, default=None)


def _winner_or_tie(totals: Sequence[int]) -> int:
    best = max(totals)
    return TIE if totals.count(best) > 1 else totals.index(best) + 1


def _winner_announcement(winner: int) -> str:
    return "It's a tie!" if winner == TIE else f"Player {winner} wins!"
