"""Starts the fork server or a plain guest, when it is run as `boot.py MODE SETTINGS`."""

import importlib
import json
import os
import sys
import types


def main() -> None:
    mode, settings = sys.argv[1], json.loads(sys.argv[2])
    sys.path += settings["packages"]
    # Importing `grader` would bring the checking code into this process. A package of
    # another name reaches the sandbox folder alone.
    package = types.ModuleType("_sandbox")
    package.__path__ = [os.path.dirname(os.path.dirname(os.path.abspath(__file__)))]
    sys.modules[package.__name__] = package
    module = {"server": "server", "guest": "portable"}[mode]
    importlib.import_module(f"_sandbox.inside.{module}").main(settings)


if __name__ == "__main__":
    main()
