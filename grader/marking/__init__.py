"""Marks answers against a variant. Nothing here touches a clock, a process or HTML."""
