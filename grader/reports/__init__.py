"""Turns variants and results into pages, terminal text and starter files."""
