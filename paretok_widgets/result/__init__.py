"""What `find_k` returns. It joins the summaries to their pictures, the report and the model."""

from .comparison import Comparison
from .result import Result, check_report_destination

__all__ = ["Comparison", "Result", "check_report_destination"]
