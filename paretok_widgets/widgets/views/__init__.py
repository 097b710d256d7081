"""Small pieces of interface that the widgets share."""
