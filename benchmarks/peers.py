"""Other simulators. Each runs in an environment of its own, where this file is the program."""

import json
import subprocess
import sys
from pathlib import Path
from time import perf_counter

import numpy as np

REQUIREMENTS = {"pymab": ["pymab==2.0.1"], "SMPyBandits": ["SMPyBandits==0.9.7", "scipy<1.14"]}


def pulls_a_second(peer, player, means, pulls):
    environment = Path(__file__).parent / ".peers" / peer
    if not environment.exists():
        subprocess.run(["uv", "venv", "--quiet", environment], check=True)
        subprocess.run(["uv", "pip", "install", "--quiet", "--python", environment, *REQUIREMENTS[peer]], check=True)
    command = [environment / "bin" / "python", __file__, json.dumps([peer, player, means, pulls])]
    return float(subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1])


def with_pymab(player, means, pulls):
    from pymab import BanditEnvironment, BernoulliReward, Experiment, ExperimentConfig, policies

    policy = {
        "ucb1": policies.UCBPolicy,
        "thompson": policies.BernoulliThompsonSamplingPolicy,
        "kl-ucb": policies.KLUCBPolicy,
    }[player]
    return Experiment(
        environment=BanditEnvironment(means=np.array(means), reward_model=BernoulliReward()),
        policies={player: policy(n_arms=len(means))},
        config=ExperimentConfig(horizon=pulls, n_replicates=1, seed=1, backend="rust"),
    ).run


def with_smpybandits(player, means, pulls):
    from SMPyBandits.Policies import UCB, Thompson, klUCB

    policy = {"ucb1": UCB, "thompson": Thompson, "kl-ucb": klUCB}[player](len(means))

    def run():
        policy.startGame()
        for luck in np.random.default_rng(1).random(pulls):
            machine = policy.choice()
            policy.getReward(machine, float(luck < means[machine]))

    return run


if __name__ == "__main__":
    peer, player, means, pulls = json.loads(sys.argv[1])
    run = {"pymab": with_pymab, "SMPyBandits": with_smpybandits}[peer](player, means, pulls)
    start = perf_counter()
    run()
    print(pulls / (perf_counter() - start))
