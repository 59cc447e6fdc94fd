"""How endings sound after a stem."""

from .spelling import is_vowel

_HISSING = frozenset({"S", "Z", "SH", "ZH", "CH", "JH"})
_VOICELESS = frozenset({"P", "T", "K", "F", "TH", "S", "SH", "CH"})


def with_s(stem: list[str]) -> list[str]:
    if stem[-1] in _HISSING:
        return [*stem, "IH0", "Z"]
    return [*stem, "S" if stem[-1] in _VOICELESS else "Z"]


def with_ed(stem: list[str]) -> list[str]:
    if stem[-1] in ("T", "D"):
        return [*stem, "IH0", "D"]
    return [*stem, "T" if stem[-1] in _VOICELESS else "D"]


def without_g(phones: list[str]) -> list[str] | None:
    """ "Running" as "runnin'". None for "sing", which has no g to drop."""
    if phones[-1] == "NG" and phones[-2] != "IH1" and sum(map(is_vowel, phones)) > 1:
        return [*phones[:-2], "IH0", "N"]
    return None
