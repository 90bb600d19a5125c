"""Where the `grade` command begins."""

import atexit
import gc
import os
import sys


def run() -> None:
    # Most of a short command is imports, whose objects all stay. Searching those for cycles is a tenth of its time.
    gc.set_threshold(100_000, 20, 20)
    atexit.register(gc.freeze)
    from grader.cli import main

    main(prog_name="grade")


if __name__ == "__main__":
    # `python -m` puts the current folder first, where a student's yaml.py would be imported unconfined.
    if sys.path[0] == os.getcwd() and not os.path.abspath(__file__).startswith(os.path.join(os.getcwd(), "grader", "")):
        del sys.path[0]
    run()
