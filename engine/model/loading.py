"""A model file to a suggester that is ready to write."""

from dataclasses import replace
from pathlib import Path

from ..hub import Progress, fetch
from ..phonetics.reader import Reader
from ..phonetics.syllable import Language
from .backend import LineModel
from .card import Card, read_card
from .seen import SeenLines
from .vocabulary import vocabulary_of

BASE_FILES = ("config.json", "tokenizer.json", "model.safetensors")


def card_of(path: Path, base_folder: str = "") -> Card:
    """A model's card. A `base_folder` stands in for the base that it would download."""
    card = read_card(path)
    return replace(card, base=base_folder) if card.base and base_folder else card


def download(path: Path, base_folder: str, progress: Progress) -> None:
    """Fetch whatever a model needs that is not on this machine yet."""
    if path.suffix.lower() != ".gguf" and (base := card_of(path, base_folder).base):
        for name in BASE_FILES:
            fetch(base, name, progress)


def load_model(path: Path, language: Language, reader: Reader, base_folder: str = "") -> LineModel:
    """`language` is what a chat model is asked to write. Our own models know one language."""
    if path.suffix.lower() == ".gguf":
        from .llama.loading import load_gguf

        return load_gguf(path, language, reader)

    from .torch_backend import TorchBackend

    card = card_of(path, base_folder)
    vocabulary = vocabulary_of(card, reader)
    return LineModel(
        vocabulary, TorchBackend(path, card, vocabulary), SeenLines.read(path), card.order, card.rows
    )
