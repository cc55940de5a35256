"""When two spellings are the same function name."""


def plain(name: str) -> str:
    """`fullHouse`, `FullHouse` and `full_house` all give `fullhouse`."""
    return name.replace("_", "").lower()
