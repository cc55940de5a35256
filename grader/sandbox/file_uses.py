"""Records which files of its folder the solution uses, as its guests report them."""

from dataclasses import dataclass, field

from .wire import Message


@dataclass
class FileUses:
    """Sorts names by the first thing that a run did with them. Runs may differ in that."""

    read: set[str] = field(default_factory=set)  # also those that were not there
    written: set[str] = field(default_factory=set)  # and the folders that it made
    supplied: set[str] = field(default_factory=set)  # by a script
    absent: set[str] = field(default_factory=set)  # looked for, as by `os.path.exists`
    listed: set[str] = field(default_factory=set)  # only ".", the folder itself
    tested: set[str] = field(default_factory=set)  # opened by a suite's own code

    def add(self, message: Message) -> None:
        for how, name in message.get("file_uses", ()):
            getattr(self, how).add(name)
