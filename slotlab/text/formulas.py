"""LaTeX, typeset as SVG."""

import re
import threading
from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

from slotlab.text.errors import InputError, quoted
from slotlab.text.messages import tr

SIZE = 100  # of the type, in the units of a formula's width and height
_INK = "#010203"  # stands for whichever colour it is drawn in
_one_at_a_time = threading.Lock()  # ziamath seeks about in one open font file


class Typeset(NamedTuple):
    """A formula as outlines."""

    svg: str
    width: float
    height: float

    def in_colour(self, colour: str) -> bytes:
        return self.svg.replace(_INK, colour).encode()


@lru_cache(maxsize=1000)
def typeset(latex: str) -> Typeset:
    """The first call takes a few tenths of a second, to load the font."""
    _refuse_slips(latex)
    with _one_at_a_time:
        import ziamath

        ziamath.config.svg2 = False  # Qt reads only SVG 1.1
        try:
            formula = ziamath.Latex(latex.strip("$ "), size=SIZE, color=_INK)
            svg = formula.svgxml()
        except Exception:  # it has no error class of its own
            raise InputError(tr("The LaTeX {formula} is incomplete or mistyped.", formula=quoted(latex))) from None
    for part in formula.mathml.iter("mi"):
        if (part.text or "").startswith("\\") and len(part.text or "") > 1:  # ziamath would print its name
            raise InputError(tr("The LaTeX command {command} is not known.", command=part.text))
    return Typeset(ElementTree.tostring(svg, "unicode"), float(svg.attrib["width"]), float(svg.attrib["height"]))


def _refuse_slips(latex: str) -> None:
    """Those that ziamath would set as something else."""
    if re.search(r"[\x00-\x1f]", latex):
        raise InputError(
            tr("Write LaTeX on one line, in 'single quotes'. In double quotes, TOML takes its backslashes.")
        )
    braces = re.sub(r"\\.", "", latex)
    if braces.count("{") != braces.count("}"):
        raise InputError(tr("The braces in {formula} do not match.", formula=quoted(latex)))
