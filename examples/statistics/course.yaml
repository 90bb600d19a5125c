# A course on another subject. All that it needs is in reference/descriptive.py.
