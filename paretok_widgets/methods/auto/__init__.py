"""The default method. `steps.py` lists its steps, and `tuning.py` holds its tuned values."""
