"""From a request to ranked lines: search, check, polish and rank."""

from collections.abc import Iterator
from functools import cache, partial

from ..phonetics.reader import Reader
from ..rhyme.score import Ear
from .backend import LineModel
from .brief import Brief
from .checking import check, placed
from .constraints import Rules, WordTable
from .polishing import polish
from .ranking import Candidate, best
from .request import Request, Suggestion
from .search import Search

_MOST_ROWS = 192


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
        request = brief.request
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
        yield from polish(list(found.values()), brief, rules)
