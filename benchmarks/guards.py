"""What the guards add to the gate's false alarms, and what they catch, in simulation; and what other levels would do.

    python benchmarks/guards.py

A case's margin in one run is its group's mean, plus the case's own effect, the run's lean for its answer and noise.
The guards of a run hold 120 groups of 4 to 240 cases, whose shares run from 2% to 98%.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit, log_expit

import seeds
from audit.gate import collapse
from audit.gate.collapse import Levels, fall_of

TRIALS = 300
SIZES = (4, 8, 12, 12, 24, 30, 40, 60, 120, 240)
MEANS = (-5, -1, 1, 4)
ANSWERS = 3


@dataclass(frozen=True)
class Scenario:
    baselines: int = 1
    candidates: int = 1
    lean: float = 0.05
    """The deviation, in nats, of a run's effect on all the cases of one answer."""
    noise: float = 0.2
    """That of its effect on one case."""
    has_shares: bool = True
    """False for a tagger or a generator, whose cases are only right or wrong."""

    def margins(self, random: np.random.Generator, size: int, mean: float, leans: np.ndarray) -> np.ndarray:
        own = mean + random.normal(0, seeds.TEMPLATES, size)
        return own + leans[:, None] + random.normal(0, self.noise, (len(leans), size))

    def leans(self, random: np.random.Generator) -> np.ndarray:
        return random.normal(0, self.lean, self.baselines + self.candidates)

    def collapses(self, margins: np.ndarray, scale: float = 1, noise_scale: float = 1) -> bool:
        """The scales multiply the least falls that count, and their allowance for few cases."""
        right = (margins > 0).astype(float)
        ways = [(right, collapse.RATE)]
        if self.has_shares:
            # The candidates' part of the vocabulary is taken as one half, and as moving with the right answer.
            probability = np.exp(log_expit(margins) + log_expit((margins - margins.mean(axis=0)) / 2))
            ways = [
                (expit(margins), collapse.SHARE),
                (probability, collapse.SHARE),
                (right, collapse.RATE_BESIDE_A_SHARE),
            ]
        return any(
            fall_of(values[: self.baselines], values[self.baselines :], _scaled(levels, scale, noise_scale)).is_collapse
            for values, levels in ways
        )

    def fires(self, random: np.random.Generator, *choices: tuple[float, float]) -> np.ndarray:
        """Whether any group collapses, under each choice of scales."""
        groups = [
            self.margins(random, size, mean, leans)
            for leans in (self.leans(random) for _ in range(ANSWERS))
            for size in SIZES
            for mean in MEANS
        ]
        fallen = [one for one in groups if one[: self.baselines].mean() > one[self.baselines :].mean() - self.noise]
        return np.array([any(self.collapses(one, *choice) for one in fallen) for choice in choices])

    def catches(self, random: np.random.Generator, size: int, nats: float, *choices: tuple[float, float]) -> np.ndarray:
        margins = self.margins(random, size, 1, self.leans(random))
        margins[self.baselines :] -= nats
        return np.array([self.collapses(margins, *choice) for choice in choices])


def _scaled(levels: Levels, scale: float, noise_scale: float) -> Levels:
    floors = {"points": levels.points * scale, "nats": levels.nats * scale}
    return replace(
        levels, **floors, points_noise=levels.points_noise * noise_scale, nats_noise=levels.nats_noise * noise_scale
    )


HARMLESS = {
    "1 against 1, noise of 0.2 nats a case": Scenario(),
    "noise of 0.2 nats, cases only right or wrong": Scenario(has_shares=False),
    "1 against 1, noise of 0.4 nats and a lean of 0.1": Scenario(lean=0.1, noise=0.4),
    "noise of 0.4 nats, cases only right or wrong": Scenario(lean=0.1, noise=0.4, has_shares=False),
    "5 against 1, seeds of 0.3 nats": Scenario(5, 1, 0.3, seeds.NOISE),
    "5 against 1, seeds of 0.6 nats": Scenario(5, 1, 0.6, seeds.NOISE),
    "5 against 5, seeds of 0.6 nats": Scenario(5, 5, 0.6, seeds.NOISE),
}
AS_IT_IS = (1, 1)
CHOICES = {
    "as it is": AS_IT_IS,
    "half the floors": (0.5, 1),
    "no allowance for few cases": (1, 0),
    "twice that allowance": (1, 2),
}


def false_alarms(scenario: Scenario, trials: int = TRIALS, choices: tuple = (AS_IT_IS,)) -> np.ndarray:
    random = np.random.default_rng(2023)
    return np.mean([scenario.fires(random, *choices) for _ in range(trials)], axis=0)


def power(scenario: Scenario, size: int, nats: float, trials: int = TRIALS, choices: tuple = (AS_IT_IS,)) -> np.ndarray:
    random = np.random.default_rng(2023)
    return np.mean([scenario.catches(random, size, nats, *choices) for _ in range(trials)], axis=0)


if __name__ == "__main__":
    choices = tuple(CHOICES.values())
    print("a guard fires", *CHOICES, sep=" | ")
    for name, scenario in HARMLESS.items():
        print(name, *(f"{rate:.1%}" for rate in false_alarms(scenario, choices=choices)), sep=" | ", flush=True)
    for name in list(HARMLESS)[:2] + list(HARMLESS)[4:]:
        for size, nats in ((4, 10), (12, 3), (12, 10), (120, 2), (120, 10)):
            rates = power(HARMLESS[name], size, nats, choices=choices)
            print(f"{name}: {size} cases lose {nats} nats", *(f"{rate:.1%}" for rate in rates), sep=" | ", flush=True)
