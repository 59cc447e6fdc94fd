"""Whether a composition still fits the words, and which of its phrases can be kept when it does not."""

from difflib import SequenceMatcher

from ..flow.tempo import Meter
from ..song.composition import Composition, Passage
from .form import Form, Phrase


def kept_passages(music: Composition, form: Form, meter: Meter) -> dict[int, int]:
    """For each phrase of `form` that has one, the index of the passage that it can still be sung to.

    New words keep the old tune if they have as many syllables.
    """
    if meter != music.meter:
        return {}
    sung = [index for index, passage in enumerate(music.passages) if passage.tune]
    phrases = form.phrases
    texts = [music.passages[index].syllables for index in sung], [phrase.spellings for phrase in phrases]
    pairs = [
        pair
        for _, start, stop, new_start, new_stop in SequenceMatcher(None, *texts, autojunk=False).get_opcodes()
        for pair in zip(range(new_start, new_stop), sung[start:stop], strict=False)
    ]
    return {phrase: index for phrase, index in pairs if _fits(music.passages[index], phrases[phrase])}


def is_current(music: Composition, form: Form, meter: Meter) -> bool:
    """Whether every phrase has its passage, and no passage is left over."""
    sung = sum(bool(passage.tune) for passage in music.passages)
    return len(kept_passages(music, form, meter)) == len(form.phrases) == sung


def _fits(passage: Passage, phrase: Phrase) -> bool:
    return len(passage.tune) == len(phrase.notes) and passage.pinned == phrase.pinned
