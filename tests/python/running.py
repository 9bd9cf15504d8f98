"""Running other programs from a test."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(folder, *command, **environment):
    return subprocess.run(
        command,
        cwd=folder,
        env=os.environ | environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )


def succeed(folder, *command, **environment):
    done = run(folder, *command, **environment)
    assert done.returncode == 0, done.stdout[-4000:]
    return done.stdout
