# SPDX-License-Identifier: LGPL-2.1-or-later
"""Draws what bench-array.py saved: plot-array.py TIMES.json docs/reference/array-speed.png"""
import argparse
import json

from matplotlib.figure import Figure

COLOURS = {"Gocl": "#1c71d8", "CuPy": "#26a269", "PyOpenCL": "#e66100", "NumPy": "#9a9996"}
TITLES = {"map": "Map, x + x", "sum": "Sum", "scan": "Inclusive scan", "sort": "Sort"}
TICKS = {10: "10 µs", 100: "100 µs", 10**3: "1 ms", 10**4: "10 ms", 10**5: "100 ms", 10**6: "1 s"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("times", type=argparse.FileType(encoding="utf-8"))
    parser.add_argument("picture")
    options = parser.parse_args()
    saved = json.load(options.times)
    if saved.get("format") != 1:
        parser.error(f"{options.times.name} is not in format 1 of bench-array.py")

    figure = Figure(figsize=(10, 3.9), layout="constrained")
    figure.suptitle(f"From call to completion on {saved['device']}, random uint (lower is better)")
    panels = figure.subplots(1, len(TITLES), sharex=True, sharey=True)
    for panel, (work, title) in zip(panels, TITLES.items()):
        for name, colour in COLOURS.items():
            points = saved["times"].get(name, {}).get(work)
            if points:
                is_gocl = name == "Gocl"
                panel.semilogy(list(map(int, points)), list(points.values()), color=colour,
                               label=f"{name} {saved['versions'].get(name, '')}".strip(),
                               linewidth=2.5 if is_gocl else 1.3, zorder=3 if is_gocl else 2)
        panel.set(title=title, xlabel="elements", ylim=(5, 2e6))
        panel.set_xticks(range(10, 29, 6), [f"$2^{{{log2}}}$" for log2 in range(10, 29, 6)])
        panel.set_yticks(list(TICKS), list(TICKS.values()))
        panel.minorticks_off()
        panel.grid(color="#deddda")
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].legend(loc="upper left", fontsize="small")
    figure.savefig(options.picture, dpi=110)


if __name__ == "__main__":
    main()
