"""The pages of a reveal as slides."""

from slotlab.classroom.projector.figures import marked, spread_of
from slotlab.classroom.projector.long_game import long_game_figure
from slotlab.classroom.projector.pages import figure_of
from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.projector.reveal import Reveal
from slotlab.display.measures import MEASURES
from slotlab.text.errors import InputError
from slotlab.text.messages import tr
from slotlab.ui.charts.figure_file import Slide, slide_of
from slotlab.ui.classroom.long_game import RuleList
from slotlab.ui.classroom.reveal_bars import BeatBars, LeaderBars, TruthBars
from slotlab.ui.classroom.spread import Spread


def page_slide(report: ClassReport, reveal: Reveal, page: str, names: bool) -> Slide:
    """A slide travels alone, so each says which round it is of."""
    where = tr("{title}, round {number}", title=tr(report["title"])[:60], number=report["heat"])
    if page == "long":
        return _long_game(report)
    if page == "spread":
        spread, (strips, caption) = Spread(), spread_of(report, reveal)
        spread.show_strips(strips)
        return Slide(marked(tr(MEASURES["pseudo"]), report), where, caption, spread.draw)
    if page == "leaders":
        leaders = LeaderBars()
        leaders.show_reveal(report, reveal, names)
        return Slide(leaders.title, where, leaders.caption, leaders.draw)
    cards = (TruthBars(), BeatBars()) if page == "result" else ()
    for card in cards:
        card.show_reveal(report, reveal)
    figure = figure_of(report, page)
    return slide_of(figure, [(card.title, card.draw) for card in cards if card.bars])._replace(subtitle=where)


def _long_game(report: ClassReport) -> Slide:
    if not (fates := report["fates"]):
        raise InputError(tr("The long game is still being played. Export again once its page has appeared."))
    rules = RuleList()
    rules.show_fates(fates)
    return slide_of(long_game_figure(report, fates), [(tr("Students with each rule"), rules.draw)])
