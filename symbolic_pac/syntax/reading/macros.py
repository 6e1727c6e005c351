"""What common macros print, for a fragment that uses them and never defines them."""

import re

_SPELLED = {
    r"\mathbb{E}": "E EE Ex Exp Expect expect bE Eb",
    r"\mathbb{P}": "P PP Prob prob pr bP Pb",
    r"\mathbb{R}": "R RR Reals reals real Real",
    r"\mathbb{N}": "N NN",
    r"\mathbb{Z}": "Z ZZ",
    r"\mathbb{1}": "ind Ind indic indicator one I",
    r"\mathcal{H}": "H HH",
    r"\mathcal{D}": "D DD",
    r"\mathcal{F}": "F FF",
    r"\mathcal{X}": "X XX",
    r"\mathcal{Y}": "Y YY",
    r"\varepsilon": "eps veps",
    r"\mathrm{d}": "dd diff dif ud rmd",
    r"\top": "T transpose trans",
    r"\frac{1}{2}": "half",
    r"\langle": "<",
    "(": "lp",
    ")": "rp",
    "[": "lb",
    "]": "rb",
    r"\mid": "given",
    r"\mathrm{Var}": "Var var",
    r"\mathrm{VCdim}": "VCdim VC vcdim",
    r"\mathrm{tr}": "tr Tr trace",
    **{rf"\mathrm{{{word}}}": word for word in ("sign", "sgn", "KL", "Cov", "err", "diag", "rank")},
}
_PLAIN = {"\\" + name: text for text, names in _SPELLED.items() for name in names.split()}
_FONTS = {
    r"\mathcal": re.compile(r"\\(?:(?:cal|mc|c)([A-Z])|([A-Z])(?:cal|space|c))"),
    r"\mathbb": re.compile(r"\\(?:bb([A-Z])|([A-Z])bb)"),
}
# Each with the brackets that it puts around its arguments, and their number
ENCLOSING = {
    **dict.fromkeys((r"\norm", r"\Norm", r"\enVert"), ("‖", "‖", 1)),
    r"\abs": ("|(", "|)", 1),
    r"\floor": ("⌊", "⌋", 1),
    r"\ceil": ("⌈", "⌉", 1),
    r"\qty": ("\\{", "\\}", 1),
    **dict.fromkeys((r"\set", r"\cbr"), ("\\{", "\\}", 1)),
    r"\sbr": ("[", "]", 1),
    **dict.fromkeys((r"\paren", r"\parens", r"\del", r"\rbr"), ("(", ")", 1)),
    **dict.fromkeys((r"\ip", r"\inner", r"\inprod", r"\innerproduct", r"\dotp"), ("⟨", "⟩", 2)),
}
# Braces after these may be an argument, around which the macro prints brackets.
APPLIED = frozenset({r"\mathbb{E}", r"\mathbb{P}", r"\mathbb{1}", r"\mathrm{Var}"})


def usual(command: str) -> str:
    """The LaTeX that nearly every author means by this command, or nothing."""
    for font, pattern in _FONTS.items():
        if found := pattern.fullmatch(command):
            return f"{font}{{{found[1] or found[2]}}}"
    return _PLAIN.get(command, "")
