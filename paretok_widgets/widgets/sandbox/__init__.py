"""`Sandbox`: draw points and watch k."""

from .sandbox import Sandbox

__all__ = ["Sandbox"]
