"""Samples, classes and laws, once a declaration has said what they are."""

import pytest

from symbolic_pac.documents import check_text

ACCEPTED = ("proved", "follows")
DEPENDENT = "In a time series the examples are not independent.\n\n"
IID = "% pac: the examples are i.i.d.\n% pac: nothing else is assumed of the sample\n"
HOEFFDING = r"Fix $h$. Then $P(|L_S(h) - L_D(h)| > t) \le %s e^{-2mt^2}$."
CHOSEN = "The class is chosen using the data.\n\n"
UNION = r"Let $H$ be finite. Then $P(\exists h \in H: L_D(h) - L_S(h) > t) \le %s e^{-2mt^2}$."
RAYS = (
    r"Let $F = \{f : f(x) = \mathrm{step}(x - a)\}$."
    "\n% pac: $F$ is the class of positive rays\n% pac: $V(F) := VCdim(F)$\n"
)
ERM = (
    r"Let $H$ be finite. Let $g = \arg\min_{h \in H} \frac{1}{m} \sum_{i=1}^{%s}"
    r" \mathbf{1}[h(x_i) \ne y_i]$. Let $f \in H$. Then $L_S(g) %s L_S(f)$."
)
DIE = r"Let $U$ be uniform on $\{1, 2, 6\}$. Then "
COIN = "% pac: $W$ takes values in $\\{0, 2\\}$\n% pac: $P(W = 2) = 1/3$\nThen "
PAIR = "Let $U$ and $V$ be uncorrelated. Then "
RANGES = (
    r"Let $Z_1, \dots, Z_n$ be independent with $a_i \le Z_i \le b_i$, and let $t > 0$. Then "
    r"$P(\sum_{i=1}^n (Z_i - E[Z_i]) \ge t) \le \exp(-%s / \sum_{i=1}^n (b_i - a_i)^2)$."
)
SIGNS = (
    r"Let $\sigma_1, \dots, \sigma_n$ be independent random signs."
    r" Let $a_1, \dots, a_n$ be real."
    r" Then $E_{\sigma_1 \cdots \sigma_n}[(\sum_{i=1}^n \sigma_i a_i)^2] = %s \sum_{i=1}^n a_i^2$."
)
MEMBERS = (
    r"Let $G$ be a class of functions with values in $[0, 1]$. Then "
    r"$\sup_{g_h \in G} (\hat{E}_S[g_h] - E[g_h]) %s \sup_{g_h \in G} |\hat{E}_S[g_h] - E[g_h]|$."
)
RIGHT_AND_WRONG = [
    ("", SIGNS % "", SIGNS % "2"),
    ("", MEMBERS % r"\le", MEMBERS % r"\ge"),
    (DEPENDENT + IID, HOEFFDING % "2", HOEFFDING % "0.5"),
    (CHOSEN + "% pac: H is fixed before the sample\n", UNION % "|H|", UNION % ""),
    (RAYS, "Then $V(F) = 1$.", "Then $V(F) = 2$."),
    ("", ERM % ("m", r"\le"), ERM % ("m", r"\ge")),
    (DIE, "$E[U] = 3$.", "$E[U] = 2$."),
    (r"Let $X$ be uniform on $\{1, \dots, 6\}$. Then ", "$Var(X) = 35/12$.", "$Var(X) = 3$."),
    (DIE, r"$P(U < 5) = 2/3$.", r"$P(U > 2) = 2/3$."),
    (COIN, "$E[W] = 2/3$.", "$E[W] = 1/3$."),
    ("Let $P(W = 1) = 1/4$ and $P(W = 5) = 3/4$. Then ", "$E[W] = 4$.", "$E[W] = 3$."),
    (PAIR, "$Var(U + V) = Var(U) + Var(V)$.", "$Var(U - V) = Var(U) - Var(V)$."),
    (PAIR, "$E[UV] = E[U] E[V]$.", "$E[U^2 V^2] = E[U^2] E[V^2]$."),
    (
        "Let $X$ be a random variable, and $Y > 0$.\n% pac: Y is not random\nThen ",
        "$E[XY] = Y E[X]$.",
        "$Var(XY) = Y Var(X)$.",
    ),
    ("", RANGES % "2t^2", RANGES % "2t"),
]


def verdict(text):
    return check_text(text).steps[-1].verdict


@pytest.mark.parametrize(("setting", "right", "wrong"), RIGHT_AND_WRONG)
def test_the_right_step_is_supported_and_the_wrong_one_refuted(setting, right, wrong):
    assert verdict(setting + right) in (*ACCEPTED, "tested")
    assert verdict(setting + wrong) == "refuted"


@pytest.mark.parametrize(
    "text",
    [
        DEPENDENT + HOEFFDING % "2",
        DEPENDENT + "% pac: the examples are identically distributed\n" + HOEFFDING % "2",
        "% pac: the examples are i.i.d.\nWe begin. " + DEPENDENT + HOEFFDING % "2",
        CHOSEN + UNION % "|H|",
        CHOSEN + "Fix $H$. " + UNION % "|H|",
        r"Let $\sigma_1, \dots, \sigma_n$ be independent random signs. Then "
        r"$E_{\sigma_1 \cdots \sigma_{n-1}}[\sum_{i=1}^{n-1} \sigma_i + \sigma_n] = 0$.",
        r"Let $l(a, b) = (a - b)^2$. Let $g = \arg\min_{h \in H} \sum_{i=1}^m l(h(x_i), y_i)$. "
        r"Let $f \in H$. Then $err_S(g) \le err_S(f)$.",
        ERM % ("m-1", r"\le"),
        r"Let $X$ and $Y$ be random variables. Given $Z$, $Y$ is not random. So $E[XY] = Y E[X]$.",
        r"Let $U$ and $V$ be not uncorrelated. Then $E[UV] = E[U] E[V]$.",
    ],
)
def test_less_than_that_proves_nothing(text):
    assert verdict(text) not in (*ACCEPTED, "tested")


def test_part_of_a_law_refutes_no_value():
    assert verdict("Let $P(W = 1) = 1/4$. Then $E[W] = 4$.") != "refuted"


def test_to_call_variables_uncorrelated_does_not_make_their_laws_free():
    text = r"Since $x_1$ and $x_2$ are uncorrelated, we go on. Then $E[x_1^2/10] = Var(x_1)/10$."
    assert not check_text(text).mistakes
