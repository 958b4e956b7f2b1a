"""Plays a batch with the game's own AutoPlayer: for a plug-in that cannot be compiled."""

from slotlab.lab.batch import PULLS_DONE, STOP, Batch, Counts, Records
from slotlab.model import regret
from slotlab.model.autoplayer import AutoPlayer
from slotlab.model.deal import Deal
from slotlab.model.players.player import Player
from slotlab.model.scenario import Scenario
from slotlab.model.tally import Tally


def play_interpreted(scenario: Scenario, player: Player, batch: Batch, records: Records, control: Counts) -> None:
    for run, seed in enumerate(map(int, batch.seeds)):
        deal, seen = Deal(scenario.machines, seed), Tally.empty(len(scenario.machines))
        auto = AutoPlayer(player, scenario.briefing, seed, deal.means)
        for checkpoint, rounds in enumerate(records.checkpoints.tolist()):
            while seen.rounds < rounds:
                machine = auto.choose(seen).machine
                reward = deal.pay(machine, seen.pulls[machine] + 1)
                if records.trace.size:
                    records.trace[:, run, seen.rounds] = machine, reward
                seen.add(machine, reward)
                control[PULLS_DONE] += 1
                if control[STOP]:
                    return
            records.regret[checkpoint, run] = regret.by_machine(deal.gaps, seen.pulls).sum()
            records.best_pulls[checkpoint] += (deal.gaps == 0) @ seen.pulls
        records.pulls[:] += seen.pulls
