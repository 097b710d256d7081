"""The score: a candidate gets the best of three weighted sums of its measures."""

import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .measures import MEASURES, on_score_scale

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")


class Scorecards(NamedTuple):
    """Scores are log odds: one point more makes a candidate e times as likely to be right."""

    names: tuple[str, ...]
    typical: np.ndarray  # (measures,) a candidate gets points for how far it is from these
    bases: np.ndarray  # (cards,)
    weights: np.ndarray  # (cards, measures)

    @classmethod
    def read(cls, path: Path) -> Scorecards:
        """Read a file that `python -m benchmarks.fit` wrote."""
        cards = tomllib.loads(path.read_text(encoding="utf-8"))
        typical = cards.pop("typical")
        return cls(
            tuple(cards),
            np.array([typical[name] for name in MEASURES]),
            np.array([card["base"] for card in cards.values()]),
            np.array([[card.get(name, 0) for name in MEASURES] for card in cards.values()]),
        )

    def points(self, measures: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Score each row of `measures`.

        Returns
        -------
        cards : array of shape (candidates,)
            The position of the card that gives each its highest total.
        points : array of shape (candidates, 1 + measures)
            That card's base, and what each measure adds. A row's sum is the score.
        """
        offsets = on_score_scale(measures) - on_score_scale(self.typical)
        cards = (self.bases + offsets @ self.weights.T).argmax(axis=1)
        return cards, np.column_stack([self.bases[cards], offsets * self.weights[cards]])


SCORECARDS = Scorecards.read(WEIGHTS_FILE)
