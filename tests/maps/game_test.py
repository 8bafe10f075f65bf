#!/usr/bin/python3
# SPDX-License-Identifier: MIT
"""game_test.py BURROW: plays the platform game from tapes of input."""

import os
import subprocess
import sys
from pathlib import Path

import tmx
from PIL import Image
from tap import run_tests

HERE = Path(__file__).parent


def play(folder, tape, frames):
    """Returns what the game printed, and its last frame."""
    last = folder / "last.png"
    settings = {"SE_BACKEND": "headless", "SE_REPLAY": tape, "SE_FRAMES": str(frames)}
    settings |= {"SE_SCREENSHOT": last}
    output = subprocess.check_output(sys.argv[1], env=os.environ | settings, text=True)
    return output.splitlines()[:-1], Image.open(last).convert("RGBA")


def test_a_good_run_gets_home(folder):
    said, last = play(folder, HERE / "burrow-wins.tape", 700)
    assert said == ["Home with 640 points"], said
    tmx.assert_alike(last, Image.open(HERE / "burrow-home.png").convert("RGBA"))


def test_never_jumping_loses_and_enter_starts_afresh(folder):
    tape = folder / "tape"
    tape.write_text("1 ENTER 1\n1 RIGHT 1\n2 ENTER 0\n220 ENTER 1\n")
    said, _ = play(folder, tape, 440)
    assert said == ["Game over with 20 points"] * 2, said


run_tests(globals())
