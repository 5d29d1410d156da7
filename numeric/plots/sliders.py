"""Sliders that redraw a figure."""

import html
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from numeric.plots.style import Plot


def slider(label: str, value: float, low: float, high: float) -> widgets.ValueWidget:
    """Even steps, which are whole numbers if all three values are."""
    if all(isinstance(number, int) for number in (value, low, high)):
        return widgets.IntSlider(value, min=low, max=high, description=label)
    return widgets.FloatSlider(value, min=low, max=high, step=(high - low) / 100, description=label)


def log_slider(label: str, value: float, low: float, high: float) -> widgets.ValueWidget:
    """From 10^low to 10^high."""
    return widgets.FloatLogSlider(
        value, min=low, max=high, step=0.05, description=label, readout_format=".3g"
    )


def choice(label: str, *options: object) -> widgets.ValueWidget:
    return widgets.Dropdown(options=options, description=label)


class Explorer:
    """A figure under its controls, each of which supplies the argument of `draw` that has its name.

    The first figure is drawn at once, so that a fault raises instead of vanishing into a widget. It is also
    what a page shows when no kernel is running.
    """

    def __init__(self, draw: Callable[..., Plot], **controls: widgets.ValueWidget) -> None:
        self.draw, self.controls = draw, controls
        self.image = widgets.Image(value=self.png(), format="png", layout={"max_width": "960px"})
        self.message = widgets.HTML()
        for control in controls.values():
            control.observe(self._redraw, "value")
        panel = widgets.Box(list(controls.values()), layout={"flex_flow": "row wrap", "max_width": "960px"})
        self.widget = widgets.VBox([panel, self.message, self.image])

    def png(self) -> bytes:
        return self.draw(**{name: control.value for name, control in self.controls.items()})._repr_png_()

    def _redraw(self, change: object) -> None:
        # A widget's callback has nowhere to raise to, so the reader is told beside the stale figure.
        try:
            self.image.value = self.png()
        except Exception as error:
            self.message.value = f"<b>Not redrawn:</b> {html.escape(str(error) or type(error).__name__)}"
        else:
            self.message.value = ""

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        settings = ", ".join(f"{name}={control.value}" for name, control in self.controls.items())
        still = {"image/png": bytes(self.image.value), "text/plain": f"<Figure with sliders: {settings}>"}
        return self.widget._repr_mimebundle_(**options) | still
