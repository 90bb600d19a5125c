"""Presses Tab in real shells, set up as the manual says."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs/students.md").read_text(encoding="utf-8")
# The flag that skips the user's settings; what they must hold; a stand-in for `grade` that notes a completed line.
SHELLS = {
    "bash": ("--norc", "", 'grade() { echo "$@" >> entered; }'),
    "zsh": ("-f", "autoload -U compinit; compinit -uD", 'grade() { echo "$@" >> entered; }'),
    "fish": ("--no-config", "", "function grade; echo $argv >> entered; end"),
}


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_ids_and_paths(grade, shell, tmp_path):
    if not shutil.which(shell) or not shutil.which("setsid"):
        pytest.skip(f"there is no {shell}, or no setsid to give it a terminal")
    grade("init")
    flag, settings, stand_in = SHELLS[shell]
    set_up = re.search(r"(?m)^eval .*_GRADE_COMPLETE.*", MANUAL)[0].replace("bash", shell)
    keys = f"{settings}\n{set_up}\n{stand_in}\ngrade check first-s\t exercises/sa\t\nexit\n"
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "HOME": str(tmp_path), "TERM": "dumb"}
    keyboard, terminal = os.openpty()
    command = ["timeout", "-s", "KILL", "60", "setsid", "--ctty", "--wait", shell, flag, "-i"]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal, env=environment):
        os.close(terminal)
        os.write(keyboard, keys.encode())
        with suppress(OSError), open(keyboard, "rb") as screen:  # Linux ends a closed terminal with an error
            screen.read()
    assert Path("entered").read_text() == "check first-split exercises/sample.yaml\n"
