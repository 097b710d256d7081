"""Each method's scene and its stages, in order."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...result import Result
from . import auto_candidates, auto_choice, thesis_candidates, thesis_choice
from .lesson import AutoLesson, Lesson, ThesisLesson
from .shared_stages import Objectives, Tree
from .stage import Stage


class Course(NamedTuple):
    prepare: Callable[[Result], Lesson]
    stages: Sequence[type[Stage]]


COURSES = {
    "thesis": Course(
        ThesisLesson,
        [
            thesis_candidates.Data,
            Tree,
            thesis_candidates.Links,
            thesis_candidates.Cuts,
            Objectives,
            thesis_choice.Reference,
            thesis_choice.Clouds,
            thesis_choice.Decision,
        ],
    ),
    "auto": Course(
        AutoLesson,
        [
            auto_candidates.Scalings,
            Tree,
            auto_candidates.Pieces,
            auto_candidates.Joins,
            auto_candidates.Valleys,
            Objectives,
            auto_choice.Reference,
            auto_choice.Test,
            auto_choice.Decision,
        ],
    ),
}
