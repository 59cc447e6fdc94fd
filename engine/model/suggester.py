"""From a request to ranked lines: search, check, proofread, mend the endings that need it, and rank."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

import numpy as np

from ..phonetics.reader import Reader
from ..rhyme.score import Ear
from .backend import LineModel
from .brief import Brief
from .checking import check, placed
from .constraints import Rules, WordTable
from .proofreading import Reading, proofread
from .ranking import Candidate, best
from .request import Request, Suggestion
from .search import Search
from .sequence import Script
from .vocabulary import Mark

_MOST_ROWS = 192
# For each line offered, how many are proofread, how many mended, and how many of those read with no verse.
_PROOFREAD, _MENDED, _FINALISTS = 4, 1.5, 2


class Suggester:
    def __init__(self, model: LineModel, reader: Reader, ear: Ear) -> None:
        self.model, self._reader, self._ear = model, reader, ear
        self._table = WordTable(model.vocabulary, ear)
        self._language = model.vocabulary.language

    def suggest(self, request: Request) -> list[Suggestion]:
        *_, final = self.stream(request)
        return final

    def stream(self, request: Request) -> Iterator[list[Suggestion]]:
        """Yield the best lines so far after every pass of the network. Stop asking to cancel."""
        brief = Brief(request, self.model, self._reader)
        on_the_bar = cache(partial(placed, brief=brief))
        for candidates in self.candidates(brief):
            yield list(map(on_the_bar, best(candidates, self._language, request.count, varied=True)))

    def candidates(self, brief: Brief) -> Iterator[list[Candidate]]:
        request, language = brief.request, self._language
        found: dict[str, Candidate] = {}
        rows = min(self.model.rows * max(1, request.count // 8), _MOST_ROWS)
        for goal in brief.goals():
            rules = Rules(self._table, goal)
            for drafts in Search(self.model.backend, rules, rows, request.seed).run(*brief.prompt(goal)):
                for draft in drafts:
                    if candidate := check(draft.words, draft.beats, draft.logp, brief, goal, self._ear):
                        found.setdefault(candidate.suggestion.text, candidate)
                yield list(found.values())
            if len(found) >= request.count:
                break
        wanted = max(request.count, 6)
        shortlist = best(list(found.values()), language, _PROOFREAD * wanted, each=3)
        shortlist, readings = self._read_forward(shortlist, brief)
        yield shortlist
        mended = [
            each
            for each in self._mended(shortlist, readings, brief, rules)
            if each.suggestion.text not in found
        ]
        shortlist += self._read_forward(best(mended, language, round(_MENDED * wanted), each=2), brief)[0]
        yield shortlist
        yield self._read_alone(best(shortlist, language, _FINALISTS * wanted, varied=True, each=2), brief)

    def _read_forward(
        self, candidates: list[Candidate], brief: Brief
    ) -> tuple[list[Candidate], list[Reading]]:
        lines = [brief.entries(each.suggestion.line) for each in candidates]
        readings = proofread(self.model.backend, brief.context(), lines, brief.frequency)
        return [_with_reading(*pair) for pair in zip(candidates, readings, strict=True)], readings

    def _mended(
        self, candidates: Sequence[Candidate], readings: Sequence[Reading], brief: Brief, rules: Rules
    ) -> Iterator[Candidate]:
        """A line that misses its last word has often led up to another: "the middle of the seat"."""
        if rules.goal.ending:
            return
        entries, merits = self.model.vocabulary.entries, rules.last_word_merits()
        for candidate, reading in zip(candidates, readings, strict=True):
            logps = reading.last[self._table.first_columns]
            for index in np.argpartition(logps + merits, -2)[-2:]:
                if logps[index] > reading.words[-1] and np.isfinite(merits[index]):
                    words = (*candidate.words[:-1], entries[index])
                    if mended := check(words, candidate.beats, 0, brief, rules.goal, self._ear):
                        hoped = reading._replace(words=np.append(reading.words[:-1], logps[index]))
                        evidence = mended.evidence._replace(written=candidate.evidence.written, mended=1)
                        yield _with_reading(mended._replace(evidence=evidence), hoped)

    def _read_alone(self, candidates: list[Candidate], brief: Brief) -> list[Candidate]:
        """Reading with no verse shows what the verse adds."""
        nothing = Script(self.model.vocabulary)
        nothing.mark(Mark.START)
        lines = [brief.entries(each.suggestion.line) for each in candidates]
        readings = proofread(self.model.backend, nothing, lines, brief.frequency)
        return [
            each._replace(evidence=each.evidence._replace(alone=reading.total / each.suggestion.syllables))
            for each, reading in zip(candidates, readings, strict=True)
        ]


def _with_reading(candidate: Candidate, reading: Reading) -> Candidate:
    forward = reading.total / candidate.suggestion.syllables
    evidence = candidate.evidence._replace(
        forward=forward,
        alone=forward,
        landing=float(reading.words[-1]),
        stop=reading.stop,
        worst=float(reading.words.min()),
    )
    return candidate._replace(evidence=evidence)
