"""The way back into an LMS: its own export filled in, and a zip of feedback. Bytes in and out."""

from .export import Export, Upload
from .feedback import feedback_zip
from .reading import read_export

__all__ = ["Export", "Upload", "feedback_zip", "read_export"]
