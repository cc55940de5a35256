"""Tells where in the student's code a call comes from, and what becomes of its result."""

import bisect
import dis
import functools
from collections.abc import Container
from types import CodeType, FrameType


def student_frames(frame: FrameType | None, files: Container[str]) -> list[FrameType]:
    """Returns the student's two innermost frames, so that each caller of a helper is a site."""
    found: list[FrameType] = []
    while frame and len(found) < 2:
        if frame.f_code.co_filename in files:
            found.append(frame)
        frame = frame.f_back
    return found


def site_of(frames: list[FrameType]) -> str:
    return "".join(
        f"{frame.f_code.co_name}{[*(_next_instructions(frame)[0].positions or ())]}"
        for frame in frames
    )


def result_is_dropped(frame: FrameType) -> bool:
    return _next_opnames(frame)[:1] == ["POP_TOP"]


def result_is_compared(frame: FrameType) -> bool:
    """Returns whether the call's result is compared at once, as in `random() < 0.5`."""
    following = _next_opnames(frame)
    return following[1:2] == ["COMPARE_OP"] and following[0].startswith("LOAD_")


def result_may_be_divided(frame: FrameType) -> bool:
    """Returns whether % or // soon follows the call, as in `randint(0, 599) % 6`."""
    return any(step.argrepr.rstrip("=") in ("%", "//") for step in _next_instructions(frame, 12))


def _next_opnames(frame: FrameType) -> list[str]:
    current, *rest = [step.opname for step in _next_instructions(frame)]
    return rest[1:] if current == "PRECALL" else rest  # Python 3.11 may make the call early


def _next_instructions(frame: FrameType, count: int = 4) -> list[dis.Instruction]:
    steps = _instructions(frame.f_code)
    at = bisect.bisect_right(steps, frame.f_lasti, key=lambda step: step.offset) - 1
    return steps[at : at + count]


@functools.lru_cache(maxsize=256)
def _instructions(code: CodeType) -> list[dis.Instruction]:
    return list(dis.get_instructions(code))
