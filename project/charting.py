"""What all charts share. A figure is Plotly's JSON, which `charts.js` draws in the page's theme."""

import html
import zlib
from typing import Any

from summarizer.systems import SYSTEMS

Figure = dict[str, Any]

# Okabe and Ito's colours, then Tol's: all stay apart under the common kinds of colour blindness, on light and dark.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#AA4499", "#999933", "#44AA99", "#CC6677")
FOR_SCALE = {"position": "#737C87", "random": "#A9B0B8", "oracle": "#8C6D31", "human": "#8A6FDF"}


def colour(name: str) -> str:
    """The same for a row in every chart."""
    place = list(SYSTEMS).index(name) if name in SYSTEMS else zlib.crc32(name.encode())
    return FOR_SCALE.get(name) or PALETTE[place % len(PALETTE)]


def translucent(hex_colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(hex_colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def plain(text: str) -> str:
    """Users' text for a label, which Plotly would parse as HTML."""
    return html.escape(text, quote=False)


def axis(title: str, **options: Any) -> dict[str, Any]:
    return {"title": {"text": plain(title)}, "automargin": True, "zeroline": False, **options}


def figure(traces: list[dict[str, Any]], **layout: Any) -> Figure:
    return {"data": traces, "layout": {"margin": {"l": 8, "r": 16, "t": 28, "b": 8}, "height": 400, **layout}}
