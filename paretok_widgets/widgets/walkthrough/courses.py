"""Each method's scene and its stages, in order."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...result import Result
from . import cutting_stages as cutting
from . import reference_stages as reference
from . import shared_stages as shared
from .lesson import Lesson, ThesisLesson
from .stage import Stage


class Course(NamedTuple):
    prepare: Callable[[Result], Lesson]
    stages: Sequence[type[Stage]]


COURSES = {
    "thesis": Course(
        ThesisLesson,
        [
            shared.Data,
            shared.Tree,
            cutting.Links,
            cutting.Cuts,
            cutting.Objectives,
            reference.Reference,
            reference.Clouds,
            reference.Decision,
        ],
    ),
    "auto": Course(Lesson, [shared.Data, shared.Tree]),
}
