# This file makes its folder a course: `grade` looks for the nearest one upward.
# Problems go in exercises/, and Python that they need in reference/.

# `grade serve` offers the bank for practice, and of your own problems only those listed here.
# practice: [sample]
