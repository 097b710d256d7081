"""Each method's scene, and its stages with their steps, in order."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ...result import Result
from . import (
    auto_chance,
    auto_decision,
    auto_joins,
    auto_measures,
    auto_round,
    auto_score,
    auto_switches,
    auto_valleys,
    auto_vote,
    thesis_candidates,
    thesis_choice,
)
from .auto_scene import AutoScene
from .data_steps import Components, Rows, Scale
from .front_step import Front
from .objective_steps import Connectivity, Objectives, Squares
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
            "Fragments": [auto_joins.Fragments],
            "Joins": [auto_joins.Joins],
            "Valleys": [auto_valleys.OneValley, auto_valleys.Depth, auto_valleys.Depths],
            "Round": [auto_round.KMeans, auto_round.Mixture],
            "Score": [
                Objectives,
                Front,
                auto_measures.Measures,
                auto_score.Scorecard,
                auto_score.Favourite,
                auto_score.Rivals,
                auto_switches.Switches,
            ],
            "Checks": [
                auto_vote.Ballot,
                auto_vote.Votes,
                auto_chance.Reference,
                auto_chance.Rating,
                auto_chance.Test,
            ],
            "Decision": [auto_decision.Decision],
        },
    ),
}
