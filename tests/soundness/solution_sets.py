"""Random problems for `pac solve`, with each printed solution set compared with a dense scan.

    python tests/soundness/solution_sets.py [COUNT] [SEED] [FAMILY...]

The scan shares no code with the product. It evaluates the problem's text with numpy, and takes a
second look with mpmath wherever that disagrees.
"""
# ruff: noqa: S307, T201 - the scan evaluates only the texts that are made here

import random
import re
import statistics
import sys
import time
from collections import Counter
from functools import reduce

import mpmath
import numpy as np

from symbolic_pac.prover.solve import solve
from symbolic_pac.reports.solutions import solution_data
from symbolic_pac.syntax import parse

# a, b and c are positive, s and t have any sign, q and r lie in (0, 1), and k is a small integer.
FAMILIES = {
    "quadratic": ["s*x**2 + t*x ? a", "a/x + b*x ? c", "x + s*sqrt(x) ? t", "(x - s)*(x - t) ? a"],
    "polynomial": ["(x - s)**k*(x - t) ? a", "x**5 + s*x**2 ? t*x + a", "(x - s)**2*(x - t) ? 0"],
    "poles": ["a/(x - s) ? t", "1/(s - b*x)**2 ? a", "a/(x - s) + b/(x - t) ? c",
              "x/(x**2 - a) ? s"],
    "lambert": ["x*log(1/x) ? q", "x*log(x) + s*x ? t", "x ? a*log(x) + s", "x**k*exp(-b*x) ? q",
                "exp(s*x) ? t*x + a", "log(x + a) ? q*x + s"],
    "kl": ["q*log(q/x) + (1 - q)*log((1 - q)/(1 - x)) ? r", "-x*log(x) - (1 - x)*log(1 - x) ? q",
           "x*log(x/q) + (1 - x)*log((1 - x)/(1 - q)) ? r"],
    "kinks": ["abs(a/(x - s)) ? b", "abs(x - s) + abs(x - t) ? a", "abs(abs(x - s) - a) ? b",
              "Max(a/x, sqrt(b/x)) ? q", "Min(x**2, a) ? s*x + t", "abs(log(x) - s) ? q*x"],
    "tangent": ["log(x/a) ? x/a - 1", "exp(x - s) ? 1 + x - s", "(x**2 - a)**2 ? 0",
                "x + a**2/x ? 2*a", "x*log(a*x) ? -exp(-1)/a", "sqrt(a*x) ? (a + x)/2"],
    "domain": ["sqrt(a - x**2) ? s*x + t", "log(x - s) + log(t - x) ? q", "sqrt(x - s) ? x - t",
               "log(log(x)) ? q*x - a", "sqrt(x**3 - x - a) ? 0", "1/log(x) ? s"],
    "bounds": ["a*(1 - q)**x ? r", "(a*x)**k*exp(-q*x) ? r", "sqrt((k*log(x) + a)/x) ? q",
               "a*exp(-q*x) + b*exp(-r*x) ? 0.05", "x ? a*log(b*x**k + 1)", "a/x + sqrt(b/x) ? q"],
    "powers": ["(x**2 + q)**x ? a", "x**q + x**(-r) ? a", "a**x + b**x ? c*x",
               "(x**2 + a)**(1/x) ? b", "(x**2 + a)**q ? s*x + t"],
    "tails": ["x*log(1 + a/x) ? b", "sqrt(x**2 + a) - x ? q/x", "log(1 + exp(s*x)) ? t*x + q",
              "(exp(x) - 1)/x ? a", "log(x + a)/log(x + b) ? c", "tanh(s*x) ? q*x + r"],
    "rates": ["(1 + x)*log(1 + x) - x ? q", "exp(-a*x**2/(b + x)) ? q", "x/(1 - exp(-x)) ? a",
              "q + sqrt(a*log(x)/x) + b*log(x)/x ? 1", "cosh(x) ? exp(q*x**2)",
              "(1 - x)**40 + 40*x*(1 - x)**39 ? q"],
    "nested": ["@ ? @", "@ + @ ? s", "@*@ ? t"],
}  # fmt: skip
SHAPES = ["@ + @", "@ - @", "@*@", "@/@", "log(@)", "exp(@)", "sqrt(@)", "abs(@)", "@**2"]
RANGES = [(-np.inf, np.inf), (0, np.inf), (0, 1), (1, np.inf), (-3, 7.5)]
SIGNS = {"<=": (-1, 0), "<": (-1,), ">=": (0, 1), ">": (1,)}
NUMBER = r"(?<![\w.])\d+\.?\d*(?:e-?\d+)?"


def nested(rng, depth):
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(["x", "x", "(x + s)", "(t*x)", "a"])
    return "(" + re.sub("@", lambda _: nested(rng, depth - 1), rng.choice(SHAPES)) + ")"


def number(rng, letter):
    if letter in "qr":
        return rng.choice([rng.randint(1, 99) / 100, rng.randint(1, 9) / 10, 0.005])
    size = rng.choice([rng.randint(1, 5), rng.randint(1, 60), rng.randint(1, 99) / 10])
    return (
        rng.randint(2, 5)
        if letter == "k"
        else -size
        if letter in "st" and rng.random() < 0.5
        else size
    )


def problem(rng, family):
    text = ""
    while not re.search(r"\bx\b", text):
        text = re.sub("@", lambda _: nested(rng, 2), rng.choice(FAMILIES[family]))
    values = {letter: number(rng, letter) for letter in "abcstqrk"}
    text = re.sub(r"\b[abcstqrk]\b", lambda letter: f"({values[letter[0]]})", text)
    return text.replace("?", rng.choice(list(SIGNS))), rng.choice(RANGES)


def gap_of(text):
    left, sign, right = re.split(r" (<=|>=|<|>) ", text)
    return f"({left}) - ({right})", SIGNS[sign]


def scan(text, xs):
    gap, signs = gap_of(text)
    names = {"log": np.log, "exp": np.exp, "sqrt": np.sqrt, "Max": np.maximum, "Min": np.minimum}
    names |= {"tanh": np.tanh, "cosh": np.cosh}
    gap = re.sub(NUMBER, r"f(\g<0>)", gap)
    with np.errstate(all="ignore"):
        values = eval(gap, {**names, "f": np.float64, "x": xs})
    return np.isfinite(values) & np.isin(np.sign(values), signs)


def closer_look(text, x, ties=False):
    """None where even 300 digits cannot tell."""
    gap, signs = gap_of(text)

    def real(function):
        def checked(value):
            if value < 0 or (value == 0 and function is mpmath.log):
                raise ZeroDivisionError
            return function(value)

        return checked

    def exp(value):
        if abs(value) > 1e9:
            raise OverflowError
        return mpmath.exp(value)

    names = {"log": real(mpmath.log), "sqrt": real(mpmath.sqrt), "exp": exp, "Max": max, "Min": min}
    names |= {"tanh": mpmath.tanh, "cosh": lambda value: (exp(value) + exp(-value)) / 2}
    found = []
    for digits in (300, 600):
        with mpmath.workdps(digits):
            scope = {**names, "f": mpmath.mpf, "x": mpmath.mpf(x)}
            try:
                found.append(eval(re.sub(NUMBER, r"f('\g<0>')", gap), scope))
            except ZeroDivisionError:
                return False
            except OverflowError:
                return None
    if ties:
        return 0 in signs if abs(found[1]) < 1e-250 else None
    if isinstance(found[1], mpmath.mpc):
        return False
    steady = found[1] and abs(found[0] / found[1] - 1) < 1e-6
    return int(mpmath.sign(found[1])) in signs if steady else None


def disagreement(text, bounds, data):
    """A point at which the printed set is wrong, if there is one."""
    ends = np.array([[float(end.replace("oo", "inf")) for end in p] for p in data["intervals"]])
    finite = ends[np.isfinite(ends)]
    wide = np.geomspace(1e-9, 1e12, 6000)
    near = [end * (1 + way * np.geomspace(2e-5, 1, 40)) for end in finite for way in (1, -1)]
    xs = np.concatenate([wide, -wide, np.linspace(-70, 70, 14000), np.linspace(0, 1, 2003), *near])
    xs = reduce(lambda xs, end: xs[abs(xs - end) > 1e-5 * abs(end)], finite, xs)
    printed = reduce(np.logical_or, [(low < xs) & (xs < high) for low, high in ends], xs != xs)
    in_range = (bounds[0] < xs) & (xs < bounds[1])
    if (printed & ~in_range).any():
        return xs[printed & ~in_range][0]
    if data["closed_form_value"]:  # a sufficient form lies within the set, and is not empty
        bound, upward = float(data["closed_form_value"]), ">" in data["general"]
        covered = in_range & (abs(xs - bound) > 1e-5 * abs(bound)) & ((xs > bound) == upward)
        if (covered & ~printed).any() or not ends.size:
            return bound
    doubtful = xs[in_range & (printed != scan(text, xs))]
    for x in doubtful[:: len(doubtful) // 25 + 1]:
        if closer_look(text, x) == (not printed[xs == x][0]):
            return x
    flat = (np.array(data[key]).flat for key in ("intervals", "closed_ends"))
    for end, digits, is_closed in zip(ends.flat, *flat, strict=True):
        if re.search(r"\.\d*0$", digits):  # rounded
            continue
        # Only a short binary fraction is the same number in print and in floating point.
        if abs(end) < 100 and (8 * end).is_integer() and bounds[0] < end < bounds[1]:
            sides = {closer_look(text, end + way * 1e-13) for way in (1, -1)}
            if sides == {True, False} and closer_look(text, end, ties=True) == (not is_closed):
                return end
    return None


def run(count, seed, families=tuple(FAMILIES)):
    """The wrong answers, the problems without one, and each problem's seconds."""
    rng, wrong, unanswered, seconds = random.Random(seed), [], [], []
    for index in range(count):
        family = families[index % len(families)]
        text, (low, high) = problem(rng, family)
        ranges = [f"{low} < x < {high}".replace("inf", "oo")]
        began = time.process_time()
        data = solution_data(solve(parse(text), "x", map(parse, ranges)))
        seconds.append((time.process_time() - began, text))
        if data["intervals"] is None:
            unanswered.append((family, text, ranges, data["undecided"]))
        elif (x := disagreement(text, (low, high), data)) is not None:
            wrong.append((text, ranges, data["intervals"], x))
    return wrong, unanswered, seconds


def main(count="2000", seed="0", *families):
    wrong, unanswered, seconds = run(int(count), int(seed), families or tuple(FAMILIES))
    for label, rows in (
        ("wrong", wrong),
        ("undecided", unanswered),
        ("slow", sorted(seconds)[-5:]),
    ):
        for row in rows:
            print(label, *row)
    print(f"{int(count) - len(unanswered)} of {count} answered, {len(wrong)} wrong")
    print("undecided:", dict(Counter(family for family, *_ in unanswered)))
    print(f"median {1000 * statistics.median(s for s, _ in seconds):.0f} ms")
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
