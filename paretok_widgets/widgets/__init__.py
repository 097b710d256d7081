"""The three widgets. Each is a `ResultWidget` of views over one `State`."""

from .explorer import Explorer
from .sandbox import Sandbox
from .walkthrough import Walkthrough

__all__ = ["Explorer", "Sandbox", "Walkthrough"]
