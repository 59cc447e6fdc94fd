import pytest

from barsmith.engine.phonetics.english import lexicon, numbers, spelling, unknown
from barsmith.engine.phonetics.reader import Reader, reading_of
from barsmith.engine.phonetics.syllable import syllables_of

read = Reader().read


def vowels(text):
    return " ".join(syllable.vowel for syllable in syllables_of(read(text)))


def sounds(text):
    return [phone for s in syllables_of(read(text)) for phone in (*s.onset, s.vowel, *s.coda)]


def letters(text):
    return "-".join(text[syllable.start : syllable.end] for syllable in syllables_of(read(text)))


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("tryna", "AY AH"), ("shawty", "AO IY"), ("runnin", "AH IH"), ("runnin'", "AH IH"), ("don’t", "OW"),
        ("gon'", "AA"), ("y'all", "AO"), ("finna", "IH AH"), ("makin", "EY IH"), ("trappin’", "AE IH"),
        ("’cause", "AH"), ("killaz", "IH AH"), ("drippy", "IH IY"), ("trapstar", "AE AA"),
        ("hahaha", "AA AA AA"), ("Beyoncé", "IY AA EY"), ("hmm", "AH"), ("mic", "AY"),
    ],
)  # fmt: skip
def test_slang_has_the_right_vowels(word, expected):
    assert vowels(word) == expected


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("24/7", "twenty four seven"), ("$100", "a hundred dollars"), ("'99", "ninety nine"),
        ("1999", "nineteen ninety nine"), ("2005", "two thousand five"), ("808s", "eight oh eights"),
        ("21st", "twenty first"), ("3:15", "three fifteen"), ("$4.99", "four ninety nine"),
        ("50%", "fifty percent"), ("1,000,000", "a million"), ("my 100 bars", "my hundred bars"),
        ("$5 million", "five million"), ("#1", "number one"), ("911", "nine one one"), ("mp3", "m p three"),
        ("10k", "ten k"), ("DJ", "dee jay"), ("DJs", "dee jays"), ("OGs", "oh jeez"), ("L.A.", "el ay"),
        ("from LA", "from el ay"), ("tbh", "tee bee h"), ("R&B", "are and be"),
        ("GIVE IT TO US", "give it to us"), ("plan A", "plan ay"), ("noooo", "no"), ("goood", "good"),
        ("looove", "love"), ("yeahh", "yeah"), ("pleeeaaase", "please"), ("sh*t", "shit"),
        ("colours", "colors"), ("lov'd", "loved"), ("ｆｌｏｗ", "flow"), ("'rain'", "rain"),
    ],
)  # fmt: skip
def test_reads_as_a_rapper_says_it(typed, said):
    assert sounds(typed) == sounds(said)


def test_a_year_is_sung_on_its_digits_and_not_its_apostrophe():
    assert letters("'99") == "9-9-9"


def test_only_an_ending_drops_its_g():
    assert sounds("runnin")[-1] == "N"
    assert vowels("robin") == "AA AH"
    assert vowels("sin") == "IH"


@pytest.mark.parametrize(
    "parted",
    [
        "run-ning",
        "lone-ly",
        "heart-break",
        "ta-ble",
        "pock-et",
        "tax-i",
        "qui-et",
        "beau-ti-ful",
        "D-J",
        "ba-byyy",
    ],
)
def test_each_syllable_is_on_its_own_letters(parted):
    assert letters(parted.replace("-", "")) == parted


def test_a_combining_accent_stays_with_its_letter():
    assert letters("cafe\u0301") == "ca-fe\u0301"


@pytest.mark.parametrize(
    ("line", "word", "reading"),
    [
        ("a lost cause", "cause", "K AO1 Z"), ("cause I can", "cause", "K AH0 Z"),
        ("I live for this", "live", "L IH1 V"), ("at a live show", "live", "L AY1 V"),
        ("we changed their lives", "lives", "L AY1 V Z"), ("she lives alone", "lives", "L IH1 V Z"),
        ("I can read your mind", "read", "R IY1 D"), ("I've read it twice", "read", "R EH1 D"),
        ("lost in the wind", "wind", "W IH1 N D"), ("wind it back", "wind", "W AY1 N D"),
        ("not a single tear", "tear", "T IH1 R"), ("don't tear it down", "tear", "T EH1 R"),
        ("close your eyes", "close", "K L OW1 Z"), ("hold me close", "close", "K L OW1 S"),
        ("spin that record", "record", "R EH1 K ER0 D"), ("we record at night", "record", "R AH0 K AO1 R D"),
        ("take the lead", "lead", "L IY1 D"), ("boots full of lead", "lead", "L EH1 D"),
        ("take a bow", "bow", "B AW1"), ("a bow and arrow", "bow", "B OW1"),
        ("it's no use", "use", "Y UW1 S"), ("I could use a friend", "use", "Y UW1 Z"),
        ("an open wound", "wound", "W UW1 N D"), ("all wound up", "wound", "W AW1 N D"),
        ("feel the bass", "bass", "B EY1 S"), ("I used to know", "used", "Y UW1 S T"),
    ],
)  # fmt: skip
def test_context_reads_a_heteronym(line, word, reading):
    assert next(reading_of(found) for found in read(line) if found.text == word) == reading


@pytest.mark.parametrize(
    ("line", "stresses"),
    [("I was in the dark with you", "0000101"), ("hit it", "10"), ("it", "1"), ("for you, for me", "0101")],
)
def test_function_words_are_unstressed_inside_a_phrase(line, stresses):
    assert "".join(str(syllable.stress) for syllable in syllables_of(read(line))) == stresses


@pytest.mark.parametrize(
    ("word", "count"), [("blorp", 1), ("snizzle", 2), ("flarbington", 3), ("zorbination", 4)]
)
def test_the_model_reads_a_word_never_seen(word, count):
    phones = unknown.guess(word)
    assert lexicon.commonness(word) < 0
    assert sum(map(spelling.is_vowel, phones)) == count
    assert sum(phone.endswith("1") for phone in phones) == 1


def test_every_page_of_the_dictionary_can_be_found():
    words = lexicon.words()
    assert len(words) > 120_000
    assert all(lexicon.commonness(word) >= 0 for word in [*words[::7], words[-1]])


def test_counts_in_full():
    assert " ".join(numbers.cardinal(2_040_113)) == "two million forty thousand one hundred thirteen"
