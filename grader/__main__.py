import os
import sys

if __name__ == "__main__":
    # `python -m` puts the current folder first, where a student's yaml.py would be imported unconfined.
    if sys.path[0] == os.getcwd() and not os.path.abspath(__file__).startswith(os.path.join(os.getcwd(), "grader", "")):
        del sys.path[0]

    from grader.cli import main

    main(prog_name="grade")
