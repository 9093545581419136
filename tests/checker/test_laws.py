"""Laws that the verdicts must obey among themselves. They need no oracle."""

import random
from collections import Counter

import pytest

from fpsem.checker.decide import Decision, decide
from fpsem.errors import UnsupportedError
from tests.checker import forms, modules, padding
from tests.checker.pairs import READINGS, pair_across, reading_of, work
from tests.checker.seeds import IS_LONG, seeds

SECONDS = 1.5 if IS_LONG else 0.5  # `unknown` is counted, never compared
PASSES = ("valid", "licensed")


def decision(source, target, seed):
    reading = READINGS[seed % len(READINGS)]
    try:
        return decide(pair_across(source, target, reading_of(reading)), work(SECONDS))
    except UnsupportedError:
        return Decision("unsupported")
    except Exception as error:
        error.add_note(shown(seed, source, target))
        raise


def verdict(source, target, seed):
    return decision(source, target, seed).verdict


def shown(seed, *texts):
    return "\n".join([f"seed {seed}, under {READINGS[seed % len(READINGS)]}:", *texts])


def theme_of(seed):
    return list(modules.THEMES)[seed % len(modules.THEMES)]


def module_of(seed, lengths):
    return modules.generate(random.Random(seed), modules.THEMES[theme_of(seed)], lengths)


def with_licences(text):
    return text.replace("nsz", "nsz reassoc arcp contract afn")


def check_itself(seed):
    text = modules.text_of(module_of(seed, (1, 4)))
    text = with_licences(text) if seed % 3 == 0 else text
    found = verdict(text, text, seed)
    assert found in ("valid", "unknown", "unsupported"), shown(seed, text)
    yield found


def check_dropping(seed):
    module = module_of(seed, (1, 3))
    promises = modules.promises(module)
    # An argument that is poison keeps the promise `returned`, and a better one may not.
    promises = [each for each in promises if each[2] == "returned"] or promises
    if promises:
        weaker = modules.without(module, random.Random(seed).choice(promises))
        texts = [modules.text_of(each) for each in (module, weaker)]
        texts = list(map(with_licences, texts)) if seed % 3 == 0 else texts
        found = verdict(*texts, seed)
        assert found != "invalid", shown(seed, *texts)
        yield found


def check_padding(seed):
    pair = modules.generate_pair(theme_of(seed), seed)
    if verdict(*map(modules.text_of, pair), seed) != "invalid":
        return
    for pad in random.Random(seed).sample(padding.PADDINGS, 3):
        texts = list(map(pad, pair))
        if all(texts):
            found = verdict(*texts, seed)
            assert found not in PASSES, shown(seed, *texts)
            yield found


def check_widening(seed):
    generator = random.Random(seed)
    theme = modules.Theme(
        forms.LANEWISE + forms.INTEGERS, ["FF", "FFB", "III", "BF"], modes=("", "", *forms.MODES)
    )
    source = modules.generate(generator, theme)
    pair = generator.sample([source, modules.mutate(generator, source)], 2)
    if verdict(*map(modules.text_of, pair), seed) == "invalid":
        lanes = generator.choice([2, 3, 4, 32])
        texts = [modules.text_of(module, lanes) for module in pair]
        found = verdict(*texts, seed)
        assert found not in PASSES, shown(seed, *texts)
        yield found


def check_transitivity(seed):
    generator = random.Random(seed)
    middle = module_of(seed, (1, 2))
    text = modules.text_of(middle)
    before, after = [], []
    for _ in range(4):
        other = modules.text_of(modules.mutate(generator, middle))
        # Links that assume something do not compose.
        for found, link in ((before, (other, text)), (after, (text, other))):
            answer = decision(*link, seed)
            if answer.verdict == "valid" and not answer.premises:
                found.append(other)
    for first in before:
        for last in (each for each in after if each != first):
            found = verdict(first, last, seed)
            assert found != "invalid", shown(seed, first, text, last)
            yield found


LAWS = {
    "a program refines itself": (check_itself, 48, "valid"),
    "a promise may be dropped": (check_dropping, 64, "valid"),
    "padding hides no fault": (check_padding, 24, "invalid"),
    "more lanes hide no fault": (check_widening, 32, "invalid"),
    "refinement is transitive": (check_transitivity, 8, "valid"),
}


@pytest.mark.parametrize("law", LAWS)
def test_law(law):
    check, count, expected = LAWS[law]
    counts = Counter(found for seed in seeds(count) for found in check(seed))
    print(law, dict(counts))
    assert counts[expected] >= count // 4
