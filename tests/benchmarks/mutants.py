"""Mutate the targets of a folder of pairs, and confirm that no wrong mutant is called valid.

A mutant is known to be wrong if running both sides on sample inputs shows a result that the source
cannot give. Only those go to the checker. Exits with 1 if it calls one valid, fails on one, or if
there is none. `licensed` is counted apart: rewrite flags do permit different results.
"""

import argparse
import random
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from common import add_folder_arguments, find_cases, positive
from mutations import mutants_of
from witnesses import allowed_outcomes, is_counterexample, sample_inputs

from fpsem.batch.checking import run_tasks
from fpsem.checker.goals import Settings
from fpsem.checker.pair import make_pair
from fpsem.errors import FpsemError, InputError, UndecidedError, UnsupportedError
from fpsem.semantics.load import load_spec
from fpsem.spec.reading import Reading
from fpsem.studies.tasks import Options, Task, side_of
from fpsem.syntax import read_file, read_text
from fpsem.syntax.llvm.printer import print_module
from fpsem.syntax.llvm.spelling import format_constant
from fpsem.terms.term import forget_terms


class Mutant(NamedTuple):
    name: str
    kind: str
    task: Task
    arguments: tuple  # the known counterexample


def wrong_mutants(name, source, target, reading, options, tally):
    forget_terms()
    generator = random.Random(f"{options.seed} {name}")
    settings = Settings(undef_inputs=options.undef)
    checking = Options(options.profile, {}, settings, options.limit, explain=False)
    original = make_pair(reading, source, target, settings)
    inputs = sample_inputs(source.function, options.inputs, generator)
    allowed = {}
    for kind, function in mutants_of(target.function, options.mutants, generator):
        tally["made"] += 1
        try:
            # Reading the text back also refuses a mutant that is not legal IR.
            functions = {**target.module.functions, function.name: function}
            text = print_module(functions.values(), target.module.globals)
            mutant = side_of(read_text(text, "mutant.ll"), function.name)
            pair = make_pair(reading, source, mutant, settings)
            for arguments in inputs:
                if arguments not in allowed:
                    allowed[arguments] = allowed_outcomes(original, arguments)
                if is_counterexample(pair, arguments, allowed[arguments]):
                    yield Mutant(name, kind, Task(source, mutant, checking), arguments)
                    break
        except (InputError, UnsupportedError, UndecidedError):
            tally["not run"] += 1


def collect(options, reading, tally):
    for case in find_cases(options.folder, options.every):
        modules = [read_file(file) for file in case.files]
        for ours, theirs in case.functions:
            sides = side_of(modules[0], ours), side_of(modules[-1], theirs)
            try:
                yield from wrong_mutants(f"{case.name} @{ours}", *sides, reading, options, tally)
            except (InputError, UnsupportedError):
                tally["unsupported pairs"] += 1


def save(folder, number, mutant, verdict):
    folder.mkdir(parents=True, exist_ok=True)
    arguments = ", ".join(map(format_constant, mutant.arguments))
    heading = f"; {mutant.name}, {mutant.kind}: {verdict}, and wrong for ({arguments})\n"
    for suffix, side in (("src", mutant.task.source), ("tgt", mutant.task.target)):
        text = heading + print_module(side.module.functions.values(), side.module.globals)
        (folder / f"{verdict}-{number}.{suffix}.ll").write_text(text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_folder_arguments(parser)
    parser.add_argument(
        "--mutants", type=positive, default=5, metavar="N", help="of each pair (default: 5)"
    )
    parser.add_argument(
        "--inputs", type=positive, default=24, metavar="N", help="tried on each (default: 24)"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="keep those not called invalid")
    options = parser.parse_args()
    sys.setrecursionlimit(100_000)
    spec, tally, verdicts = load_spec(), Counter(), Counter()
    mutants = list(collect(options, Reading(spec, options.profile, {}), tally))
    results = run_tasks([mutant.task for mutant in mutants], spec, options.jobs)
    for number, (mutant, result) in enumerate(zip(mutants, results, strict=True)):
        verdict = "error" if isinstance(result, FpsemError) else result.verdict
        verdicts[verdict] += 1
        if verdict not in ("invalid", "licensed"):
            print(f"{verdict}: {mutant.name} ({mutant.kind}) {result.message}")
        if options.save and verdict != "invalid":
            save(options.save, number, mutant, verdict)

    def listed(counts):
        return ", ".join(f"{count} {name}" for name, count in sorted(counts.items()))

    print(f"mutants: {listed(tally)}")
    print(f"known to be wrong: {len(mutants)} ({listed(Counter(each.kind for each in mutants))})")
    print(f"verdicts on those: {listed(verdicts)}\naccepted as valid: {verdicts['valid']}")
    return int(bool(verdicts["valid"] or verdicts["error"] or not mutants))


if __name__ == "__main__":
    sys.exit(main())
