"""`Explorer`: the analyst's linked views."""

from .explorer import Explorer

__all__ = ["Explorer"]
