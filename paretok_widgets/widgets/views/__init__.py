"""Small parts of the interface that the widgets share."""
