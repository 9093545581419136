"""Turns suspects into findings: shrinks each, sets duplicates aside, and writes the reports."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Generator
from pathlib import Path

from fpsem.deadline import Deadline
from fpsem.errors import FpsemError
from fpsem.explain.results import CheckResult
from fpsem.hunt import forms, report
from fpsem.hunt.cases import SOURCE, Case, tidied
from fpsem.hunt.judge import Judge, fault_of
from fpsem.hunt.optimiser import Change, Failure, Optimiser, Outcome, case_from, text_of
from fpsem.hunt.shrink import simplifications
from fpsem.hunt.state import Finding, State, Suspect
from fpsem.spec.model import Spec
from fpsem.storage import replace_file
from fpsem.studies.tasks import Options, side_of
from fpsem.syntax import read_text

WRONG_FOLD = "wrong-fold"
_PATIENCE = 5  # a finding's own check may take this many times the limit of the others
_MOST_TRIALS = 200  # simplifications in one step


class Triage:
    def __init__(
        self,
        spec: Spec,
        optimiser: Optimiser,
        judge: Judge,
        state: State,
        folder: Path,
        check_words: list[str],
    ) -> None:
        self._spec, self._optimiser, self._judge = spec, optimiser, judge
        self._state, self._folder, self._check_words = state, folder, check_words
        self._language = optimiser.language
        self._trees: dict[str, forms.Node] = {}

    def sort(self, deadline: Deadline) -> None:
        """Tell the noisy suspects from the others, and put the small and telling ones first."""
        suspects = self._state.suspects
        new = [each for each in suspects if each.kind == WRONG_FOLD and each.is_noisy is None]
        cases = [case_from(each.source, self._language) for each in new]
        outcomes = zip(new, self._optimiser.run(cases, deadline), strict=True)
        changed = [(suspect, each) for suspect, each in outcomes if isinstance(each, Change)]
        options = _patient(self._judge.lenient)
        results = self._judge.results(((change, options) for _, change in changed), deadline)
        with contextlib.closing(results):
            for (suspect, _), result in zip(changed, results, strict=False):
                suspect.is_noisy = result.verdict != "invalid"
        suspects.sort(key=lambda each: (bool(each.is_noisy), len(each.source)))

    def is_variant(self, suspect: Suspect) -> bool:
        """Count it with a finding that it contains, if there is one. That saves shrinking it."""
        tree = self._tree(suspect.source)
        for finding in self._state.findings:
            if (
                (finding.kind, finding.fault) == (suspect.kind, suspect.fault)
                and (suspect.is_noisy or not finding.is_noisy)
                and forms.contains(tree, self._tree(finding.source))
            ):
                finding.variants += 1
                return True
        return False

    def _tree(self, source: str) -> forms.Node:
        if source not in self._trees:
            function = case_from(source, self._language).function
            self._trees[source] = forms.tree_of(self._spec, function)
        return self._trees[source]

    def settle(self, suspect: Suspect, deadline: Deadline) -> Finding | None:
        """Give the finding, if it is new. If time runs out, the suspect keeps its progress."""
        tried: set[str] = set()
        while self._shrink(suspect, tried, deadline):
            if self.is_variant(suspect):
                return None
        return self._conclude(suspect, deadline)

    def _shrink(self, suspect: Suspect, tried: set[str], deadline: Deadline) -> bool:
        """Take the first simplification that still shows the fault."""
        case = case_from(suspect.source, self._language)
        trials: dict[str, Case] = {}
        for function in simplifications(self._spec, case.function):
            callees = {step.callee for step in function.instructions()}
            trial = Case(function, tuple(d for d in case.declarations if d.name in callees))
            with contextlib.suppress(FpsemError):
                if (text := text_of([trial], self._language)) not in tried:
                    trials[text] = trial
            if len(trials) == _MOST_TRIALS:
                break
        with contextlib.closing(self._faults(suspect, trials, deadline)) as faults:
            for text, fault in faults:
                tried.add(text)
                if fault:
                    suspect.source, suspect.fault = text, fault
                    return True
        return False

    def _faults(
        self, suspect: Suspect, trials: dict[str, Case], deadline: Deadline
    ) -> Generator[tuple[str, str], None, None]:
        if suspect.kind != WRONG_FOLD:
            for text, trial in trials.items():
                outcome = next(self._optimiser.run([trial], deadline))
                is_same = isinstance(outcome, Failure) and outcome.kind == suspect.kind
                yield text, outcome.message if isinstance(outcome, Failure) and is_same else ""
            return
        cases = [case_from(suspect.source, self._language), *trials.values()]
        current, *outcomes = self._optimiser.run(cases, deadline)
        changes = {
            text: each
            for text, each in zip(trials, outcomes, strict=True)
            if isinstance(each, Change) and not self._is_another_fold(current, each)
        }
        strict = self._judge.options._replace(explain=False)
        options = strict if suspect.is_noisy else self._judge.lenient
        results = self._judge.results(((each, options) for each in changes.values()), deadline)
        with contextlib.closing(results):
            for text, result in zip(changes, results, strict=False):
                yield text, suspect.fault if result.verdict == "invalid" else ""

    def _is_another_fold(self, current: Outcome, trial: Change) -> bool:
        """With other flags or constants, the same ops may meet a different fault."""
        if not isinstance(current, Change) or trial.case.size < current.case.size:
            return False
        trees = [forms.tree_of(self._spec, each.target.function) for each in (current, trial)]
        return not forms.is_instance(*trees)

    def _conclude(self, suspect: Suspect, deadline: Deadline) -> Finding | None:
        case = case_from(suspect.source, self._language)
        source = text_of([case._replace(function=tidied(case.function))], self._language)
        if suspect.kind == WRONG_FOLD:
            return self._wrong_fold(suspect, source, deadline)
        tree = self._tree(suspect.source)
        # Names and numbers in the complaint differ from one input to the next.
        group = f"{re.sub('[0-9]+', '', suspect.fault)} {forms.group_of(tree, tree)}"
        title = forms.title_of(tree, tree).partition(" => ")[0]
        finding = self._finding(suspect, suspect.source, group, title)
        return finding and self._write(finding, suspect.source, None)

    def _wrong_fold(self, suspect: Suspect, source: str, deadline: Deadline) -> Finding | None:
        """The report's own text is what gets checked, so `fpsem check` will agree with it."""
        for text in dict.fromkeys((source, suspect.source)):
            try:
                body = report.pair_text(text, self._optimiser.optimise(text).output, self._language)
                module = read_text(body, "<hunt>", self._language)
                change = Change(side_of(module, SOURCE), side_of(module, report.TARGET))
            except (FpsemError, KeyError):
                continue
            result = self._ask(change, self._judge.options, deadline)
            if result.verdict != "invalid":
                continue
            trees = [forms.tree_of(self._spec, side.function) for side in change]
            suspect.fault = fault_of(result)
            if suspect.is_noisy:  # shrinking may have left that part behind
                lenient = self._ask(change, self._judge.lenient, deadline)
                suspect.is_noisy = lenient.verdict != "invalid"
            finding = self._finding(suspect, text, forms.group_of(*trees), forms.title_of(*trees))
            if finding is None:
                return None
            finding.rules = list(result.counterexample.rules if result.counterexample else ())
            finding.excuses = self._judge.excuses(change, result, deadline)
            return self._write(finding, body, result)
        self._state.count("unconfirmed")
        return None

    def _ask(self, change: Change, options: Options, deadline: Deadline) -> CheckResult:
        question = change, _patient(options)
        with contextlib.closing(self._judge.results([question], deadline)) as results:
            return next(results)

    def _finding(self, suspect: Suspect, source: str, group: str, title: str) -> Finding | None:
        findings = self._state.findings
        for known in findings:
            is_covered = suspect.is_noisy or not known.is_noisy
            if (known.kind, known.group) == (suspect.kind, group) and is_covered:
                known.variants += 1
                return None
        number = len(findings) + 1
        file = f"finding-{number:03}.{report.EXTENSIONS[self._language]}"
        return Finding(
            number, suspect.kind, suspect.fault, title, group, source, file, bool(suspect.is_noisy)
        )

    def _write(self, finding: Finding, body: str, result: CheckResult | None) -> Finding:
        text = report.report_text(finding, body, self._optimiser, self._check_words, result)
        replace_file(self._folder / finding.file, text)
        self._state.findings.append(finding)
        return finding


def _patient(options: Options) -> Options:
    return options._replace(timeout=options.timeout * _PATIENCE)


def ranked(findings: list[Finding]) -> list[Finding]:
    """Crashes, then folds that no option excuses, then the rest, with the noisy kinds last."""
    return sorted(
        findings,
        key=lambda each: (each.kind == WRONG_FOLD, each.is_noisy, bool(each.excuses), each.number),
    )
