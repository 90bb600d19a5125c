"""Learning management systems: their downloads come in, and files that they accept go out."""
