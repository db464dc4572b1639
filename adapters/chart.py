"""Stacked bars for a phone's screen, drawn with Pillow. Import it only to draw.

Pillow's own font has Latin letters and digits only, so a chart in Chinese needs the font that `chinese_font` finds.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from itertools import chain

from PIL import Image, ImageDraw, ImageFont

# Okabe and Ito's colours, which colour-blind readers can tell apart. The grey is for "all the others".
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#B4BAC2")

# As Linux distributions and macOS name them. Pillow looks for a bare name in the system's font folders.
_CHINESE_FONTS = (
    "NotoSansCJK-Regular.ttc",
    "NotoSansCJKsc-Regular.otf",
    "wqy-microhei.ttc",
    "wqy-zenhei.ttc",
    "Hiragino Sans GB.ttc",
)
_INK, _FAINT, _RULE = "#1F2328", "#656D76", "#D8DEE4"
_WIDTH, _MARGIN = 1080, 56  # a phone shows it about 360 points wide, so no letter is under 32 pixels
_HEAD, _PANEL, _BARS, _COLUMN_LABELS, _ROW = 140, 400, 236, 110, 62
_BAR_WIDTH, _LEAST_BAR = 92, 4
_TOTAL_WIDTH = 220  # of a column in the legend

Amount = int | None  # None is unknown, which is not zero


@dataclass(frozen=True)
class Measure:
    """What one panel of bars counts."""

    title: str
    words: Callable[[int], str] = str


@dataclass(frozen=True)
class Series:
    name: str
    amounts: Sequence[Sequence[Amount]]  # by measure, then by column


@dataclass(frozen=True)
class Chart:
    title: str
    columns: Sequence[tuple[str, str]]  # a label of two lines for each
    measures: Sequence[Measure]
    series: Sequence[Series]  # the largest first
    others: Callable[[int], str]  # names so many series that share the last colour
    unknown: str  # the note that explains "?"


@dataclass(frozen=True)
class _Band:
    """The series that have one colour."""

    name: str
    colour: str
    series: Sequence[Series]

    def amounts(self, measure: int, columns: slice = slice(None)) -> list[Amount]:
        return [amount for series in self.series for amount in series.amounts[measure][columns]]


def chinese_font() -> str | None:
    """Return the path of an installed font that has Chinese characters."""
    for name in _CHINESE_FONTS:
        with suppress(OSError):
            return str(ImageFont.truetype(name).path)
    return None


def draw(chart: Chart, font: str | None = None) -> bytes:
    """Return a PNG. The same chart gives the same bytes."""
    has_unknown = any(None in amounts for series in chart.series for amounts in series.amounts)
    bands = _bands(chart)
    legend_top = _HEAD + (_PANEL + _COLUMN_LABELS) * len(chart.measures)
    legend_end = legend_top + _ROW * (len(bands) + 1)
    canvas = _Canvas(legend_end + (_ROW if has_unknown else 0) + _MARGIN // 2, font)
    canvas.write((_MARGIN, 96), chart.title, 54)
    for place in range(len(chart.measures)):
        _panel(canvas, chart, bands, place, _HEAD + (_PANEL + _COLUMN_LABELS) * place)
    _legend(canvas, chart, bands, legend_top)
    if has_unknown:
        canvas.write((_MARGIN, legend_end + 44), chart.unknown, 32, _FAINT)
    png = BytesIO()
    canvas.image.save(png, "PNG")
    return png.getvalue()


class _Canvas:
    def __init__(self, height: int, font: str | None) -> None:
        self.image = Image.new("RGB", (_WIDTH, height), "white")
        self._pen, self._font = ImageDraw.Draw(self.image), font

    def write(
        self, at: tuple[float, float], text: str, size: int, colour: str = _INK, side: str = "l", room: float = _WIDTH
    ) -> None:
        """Write on a baseline, with the left, middle or right at `at`. Text too wide for `room` loses its middle."""
        font = ImageFont.truetype(self._font, size) if self._font else ImageFont.load_default(size)
        shown, kept = text, len(text) // 2
        while kept and font.getlength(shown) > room:
            shown, kept = f"{text[:kept]}...{text[-kept:]}", kept - 1
        self._pen.text(at, shown, colour, font, anchor=f"{side}s")

    def fill(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self._pen.rectangle((round(left), round(top), round(right), round(bottom)), colour)


def _bands(chart: Chart) -> list[_Band]:
    bands = [_Band(series.name, colour, [series]) for series, colour in zip(chart.series, _COLOURS, strict=False)]
    if len(others := chart.series[len(_COLOURS) - 1 :]) > 1:
        bands[-1] = _Band(chart.others(len(others)), _COLOURS[-1], others)
    return bands


def _panel(canvas: _Canvas, chart: Chart, bands: Sequence[_Band], place: int, top: int) -> None:
    measure, floor, step = chart.measures[place], top + _PANEL - 30, (_WIDTH - 2 * _MARGIN) / len(chart.columns)
    stacks = [[band.amounts(place, slice(at, at + 1)) for band in bands] for at in range(len(chart.columns))]
    columns = [list(chain(*stack)) for stack in stacks]
    canvas.write((_MARGIN, top + 50), measure.title, 42)
    canvas.write((_WIDTH - _MARGIN, top + 50), _total(chain(*columns), measure), 42, side="r")
    highest = max(map(_known, columns))
    for at, (stack, amounts, labels) in enumerate(zip(stacks, columns, chart.columns, strict=True)):
        middle, reached = _MARGIN + step * (at + 0.5), float(floor)
        for known, band in zip(map(_known, stack), bands, strict=True):
            if known:
                height = max(_LEAST_BAR, _BARS * known / highest)
                canvas.fill(middle - _BAR_WIDTH / 2, reached - height, middle + _BAR_WIDTH / 2, reached, band.colour)
                reached -= height
        canvas.write((middle, reached - 14), _total(amounts, measure), 32, _INK if any(amounts) else _FAINT, "m")
        canvas.write((middle, floor + 46), labels[0], 34, side="m")
        canvas.write((middle, floor + 86), labels[1], 32, _FAINT, "m")
    canvas.fill(_MARGIN, floor, _WIDTH - _MARGIN, floor + 2, _RULE)


def _legend(canvas: _Canvas, chart: Chart, bands: Sequence[_Band], top: int) -> None:
    """A row for each colour, with its name and its totals."""
    edges = [_WIDTH - _MARGIN - _TOTAL_WIDTH * later for later in reversed(range(len(chart.measures)))]
    for row, band in enumerate(bands, 1):
        line, left = top + _ROW * row + 36, _MARGIN + 56
        canvas.fill(_MARGIN, line - 44, _WIDTH - _MARGIN, line - 44, _RULE)
        canvas.fill(_MARGIN, line - 29, _MARGIN + 32, line + 3, band.colour)
        canvas.write((left, line), band.name, 38, room=edges[0] - left - 130)
        for place, (measure, edge) in enumerate(zip(chart.measures, edges, strict=True)):
            canvas.write((edge, line), _total(band.amounts(place), measure), 38, side="r")
    for measure, edge in zip(chart.measures, edges if bands else (), strict=False):
        canvas.write((edge, top + 36), measure.title, 32, _FAINT, "r")


def _known(amounts: Iterable[Amount]) -> int:
    return sum(filter(None, amounts))


def _total(amounts: Iterable[Amount], measure: Measure) -> str:
    """The sum in words: "?" if none of it is known, and with a "+" if some is not."""
    listed = list(amounts)
    known = _known(listed)
    if None not in listed:
        return measure.words(known)
    return f"{measure.words(known)}+" if known else "?"
