"""Each method's scene, and its stages with their steps, in order."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ...result import Result
from . import auto_choice, auto_round, auto_score, auto_valleys, thesis_candidates, thesis_choice
from .auto_scene import AutoScene
from .data_steps import Components, Rows, Scale
from .objective_steps import Connectivity, Front, Squares
from .scenes import CourseScene, ThesisScene
from .step import Step
from .thesis_reference import Box, CutBoth, Fill
from .tree_step import Tree


class Course(NamedTuple):
    prepare: Callable[[Result], CourseScene]
    stages: Mapping[str, Sequence[type[Step]]]  # by the name on their tab


COURSES = {
    "thesis": Course(
        ThesisScene,
        {
            "Data": [Rows, Scale, Components],
            "Tree": [Tree],
            "Links": [thesis_candidates.Links, thesis_candidates.Degrees],
            "Cuts": [thesis_candidates.Cuts],
            "Objectives": [Squares, Connectivity, Front],
            "Reference": [Box, Fill, CutBoth],
            "Clouds": [thesis_choice.Clouds, thesis_choice.Distance],
            "Decision": [thesis_choice.Decision],
        },
    ),
    "auto": Course(
        AutoScene,
        {
            "Data": [Rows, Scale, Components],
            "Tree": [Tree],
            "Fragments": [auto_valleys.Fragments],
            "Joins": [auto_valleys.Joins],
            "Valleys": [auto_valleys.OneValley, auto_valleys.Depths],
            "Round": [auto_round.KMeans, auto_round.Mixture],
            "Objectives": [
                Squares,
                Connectivity,
                Front,
                auto_score.Shortlist,
                auto_score.Favourite,
                auto_score.Lead,
            ],
            "Checks": [auto_choice.Votes, auto_choice.Reference, auto_choice.Test],
            "Decision": [auto_choice.Decision],
        },
    ),
}
