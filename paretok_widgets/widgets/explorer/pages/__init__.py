"""The Explorer's tabs. Each shows one piece of a `Result`, and computes nothing of its own."""

from .clusters import ClustersPage
from .code import CodePage
from .downloads import DownloadsPage
from .evidence import EvidencePage
from .labels import LabelsPage
from .new_rows import NewRowsPage
from .page import Page
from .pictures import PicturesPage
from .stability import StabilityPage

__all__ = [
    "ClustersPage",
    "CodePage",
    "DownloadsPage",
    "EvidencePage",
    "LabelsPage",
    "NewRowsPage",
    "Page",
    "PicturesPage",
    "StabilityPage",
]
