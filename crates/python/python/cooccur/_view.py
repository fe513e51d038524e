"""The first rows of a result, for a terminal and for a notebook."""

import html
from collections.abc import Mapping, Sequence
from typing import Any

Cells = Mapping[str, Sequence[Any]]

ROWS_SHOWN = 20


def printable(text: str) -> str:
    """The text with control characters spelled out, so that a label cannot steer a terminal."""
    return "".join(it if it.isprintable() else repr(it)[1:-1] for it in text)


def as_text(caption: str, columns: Cells) -> str:
    aligned = []
    for name, values in columns.items():
        cells = [printable(name), *map(_cell, values)]
        width = max(map(len, cells))
        aligned.append([(it.rjust if _are_numbers(values) else it.ljust)(width) for it in cells])
    return "\n".join([caption, *("  ".join(row).rstrip() for row in zip(*aligned, strict=True))])


def as_html(caption: str, columns: Cells) -> str:
    aligned = []
    for name, values in columns.items():
        style = f'style="text-align: {"right" if _are_numbers(values) else "left"}"'
        cells = [f"<td {style}>{html.escape(_cell(value))}</td>" for value in values]
        aligned.append([f"<th {style}>{html.escape(printable(name))}</th>", *cells])
    head, *body = (f"<tr>{''.join(row)}</tr>" for row in zip(*aligned, strict=True))
    # Without these classes, a notebook would typeset what lies between two dollar signs.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{html.escape(caption)}</p>'
        f"<table><thead>{head}</thead><tbody>{''.join(body)}</tbody></table></div>"
    )


def _are_numbers(values: Sequence[Any]) -> bool:
    return all(isinstance(value, int | float) for value in values)


def _cell(value: Any) -> str:
    if isinstance(value, tuple):
        return printable("{" + ", ".join(value) + "}")
    if isinstance(value, float):
        return f"{value:.1f}" if 1000 <= abs(value) < 1e12 else f"{value:.4g}"
    return "" if value is None else printable(str(value))
