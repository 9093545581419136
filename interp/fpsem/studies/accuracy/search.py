"""Looks for the greatest score: by seeded samples, and then by changing the best of them."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence

from fpsem.deadline import Deadline
from fpsem.studies.accuracy.domains import Domain

Row = tuple[int, ...]  # an ordinal for each domain
_KEPT = 12
_LARGEST_BATCH = 256


def climb(
    domains: Sequence[Domain],
    score: Callable[[list[Row]], Sequence[float]],
    budget: int,
    deadline: Deadline,
    seeds: Sequence[Row] = (),
) -> list[Row]:
    """Try about `budget` rows, and give the best, the best first. A negative score is none."""
    generator = random.Random(budget)
    batch = max(4, min(_LARGEST_BATCH, budget // 16))
    best: list[tuple[float, Row]] = []
    rows = [*seeds, *_corners(domains)]
    for tried in range(0, budget, batch):
        is_late = best and tried > budget // 4
        while len(rows) < batch:
            if is_late and generator.random() < 0.9:
                _, parent = best[int(len(best) * generator.random() ** 2)]
                rows.append(_changed(parent, domains, generator))
            else:
                rows.append(_drawn(domains, generator))
        scored = [each for each in zip(score(rows), rows, strict=True) if each[0] >= 0]
        best = sorted(dict.fromkeys(best + scored), key=lambda each: -each[0])[:_KEPT]
        rows = []
        if deadline.passed:
            break
    return [row for _, row in best]


def _corners(domains: Sequence[Domain]) -> list[Row]:
    ends = [(each.low, each.high, each.clamp(0), each.near(1.0), each.clamp(1)) for each in domains]
    return list(zip(*ends, strict=True))


def _draw(domain: Domain, style: int, generator: random.Random) -> int:
    """Evenly by count, evenly by value, near an end, near 1, or a value of few bits."""
    if style == 0 or domain.size <= 4:
        return generator.randint(domain.low, domain.high)
    if style == 1:
        ordinal = domain.between(generator.random())
    elif style == 2:
        ordinal = domain.between(abs(generator.getrandbits(1) - generator.random() / 8))
    elif style == 3:
        ordinal = domain.near(generator.uniform(-2, 2) * 2.0 ** generator.randint(-8, 8))
    else:
        binade = domain.binade(generator.randint(domain.low, domain.high))
        return generator.choice(binade[1:])
    return domain.clamp(ordinal ^ generator.getrandbits(max(1, domain.size.bit_length() // 2)))


def _drawn(domains: Sequence[Domain], generator: random.Random) -> Row:
    style = generator.randrange(6)
    return tuple(
        _draw(domain, style if style < 4 else generator.randrange(5), generator)
        for domain in domains
    )


def _changed(row: Row, domains: Sequence[Domain], generator: random.Random) -> Row:
    """Rounding errors are noise at a small scale, and follow the sizes of values at a large one."""
    new = list(row)
    for _ in range(generator.choice((1, 1, 2, 3, len(row) // 4 + 1))):
        position = generator.randrange(len(row))
        domain = domains[position]
        if domain.size <= 4 or generator.random() < 0.1:
            new[position] = _draw(domain, generator.randrange(5), generator)
        elif generator.random() < 0.1 and len(row) > 1:  # near another, or its opposite, to cancel
            other = generator.choice(row)
            new[position] = domain.clamp(
                generator.choice((other, ~other)) + generator.randint(-2, 2)
            )
        else:
            reach = 1 << generator.randrange(domain.size.bit_length())
            new[position] = domain.clamp(row[position] + generator.randint(-reach, reach))
    return tuple(new)
