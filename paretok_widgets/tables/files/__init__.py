"""Each file format, read into `Cells` or written from a frame, and where a file may be written."""
