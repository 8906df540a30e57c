"""Prints each disagreement with its evidence, then totals per target and context."""

from __future__ import annotations

import collections
from collections.abc import Sequence

from conformance.check import Row
from conformance.judge import Judgement, Outcome

_COLUMNS = "{:17} {:13} {:>7} {:>8} {:>8} {:>8} {:>8} {:>12} {:>7} {:>8} {:>8} {:>14}"
_HEADINGS = (
    "target context results timeouts agree unknown disagree wrongly-same same rejected invalid"
    " unknown-missed"
)


def print_summary(rows: Sequence[Row], *, verbose: bool) -> float:
    """Returns the lowest agreement, in percent."""
    groups = collections.defaultdict(list)
    for row in rows:
        groups[row.target, row.job.entry.form].append(row.judgement)
        outcome = row.judgement.outcome
        if outcome is Outcome.DISAGREES or (verbose and outcome is not Outcome.AGREES):
            _print_row(row)
    print(_COLUMNS.format(*_HEADINGS.split()))
    for (target, form), judgements in sorted(groups.items()):
        print(_COLUMNS.format(target, form, *_totals(judgements)))
    return min(share(judgements, Outcome.AGREES) for judgements in groups.values())


def share(judgements: Sequence[Judgement], outcome: Outcome) -> float:
    """In percent of the results that the engines answered in time."""
    counts = collections.Counter(each.outcome for each in judgements)
    return 100 * counts[outcome] / max(1, len(judgements) - counts[Outcome.TIMEOUT])


def _totals(judgements: Sequence[Judgement]) -> list[object]:
    wrong = [each.verdict for each in judgements if each.outcome is Outcome.DISAGREES]
    verdicts = collections.Counter(each.verdict for each in judgements)
    return [
        len(judgements),
        sum(each.outcome is Outcome.TIMEOUT for each in judgements),
        f"{share(judgements, Outcome.AGREES):.2f}%",
        f"{share(judgements, Outcome.UNKNOWN):.2f}%",
        len(wrong),
        wrong.count("same"),
        *(verdicts[verdict] for verdict in ("same", "rejected", "invalid")),
        sum(each.outcome is Outcome.UNKNOWN and bool(each.reasons) for each in judgements),
    ]


def _print_row(row: Row) -> None:
    entry, judgement = row.job.entry, row.judgement
    # As it would be typed where that is safe, as Python would write it otherwise.
    pattern = f"/{entry.pattern}/" if entry.pattern.isprintable() else ascii(entry.pattern)
    place = f"{entry.name} {entry.form} {row.job.source}->{row.target}"
    print(f"{judgement.outcome.value}: {place} says {judgement.verdict}: {pattern}")
    for reason in judgement.reasons:
        print(f"    {reason[:300]}")
