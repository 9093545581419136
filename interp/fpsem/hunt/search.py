"""The hunt itself: make a batch, optimise it, check what is new, and settle the suspects."""

from __future__ import annotations

import contextlib
import hashlib
import itertools
import math
import signal
from collections import abc
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from fpsem.deadline import Deadline, OutOfTimeError
from fpsem.hunt import forms, report
from fpsem.hunt.cases import Case, tidied
from fpsem.hunt.generate import Generator
from fpsem.hunt.judge import Judge, fault_of
from fpsem.hunt.loops import loop_text
from fpsem.hunt.mutate import Seeds, mutated
from fpsem.hunt.optimiser import Change, Failure, Optimiser, case_from, text_of
from fpsem.hunt.state import Finding, State, Suspect, load, save
from fpsem.hunt.triage import WRONG_FOLD, Triage
from fpsem.spec.model import Spec
from fpsem.studies.tasks import Options

BATCH = 400
_LOOPS = 20  # in a batch, since each takes a second to check
_CORPUS_SIZE = 3000
_MOST_VARIETIES = 6  # sets of flags and types with which one rewrite is checked at once
_SEARCH_SHARE = 0.9  # of the time; the rest is for shrinking what was found last
_CRASHES_PER_BATCH = 3  # after which the batch ends, so that they get reported
_NOISY_PER_BATCH = 1  # suspects of the noisy kinds to shrink


class Setup(NamedTuple):
    optimiser: Optimiser
    seeds: Seeds
    seed: int
    options: Options
    check_all: bool = False
    spec_folder: str | None = None
    jobs: int | None = None
    scheduler: str | None = None
    loops: bool = False  # it makes up loops over buffers, and nothing else


class Hunt:
    def __init__(self, spec: Spec, setup: Setup, folder: Path) -> None:
        self._spec, self._setup, self._folder = spec, setup, folder
        self._optimiser, self._language = setup.optimiser, setup.optimiser.language
        self._generator = Generator(spec, self._language, setup.seed)
        self._judge = Judge(spec, setup.options, setup.jobs, setup.scheduler)
        self._changes: dict[str, Change] = {}  # of the unchecked, unless the hunt was resumed
        words = report.check_words(setup.options, setup.spec_folder)
        self.state: State = load(folder, self._identity(words))
        self._triage = Triage(spec, self._optimiser, self._judge, self.state, folder, words)

    def _identity(self, words: list[str]) -> dict[str, Any]:
        texts = "".join(text_of(cases, self._language) for cases in self._setup.seeds.files)
        digest = hashlib.sha256(texts.encode(errors="replace")).hexdigest()[:12]
        return {
            "language": self._language,
            "arguments": self._optimiser.command[1:],
            "tool": self._optimiser.version,
            "seed": self._setup.seed,
            "seed files": digest if texts else None,
            "options": words,
            "spec release": self._spec.release,
            **({"loops": True} if self._setup.loops else {}),
        }

    def run(
        self, seconds: float, functions: int | None, progress: Callable[[], None]
    ) -> abc.Generator[Finding, None, None]:
        """Give each new finding. However this ends, the state on disk can be resumed."""
        state = self.state
        searching, settling = Deadline(seconds * _SEARCH_SHARE), Deadline(seconds)
        try:
            while True:
                with contextlib.suppress(OutOfTimeError):
                    self._check(searching, progress)
                yield from self._settle(settling, progress)
                left = BATCH if functions is None else functions - state.counts.get("functions", 0)
                if left <= 0 or searching.passed:
                    return
                with contextlib.suppress(OutOfTimeError):
                    self._optimise(min(left, _LOOPS if self._setup.loops else BATCH), searching)
                save(state, self._folder)
                progress()
        except OutOfTimeError:
            return
        finally:
            save(state, self._folder)

    def _stream(self) -> str:
        state = self.state
        if self._setup.seeds.files and state.batches % 2 == 0:
            return "seeds"
        if self._setup.loops:
            return "loops"
        if state.made.get("enumerated", 0) < self._generator.singles:
            return "enumerated"
        turn = state.batches // 2 if self._setup.seeds.files else state.batches
        streams = ("enumerated", "random", "fertile" if state.fertile else "random", "random")
        return streams[turn % len(streams)]

    def _case(self, stream: str, number: int) -> Case | None:
        if stream == "enumerated":
            function = self._generator.enumerated(number)
            return Case(tidied(function)) if function else None
        if stream == "random":
            return Case(tidied(self._generator.random(number)))
        random = Random(f"{self._setup.seed} {stream} {number}")
        if stream == "loops":
            return case_from(loop_text(random, tests_first=number % 5 == 4), self._language)
        if stream == "fertile":
            case = case_from(random.choice(self.state.fertile), self._language)
        elif number < len(originals := self._originals):
            return originals[number]
        else:
            case = random.choice(originals)
        return case._replace(function=mutated(random, self._spec, case.function, self._language))

    @cached_property
    def _originals(self) -> list[Case]:
        return [case for cases in self._setup.seeds.files for case in cases]

    def _optimise(self, count: int, deadline: Deadline) -> None:
        """Each function counts as soon as its outcome is known, as bisection may be cut short."""
        state, stream = self.state, self._stream()
        numbered = ((n, self._case(stream, n)) for n in itertools.count(state.made.get(stream, 0)))
        cases = dict(itertools.islice(((n, case) for n, case in numbered if case), count))
        outcomes = self._optimiser.run(list(cases.values()), deadline)
        for (number, case), outcome in zip(cases.items(), outcomes, strict=True):
            with _uninterrupted():
                state.made[stream] = number + 1
                state.count("functions")
                if isinstance(outcome, Change):
                    state.count("changed")
                    is_seeded = stream == "seeds"
                    self._consider(outcome, is_seeded, is_seeded and number < len(self._originals))
                elif isinstance(outcome, Failure):
                    self._failed(case, outcome)
            if len(state.suspects) >= _CRASHES_PER_BATCH:
                break
        state.batches += 1

    def _failed(self, case: Case, failure: Failure) -> None:
        if failure.kind == "refusal":
            self.state.count("refused")
            return
        self.state.count("crashed")
        source = text_of([case], self._language)
        self.state.suspects.append(Suspect(source, failure.kind, failure.message))

    def _consider(self, change: Change, is_seeded: bool, is_original: bool) -> None:
        """Checks are the scarce thing, so a rewrite that keeps coming gets ever fewer of them."""
        state = self.state
        if change.source.function.unsupported or change.target.function.unsupported:
            state.count("unsupported")
            return
        trees = [forms.tree_of(self._spec, side.function) for side in change]
        alone, in_context, features = forms.novelty_of(*trees)
        # A rewrite that was never met alone may depend on what uses its result.
        key = alone if alone in state.rewrites else in_context
        met, varieties = state.rewrites.get(key, (0, []))
        is_new = not any(features.issuperset(each.split()) for each in varieties)
        is_new = is_new and (is_seeded or len(varieties) < _MOST_VARIETIES)
        state.rewrites[key] = met + 1, [*varieties, *[" ".join(sorted(features))] * is_new]
        is_due = met > 3 and math.isqrt(met) ** 2 == met
        is_wanted = is_new or is_due or is_original or self._setup.check_all or self._setup.loops
        if not is_wanted or (source := text_of([change.case], self._language)) in self._changes:
            state.count("repeats")
            return
        state.unchecked.append(source)
        self._changes[source] = change
        if not met and change.case.size > 1:
            state.fertile = [*state.fertile[1 - _CORPUS_SIZE :], source]

    def _check(self, deadline: Deadline, progress: Callable[[], None]) -> None:
        state = self.state
        if missing := [source for source in state.unchecked if source not in self._changes]:
            outcomes = self._optimiser.run(
                [case_from(s, self._language) for s in missing], deadline
            )
            both = zip(missing, outcomes, strict=True)
            self._changes |= {source: each for source, each in both if isinstance(each, Change)}
            state.unchecked = [source for source in state.unchecked if source in self._changes]
        if not state.unchecked:
            return
        questions = [(self._changes[source], self._judge.options) for source in state.unchecked]
        with contextlib.closing(self._judge.results(questions, deadline)) as results:
            for result in results:
                with _uninterrupted():
                    source = state.unchecked.pop(0)
                    state.count(result.verdict)
                    if result.verdict == "invalid":
                        state.suspects.append(Suspect(source, WRONG_FOLD, fault_of(result)))
                progress()
        self._changes.clear()

    def _settle(self, deadline: Deadline, progress: Callable[[], None]) -> Iterator[Finding]:
        state = self.state
        self._triage.sort(deadline)
        noisy = 0
        while state.suspects:
            suspect = state.suspects[0]
            is_variant = self._triage.is_variant(suspect)
            if is_variant or (suspect.is_noisy and noisy >= _NOISY_PER_BATCH):
                if not is_variant:
                    state.count("noisy")
                del state.suspects[0]
                continue
            finding = self._triage.settle(suspect, deadline)
            del state.suspects[0]
            noisy += bool(suspect.is_noisy)
            progress()
            if finding:
                save(state, self._folder)
                yield finding


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits until the state is whole again."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
