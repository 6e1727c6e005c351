"""The one table of theorems that are cited rather than proved. Mathematics is between $ signs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from symbolic_pac.kernel.terms import Term
from symbolic_pac.kernel.theorem import Theorem, _mint


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    statement: str
    conditions: str
    source: str


_FELLER = "Feller, An Introduction to Probability Theory and Its Applications, vol. 1 (1968)"
_BLUMER = "Blumer, Ehrenfeucht, Haussler and Warmuth (1989)"
_UNDERSTANDING = "Shalev-Shwartz and Ben-David, Understanding Machine Learning (2014)"
_ERR, _ERR_S, _ERR_GHOST = r"\mathrm{err}(h)", r"\mathrm{err}_S(h)", r"\mathrm{err}_{S'}(h)"
_MEAN = r"$\bar X$ is the mean of $m$ independent variables, and $\mu = \mathbb{E}[\bar X]$"

_ENTRIES = (
    Entry(
        "union-bound",
        "Union bound",
        r"$\Pr[\exists i \in I : A_i] \le \sum_{i \in I} \Pr[A_i]$",
        "The index set is countable and does not depend on the sample",
        f"Boole's inequality; {_FELLER}",
    ),
    Entry(
        "independence",
        "Independence",
        r"$\Pr[\forall i : A_i] = \prod_i \Pr[A_i]$, and likewise for means; so "
        rf"$\Pr[{_ERR_S} = 0] = (1 - {_ERR})^m$",
        "Mutual independence; the hypothesis or region is fixed before those examples are drawn",
        _FELLER,
    ),
    Entry(
        "complement",
        "Complement",
        r"$\Pr[\neg A] = 1 - \Pr[A]$",
        "The event is defined at every outcome",
        _FELLER,
    ),
    Entry(
        "monotonicity",
        "Monotonicity",
        r"If $A$ implies $B$ then $\Pr[A] \le \Pr[B]$; if $X \le Y$ then "
        r"$\mathbb{E}[X] \le \mathbb{E}[Y]$",
        "At every outcome; the means exist",
        _FELLER,
    ),
    Entry(
        "additivity",
        "Additivity",
        r"$\Pr[A \vee B] = \Pr[A] + \Pr[B] - \Pr[A \wedge B]$, and what never happens has "
        "probability 0",
        "None",
        _FELLER,
    ),
    Entry(
        "variance",
        "Variance of a sum",
        r"$\mathrm{Var}[aX + b] = a^2\,\mathrm{Var}[X]$ and "
        r"$\mathrm{Var}[\sum_i X_i] = \sum_i \mathrm{Var}[X_i]$",
        "The terms are independent, the coefficients are fixed, and the variances exist",
        _FELLER,
    ),
    Entry(
        "linearity",
        "Linearity of expectation",
        r"$\mathbb{E}[aX + bY] = a\,\mathbb{E}[X] + b\,\mathbb{E}[Y]$",
        "The coefficients are fixed, and the means exist",
        _FELLER,
    ),
    Entry(
        "averaging",
        "Averaging",
        "Some fixed target is at least as hard as a random one",
        "The target is drawn independently of the points of the sample",
        "Alon and Spencer, The Probabilistic Method (1992)",
    ),
    Entry(
        "markov",
        "Markov's inequality",
        r"$\Pr[X \ge t] \le \mathbb{E}[X]/t$",
        r"$X \ge 0$ has a mean, and $t > 0$ is fixed",
        _UNDERSTANDING,
    ),
    Entry(
        "reverse-markov",
        "Reverse Markov inequality",
        r"$\Pr[X > a] \ge (\mathbb{E}[X] - a)/(b - a)$",
        r"$X \le b$ has a mean, and $a < b$ are fixed",
        _UNDERSTANDING,
    ),
    Entry(
        "chebyshev",
        "Chebyshev's inequality",
        r"$\Pr[|X - \mathbb{E}[X]| \ge t] \le \mathrm{Var}[X]/t^2$, which is at most $1/(4mt^2)$ "
        r"for a mean of $m$ independent variables in $[0, 1]$",
        "The variance exists, and $t > 0$ is fixed",
        _UNDERSTANDING,
    ),
    Entry(
        "jensen",
        "Jensen's inequality",
        r"$f(\mathbb{E}[X]) \le \mathbb{E}[f(X)]$, reversed for concave $f$",
        r"$f$ lies above its tangent at $\mathbb{E}[X]$, as a convex one does; the means exist",
        "Jensen (1906)",
    ),
    Entry(
        "hoeffding",
        "Hoeffding's inequality",
        r"$\Pr[\bar X - \mu \ge t] \le e^{-2mt^2/(b - a)^2}$, and the same for $\mu - \bar X$",
        rf"{_MEAN}; each lies in $[a, b]$, or $(b - a)^2$ is the mean of their squared widths; "
        r"$t \ge 0$ is fixed",
        "Hoeffding (1963)",
    ),
    Entry(
        "hoeffding-two-sided",
        "Hoeffding's inequality, two-sided",
        r"$\Pr[|\bar X - \mu| \ge t] \le 2e^{-2mt^2/(b - a)^2}$",
        rf"{_MEAN}; each lies in $[a, b]$; $t \ge 0$ is fixed",
        "Hoeffding (1963)",
    ),
    Entry(
        "hoeffding-lemma",
        "Hoeffding's lemma",
        r"$\mathbb{E}[e^{\lambda X}] \le e^{\lambda^2 (b - a)^2/8}$",
        r"$X$ lies in $[a, b]$ and has mean 0",
        "Hoeffding (1963)",
    ),
    Entry(
        "chernoff",
        "Chernoff bounds",
        r"$\Pr[\bar X \le (1 - g)p] \le e^{-g^2 mp/2}$ if $0 \le p \le \mu$ and $g \le 1$; "
        r"$\Pr[\bar X \ge (1 + g)p] \le e^{-g^2 mp/(2 + g)}$ if $p \ge \mu$; "
        r"so $\Pr[\mu - \bar X > \sqrt{2\mu L/m}] \le e^{-L}$ if $L \ge 0$",
        rf"{_MEAN}; each lies in $[0, 1]$; $g \ge 0$ and $p$ are fixed",
        "Chernoff (1952); Angluin and Valiant (1979)",
    ),
    Entry(
        "bernstein",
        "Bernstein's inequality",
        r"$\Pr[\bar X - \mu \ge t] \le e^{-mt^2/(2v + 2t/3)}$, and the same for $\mu - \bar X$",
        rf"{_MEAN}; each lies in $[0, 1]$; their average variance is at most $v$; $t > 0$",
        "Boucheron, Lugosi and Massart, Concentration Inequalities (2013)",
    ),
    Entry(
        "binomial-median",
        "Median of a binomial",
        r"$\Pr[\mathrm{Bin}(k, p) \ge l] \ge 1/2$",
        r"$l \le kp$ is an integer",
        "Kaas and Buhrman (1980)",
    ),
    Entry(
        "p-value",
        "A tail probability is rarely small",
        r"$\Pr[F(X) \le t] \le t$, where $F$ is the distribution function of $X$; so the true "
        r"error exceeds the inverse of the binomial tail at level $t$ with probability at most $t$",
        r"$t \ge 0$ is fixed",
        "Clopper and Pearson (1934); Langford (2005)",
    ),
    Entry(
        "tail-inverse",
        "The size of the binomial tail's inverse",
        r"The largest $p$ with $\Pr[\mathrm{Bin}(m, p) \le qm] \ge t$ is within a factor 3 of "
        r"$\min(1, q + \ln(1/t)/m)$",
        r"$qm$ is an integer from $0$ to $m$, and $0 < t \le 1/2$",
        "A corollary of the entries binomial-median and chernoff",
    ),
    Entry(
        "mcdiarmid",
        "McDiarmid's inequality",
        r"$\Pr[f(S) - \mathbb{E}[f(S)] \ge t] \le e^{-2t^2/(mc^2)}$, and the same below",
        r"Changing one of the $m$ independent examples moves $f$ by at most $c > 0$; $t \ge 0$",
        "McDiarmid (1989)",
    ),
    Entry(
        "bounded-differences",
        "Bounded differences",
        rf"Changing one example moves $\sup_h ({_ERR} - {_ERR_S})$ by at most $1/m$, and "
        "likewise with the gap reversed or in size, and the Rademacher complexity on the sample",
        "The class is fixed",
        _UNDERSTANDING,
    ),
    Entry(
        "massart",
        "Massart's lemma",
        r"$\mathbb{E}[\max_{a \in A} \frac{1}{m} \sum_i \sigma_i a_i] \le r\sqrt{2 \ln |A|}/m$; "
        r"so $\mathfrak{R}_m(\mathcal{H}) \le \sqrt{\ln \Pi_{\mathcal{H}}(m)/(2m)}$",
        r"$A$ is finite and not empty, its vectors have norm at most $r$, and the signs are fair",
        "Massart (2000)",
    ),
    Entry(
        "symmetrization",
        "Symmetrization",
        r"$\Pr[\exists h : A_h(S)] \le 2 \Pr[\exists h : A_h(S) \wedge B_h(S')]$ if each "
        rf"$\Pr[B_h(S')] \ge 1/2$; $\Pr[\exists h : |{_ERR} - {_ERR_S}| > t] \le "
        rf"2 \Pr[\exists h : |{_ERR_S} - {_ERR_GHOST}| > t/2]$ if $mt^2 \ge 2$; "
        rf"$\mathbb{{E}}[\sup_h ({_ERR} - {_ERR_S})] \le 2 \mathfrak{{R}}_m(\mathcal{{H}})$",
        "$S'$ is a second, independent sample, and the class is fixed",
        "Vapnik and Chervonenkis (1971); Bartlett and Mendelson (2002)",
    ),
    Entry(
        "exchangeability",
        "Exchangeability",
        r"Given the $m + k$ points of $S$ and $S'$, every split of them is as likely, and so is "
        r"every swap of pairs; a union bound then needs only the $\Pi_{\mathcal{H}}(m + k)$ "
        "labellings of those points",
        "Both samples are i.i.d., and the class is fixed",
        f"Vapnik and Chervonenkis (1971); {_BLUMER}",
    ),
    Entry(
        "sauer-shelah",
        "Sauer-Shelah lemma",
        r"$\Pi_{\mathcal{H}}(m) \le \sum_{i=0}^{d} \binom{m}{i}$",
        "The VC dimension is at most $d$",
        "Sauer (1972); Shelah (1972)",
    ),
    Entry(
        "erm-decomposition",
        "Decomposition of the excess risk",
        rf"If $|{_ERR} - {_ERR_S}| \le t$ for every $h$, then "
        rf"$\mathrm{{err}}(g) \le \inf_h {_ERR} + 2t$",
        "$g$ minimises the empirical risk over the class",
        _UNDERSTANDING,
    ),
    Entry(
        "unseen-label",
        "An unseen label is a coin toss",
        r"The mean error on a set $X$ is at least $\frac12 \sum_{x \in X} D(x) \Pr[x \notin S]$",
        "The labels of $X$ are fair coins, and the learner sees only the labelled sample",
        "Ehrenfeucht, Haussler, Kearns and Valiant (1989)",
    ),
    Entry(
        "two-targets",
        "Two targets that look alike",
        r"On one of two targets that differ only at $x$, the learner errs at $x$ with probability "
        r"at least $\Pr[x \notin S]$, or half of that if it is randomised",
        "One other point has the rest of the mass",
        _BLUMER,
    ),
    Entry(
        "change-of-measure",
        "Change of measure",
        r"$\mathbb{E}_{h \sim Q}[f(h)] \le \mathrm{KL}(Q \| P) + "
        r"\ln \mathbb{E}_{h \sim P}[e^{f(h)}]$; "
        r"by convexity, the left side may be taken at the risks averaged over $Q$",
        r"$f$ is a convex function of the two risks, and $\mathrm{KL}(Q \| P)$ is finite",
        "Donsker and Varadhan (1975)",
    ),
    Entry(
        "exponential-moment",
        "Exponential moments of the gap",
        rf"$\mathbb{{E}}[e^{{m\,\mathrm{{kl}}({_ERR_S} \| {_ERR})}}] \le 2\sqrt{{m}}$ for "
        rf"$m \ge 8$, and $\mathbb{{E}}[e^{{(2m - 1)({_ERR} - {_ERR_S})^2}}] \le 4m$",
        "$h$ is fixed, or drawn from a prior that is fixed before the sample",
        "Maurer (2004); McAllester (2003)",
    ),
    Entry(
        "exponential-loss",
        "AdaBoost's weights telescope",
        r"The training error of the vote is at most $\prod_t 2\sqrt{e_t (1 - e_t)}$",
        "The weak hypothesis of round $t$ has weighted error $e_t$, with $0 < e_t < 1$",
        "Freund and Schapire (1997)",
    ),
    Entry(
        "stirling-robbins",
        "Stirling's formula with Robbins' bounds",
        r"$\ln n! = (n + \frac12) \ln n - n + \frac12 \ln 2\pi + r$ with "
        r"$\frac{1}{12n + 1} < r < \frac{1}{12n}$",
        r"$n \ge 1$ is an integer",
        "Robbins (1955)",
    ),
    Entry(
        "stirling-series",
        "Stirling's series",
        r"$\ln x! = (x + \frac12) \ln x - x + \frac12 \ln 2\pi + \frac{1}{12x} + O(x^{-3})$",
        r"$x \to \infty$",
        "Stirling (1730)",
    ),
    Entry(
        "lambert-series",
        "Lambert's function at its ends",
        r"$W(x) = L_1 - L_2 + L_2/L_1 + O(L_2^2/L_1^2)$ with $L_1 = \ln|x|$ and $L_2 = \ln|L_1|$",
        r"On the branch $0$ as $x \to \infty$, and on the branch $-1$ as $x$ rises to $0$",
        "Corless, Gonnet, Hare, Jeffrey and Knuth (1996)",
    ),
    Entry(
        "binomial-tail-order",
        "The order of a binomial tail",
        r"$\sum_{i \le d} r^i \binom{n}{i}$ has the order of "
        r"$r^d \binom{n}{d} n/(\mu - d + \sqrt{n})$ "
        r"if $d < \mu$, and otherwise of $(1 + r)^n$",
        r"$r > 0$ is fixed, and $\mu = rn/(1 + r)$",
        "McKay (1989)",
    ),
    Entry(
        "basel",
        "The Basel sum",
        r"$\sum_{k=1}^{\infty} 1/k^2 = \pi^2/6$",
        "None",
        "Euler (1735)",
    ),
)

TABLE = {entry.name: entry for entry in _ENTRIES}


def _cite(name: str, conditions: Iterable[Term], conclusion: Term, *used: Theorem) -> Theorem:
    """An instance of an entry, for the modules of this package alone."""
    cites = [TABLE[name].name, *(other for theorem in used for other in theorem.cites)]
    return _mint(conditions, conclusion, cites)
