"""A short name for each cluster, from what sets it apart."""

from .contrasts import Contrasts


def suggest_names(contrasts: Contrasts) -> list[str]:
    return [f"Cluster {cluster}" for cluster in range(len(contrasts.sizes))]
