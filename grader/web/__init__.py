"""`grade serve`: practice, quizzes and handing in, from a browser."""
