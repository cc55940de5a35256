"""Tells the instructor which files were found to be given."""

from ..marking.worker import Worker
from ..text import listed


def given_in_words(worker: Worker) -> list[str]:
    given = worker.prepared.given
    groups = {
        "Given to every program, and handed out: {}.": given.public,
        "Given only where a hidden check or a suite runs, and not handed out: {}.": given.hidden,
        "Handed out, but replaced by a script's own: {}.": worker.job.assignment.samples,
    }
    return [text.format(listed(sorted(files), most=100)) for text, files in groups.items() if files]
