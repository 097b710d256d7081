"""A result as one HTML file that needs no network, kernel or script."""

from .page import html_report

__all__ = ["html_report"]
