"""Notes where a run asks, and replies to the prompts that an experiment takes for pauses."""

import sys
from collections import Counter
from collections.abc import Container

from ..inputs import Experiment
from ..wire import Message
from . import sites

_MAX_REPLIES = 30  # A prompt that comes back more often in a row than this is no pause.


class Prompts:
    """Replies to a run's pauses, and adds an entry to `reports` for each read of the keyboard."""

    def __init__(self, experiment: Experiment | None, files: Container[str]) -> None:
        self.reports: list[Message] = []
        self._experiment = experiment
        self._files = files
        self._in_a_row = 0
        self._times: Counter[str] = Counter()

    def reply(self) -> str | None:
        """Reports this read, and returns the experiment's own reply to it, if it has one."""
        if not (experiment := self._experiment):
            return None
        frames = sites.student_frames(sys._getframe(), self._files)
        site, unread = sites.site_of(frames), bool(frames) and sites.result_is_dropped(frames[0])
        replies = (reply for start, reply in experiment.replies if site.startswith(start))
        reply = next(replies, "" if unread and experiment.skips_unread else None)
        if reply:
            turns = reply.split("\n")
            reply = turns[min(self._times[site], len(turns) - 1)]
            self._times[site] += 1
        report = {"site": site, "inner": sites.site_of(frames[:1]), "unread": unread}
        self.reports.append(report | {"aside": reply is not None})
        self._in_a_row = 0 if reply is None else self._in_a_row + 1
        return reply if self._in_a_row <= _MAX_REPLIES else None
