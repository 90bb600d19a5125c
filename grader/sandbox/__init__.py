"""Runs students' code. Imports nothing else of the project, so no key can be in its memory.

In the grader: `runner`, `jobs`. In a separate interpreter: `server`, `confinement`, `readable`, `child`, `values`.
"""
