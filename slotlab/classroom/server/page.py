"""The phone page, assembled from assets/phone and a skin into one response that fetches nothing else."""

import base64
import hashlib
import html
import re
from functools import cache
from string import Template
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from slotlab.assets import ROOT
from slotlab.classroom.server.options import Options
from slotlab.display.colours import PALETTE
from slotlab.model import limits
from slotlab.text.languages import best_language, catalogue_of
from slotlab.text.messages import language, tr, worded_by
from slotlab.text.skins import SYMBOLS, Skin, skin_named

MESSAGE = re.compile(r"\{\{(.+?)\}\}")  # how index.html marks its text, and its scripts' text too


def page_handler(options: Options, typed_names: bool) -> Handler:
    """Answers each browser in its own language."""

    @cache
    def page_in(code: str) -> tuple[str, dict[str, str]]:
        with worded_by(catalogue_of(code, options.skin)):
            return phone_page(skin_named(options.skin), typed_names)

    async def send_page(request: web.Request) -> web.Response:
        wanted = request.headers.get("Accept-Language", "").split(",")  # browsers list their favourite first
        page, headers = page_in(best_language((tag.partition(";")[0] for tag in wanted), options.language))
        return web.Response(text=page, content_type="text/html", headers=headers)

    return send_page


def phone_page(skin: Skin, typed_names: bool) -> tuple[str, dict[str, str]]:
    """The page in the language in force, and its headers."""

    def read(name: str) -> str:
        return (ROOT / "phone" / name).read_text(encoding="utf-8")

    pictures = {"cabinet": "cabinet-small", **{f"symbol-{index}": name for index, name in enumerate(SYMBOLS)}}
    dress = _variables(skin.colours) + _variables({key: _picture(skin, name) for key, name in pictures.items()})
    themes = f":root{{{dress}{_theme('dark')}}}@media (prefers-color-scheme:light){{:root{{{_theme('light')}}}}}"
    style = themes + read("phone.css") + read("machines.css")
    script = "\n".join(map(read, ("chart.js", "machines.js", "screen.js", "seat.js", "line.js")))
    page = Template(MESSAGE.sub(_translated, read("index.html"))).substitute(
        language=language().replace("_", "-"),
        style=style,
        script=script,
        name_hidden="" if typed_names else "hidden",
        name_length=limits.NAME_LENGTH,
    )
    policy = (
        f"default-src 'none'; script-src {_fingerprint(script)}; style-src {_fingerprint(style)}; "
        "img-src data:; connect-src 'self' ws: wss:; base-uri 'none'"
    )
    return page, {"Content-Security-Policy": policy, "Cache-Control": "no-store", "Referrer-Policy": "no-referrer"}


def _translated(marked: re.Match[str]) -> str:
    return html.escape(tr(marked[1])).replace("$", "$$")


def _theme(name: str) -> str:
    colours = {key: colour for key, colour in PALETTE[name].items() if key != "players"}
    return _variables(colours | {str(place): colour for place, colour in enumerate(PALETTE[name]["players"])})


def _variables(values: dict[str, str]) -> str:
    return "".join(f"--{key}:{value};" for key, value in values.items())


def _picture(skin: Skin, name: str) -> str:
    svg = " ".join((skin.folder / f"{name}.svg").read_text(encoding="utf-8").split())
    return f'url("data:image/svg+xml,{quote(svg, safe=" =:/,")}")'


def _fingerprint(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
