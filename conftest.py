"""Makes `pytest starter/` and `pytest solution/` run each file's public checks."""

from pathlib import Path

from grader.authoring.release.in_place import course_plugin


def pytest_configure(config):
    config.pluginmanager.register(course_plugin(Path(__file__).resolve().parent))
