# One ten-point homework, with a table of each student's own, typed answers and code.
