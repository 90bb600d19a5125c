"""A class and its records."""
