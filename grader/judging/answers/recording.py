"""Writes an answer key down as JSON, and reads it again."""

from binascii import b2a_base64
from collections.abc import Iterable

from ...sandbox import wire
from ...sandbox.events import Event
from ...sandbox.inputs import Inputs
from ...sandbox.replies import Crash, Draw, Outcome, Prompt, crash_in, files_in, made_in, output_in
from ...sandbox.run import Transcript
from ...sandbox.wire import Message
from ...versions import digest
from .key import AnswerKey

_NAME_SETS = ("methods", "gives_objects", "gives_exact_numbers")
_PLAIN_FIELDS = ("rounds", "unrounded", "screen", "waiting", "dice_used", "draws", "exit_code")


def record(key: AnswerKey, constants: Iterable[str]) -> Message:
    """Returns the key as JSON data, with only the named `constants`, as others may be secret."""
    # These are taken before known mistakes run, so `verify` notices calls that only they cause.
    answers = {script: _encode_answers(answers) for script, answers in key.answers.items()}
    runs = {inputs: _encode_run(run) for inputs, run in key.runs.items()}
    judged = [check for check in key.functions_called if check not in key.tested]
    return {
        "runs": runs,
        "steps": {name: _encode_outcome(outcome) for name, outcome in key.steps.items()},
        "nouns": key.nouns,
        **{name: sorted(getattr(key, name)) for name in _NAME_SETS},
        "functions": sorted(key.functions),
        "constants": {name: wire.encode(key.constants[name]) for name in sorted(constants)},
        "subjects": {check: sorted(key.functions_called[check]) for check in judged},
        "known": {check: key.known_mistakes(check) for check in judged},
        "answers": answers,
        "stand_ins": [
            {name: key.stand_ins[hidden][name] for name in sorted(key.functions)}
            for hidden in key.stand_ins
        ],
    }


def _encode_answers(answers: dict[str, Outcome]) -> Message:
    numbers = {outcome: number for number, outcome in enumerate(dict.fromkeys(answers.values()))}
    return {
        "outcomes": list(map(_encode_outcome, numbers)),
        "cases": {case: numbers[outcome] for case, outcome in answers.items()},
    }


def _encode_outcome(outcome: Outcome) -> Message:
    crash, changed = outcome.crash, outcome.changed
    more = {
        "changed": None if changed is None else wire.encode(list(changed)),
        "screen": outcome.screen,
        "crash": crash and _encode_crash(crash),
        "prompts": outcome.prompts,
        "changes_state": outcome.changes_state,
        "has_drawn": outcome.has_drawn,
        "has_written": outcome.has_written,
        "has_shared_part": outcome.has_shared_part,
        "has_free_order": outcome.has_free_order,
        "rests_on_a_set": outcome.rests_on_a_set,
        "made": outcome.made,
    }
    plain = {"value": wire.encode(outcome.value), "draws": outcome.draws}
    return plain | {name: value for name, value in more.items() if value}


def _encode_crash(crash: Crash) -> Message:
    return {
        "kind": crash.kind,
        "message": crash.message,
        "classes": [*crash.classes],
        "own": crash.own,
    }


def _encode_run(run: Transcript) -> Message:
    crash = run.crash and {"crash": _encode_crash(run.crash)}
    plain = {name: getattr(run, name) for name in _PLAIN_FIELDS}
    # A site would give away the shape of the solution's code, and a digest serves as well.
    prompts = [
        vars(p) | {"site": digest(p.site), "inner": digest(p.inner)} for p in run.prompts_seen
    ]
    draws = [vars(draw) | {"site": "", "call": ""} for draw in run.draws_seen]
    files = {n: b2a_base64(data).decode() for n, data in run.files.items() if data is not None}
    more = {"value": wire.encode(run.value), "prompts": prompts, "drawn": draws, "files": files}
    more |= {"made": run.made, "arguments": wire.encode(run.arguments)}
    return plain | more | {"output": list(map(_encode_event, run.events))} | (crash or {})


def _encode_event(event: Event) -> list[object]:
    """Encodes a print with a digest for its place, which would give away the solution."""
    site = int(digest(event.file, event.line, event.site)[:8], 16)
    parts = [
        [length, int(source), hole, list(others)] for length, source, hole, others in event.parts
    ]
    return (
        [event.stream, event.text, "", 0, site, parts, False]
        if parts
        else [event.stream, event.text]
    )


def _decode_run(run: Message) -> Transcript:
    plain = {name: run[name] for name in _PLAIN_FIELDS}
    plain["events"], plain["made"] = output_in(run), made_in(run)
    plain["arguments"] = wire.decode(run["arguments"])
    plain["prompts_seen"] = list(map(Prompt.read, run["prompts"]))
    plain["draws_seen"] = list(map(Draw.read, run["drawn"]))
    return Transcript(
        Inputs(), files=files_in(run), value=wire.decode(run["value"]), crash=crash_in(run), **plain
    )


def replay(recording: Message) -> AnswerKey:
    """Rebuilds an answer key from its recording."""
    answers = {}
    for script, table in recording["answers"].items():
        outcomes = list(map(Outcome.read, table["outcomes"]))
        answers[script] = {case: outcomes[number] for case, number in table["cases"].items()}
    return AnswerKey(
        frozenset(recording["functions"]),
        {name: wire.decode(data) for name, data in recording["constants"].items()},
        answers,
        {check: frozenset(names) for check, names in recording["subjects"].items()},
        dict(zip((False, True), recording["stand_ins"], strict=False)),
        recording["known"],
        {inputs: _decode_run(run) for inputs, run in recording["runs"].items()},
        {name: Outcome.read(outcome) for name, outcome in recording["steps"].items()},
        recording["nouns"],
        frozenset(recording["methods"]),
        set(recording["gives_objects"]),
        set(recording["gives_exact_numbers"]),
    )
