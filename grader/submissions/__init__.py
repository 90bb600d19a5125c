"""What a student hands in, to a sheet and a program."""
