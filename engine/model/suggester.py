"""From a request to ranked lines: search, check each line as the editor will read it, and rank."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..flow.marks import FlowMarks
from ..flow.placement import place
from ..meaning.offence import is_slur, is_swearing
from ..phonetics.reader import Reader
from ..rhyme.score import Ear, Rhyme
from ..song.song import Line
from .backend import LineModel
from .brief import Brief
from .constraints import Goal, Rules, WordTable, rhymes_well
from .ranking import Evidence, echo, forward_logp, repeats
from .request import Constraint, Request, Suggestion
from .search import Draft, Search
from .sequence import Script
from .vocabulary import Mark

_MOST_ECHO = 0.45
_SHORTLIST = 2.5  # lines read again in reading order, for each one offered


class Candidate(NamedTuple):
    draft: Draft
    suggestion: Suggestion
    evidence: Evidence

    @property
    def rank(self) -> tuple[int, float]:
        return len(self.suggestion.gave_way), -self.evidence.score


class Suggester:
    def __init__(self, model: LineModel, reader: Reader, ear: Ear) -> None:
        self.model, self._reader, self._ear = model, reader, ear
        self._table = WordTable(model.vocabulary, ear)

    def suggest(self, request: Request) -> list[Suggestion]:
        *_, final = self.stream(request)
        return final

    def stream(self, request: Request) -> Iterator[list[Suggestion]]:
        """Yield the best lines so far after every pass of the network. Stop asking to cancel."""
        for candidates in self.candidates(request):
            chosen = _varied(candidates, request.count)
            yield [replace(each.suggestion, score=each.evidence.score) for each in chosen]

    def candidates(self, request: Request) -> Iterator[list[Candidate]]:
        brief = Brief(request, self.model, self._reader)
        found: dict[str, Candidate] = {}
        rows = min(self.model.rows * max(1, request.count // 8), 192)
        for goal in brief.goals():
            search = Search(self.model.backend, Rules(self._table, goal), rows, request.seed)
            for drafts in search.run(*brief.prompt(goal)):
                for candidate in filter(None, (self._check(draft, brief, goal) for draft in drafts)):
                    found.setdefault(candidate.suggestion.text, candidate)
                yield list(found.values())
            if len(found) >= request.count:
                break
        yield self._read_forward(_varied(list(found.values()), round(_SHORTLIST * request.count), 2), brief)

    def _check(self, draft: Draft, brief: Brief, goal: Goal) -> Candidate | None:
        """Words may be read differently in their line than alone, so the whole line is judged afresh."""
        request, vocabulary = brief.request, self.model.vocabulary
        written = vocabulary.join(draft.words[: len(draft.words) - len(goal.ending)])
        text = _joined(request.opening, written, request.ending)
        echoed = echo(draft.words, brief.verse)
        if text in self.model.seen or text == request.like or (echoed > _MOST_ECHO and not goal.ending):
            return None
        if is_slur(written) or (is_swearing(written) and not request.swearing):
            return None
        syllables = brief.syllables_in(Line(text))
        rhyme = self._ear.compare(brief.rhyme, syllables)
        gave_way = self._unmet(text, rhyme, brief)
        if "rhyme" in gave_way and goal.rhyme and goal.rhyme_bonus is None and not goal.ending:
            return None
        words = self._reader.read(text)
        beats = [beat for word, beat in zip(draft.words, draft.beats, strict=True) if word.syllables]
        marks = FlowMarks(
            model_beats=tuple(
                max(word.syllables, key=lambda syllable: syllable.stress == 1).start
                for word, beat in zip(words[::-1], beats[::-1], strict=False)
                if beat and word.syllables
            )[::-1]
        )
        placement = place(words, meter=request.meter, groove=request.groove, marks=marks)
        suggestion = Suggestion(
            text, len(syllables), placement.on_beat, marks.model_beats, rhyme, gave_way, 0
        )
        logp = draft.logp / goal.syllables
        miscount = abs(len(syllables) - brief.syllables)
        strength = rhyme.strength if rhyme else 0.0
        return Candidate(
            draft, suggestion, Evidence(logp, logp, logp, strength, echoed, repeats(draft.words), miscount)
        )

    def _unmet(self, text: str, rhyme: Rhyme | None, brief: Brief) -> tuple[Constraint, ...]:
        request = brief.request
        stresses = [syllable.stress for syllable in brief.syllables_in(Line(text), sung=False)]
        clashes = any({a, b} == {0, 1} for a, b in zip(stresses, brief.stresses, strict=False))
        failed: dict[Constraint, bool] = {
            "syllables": abs(len(stresses) - brief.syllables) > 1,
            "depth": bool(brief.rhyme) and request.depth > max(1, rhyme.depth if rhyme else 0),
            "stress": bool(brief.stresses) and (clashes or len(stresses) != len(brief.stresses)),
            "word": request.word.casefold() not in text.casefold(),
            "rhyme": bool(brief.rhyme) and not rhymes_well(rhyme),
        }
        return tuple(name for name, fails in failed.items() if fails)

    def _read_forward(self, candidates: list[Candidate], brief: Brief) -> list[Candidate]:
        """Reading order shows a wrenched ending, and reading with no verse shows what the verse adds."""
        if not candidates:
            return []
        lines = [brief.entries(each.suggestion.line) for each in candidates]
        nothing = Script(self.model.vocabulary)
        nothing.mark(Mark.START)
        after, alone = (
            forward_logp(self.model.backend, context, lines, brief.frequency)
            for context in (brief.context(), nothing)
        )
        return [
            each._replace(evidence=each.evidence._replace(forward=a / count, alone=b / count))
            for each, a, b in zip(candidates, after, alone, strict=True)
            for count in [each.suggestion.syllables]
        ]


def _varied(candidates: Sequence[Candidate], count: int, each: int = 1) -> list[Candidate]:
    """The best `count`, with no ending used more than `each` times until the others have run out."""
    used: Counter[str] = Counter()
    ordered = []
    for candidate in sorted(candidates, key=lambda candidate: candidate.rank):
        ending = candidate.draft.words[-1].text
        ordered.append((len(candidate.suggestion.gave_way), used[ending] // each, len(ordered), candidate))
        used[ending] += 1
    return [candidate for *_, candidate in sorted(ordered)[:count]]


def _joined(opening: str, written: str, ending: str) -> str:
    """The writer's own words stay as typed. A space goes between parts unless both sides are Mandarin."""
    text = opening
    for part in filter(None, (written, ending.strip())):
        spaced = text and not text[-1].isspace() and (text[-1].isascii() or part[0].isascii())
        text += " " * bool(spaced and part[0] != ",") + part
    return text if opening else re.sub("^'?[a-z]", lambda start: start[0].upper(), text)
