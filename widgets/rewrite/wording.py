"""The filters and presets, in the writer's words."""

from PySide6.QtCore import QObject


class Wording(QObject):
    def presets(self) -> dict[str, str]:
        """Each one's label, by the text that it adds to a rule."""
        return {
            "ballpark": self.tr("Ballpark: common lyric words, near the old one"),
            "distastefulness": self.tr("Distastefulness: nothing that might offend"),
            "common_at_time(1800, 1899)": self.tr("Common word at a time"),
            "uncommon_slang": self.tr("Uncommon slang"),
            "new_meaning": self.tr("Ensure new meaning: no synonyms"),
            "poetic": self.tr("Poetic replacement: rhymes with the old word"),
        }

    def filters(self) -> dict[str, str]:
        return {
            "part_of_speech": self.tr("The same part of speech"),
            "stress": self.tr("The same stresses"),
            "rhyme(perfect)": self.tr("Only perfect rhymes with its partners"),
            "echo": self.tr("Rhymes with the old word"),
            "thesaurus": self.tr("A synonym of the old word"),
            "hypersphere(1.25)": self.tr("Within a distance of the old word"),
            "cosine(0.25, 1)": self.tr("Within a range of closeness to the target"),
            "collocation": self.tr("Seen beside a neighbouring word"),
            "frequency(3.5, 9)": self.tr("Within a range of frequency"),
            "period(1800, 1899)": self.tr("Used between two years"),
            "writing(lyrics)": self.tr("Used in lyrics (or poetry, fiction, spoken, chat)"),
            "writing(mine)": self.tr("Used in my own songs"),
            "prescriptive": self.tr("In a standard dictionary"),
            "descriptive": self.tr("In a dictionary of common speech"),
            "obscenity": self.tr("No obscenity"),
            "profanity": self.tr("No profanity"),
            "vulgarity": self.tr("No vulgarity"),
            "ignore(stress)": self.tr("Let the stresses change"),
            "ignore(rhyme)": self.tr("Let the rhymes go"),
        }

    def stopped_by(self, name: str) -> str:
        return self.tr("no other word passes the filter “{0}”").format(name)
