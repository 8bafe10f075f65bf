# SPDX-License-Identifier: MIT
"""Maps that are past each limit, and a way to see what a command spends."""

import base64
import os
import subprocess
import zlib

from tmx import element, layer, sheet, write_map


def measure(*command, **options):
    """Returns the exit status, what it printed, its CPU seconds and its peak memory in MiB."""
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **output, **options) as process:
        said = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    return os.waitstatus_to_exitcode(status), said, seconds, usage.ru_maxrss / 1024


def bomb(side):
    """A layer whose data would unpack to a gigabyte."""
    packer = zlib.compressobj()
    start, more = (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "12")
    text = base64.b64encode(start + more * 1023).decode()
    data = element("data", text, encoding="base64", compression="zlib")
    return element("layer", data, width=side, height=side)


def oversized_maps(folder):
    """Writes each in turn, and yields its name, its path and what its error must say."""
    tiles, path = sheet(folder, 8, 8), folder / "level.tmx"
    chunks = "".join(
        f'<chunk x="{x % 999 * 32}" y="{x // 999 * 32}" width="1" height="1">1</chunk>'
        for x in range(33000)
    )
    for n in range(20):
        (folder / f"{n}.tx").write_text(
            element("template", element("object", template=f"{n + 1}.tx"))
        )
    bodies = {
        "side": (layer([1], 1, height=2**31), "within the limits of 0 to 1048576"),
        "cells": (bomb(5000) * 3, "past the limit of 67108864"),
        "unpacked": (bomb(100), "more than its 10000 cells"),
        "pages": (element("layer", element("data", chunks)), "limit of 32768 pages"),
        "nesting": ("<group>" * 100000, "deeper than the limit of 64"),
        "layers": ("<group/>" * 20000, "limit of 16384 layers"),
        "values": ("<a/>" * 3000000, "limit of 2000000 values"),
        "tiles": ('<tileset firstgid="9"><tile id="3000000"/></tileset>' * 2, "4194304 tiles"),
        "templates": (element("objectgroup", element("object", template="0.tx")), "limit of 16"),
    }
    for name, (body, error) in bodies.items():
        yield name, write_map(folder, tiles, body), error

    path.write_text('{"a":[' + "{}," * 3000000 + "0]}")
    yield "json_values", path, "limit of 2000000 values"
    path.write_text('{"layers":[' + '{"type":"group","layers":[' * 99 + "]}" * 100)
    yield "json_nesting", path, "deeper than the limit of 64"
    os.truncate(path, 1 << 32)
    yield "bytes", path, "limit of 192 MiB"
