"""Finds problems, in a course or in the bank, and loads them."""
