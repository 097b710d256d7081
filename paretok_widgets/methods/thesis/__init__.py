"""The method of Vieira (2018). `steps.py` lists its steps."""
