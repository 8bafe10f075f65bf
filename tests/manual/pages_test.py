#!/usr/bin/python3
# SPDX-License-Identifier: MIT
"""pages_test.py MAN-PAGE: what the manual says of the tree is true of it."""

import re
import subprocess
import sys

from playing import SOURCE, play, shows_fox
from tap import run_tests

PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]
HEADERS = SOURCE / "lib/include/spriteengine"
FOLDERS = "debian|docs|driver|examples|hw|lib|qemu-device|scripts|tests|tools"


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def links(page):
    """Yields the file and the anchor of each link within the project."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def without_comments(code):
    return re.sub(r"/\*.*?\*/|//[^\n]*", "", code, flags=re.S)


def last_words(declarations):
    return re.findall(r"(\w+|\.\.\.)\s*(?:[,;]|$)", declarations.strip().removesuffix("void"))


def test_links_lead_somewhere(_):
    for page in PAGES:
        for path, anchor in links(page):
            assert path.exists(), f"{page.name}: there is no {path}"
            assert not anchor or anchor in anchors(path), f"{page.name}: {path} has no #{anchor}"


def test_the_readme_leads_to_every_page_and_a_page_to_every_picture(_):
    assert set(PAGES[1:]) <= {path for path, _ in links(PAGES[0])}
    linked = {path for page in PAGES for path, _ in links(page)}
    for pattern in ("docs/images/*.png", "docs/images/*.gif", "examples/*.c"):
        assert not set(SOURCE.glob(pattern)) - linked, set(SOURCE.glob(pattern)) - linked


def test_the_files_and_calls_that_pages_name_exist(_):
    headers = "".join(header.read_text() for header in HEADERS.iterdir())
    for page in PAGES:
        for path in re.findall(rf"`((?:{FOLDERS})/[\w./-]*)`", prose(page)):
            in_another_tree = page.name == "install.md" or path == "lib/modules"
            assert (SOURCE / path).exists() or in_another_tree, f"{page.name}: there is no {path}"
        for name in re.findall(r"`(se_\w+)", prose(page)):
            is_public = re.search(rf"\b{name}\b", headers)
            assert is_public or page.name == "debugging.md", f"{page.name}: there is no {name}"


def test_the_cheat_sheet_is_what_the_headers_declare(_):
    sheet = (SOURCE / "docs/cheat-sheet.md").read_text()
    sections = dict(re.findall(r"/(\w+\.h)\)\n\n```c\n(.*?)```", sheet, re.S))
    assert sections.keys() == {header.name for header in HEADERS.iterdir()}
    for name, section in sections.items():
        header, section = without_comments((HEADERS / name).read_text()), without_comments(section)
        declared = re.findall(r"^\w.*?\b(se_\w+)\((.*?)\)", header.replace(",\n", ","), re.M)
        wanted = {f"{call}({', '.join(last_words(rest))})" for call, rest in declared}
        listed = set(re.findall(r"se_\w+\(.*?\)", section))
        for_se_draw_alone = ("se_draw_bare(", "se_draw_plain(")
        wrong = {call for call in wanted ^ listed if not call.startswith(for_se_draw_alone)}
        assert not wrong, f"{name}: {wrong}"
        for struct, fields in re.findall(r"(se_\w+) \{(.*?)\}", section, re.S):
            members = re.search(rf"struct {struct} \{{(.*?)\}}", header, re.S)[1]
            assert last_words(fields) == last_words(members), struct


def test_the_readmes_game_runs(folder):
    code = re.search(r"```c\n(.*?)```", PAGES[0].read_text(), re.S)[1]
    (folder / "game.c").write_text(code)
    build = "cc -Wall -Werror game.c $(pkg-config --cflags --libs spriteengine) -o game"
    subprocess.run(build, shell=True, cwd=folder, check=True)
    assert shows_fox(play([folder / "game"], 1, cwd=SOURCE / "examples/art"), 168, 177)


def test_the_man_page_has_each_subcommand_and_option(_):
    usage = subprocess.check_output(["spriteengine", "--help"], text=True)
    with open(sys.argv[1]) as file:
        page = re.sub(r"\\f.|\\", "", file.read())
    commands = re.findall(r"^  (\w+)", usage, re.M)
    assert "new" in commands
    for command in commands:
        assert re.search(rf"^\.S[Hh]\s+\"?{command.upper()}\b", page, re.M), command
    for option in re.findall(r"--[\w-]+", usage):
        assert option in page, option


run_tests(globals())
