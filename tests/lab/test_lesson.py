"""Each caption's claim, checked on the scenario that its page shows; and mistakes in a lesson file."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from support import slotlab

from slotlab import InputError
from slotlab.lab.dials import dials_of
from slotlab.lab.lessons import question_for, read_lesson
from slotlab.lab.question import answer
from slotlab.lab.single_games import good_event_failures, play_out
from slotlab.reading.lesson_file import STANDARD
from slotlab.teaching.explanation import explain
from slotlab.teaching.proof import Proof

PAGES = {page.title: page for page in read_lesson()}
CLAIMS = {}


def quiet(news):
    pass


def claim(title):
    return lambda check: CLAIMS.setdefault(title, check)


@cache
def game_on(page):
    return play_out(page.scenario, quiet)


def series_on(page):
    return answer(question_for(page), quiet).figure.series


@pytest.mark.parametrize("title", PAGES)
def test_the_caption_is_true(title):
    CLAIMS[title](PAGES[title])


@claim("Play it yourself")
def three_hidden_machines_and_thirty_pulls(page):
    assert (len(page.scenario.machines), page.scenario.pulls, page.open_book) == (3, 30, False)


@claim("If you knew the odds")
def always_the_best(page):
    assert set(game_on(page).seats[-1].track.machines) == {2}


@claim("Regret")
def a_pull_adds_its_gap(page):
    assert page.open_book
    assert game_on(page).deal.gaps == pytest.approx([0.4, 0.2, 0])


@claim("Naive is linear")
def twice_the_pulls_twice_the_regret(page):
    naive = series_on(page)[0]
    assert np.interp([300, 600, 1200], naive.x, naive.y) == pytest.approx([60, 120, 240])


@claim("Capped")
def flat_after_committing_to_the_best(page):
    assert game_on(page).seats[-1].track.pseudo_regret([15, 60]) == pytest.approx([3, 3])


@claim("Choosing M")
def a_u_shape(page):
    regret = series_on(page)[0].y
    assert min(regret[0], regret[-1]) > 5 * regret.min()


@claim("The same M on another gap")
def another_m_is_better_on_either_side(page):
    series = series_on(page)
    assert series[1].label == "Capped M=38"
    assert [np.argmin([np.interp(gap, s.x, s.y) for s in series]) for gap in (0.1, 0.5, 2)] == [2, 1, 0]


@claim("UCB: optimism")
def a_pull_shrinks_one_bonus_and_the_others_grow(page):
    pulls = [explain(game_on(page), 1, t) for t in range(page.start, page.scenario.pulls + 1)]
    bonuses = np.array([[belief.score - belief.mean for belief in pull.beliefs] for pull in pulls])
    for pull, change in zip(pulls, np.diff(bonuses, axis=0), strict=False):
        assert (change < 0).tolist() == [position == pull.chosen for position in range(3)]


@claim("Why it works: averages are close")
def the_bounds_hold_and_narrow(page):
    game = game_on(page)
    proof, track = Proof(game, 0), game.seats[0].track
    assert np.isinf(proof.failed_at).all()
    for machine in range(3):
        early, late = (proof.radius(t, track.tally_at(t - 1).pulls[machine]) for t in (page.start, game.rounds))
        assert late < early


@claim("Why it works: all the bounds hold")
def until_sigma_is_far_too_small(page):
    sigma = next(dial for dial in dials_of(page.scenario) if dial.key == "0.sigma")
    for value, least, most in ((sigma.current, 0, 0.001), (sigma.values[0], 0.5, 1)):
        scenario = sigma.turn(page.scenario, value)
        assert least <= np.mean(good_event_failures(scenario, scenario.players[0], 1, quiet).failed) <= most


@claim("Why it works: a mistake is small")
def within_two_radii(page):
    proof = Proof(game_on(page), 0)
    assert proof.last_mistake(page.start) == page.start
    assert all(proof.chain(t).gap <= proof.chain(t).width for t in range(1, proof.rounds + 1))


@claim("Why it works: the sum bends")
def ever_more_slowly(page):
    regret, _, widths = Proof(game_on(page), 0).sums([0, 500, 2000, 5000])
    assert (np.diff(np.diff(widths) / [500, 1500, 3000]) < 0).all()
    assert (regret <= widths).all()


@claim("The limit that nobody beats")
def straight_and_hardly_flatter_than_the_slope(page):
    def slope(series, start, end):
        return np.diff(np.interp(np.log([start, end]), np.log(series.x), series.y))[0] / np.log(end / start)

    *players, limit = series_on(page)
    for player in players:  # the limit is an eventual one, and the best approach it from either side
        assert slope(player, 15_000, 50_000) == pytest.approx(slope(player, 5_000, 15_000), rel=0.25)
        assert slope(player, 5_000, 50_000) > 0.8 * slope(limit, 5_000, 50_000)


@claim("Who really wins a short game?")
def usually_beaten_but_insured(page):
    *others, ucb = answer(replace(question_for(page), view="regret"), quiet).results.players
    assert page.scenario.pulls == 100
    for other in others:
        assert np.mean(other.final_regrets < ucb.final_regrets) > 0.6
        assert other.quantiles(0.99) > 1.5 * ucb.quantiles(0.99)


def test_a_copy_saved_by_notepad_is_the_same_lesson(tmp_path):
    path = tmp_path / "ma leçon 1.toml"
    path.write_text(STANDARD.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert read_lesson(path) == read_lesson()


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ('show = "regrets"', "Did you mean 'regret'"),
        ('show = "play"\ncaptoin = "x"', "Did you mean 'caption'"),
        ('title = "x"', "'show' is missing"),
        ('show = "play"\nruns = 5', "takes no 'runs'"),
        ('show = "play"\nopen_book = "no"', "true or false"),
        ('show = "proof"\nplayers = ["naive"]', "must be ucb"),
        ('show = "watch"\nstart = 101', "0 to 100"),
        ('show = "watch"\nplayers = ["capped:m=99"]', "m=99"),
        ('show = "sweep"\nagainst = "gaps"', "Did you mean 'gap'"),
        ('show = "sweep"\nagainst = ["m", "delta"]', "one parameter for each player"),
        ('show = "sweep"\nrange = "0..10"', "must lie within 1"),
        ('show = "sweep"\nrange = [1, 10]', "two different ends"),
        ('show = "reward"\nlabels = ["a"]', "one name for each"),
        ('show = "regret"\nsliders = ["epsilon"]', "Unknown slider"),
        ('show = "regret"\ntheory = ["naive-exact"]', "Unknown theory curve"),
        ('show = "play"\nscenario = "missing.toml"', "missing.toml"),
        (f'show = "play"\ncaption = "{"x" * 300}"', "300 characters"),
    ],
)
def test_a_mistake_names_its_page(tmp_path, page, cause):
    (path := tmp_path / "lesson.toml").write_text(f'[[page]]\nshow = "play"\n[[page]]\n{page}')
    with pytest.raises(InputError, match=f"page 2: .*{cause}"):
        read_lesson(path)


def test_a_mistake_is_reported_before_any_window(tmp_path):
    (path := tmp_path / "lesson.toml").write_text('[page]\nshow = "play"')
    result = slotlab("lesson", path)
    assert (result.returncode, "double brackets" in result.stderr) == (2, True)
