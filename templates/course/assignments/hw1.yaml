# Hand it out with `grade release hw1 --out handouts`, once `grade roster FILE` has read your class.
title: Homework 1
problems:                     # by id: your own from exercises/, or any that `grade list` shows
  - sample
  - first-split
  - code-entropy
#  - {pick: 1, from: [confusion-metrics, positive-test]}    # a pool: each student gets one

# due: 2027-03-01 23:59 Europe/London
# late: 10% per day           # or a flat 20%, or lms
# attempts: 3
# counts: best                # or last, the default
# reveal: hints               # or score, or solutions
