"""A lab with its real widgets, driven from Python: this plays the part of the browser."""

import html

import ipywidgets
import numpy as np

from cellsim_lessons import labo_schelling, labo_vie


def unpacked(planes, rows, columns):
    bytes_ = np.frombuffer(planes, np.uint8).reshape(-1, (rows * columns + 7) // 8)
    bits = np.unpackbits(bytes_, axis=1, count=rows * columns, bitorder="little")
    return sum(plane << bit for bit, plane in enumerate(bits)).reshape(rows, columns)


class Screen:
    """What a lab last sent to the browser, and its controls by their labels."""

    def __init__(self, lab):
        self.lab, self.player = lab, lab.panel.player
        self.player.send = self._receive
        self.ask()

    def _receive(self, frame, buffers):
        self.frame = frame
        self.boards = [
            unpacked(cells, *board[:2])
            for cells, board in zip(buffers, frame["boards"], strict=True)
        ]
        self.grid = self.boards[0] % self.player.model.states
        self.why = frame["why"].replace("\xa0", " ")
        self.overlay = frame["boards"][0][3]
        self.message = html.unescape(frame["message"]).replace("\xa0", " ")
        self.readings = [curve[1].replace("\xa0", " ") for curve in frame["curves"]]
        self.time = int("".join(filter(str.isdigit, frame["axes"][2])))

    def ask(self, *actions):
        self.frame = None
        self.player._handle_custom_msg({"id": 7, "actions": actions}, [])
        assert self.frame["id"] == 7

    def play(self):
        for _ in range(5000):
            self.ask(["advance", 1000])
            if self.frame["over"] or self.frame["halt"]:
                return
        raise AssertionError("it never ends")

    def widgets(self, kind=ipywidgets.Widget):
        found = [self.lab.widget]
        for widget in found:
            found += getattr(widget, "children", ())
        return [widget for widget in found if isinstance(widget, kind)]

    def __getitem__(self, label):
        [found] = [
            widget
            for widget in self.widgets()
            if label in (getattr(widget, "description", None), widget.tooltip)
            or label in getattr(widget, "_options_labels", ())
        ]
        return found

    def upload(self, name, content):
        [picker] = [widget for widget in self.widgets() if hasattr(widget, "limit")]
        half = len(content) // 2
        picker._handle_custom_msg({"name": name, "at": 0, "last": False}, [content[:half]])
        picker._handle_custom_msg({"name": name, "at": half, "last": True}, [content[half:]])

    def jump(self, text):
        self["Génération"].value = text
        self["Y aller"].click()
        while self.frame["busy"]:
            self.ask(["work"])


def city(*args, **kwargs):
    return Screen(labo_schelling(*args, **{"graine": 1} | kwargs))


def life(*args, **kwargs):
    return Screen(labo_vie(*args, **{"graine": 1} | kwargs))
