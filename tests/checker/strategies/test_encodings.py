"""An x86_fp80 input is taken to be canonical only where it is read as a number."""

import fpsem

BITS = "%b = bitcast x86_fp80 %x to i80;"
# The integer bit of a canonical encoding is set unless the exponent is zero.
INTEGER_BIT = f"{BITS} %m = and i80 %b, {1 << 63}; %r = icmp ne i80 %m, 0"
EXPONENT = f"{BITS} %m = and i80 %b, {0x7FFF << 64}; %r = icmp ne i80 %m, 0"
SIGN = f"{BITS} %r = icmp slt i80 %b, 0"


def check(source, target):
    text = "".join(
        f"define i1 @{name}(x86_fp80 noundef %x, x86_fp80 noundef %y) {{\n{body}\nret i1 %r\n}}\n"
        for name, body in [("src", source), ("tgt", target)]
    )
    (result,) = fpsem.check(text.replace(";", "\n"), timeout=120)
    return result


def test_a_cast_sees_every_encoding():
    result = check(INTEGER_BIT, EXPONENT)
    stored = int(result.counterexample.inputs[0].bits, 16)
    assert result.verdict == "invalid"
    assert bool(stored >> 63 & 1) != bool(stored >> 64 & 0x7FFF)


def test_moving_bits_needs_no_premise():
    negated = "%n = fneg x86_fp80 %x; %b = bitcast x86_fp80 %n to i80; %r = icmp sge i80 %b, 0"
    result = check(SIGN, negated)
    assert (result.verdict, result.premises) == ("valid", ())


def test_arithmetic_names_its_premise():
    result = check("%r = fcmp olt x86_fp80 %x, %y", "%r = fcmp ogt x86_fp80 %y, %x")
    assert (result.verdict, "canonical" in result.premises[0]) == ("valid", True)


def test_arithmetic_on_another_input_excuses_nothing():
    other = "%u = fadd x86_fp80 %y, %y;"
    assert check(other + INTEGER_BIT, other + EXPONENT).verdict == "unknown"


def test_an_undef_that_is_returned_names_the_premise():
    text = """
        define x86_fp80 @src() { %r = fadd x86_fp80 undef, poison; ret x86_fp80 %r }
        define x86_fp80 @tgt() { ret x86_fp80 undef }
    """
    (result,) = fpsem.check(text.replace(";", "\n"))
    assert (result.verdict, "canonical" in result.premises[0]) == ("valid", True)
