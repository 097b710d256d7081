"""`Walkthrough`: a method, one stage at a time."""

from .walkthrough import Walkthrough

__all__ = ["Walkthrough"]
