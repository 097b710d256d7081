"""Each method's scene and its stages, in order."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...result import Result
from . import auto_candidates, auto_choice, thesis_candidates, thesis_choice
from .auto_scene import AutoScene
from .scenes import ThesisScene, TreeScene
from .shared_stages import Objectives, Tree
from .stage import Stage


class Course(NamedTuple):
    prepare: Callable[[Result], TreeScene]
    stages: Sequence[type[Stage]]


COURSES = {
    "thesis": Course(
        ThesisScene,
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
        AutoScene,
        [
            auto_candidates.Prepare,
            Tree,
            auto_candidates.Fragments,
            auto_candidates.Joins,
            auto_candidates.Valleys,
            auto_choice.RoundGroups,
            Objectives,
            auto_choice.Reference,
            auto_choice.Test,
            auto_choice.Decision,
        ],
    ),
}
