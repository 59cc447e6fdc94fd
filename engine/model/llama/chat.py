"""Any GGUF chat model as a line model: our marks become plain text, after a prompt that shows the form."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...phonetics.reader import Reader
from ...phonetics.syllable import Language
from ..backend import LineModel
from ..card import SHIPPED, find_model, read_card
from ..seen import SeenLines
from ..sequence import Step
from ..vocabulary import MARK_SPELLINGS, Mark, Tokens, Vocabulary
from .backend import LlamaBackend
from .runtime import Runtime

_ROWS = 24

_QUESTIONS: dict[Language, str] = {
    "en": """Write song lyrics in plain modern English. Start each line with its last word, \
then a bar, then the whole line, like this:
- train | I fell asleep on the early train
- rain | and woke up home in the pouring rain
- door | my mother stood at the kitchen door
- before | she didn't look this small before""",
    "zh": """写一段现代中文歌词。每行先倒着写最后两个字，再写一条竖线，然后写出整句，例如：
-车火 |我坐上最早的一班火车
-河小 |窗外闪过家乡那条小河
-口门 |妈妈还站在厨房的门口
-手挥 |她笑着远远地朝我挥手""",
}
_HINTS = {
    Mark.TOPIC: "The next line is about:",
    Mark.WORD: "The next line must say:",
    Mark.BEGUN: "Finish this line:",
    Mark.NEXT: "The line after the next will be:",
}


def chat_model(path: Path, language: Language, reader: Reader) -> LineModel:
    runtime = Runtime(path)
    anchor = len(runtime.tokenize("1"))

    def tokens(text: str) -> list[int]:
        """Some tokenizers put a space before any text. None joins a digit to what follows it."""
        return runtime.tokenize("1" + text)[anchor:]

    def spell(text: str) -> Tokens:
        return tuple(token + len(Mark) for token in tokens(text))

    marks = [tokens((MARK_SPELLINGS | _HINTS).get(mark, "-")) for mark in Mark]
    marks[Mark.START] = runtime.tokenize(runtime.chat(_QUESTIONS[language]), opening=True)

    def read(token: int) -> list[int]:
        return marks[token] if token < len(Mark) else [token - len(Mark)]

    def encode(steps: Sequence[Step]) -> list[NDArray[Any]]:
        return [np.array(read(step.token), np.int32) for step in steps]

    vocabulary = Vocabulary(language, read_card(find_model(SHIPPED[language])).words, spell, reader)
    backend = LlamaBackend(runtime, encode, [read(token)[0] for token in vocabulary.outputs], beats=False)
    return LineModel(vocabulary, backend, SeenLines.of(()), "rhyme-first", _ROWS)
