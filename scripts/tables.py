# SPDX-License-Identifier: MIT
"""Prints the benchmarks' figures as tables. A key is a row's name, a dot and a column's name."""

Figures = dict[str, float]

# A table that starts with a distance is sorted by it.
TABLES = {
    "The card": "clocks clocks_half_bandwidth clocks_quarter_bandwidth library_clocks",
    "The bare model": "model_fps model_mhz scan_out_ms",
    "The desktop backend": "desktop_fps desktop_cpu_fps desktop_slowdown",
    "The library": "library_us library_ns_per_sprite",
    "Software": "sdl2_fps sdl2_by_tile_fps cpu_ratio",
    "Software, with pixman": "pixman_fps pixman_by_tile_fps pixman_cpu_ratio",
    "The stack in QEMU": "stack_fps stack_late_percent guest_cpu_us",
    "Software in the guest": "guest_sdl2_fps guest_sdl2_by_tile_fps guest_cpu_ratio",
    "Software in the guest, with pixman": (
        "guest_pixman_fps guest_pixman_by_tile_fps guest_pixman_cpu_ratio"
    ),
    "Paced, in the guest": "guest_sdl2_shown_us guest_shown_cpu_ratio guest_sleep_us",
    "Clocks, furthest from the limit first": "clocks_distance clocks clocks_limit clocks_stalled",
    "CPU time, furthest from the limit first": "cpu_distance cpu_us cpu_us_limit cpu_ns_each",
}


def take_cell(figures: Figures, key: str) -> str:
    value, spread = figures.pop(key, None), figures.pop(f"{key}_spread", None)
    text = "" if value is None else f"{value:,}"
    return text if spread is None else f"{text} {f'({spread:.0f}%)':>6}"


def print_table(title: str, rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print(f"\n{title}")
    for name, *cells in rows:
        print(" ", name.ljust(widths[0]), *map(str.rjust, cells, widths[1:]), sep="  ")


def row_names(figures: Figures, columns: list[str]) -> list[str]:
    if columns[0].endswith("_distance"):
        keys = [key for key in figures if key.endswith(f".{columns[0]}")]
        return [key.rpartition(".")[0] for key in sorted(keys, key=lambda key: -figures[key])]
    cells = (key.partition(".") for key in figures)
    return list(dict.fromkeys(name for name, _, column in cells if column in columns))


def print_tables(all_figures: Figures) -> None:
    figures = dict(all_figures)
    for title, heading in TABLES.items():
        names = row_names(figures, heading.split())
        columns = [c for c in heading.split() if any(f"{name}.{c}" in figures for name in names)]
        rows = [[name, *(take_cell(figures, f"{name}.{c}") for c in columns)] for name in names]
        if rows:
            print_table(title, [["", *columns], *rows])
    others = [[key, take_cell(figures, key)] for key in sorted(figures) if key in figures]
    if others:
        print_table("Others", others)
    print("\nIn brackets is a median's interquartile range. docs/testing.md defines the keys.")
