#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image.
set -euo pipefail
source="$(cd "$(dirname "$0")" && pwd)"
[ -f "$source/requirements.txt" ] || source=/autograder/source

if ! python3 -c 'import ensurepip, ctypes.util; assert ctypes.util.find_library("seccomp")' 2>/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq python3 python3-venv libseccomp2
fi
python3 -c 'import sys; sys.exit(0 if sys.version_info >= (3, 10) else "Choose a base image with Python 3.10 or later.")'
# Outside source/, which students' code may not read.
python3 -m venv "$source/../venv"
"$source/../venv/bin/python" -m pip install --quiet --requirement "$source/requirements.txt"
"$source/../venv/bin/python" -m compileall -q "$source/package"
