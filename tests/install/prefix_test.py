#!/usr/bin/python3
# SPDX-License-Identifier: MIT
"""What `make install` leaves in a prefix. tests/roots repeats this with the checkout deleted."""

import os
import re
import tempfile
from pathlib import Path

from tap import run_tests
from user import HEADLESS, LINKABLE, SOURCE, assert_shows_first_example, shell

TEMPORARY = tempfile.TemporaryDirectory()
PREFIX = Path(TEMPORARY.name).resolve()
shell(SOURCE, 'make install PREFIX="$P"', P=PREFIX)
LIBRARY = next(PREFIX.rglob("libspriteengine.so"))
EXAMPLES = PREFIX / "share/spriteengine/examples"
USER = {
    "PATH": f"{PREFIX}/bin:{os.environ['PATH']}",
    "PKG_CONFIG_PATH": LIBRARY.parent / "pkgconfig",
    "EXAMPLES": EXAMPLES,
}
BUILD = 'cp -r "$EXAMPLES"/art . && cp "$EXAMPLES"/sprite.c game.c && '
FLAGS = " $(pkg-config --cflags --libs spriteengine)"


def test_library_has_a_versioned_soname(folder):
    headers = shell(folder, 'objdump -p "$L"', L=LIBRARY)
    assert re.search(r"SONAME +libspriteengine\.so\.0\n", headers)
    version = shell(folder, "pkg-config --modversion spriteengine", **USER).strip()
    assert LIBRARY.with_suffix(".so.0").resolve().name == f"libspriteengine.so.{version}"


def test_library_exports_what_its_headers_declare_and_nothing_else(folder):
    exported = set(shell(folder, 'nm -D --defined-only -j "$L"', L=LIBRARY).split())
    listing = "cc -x c -fsyntax-only -aux-info calls -include spriteengine.h /dev/null"
    shell(folder, listing + " $(pkg-config --cflags spriteengine)", **USER)
    declared = set(re.findall(r"extern .*?\b(se_\w+) \(", (folder / "calls").read_text()))
    assert "se_open" in exported and exported == declared, exported ^ declared


def test_nothing_installed_needs_the_checkout(folder):
    for path in PREFIX.rglob("*"):
        assert path.resolve(strict=True).is_relative_to(PREFIX), path
        if path.is_file() and not path.is_symlink():
            contents = path.read_bytes()
            if contents.startswith(b"\x7fELF"):
                shell(folder, 'strip --strip-debug -o stripped "$F"', F=path)
                contents = (folder / "stripped").read_bytes()
            assert bytes(SOURCE) + b"/" not in contents, path


def test_first_example_builds_as_c11_and_runs_on_the_desktop(folder):
    shell(folder, BUILD + "cc -std=c11 -pedantic -Wall -Wextra -Werror game.c" + FLAGS, **USER)
    shell(folder, "./a.out", **HEADLESS)
    assert_shows_first_example(folder)


def test_first_example_builds_as_cpp20(folder):
    shell(folder, BUILD + "c++ -std=c++20 -Wall -Werror -x c++ game.c" + FLAGS, **USER)
    shell(folder, "./a.out", **HEADLESS)
    assert_shows_first_example(folder)


def test_header_is_strict_cpp20(folder):
    (folder / "a.cpp").write_text("#include <spriteengine.h>\n")
    shell(folder, "c++ -std=c++20 -pedantic -Wall -Wextra -Werror -c a.cpp" + FLAGS, **USER)


def test_game_runs_in_the_guest(folder):
    shell(folder, BUILD + "cc game.c -o game" + FLAGS, **USER)
    script = "spriteengine run --headless --screenshot frame.png -- ./game"
    assert "frames=12 " in shell(folder, script, SE_BACKEND="card", SE_FRAMES=12, **USER)
    assert_shows_first_example(folder)


def test_examples_come_built_and_as_source(folder):
    shell(folder, '"$P"/libexec/spriteengine/examples/sprite', P=PREFIX, **HEADLESS)
    assert_shows_first_example(folder)
    assert sorted(p.name for p in EXAMPLES.rglob("*.c")) == sorted(
        p.name for p in SOURCE.glob("examples/**/*.c")
    )


def test_command_has_its_man_page(_):
    assert re.search(
        r'^\.TH "?spriteengine', (PREFIX / "share/man/man1/spriteengine.1").read_text(), re.I | re.M
    )


def test_manual_links_only_to_what_is_installed(_):
    links = [
        page.parent / target
        for page in (PREFIX / "share/doc").rglob("*.md")
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    ]
    assert len(links) > 50
    assert not [link for link in links if not link.exists()]


def test_staged_prefix_with_a_space_serves_a_makefile_and_uninstalls(folder):
    place = 'PREFIX="$F/my games" DESTDIR="$F/stage"'
    shell(SOURCE, f"make install {place}", F=folder)
    shell(folder, 'mv "stage$F/my games" .', F=folder)
    pc = next((folder / "my games").rglob("pkgconfig"))
    script = '"my games/bin/spriteengine" new game && make -C game && game/game'
    shell(folder, script, PKG_CONFIG_PATH=pc, **HEADLESS)

    (folder / "my games/bin/other").touch()
    shell(SOURCE, 'make uninstall PREFIX="$F/my games"', F=folder)
    left = [p for p in (folder / "my games").rglob("*") if not p.is_dir() or "sprite" in p.name]
    assert left == [folder / "my games/bin/other"], left


run_tests(globals(), LINKABLE)
