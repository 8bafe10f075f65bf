#!/usr/bin/python3
# SPDX-License-Identifier: MIT
"""Times a warm `make run HEADLESS=1` under TCG, through the command itself."""

import os
import resource
import subprocess
import time
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
FRAMES = 600


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(frames):
    """Returns the closing line's figures, and the wall and CPU seconds of the whole command."""
    command = ["make", "-C", SOURCE, "run", "HEADLESS=1", f"FRAMES={frames}"]
    env = os.environ | {"SE_TCG": "1", "MAKEFLAGS": "s"}
    wall, cpu = time.monotonic(), cpu_seconds()
    output = subprocess.check_output(command, env=env, stdin=subprocess.DEVNULL, text=True)
    figures = dict(word.split("=") for word in output.splitlines()[-1].split())
    return figures, time.monotonic() - wall, cpu_seconds() - cpu


run(1)
_, start_up_wall, start_up_cpu = run(1)
figures, _, cpu = run(FRAMES)
print(f"run.first_frame_seconds {start_up_wall:.2f}")
print(f"run.host_cpu_ms_per_frame {(cpu - start_up_cpu) * 1000 / (FRAMES - 1):.2f}")
for name, value in figures.items():
    print(f"run.{name} {value}")
