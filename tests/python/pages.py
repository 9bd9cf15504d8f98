"""Follows a page of the docs as a reader would.

A `yaml` block is saved under the name in its first line, `sh` and `python` blocks are run, and
each line of a `text` block must be one that the block before it printed.
"""

import os
import re
import shutil
import subprocess


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.M | re.S)


def follow(page, folder, programs):
    """`programs` is the bin folder of the environment that holds opmill."""
    shutil.copytree(page.parents[1] / "examples", folder / "examples")
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    environment["PATH"] = f"{programs}{os.pathsep}{environment['PATH']}"
    environment["OPMILL_CACHE"] = str(folder / "cache")
    runners = {"sh": ["sh", "-ec"], "python": [programs / "python", "-c"]}
    printed, compared = [], 0
    for language, text in blocks(page):
        if language == "yaml":
            (folder / text.splitlines()[0].removeprefix("# ")).write_text(text, encoding="utf-8")
        elif language in runners:
            command = [*runners[language], text]
            done = subprocess.run(
                command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300
            )
            assert done.returncode == 0, f"{text}\n{done.stdout}\n{done.stderr}"
            printed = done.stdout.splitlines()
        elif language == "text":
            assert set(text.splitlines()) <= set(printed), printed
            compared += 1
    assert compared
