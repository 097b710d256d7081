"""Accuracy and speed beside other methods. Each module says how to run it."""
