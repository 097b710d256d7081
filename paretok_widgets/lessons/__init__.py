"""What the notebooks compute, kept out of their cells so that it can be tested."""
