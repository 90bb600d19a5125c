# An assignment is a title and a list of problems, by id:
# your own from exercises/, or any that `grade list` shows.
title: Homework 1
problems: [sample, first-split, code-entropy]
