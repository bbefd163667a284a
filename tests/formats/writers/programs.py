"""Running the programs that load our files."""

import shutil
import subprocess

import pytest


def run(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"install {program}: docs/development.md names the packages")
    return subprocess.run([program, *map(str, arguments)], check=True, capture_output=True, text=True)
