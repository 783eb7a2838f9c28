"""Recompute a report's ratings from `gametable arena export RUN --results`, with scikit-learn.

    python recompute.py results.csv [--without-forfeits]

It prints each run's ratings about their mean. A report moves them all so that its anchor has 1000.
"""

import csv
import math
import sys
from itertools import combinations

from sklearn.linear_model import LogisticRegression  # type: ignore[import-untyped]

Game = tuple[str, str, float, float]  # two players, the first's score, and a weight


def ratings(played: list[Game]) -> dict[str, float]:
    players = sorted({name for game in played for name in game[:2]})
    # Each player has one imaginary level pair, shared among its opponents.
    imagined = [(a, b, 0.5, 2 / (len(players) - 1)) for a, b in combinations(players, 2)]
    sides, won, weights = [], [], []
    for first, second, score, weight in played + imagined:
        row = [(name == first) - (name == second) for name in players]
        sides += [row, row]
        won += [1, 0]
        weights += [weight * score, weight * (1 - score)]
    fit = LogisticRegression(C=1e9, fit_intercept=False, tol=1e-10, max_iter=10_000).fit(sides, won, weights)
    return {name: 400 / math.log(10) * strength for name, strength in zip(players, fit.coef_[0], strict=True)}


def main() -> None:
    runs: dict[str, list[Game]] = {}
    with open(sys.argv[1], newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            left_out = "--without-forfeits" in sys.argv and row["ended_by"] == "forfeit"
            if row["rated"] == "1" and not left_out:
                runs.setdefault(row["run"], []).append((row["player_1"], row["player_2"], float(row["score_1"]), 1))
    for run, played in runs.items():
        for player, rating in ratings(played).items():
            print(f"{run}\t{player}\t{rating:.1f}")


if __name__ == "__main__":
    main()
