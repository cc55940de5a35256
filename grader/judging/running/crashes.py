"""Puts crashes and stopped programs into a beginner's words."""

import re
import signal
from dataclasses import replace

from ...results import Place, Status
from ...sandbox.guest import StoppedError
from ...sandbox.made import MAX_CHARTS, MAX_STROKES
from ...sandbox.program import MAX_WAIT_SECONDS, Limits, Program
from ...sandbox.replies import Crash, Position, Reason, Variable
from ...text import counted, listed, one_line, shorten
from .failure import Failure
from .misplaced import is_prose
from .places import place_in, quoted_line

_COMMON_MODULES = ("json", "math", "os", "random", "sys", "time")
_NOT_ALLOWED = (
    "While it is graded, a program may use only the files in its own folder, "
    "and cannot start other programs or use the network."
)
# The first pattern that matches "Kind: message" gives the hint.
_CRASH_HINTS = {
    r"^UnboundLocalError": "Does the variable get a value on every path before this line uses it?",
    r"^NameError": "Is the name spelled as where it is defined, and defined or imported by then?",
    r"^IndexError": "A list of n items has positions 0 to n - 1. Which does this line ask for?",
    r"^KeyError": "Is that key in the dictionary by the time this line runs?",
    r"^ZeroDivisionError": "Can the number that you divide by be 0?",
    r"^RecursionError.*decoding": "The input is nested very deeply. Could you catch this error?",
    r"^RecursionError": "A function keeps calling itself. What should make it stop?",
    r"^EOFError": "Does your program ask for more input than it is meant to?",
    r"^StopIteration": "Does your program ask for more input, or roll more dice, than it should?",
    r"NoneType": "A value here is None. Does it come from a function that has no return?",
    r"^TypeError.*positional argument": "Does the call give as many values as the def line takes?",
    r"^TypeError.*not callable": "Has a variable the same name as the function that you call?",
    r"^TypeError.*'function'": "Did you leave out the parentheses that call a function?",
    r"^TypeError.*indices": "Is the position between the square brackets a whole number?",
    r"^TypeError.*\bstr\b": "Does this line mix text and numbers? Which one needs converting?",
    r"^TypeError": "What kind of value (number, text, list) does each name on this line hold?",
    r"^ValueError.*(invalid literal|convert string)": "Is the text you convert always a number?",
    r"^ValueError": "Which value reaches this line, and can the operation take it?",
    r"^AttributeError": "Is the name after the dot spelled right for this kind of value?",
    r"^FileNotFoundError": "Was that file handed in, and does its name come without a folder?",
    r"^PermissionError|Function not implemented": _NOT_ALLOWED,
    r"^SystemExit": "Should this function end the whole program, or return a value?",
    r"^ModuleNotFoundError": "Is the name spelled right? If it is your file, did you hand it in?",
}
_NO_BLOCK = re.compile(r"expected an indented block after .* on line (\d+)")
_PASTED = "This line is ordinary text, not Python. Should it go, or be a comment after a #?"
# These patterns match the student's line, and are tried before those on Python's message.
_LINE_HINTS = {
    r"^else\s+if\b|^els(e)?if\b": "Python has one word for else if. How is it spelled?",
    r"^else\s+[^\s:#]": "An else takes no condition. Which keyword does?",
    r"^(```|>>> |In \[\d*\]:)": "The start of this line is not Python. Was it pasted by mistake?",
}
_SYNTAX_HINTS = {
    r"expected ':'": "Does the line end with a colon?",
    r"unindent": "Does this line start exactly under the line above that it belongs with?",
    r"expected an indented": "The line before ends in a colon. Is what belongs to it indented?",
    r"meant '=='": "One = gives a variable a value. Which sign compares two values?",
    r"Missing parentheses": "What does a call need around its arguments?",
    r"never closed|unmatched|does not match": "Does every bracket have its partner?",
    r"unterminated": "Does every quotation mark have its partner?",
    r"tabs": "Are some lines indented with tabs and others with spaces?",
    r"indent|outside": "Is this line indented just as far as the lines that it belongs with?",
    r"invalid .*character": "Was this line pasted from a document? What happens if you retype it?",
    r"": "Is something missing or extra on this line, or at the end of the one above?",
}


def _first_match(hints: dict[str, str], text: str) -> str:
    return next((hint for pattern, hint in hints.items() if re.search(pattern, text)), "")


def _on_a_written_line(place: Position, program: Program) -> Position:
    """Moves a place up from an empty line, or from past the end, where Python gave up reading."""
    rows = program.files.get(place.file, b"").split(b"\n")[: place.line]
    written = [number for number, row in enumerate(rows, 1) if row.strip()]
    return replace(place, line=written[-1]) if written else place


def _position_in_words(place: Position, program: Program) -> str:
    function = f", in {place.function}" if place.function else ""
    return program.where(place.file, place.line) + function


def _quote_line_at(place: Position, program: Program) -> str:
    return quoted_line(program, place.file, place.line)


def _places_to_blame(position: Position, program: Program, why: str) -> tuple[Place, ...]:
    if not position.line:
        return ()
    return (place_in(program, position.file, position.line, f"{why}.", quoted=True),)


def crashed(crash: Crash, program: Program, during: str = "", error_shown: bool = False) -> Failure:
    """Words a crash in the call that `during` names, or else in the whole program.

    With `error_shown`, the exception's own words are left out, as the student has just read them.
    """
    place = _on_a_written_line(crash.place, program) if crash.syntax else crash.place
    said = shorten(one_line(crash.message), 200)
    cause = f"{place.file}:{place.line}:{crash.kind}" if place.line else ""
    if crash.syntax:
        if program.cells:  # Python counts the lines of all cells together
            said = re.sub(r"line (\d+)", lambda at: program.where(place.file, int(at[1])), said)
        lines = [
            f"Python cannot read {_position_in_words(place, program)}:",
            _quote_line_at(place, program),
        ]
        message = "\n".join([*lines, f"{crash.kind}: {said}"])
        text = program.line(place.file, place.line)
        hint = _PASTED if is_prose(text) else _first_match(_LINE_HINTS, text)
        if (opened := _NO_BLOCK.match(crash.message)) and int(opened[1]) == place.line:
            hint = "This line ends in a colon. Where are the indented lines that belong to it?"
        hint = hint or _first_match(_SYNTAX_HINTS, said)
        places = _places_to_blame(place, program, "Python cannot read this line")
        return Failure(message, Status.CRASHED, hint, "syntax_error", cause=cause, places=places)
    if crash.title == "NeedsWindow":
        return in_need_of_window(Failure(f"{during or 'Your program'} uses tkinter or pygame."))
    error = f"{crash.title}: {said}" if said else crash.title
    lines = [f"{during or 'Your program'} crashed."]
    if place.line:
        lines = [
            f"{lines[0][:-1]} on {_position_in_words(place, program)}:",
            _quote_line_at(place, program),
        ]
    hint, mistake = _first_match(_CRASH_HINTS, f"{crash.kind}: {said}"), None
    if crash.kind == "NameError" and crash.name in _COMMON_MODULES:
        hint = f"Does your file import {crash.name}?"
    elif crash.own:
        hint = f"Should your code raise {crash.title} here, or catch it?"
    elif crash.similar.startswith("self."):
        hint, mistake = f"Did you mean {crash.similar}?", "forgot_self"
    elif crash.similar and crash.kind != "UnboundLocalError":
        hint = f"Did you mean {crash.similar}?"
    places = _places_to_blame(place, program, f"{crash.title} was raised here")
    if not error_shown:
        lines.append(error)
    message = "\n".join([*lines, *_values(crash)])
    raised = one_line(crash.title), said
    return Failure(
        message, Status.CRASHED, hint, mistake, cause=cause, places=places, raised=raised
    )


def in_need_of_window(failure: Failure) -> Failure:
    message = f"{failure.message}\nIt needs a window, so your instructor will look at it."
    return replace(
        failure, message=message, hint="", mistake="needs_window", doubtful=True, questions=()
    )


def _values(crash: Crash) -> list[str]:
    """Words the variables on the line, unless they explain nothing for this kind of exception."""
    if crash.own or crash.kind in ("NameError", "SystemExit", "EOFError", "RecursionError"):
        return []
    by_size = crash.kind == "IndexError"
    ordered = sorted(crash.variables, key=lambda variable: variable.size >= 0)
    told = [variable_in_words(variable, by_size) for variable in ordered]
    if len(told) > 1:
        told[-2] += ","
    return [f"On that line, {listed(told)}."] if told else []


def variable_in_words(variable: Variable, by_size: bool = False) -> str:
    name, text = one_line(variable.name), one_line(variable.text)
    if variable.size < 0 or (text and not by_size):
        return f"{name} is {text}"
    size = counted(variable.size, "character" if text[:1] in ("'", '"') else "item")
    return f"{name} has {size}" if variable.size else f"{name} is empty"


def stopped(stop: StoppedError, program: Program, limits: Limits, during: str = "") -> Failure:
    """Returns the failure that tells a student why and where their program was stopped."""
    loop = "Can the condition of every loop become false?"
    what, hint = {
        Reason.CPU: (f"was still running after {limits.seconds:g} s of computing", loop),
        Reason.ENDLESS: (
            "was still running in a loop that can never end",
            "What in the loop changes the variables of its condition?",
        ),
        Reason.BLOCKED: (
            f"did nothing but wait for {MAX_WAIT_SECONDS:g} s",
            "Is it waiting for something that never happens?",
        ),
        Reason.OUTPUT: ("printed far more than it should, and was stopped", loop),
        Reason.MEMORY: (
            f"was using up its {limits.memory_mb} MB of memory, and was stopped",
            "Does a list or a text keep growing inside a loop?",
        ),
        Reason.DISK: ("wrote far too much to files, and was stopped", loop),
        Reason.VALUE: (
            "gave back a value that is far too large to check",
            "Does a list, a text or a number keep growing inside a loop?",
        ),
        Reason.DRAWING: (
            f"drew over {MAX_STROKES:,} strokes or {MAX_CHARTS} charts, and was stopped",
            loop,
        ),
        Reason.INPUT: (
            "kept asking for input",
            "Should it work from its parameters instead of asking?",
        ),
        Reason.EOF: ("kept asking for input after Ctrl-D", "What should happen on EOFError?"),
        Reason.EXIT: ("ended Python abruptly with os._exit", "Should it return instead?"),
        Reason.DIED: (f"brought Python itself down{_signal_in_brackets(stop.exit_status)}", ""),
        Reason.GARBAGE: ("wrote into the grader's own connection, and was stopped", ""),
    }[stop.reason]
    message = f"{during or 'Your program'} {what}."
    place = stop.place
    places: tuple[Place, ...] = ()
    # Which line of a loop was running is chance; the function is the same on every run.
    in_a_loop = Reason.CPU, Reason.ENDLESS, Reason.BLOCKED, Reason.MEMORY, Reason.DISK
    if stop.reason in (*in_a_loop, Reason.OUTPUT, Reason.DRAWING):
        if place.function and not during.startswith(f"{place.function}("):
            message += f" It was in {place.function} at the time."
    elif place.line:
        message += (
            f" It was on {_position_in_words(place, program)}:\n{_quote_line_at(place, program)}"
        )
        places = _places_to_blame(place, program, "It was stopped here")
    cause = f"{stop.reason}:{place.function}" if place.function or not during else ""
    status, out_of_time = Status(stop.reason.ending), stop.reason == Reason.CPU
    return Failure(message, status, hint, cause=cause, places=places, out_of_time=out_of_time)


def _signal_in_brackets(exit_status: int) -> str:
    known = {number.value: number.name for number in signal.Signals}
    return f" ({known[-exit_status]})" if -exit_status in known else ""
