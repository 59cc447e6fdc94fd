"""A beam search for the new words of one line, which the line model reads from left to right."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..meaning.tables import Array
from ..model.vocabulary import Entry
from .critic import Cursor
from .offers import Offer, offer_for
from .prospects import Prospects
from .request import Choices
from .slots import Slot

_READ_AFTER = 4  # entries after the last new word; later ones hardly depend on it
_NARROWEST = 4
_DRAFTS_A_WORD = 4  # the most drafts that may share their newest word
_KEPT_WORDS = 1.4  # the weight of the template's own words, in which bad grammar shows
_SECOND_READING = 0.8  # the weight of the second reader's verdict on a whole line


class Draft(NamedTuple):
    score: float
    choices: dict[str, str]  # its new words, and the rhymes that would answer them in later lines
    cursor: Cursor
    telling: float = 0.0  # the worth of its word that most calls the theme to mind
    vowel: bool | None = None  # whether the next word must open with one, after "an" or "a"


class LineSearch:
    """`pending` are the words still to be chosen, in these `gaps` or in later lines."""

    def __init__(
        self, prospects: Prospects, gaps: Sequence[Slot], choices: Choices, pending: Collection[str]
    ) -> None:
        self._pools, self._template = prospects.pools, prospects.pools.template
        self._line, self._choices = gaps[0].line, choices
        self._critic, self._second_reader = prospects.readers_for(gaps[0].language)
        self._lexicon = self._pools.lexicon(gaps[0].key)
        offers = {slot: offer_for(slot, prospects, choices, pending) for slot in gaps}
        self._offers = {slot: offer for slot, offer in offers.items() if np.isfinite(offer.merit).any()}

    def run(self, budget: int) -> list[Draft]:
        """Drafts, best first, for about `budget` tokens of the model's reading."""
        if not (gaps := list(self._offers)):
            return []
        text = self._critic.text(self._template.line(self._line, self._choices))
        entries, spans = text.entries, list(map(text.span, gaps))
        starts = [span.start - bool(slot.article) for slot, span in zip(gaps, spans, strict=True)]
        stop = min(len(entries), spans[-1].stop + _READ_AFTER)
        width = max(_NARROWEST, budget // (stop - starts[0]))
        drafts = [Draft(0.0, {}, self._critic.open([(text, entries[: starts[0]], False)])[0][-1])]
        for slot, span, until in zip(gaps, spans, [*starts[1:], stop], strict=True):
            drafts = self._with_articles(drafts[: width // 2]) if slot.article else drafts
            if not (drafts := self._filled(drafts, slot, entries[span.stop : until], width)):
                return []
        ends = [self._critic.odds_of_end(draft.cursor) * (stop == len(entries)) for draft in drafts]
        return _ranked(drafts, _KEPT_WORDS * np.array(ends))

    def read_again(self, drafts: list[Draft]) -> list[Draft]:
        """In the order that the second reader's verdict puts them, if there is one."""
        if not (self._second_reader and drafts):
            return drafts
        lines = [self._template.line(self._line, {**self._choices, **draft.choices}) for draft in drafts]
        return _ranked(drafts, _SECOND_READING * self._second_reader.fluency([line.text for line in lines]))

    def _with_articles(self, drafts: list[Draft]) -> list[Draft]:
        forks = [draft._replace(vowel=vowel) for draft in drafts for vowel in (False, True)]
        runs = [self._critic.spell("an" if fork.vowel else "a") for fork in forks]
        return self._read(forks, runs, kept=0)

    def _filled(self, drafts: list[Draft], slot: Slot, kept: list[Entry], width: int) -> list[Draft]:
        """The best drafts with one more new word, and the template's words that follow it."""
        if slot.key in drafts[0].choices:  # It is repeated in this line, or answers an earlier word of it.
            chosen = [draft._replace(vowel=None) for draft in drafts if self._has_its_article(draft, slot)]
        else:
            chosen = list(islice(self._likeliest(drafts, slot, self._offers[slot], width), width))
        runs = [[*self._critic.spell(draft.choices[slot.key]), *kept] for draft in chosen]
        return self._read(chosen, runs, len(kept)) if chosen else []

    def _read(self, drafts: list[Draft], runs: list[list[Entry]], kept: int) -> list[Draft]:
        """The last `kept` entries of each run are the template's."""
        read = self._critic.read_on([draft.cursor for draft in drafts], runs)
        moved = [draft._replace(cursor=cursor) for draft, (cursor, _) in zip(drafts, read, strict=True)]
        return _ranked(
            moved, (odds.sum() + (_KEPT_WORDS - 1) * odds[len(odds) - kept :].sum() for _, odds in read)
        )

    def _likeliest(self, drafts: list[Draft], slot: Slot, offer: Offer, width: int) -> Iterator[Draft]:
        """Drafts with a word for the slot, which the model has yet to read, in the order of their hopes."""
        pool, counts = self._pools.of(slot.key), Counter[int]()
        hopes = self._hopes(drafts, slot, offer).ravel()
        best = np.argpartition(-hopes, min(len(hopes) - 1, width * width))[: width * width]
        best = best[np.isfinite(hopes[best])]
        for at in best[np.argsort(-hopes[best], kind="stable")].tolist():
            draft, place = drafts[at // len(pool.rows)], at % len(pool.rows)
            number = int(pool.rows[place])
            new = {
                slot.key: self._lexicon.words[number],
                **(offer.rhymes.answers[number] if offer.rhymes else {}),
            }
            if counts[number] < _DRAFTS_A_WORD and not self._repeats(draft, new):
                counts[number] += 1
                telling = max(draft.telling, pool.telling[place])
                score = draft.score + offer.merit[place] + telling - draft.telling
                yield Draft(score, draft.choices | new, draft.cursor, telling)

    def _hopes(self, drafts: list[Draft], slot: Slot, offer: Offer) -> Array:
        """For each draft and each word of the pool, about the score that they would have together."""
        pool = self._pools.of(slot.key)
        hopes = self._critic.odds([draft.cursor for draft in drafts], pool.rows) + (offer.merit + offer.ahead)
        for hope, draft in zip(hopes, drafts, strict=True):
            hope += draft.score + np.maximum(pool.telling - draft.telling, 0)
            if draft.vowel is not None:
                hope[self._lexicon.opens_with_vowel[pool.rows] != draft.vowel] = -np.inf
        return hopes

    def _has_its_article(self, draft: Draft, slot: Slot) -> bool:
        (number,) = self._lexicon.numbers([draft.choices[slot.key]])
        return draft.vowel in (None, self._lexicon.opens_with_vowel[number])

    def _repeats(self, draft: Draft, new: Choices) -> bool:
        taken = self._lexicon.numbers(draft.choices.values())
        return any(self._lexicon.are_kin(number, taken) for number in self._lexicon.numbers(new.values()))


def _ranked(drafts: list[Draft], gains: Iterable[float]) -> list[Draft]:
    scored = (draft._replace(score=draft.score + gain) for draft, gain in zip(drafts, gains, strict=True))
    return sorted(scored, key=lambda draft: -draft.score)
