"""Defines the errors that stop a command early. Each carries a sentence for the user."""


class InputError(Exception):
    """The command was called wrongly, or its input is unusable. The exit status is 2."""


class GraderError(Exception):
    """A check, or the grader itself, failed. The exit status is 3."""


class AuthorError(Exception):
    """A check or mistake is declared wrongly."""
