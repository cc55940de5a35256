"""Calls students by their names, or by numbers while names are hidden."""

import html
import re
from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

from ..classroom.review.masks import BLANK, mask_for
from ..classroom.review.view import Student, View
from ..classroom.review.work import handed_in
from ..report.wording import name_of

_TEXT_BETWEEN_TAGS = re.compile(r"(?<![^>])[^<]+")
# similar.html marks each name in this way, and has the two programs of a pair in one <details>.
_NAME_IN_SIMILAR = re.compile(r'<span data-student="([^"]*)"( data-earlier)?>[^<]*</span>')
_PAIR_IN_SIMILAR = re.compile(r'<details class="card pair".*?</details>', re.DOTALL)


class Names:
    """Names the students of one view, and masks what their work shows of who they are."""

    def __init__(self, view: View, are_hidden: bool) -> None:
        self._view, self.are_hidden = view, are_hidden
        self._masks: dict[str, re.Pattern[str]] = {}

    def of(self, student: Student) -> str:
        return f"Student {student.number}" if self.are_hidden else name_of(student.result)

    def in_order(self, students: Iterable[Student]) -> list[Student]:
        """Sorts students by number while names are hidden, as the alphabet gives names away."""
        if self.are_hidden:
            return sorted(students, key=lambda student: student.number)
        return list(students)

    def masked(self, text: str, *students: Student) -> str:
        """Blanks out these students' names and ids in a text, or in the text of some `Markup`."""
        if not self.are_hidden:
            return text
        masks = list(map(self._identifying_pattern, students))

        def blanked(plain: str) -> str:
            for mask in masks:
                plain = mask.sub(BLANK, plain)
            return plain

        if isinstance(text, Markup):
            return Markup(
                _TEXT_BETWEEN_TAGS.sub(lambda found: escape(blanked(html.unescape(found[0]))), text)
            )
        return blanked(text)

    def masked_for_anyone(self, text: str) -> str:
        """Masks a text about the class, for each student whose id or whole name is in it."""

        def is_named(student: Student) -> bool:
            own = [student.result.id, student.result.origin.name, *(p.name for p in student.people)]
            return any(name in text for name in own if name)

        students = self._view.students if self.are_hidden else ()
        return self.masked(text, *filter(is_named, students))

    def in_similar(self, page: str) -> str | None:
        """Masks the page of `grade similar`. It returns None if that page marks no names."""
        if not self.are_hidden:
            return page
        if _PAIR_IN_SIMILAR.search(page) and not _NAME_IN_SIMILAR.search(page):
            return None
        by_id = {student.result.id: student for student in self._view.students}

        def authors(ids: Sequence[str]) -> list[Student]:
            works = {by_id[id].row.work for id in ids if id in by_id}  # A group shares its work.
            return [student for student in by_id.values() if student.row.work in works]

        def pair(found: re.Match[str]) -> str:
            ids = [html.unescape(id) for id, _ in _NAME_IN_SIMILAR.findall(found[0])]
            return self.masked(Markup(found[0]), *authors(ids))

        def name(found: re.Match[str]) -> str:
            student = by_id.get(html.unescape(found[1]))
            label = self.of(student) if student else "Somebody else"
            return f"{label} [earlier attempt]" if found[2] else label

        page = _NAME_IN_SIMILAR.sub(name, _PAIR_IN_SIMILAR.sub(pair, page))
        return re.sub(r' data-names title="[^"]*"', "", page)

    def _identifying_pattern(self, student: Student) -> re.Pattern[str]:
        if student.key not in self._masks:
            paths = handed_in(self._view, student)
            self._masks[student.key] = re.compile(mask_for(student.result, student.people, paths))
        return self._masks[student.key]
