from ..summaries.clustering import Clustering


def outcome_section(result: Clustering) -> str:
    return ""
