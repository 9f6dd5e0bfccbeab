"""Draw a Plot as SVG or in characters. Neither needs matplotlib, which is slow to start."""

import itertools
import math

import numpy as np
from markupsafe import Markup

from autograder.quiz.notation import decimal
from autograder.quiz.plot import Plot
from autograder.report.templates import render

SYMBOLS = "ox+#@%"


def svg(plot: Plot) -> Markup:
    width, height = (300, 300) if plot.square else (330, 220)
    labelled = itertools.count()
    series = [
        {
            "kind": one.kind,
            "label": one.label,
            "style": next(labelled) if one.label else None,
            "marked": one.is_marked,
            "points": plot.scaled(one, width, height).round(1).tolist(),
        }
        for one in plot.series
    ]
    x_ticks, y_ticks = ([decimal(tick) for tick in plot.ticks(axis)] for axis in (0, 1))
    return Markup(
        render(
            "quiz/plot.svg",
            plot=plot,
            series=series,
            width=width,
            height=height,
            x_ticks=x_ticks,
            y_ticks=y_ticks[::-1],
        )
    )


def characters(plot: Plot, columns: int = 60) -> str:
    x_ticks, y_ticks = plot.ticks(0), plot.ticks(1)[::-1]
    # Whole cells between ticks, so that a value on a tick or half-way is drawn exactly.
    down = 2 * math.ceil(8 / (len(y_ticks) - 1))
    across = max(2, min(columns, 40 if plot.square else columns) // (len(x_ticks) - 1))
    width, height = across * (len(x_ticks) - 1), down * (len(y_ticks) - 1)
    cells = [[" "] * (width + 1) for _ in range(height + 1)]
    symbols, legend = itertools.cycle(SYMBOLS), []
    strokes, marks = [], []
    for series in plot.series:
        symbol = next(symbols) if series.label else "*" if series.kind == "points" else "·"
        if series.label:
            legend.append(f"{symbol} {series.label}")
        points = plot.scaled(series, width, height)
        if series.kind != "points":
            path = np.vstack([points, points[:1]]) if series.kind == "area" else points
            for start, end in itertools.pairwise(path):
                steps = min(int(np.abs(end - start).max()), 500) + 2
                strokes.append(
                    (np.linspace(start, end, steps), "·" if series.is_marked else symbol)
                )
        if series.is_marked:
            marks.append((points, symbol))
    for points, symbol in [*sorted(strokes, key=lambda stroke: stroke[1] != "·"), *marks]:
        for column, row in np.rint(points).astype(int).tolist():
            if 0 <= column <= width and 0 <= row <= height:
                cells[row][column] = symbol
    margin = max(len(decimal(tick)) for tick in y_ticks)
    lines = [plot.y_label]
    for row, content in enumerate(cells):
        label, edge = ("", "│") if row % down else (decimal(y_ticks[row // down]), "┤")
        lines.append(f"{label:>{margin}} {edge}{''.join(content)}")
    lines.append(" " * margin + " └" + ("─" * (across - 1)).join("┬" * len(x_ticks)))
    every = math.ceil((max(len(decimal(tick)) for tick in x_ticks) + 1) / across)
    labels = "".join(decimal(tick).ljust(across * every) for tick in x_ticks[::every])
    lines += [f"{'':{margin + 2}}{labels.rstrip()}  {plot.x_label}", "   ".join(legend)]
    return "\n".join(line.rstrip() for line in lines).rstrip()
