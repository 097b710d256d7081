"""From the chosen columns to points: encoded, reduced or filled, then placed by the metric."""
