#!/usr/bin/env python3
"""Writes card.toml as a C header, a SystemVerilog package and Markdown tables."""

import argparse
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "Generated from hw/regs/card.toml by `make regs`. Do not edit."
SCALAR_BYTES = {"u8": 1, "u16": 2, "s16": 2, "u32": 4, "s32": 4}
SV_RENAMES = {"end": "end_", "list": "list_"}  # reserved by SystemVerilog and Verilator

Card = dict[str, Any]


def split_array(kind: str) -> tuple[str, int]:
    element, _, count = kind.partition("[")
    return element, int(count.rstrip("]") or 1)


def size_of(card: Card, kind: str) -> int:
    element, count = split_array(kind)
    if element in card["records"]:
        return count * sum(size_of(card, f[1]) for f in card["records"][element]["fields"])
    return count * (4 if element in card["words"] else SCALAR_BYTES[element])


def bit_fields(fields: list[Any]) -> Iterator[tuple[str, int, int, str]]:
    """Yields name, shift, bits and meaning, with the unused top of the word as a last field."""
    shift = 0
    for name, bits, meaning in fields:
        yield name, shift, bits, meaning
        shift += bits
    if shift < 32:
        yield "", shift, 32 - shift, ""


def record_fields(card: Card, record: Card) -> Iterator[tuple[str, int, str, str]]:
    """Yields name, byte offset, type and meaning."""
    offset = 0
    for name, kind, meaning in record["fields"]:
        yield name, offset, kind, meaning
        offset += size_of(card, kind)


def c_header(card: Card) -> Iterator[str]:
    yield "/* SPDX-License-Identifier: MIT */"
    yield f"/* {NOTICE} */"
    yield "#ifndef SPRITEENGINE_HW_H\n#define SPRITEENGINE_HW_H\n\n#include <linux/types.h>\n"
    yield "/* Take a field out of a word, and shift a value into a field's place. */"
    yield "#define SE_HW_GET(field, word) (((word) & SE_HW_##field) >> SE_HW_##field##_SHIFT)"
    yield "#define SE_HW_PUT(field, value) \\"
    yield "\t(((__u32)(value) << SE_HW_##field##_SHIFT) & SE_HW_##field)\n"
    for name, (value, _) in card["constants"].items():
        yield f"#define SE_HW_{name} {value:#x}"
    for registers in card["registers"].values():
        yield ""
        for name, offset, _, _ in registers:
            yield f"#define SE_HW_REG_{name} {offset:#06x}"
    for name, values in card["enums"].items():
        yield f"\nenum se_hw_{name} {{"
        yield from (f"\tSE_HW_{name.upper()}_{value}," for value in values)
        yield "};"
    for word, fields in card["words"].items():
        yield ""
        for name, shift, bits, _ in bit_fields(fields):
            if name:
                macro = f"SE_HW_{word}_{name}".upper()
                yield f"#define {macro} {((1 << bits) - 1) << shift:#010x}u"
                yield f"#define {macro}_SHIFT {shift}"
    for title, record in card["records"].items():
        yield f"\nstruct se_hw_{title} {{"
        for name, _, kind, _ in record_fields(card, record):
            element, count = split_array(kind)
            if element in card["records"]:
                c_type = f"struct se_hw_{element}"
            else:
                c_type = "__u32" if element in card["words"] else f"__{element}"
            yield f"\t{c_type} {name or 'unused'}{f'[{count}]' if count > 1 else ''};"
        yield "};"
    yield "\n#endif"


def sv_struct(title: str, members: list[tuple[str, str]]) -> Iterator[str]:
    yield "\n  typedef struct packed {"
    for position, (name, sv_type) in reversed(list(enumerate(members))):
        yield f"    {sv_type} {SV_RENAMES.get(name, name) or f'unused{position}'};"
    yield f"  }} {title}_t;"


def sv_vector(bits: int, signed: bool = False) -> str:
    return "logic" if bits == 1 else f"logic {'signed ' if signed else ''}[{bits - 1}:0]"


def sv_package(card: Card) -> Iterator[str]:
    yield f"// {NOTICE}"
    yield "// Each block uses only its own part of the map."
    yield "/* verilator lint_off UNUSEDPARAM */\npackage card_pkg;"
    for name, (value, _) in card["constants"].items():
        yield f"  localparam int unsigned {name} = 'h{value:x};"
    address_bits = (card["constants"]["DISPLAY_BLOCK"][0] - 1).bit_length()
    yield "\n  // Addresses within a block."
    yield f"  typedef {sv_vector(address_bits)} register_t;"
    for registers in card["registers"].values():
        for name, offset, _, _ in registers:
            yield f"  localparam register_t REG_{name} = 'h{offset % (1 << address_bits):x};"
    for name, values in card["enums"].items():
        yield f"\n  typedef {sv_vector((len(values) - 1).bit_length())} {name}_t;"
        for number, value in enumerate(values):
            yield f"  localparam {name}_t {name.upper()}_{value} = {number};"
    for word, fields in card["words"].items():
        yield from sv_struct(word, [(f[0], sv_vector(f[2])) for f in bit_fields(fields)])
    for title, record in card["records"].items():
        members = []
        for name, kind, _ in record["fields"]:
            named = kind in card["records"] or kind in card["words"]
            vector = sv_vector(8 * size_of(card, kind), kind.startswith("s"))
            members.append((name, f"{kind}_t" if named else vector))
        yield from sv_struct(title, members)
    yield "endpackage\n/* verilator lint_on UNUSEDPARAM */"


def table(title: str, *columns: str) -> str:
    return f"\n{title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}"


def markdown(card: Card) -> Iterator[str]:
    def link(name: str) -> str:
        named = name in card["words"] or name in card["records"]
        return f"[{name}](#{name})" if named else name

    yield f"<!-- {NOTICE} -->\n# Registers and records\n"
    yield "[The card](card.md) explains how these are used. Everything is little-endian. Write zero"
    yield "to bits that are not listed. Registers take whole 32-bit accesses: W1C bits clear when 1"
    yield "is written, and shadow registers read back at once but act only after DISPLAY_COMMIT."
    for block, registers in card["registers"].items():
        yield table(f"## Registers of the {block}", "Offset", "Name", "Access", "Meaning")
        for name, offset, access, meaning in registers:
            label = f"[{name}](#{name.lower()})" if name.lower() in card["words"] else name
            yield f"| {offset:#06x} | {label} | {access} | {meaning} |"
    yield "\n## Records"
    for title, record in card["records"].items():
        heading = f"### {title}\n\n{record['doc']}. {size_of(card, title)} bytes."
        yield table(heading, "Byte", "Field", "Type", "Meaning")
        for name, offset, kind, meaning in record_fields(card, record):
            if name:
                yield f"| {offset} | {name} | {link(kind)} | {meaning} |"
    yield "\n## Words"
    for word, fields in card["words"].items():
        yield table(f"### {word}", "Bits", "Field", "Meaning")
        for name, shift, bits, meaning in bit_fields(fields):
            if name:
                top = f"{shift + bits - 1}:" if bits > 1 else ""
                yield f"| {top}{shift} | {name} | {meaning} |"
    yield table("## Enumerations", "Name", "Values")
    for name, values in card["enums"].items():
        yield f"| `{name}` | {', '.join(f'{n} {value}' for n, value in enumerate(values))} |"
    yield table("## Constants", "Name", "Value", "Meaning")
    for name, (value, meaning) in card["constants"].items():
        yield f"| {name} | {value if value <= 2048 else hex(value)} | {meaning} |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if an output is out of date")
    check = parser.parse_args().check
    card = tomllib.loads((ROOT / "hw/regs/card.toml").read_text())
    outputs = {
        "hw/regs/spriteengine_hw.h": c_header,
        "hw/rtl/card_pkg.sv": sv_package,
        "docs/registers.md": markdown,
    }
    for name, writer in outputs.items():
        text = "\n".join(writer(card)) + "\n"
        if not check:
            (ROOT / name).write_text(text)
        elif (ROOT / name).read_text() != text:
            print(f"{name} is out of date: run `make regs`", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
