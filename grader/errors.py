"""The ways in which a command stops early. Each carries a sentence for the user."""


class InputError(Exception):
    """A bad call or unusable input: exit status 2."""


class GraderError(Exception):
    """A check, or the grader itself, failed: exit status 3."""


class AuthorError(Exception):
    """A check or mistake is declared wrongly."""
