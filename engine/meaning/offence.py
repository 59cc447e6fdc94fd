"""Tell slurs, which are never offered, from swearing, which is the writer's choice.

English matches whole words with their inflections, so "class", "spice" and "Scunthorpe" pass. Mandarin has
no spaces, so it matches anywhere, once innocent words that contain an offence (他妈妈, 体操) are set aside.
"""

import re
import unicodedata
from dataclasses import dataclass


def _nouns(words: str) -> frozenset[str]:
    """Each word with its plurals. Only a hiss takes -es, which keeps "spices" and "japes" out."""
    forms = set()
    for word in words.split():
        forms |= {word, word + "es"} if word.endswith(("s", "x", "z", "ch", "sh")) else {word, word + "s"}
        if word.endswith("y"):
            forms.add(word[:-1] + "ies")
    return frozenset(forms)


def _verbs(stems: str) -> frozenset[str]:
    """The endings of each stem, which is spelt as it stands before -ing."""
    return frozenset(stem + ending for stem in stems.split() for ending in ("ed", "ing", "in"))


def _any_of(words: str) -> str:
    return "|".join(sorted(words.split(), key=len, reverse=True))


@dataclass(frozen=True, slots=True)
class _Offences:
    words: frozenset[str]
    fragments: re.Pattern[str]
    """What offends wherever it stands: Mandarin words, English phrases, and stems with no innocent use."""

    def found_in(self, text: str) -> bool:
        plain = _INNOCENT.sub(" ", unicodedata.normalize("NFKC", text).lower())
        spellings = [plain]
        if _STRETCH.search(plain):
            spellings += [_STRETCH.sub(r"\1", plain), _STRETCH.sub(r"\1\1", plain)]
        return any(
            self.fragments.search(spelling) or not self.words.isdisjoint(_WORD.findall(spelling))
            for spelling in spellings
        )


_WORD = re.compile(r"[a-z]+")
_STRETCH = re.compile(r"([a-z])\1{2,}")
_INNOCENT = re.compile(
    r"doo[- ]wop|spick? and span|cum laude|moby[- ]dick|chinks? (?:in|of)\b|pussy ?(?:cat|willow)"
    r"|homo sapiens|tit for tat|maine coon|cock[- ]a[- ]doodle|(?:pin|finger)[- ]prick|"
    + _any_of(
        "妈妈 媽媽 姑妈 姨妈 舅妈 大妈 干妈 爸妈 爹妈 姑娘 新娘 娘家 体操 體操 早操 做操 情操 节操 節操 曹操"
        " 操场 操場 操心 操作 操纵 操縱 操控 操劳 操勞 操练 操練 操持 操办 操守 操盘 操之过急 逼近 逼迫 逼真"
        " 支那些 支那么 支那麼 支那样 支那个 杂种优势 港口交 印度支那 做爱心 做爱做 做爱情 一次性 異性 异性"
        " 个性 理性 感性 路口交 出口交 入口交 人口交 生日你 今日你 明日你 昨日你 往日你 那日你 每日你"
    )
)

_SLURS = _Offences(
    _nouns(
        "abo beaner chinaman chinamen chink chinky coolie coon dago dagoes darkey darkie darky dyke fag faggy"
        " gippo golliwog gook gyp gyppo halfbreed heeb homo honkey honkie hymie injun jap jigaboo kaffir"
        " kafir kike kraut kyke ladyboy lesbo lezzie midget mongoloid mulatto negress negro negroes negroid"
        " nig niglet octoroon paki pickaninny pikey polack poofter quadroon raghead redskin retard sambo"
        " shemale sheeny spastic spaz spazz spic spick spik squaw tard towelhead trannie tranny wetback"
        " whitey wigga wigger wog wop yid zipperhead libtard gringo transvestite"
    )
    | {"queers", "retarded", "gypped", "jewed"},
    re.compile(
        r"(?<!s)nigg(?!l|ard)|\bn[*1!]+g+(?:a|er)|\bn\*+(?:a|er)|\bfagg?[oi]t|\bf\*+g|bull ?dyke"
        r"|ching[- ]chong|\b(?:porch monkey|jungle bunn|camel jockey|half[- ](?:breed|caste)|slant[- ]eye)"
        r"|\btar bab|"
        + _any_of(
            "黑鬼 尼哥 支那 小日本 日本鬼子 洋鬼子 鬼佬 高丽棒子 高麗棒子 韩国棒子 韓國棒子 印度阿三 红头阿三"
            " 紅頭阿三 老毛子 倭寇 倭奴 东亚病夫 東亞病夫 台巴子 鞑子 韃子 蛮子 蠻子 番仔 穆畜 死基佬 基佬"
            " 死玻璃 人妖 娘炮 娘娘腔 男人婆 弱智 智障 脑残 腦殘 残废 殘廢 乡巴佬 鄉巴佬"
        )
    ),
)

_SWEARING = _Offences(
    _nouns(
        "anal anus arse arsehole ass asshat asshole asswipe badass ballsack bastard bellend blowjob bollock"
        " boner boob booby boobie bugger butthole clit cock cocksucker crap crappy cum cumshot cunt dammit"
        " damn damnit deepthroat dick dickhead dildo douche douchebag dumbass fatass gangbang goddam goddamn"
        " goddammit goddamnit handjob hardass hoe horny jackass jizz kickass knobhead milf minge mofo nutsack"
        " piss poon poontang porn porno prick punani pussy rimjob schlong shite skank skanky slut slutty"
        " smartass thot tit tittie titty tosser turd twat wank wanker whore whorehouse fck fuk fuq fkn stfu"
        " wtf gtfo lmfao biatch beyotch effing bimbo sodding hooker bestiality clitoris cunnilingus ejaculate"
        " ejaculation fellatio genital incest masturbate masturbation necrophilia orgasm orgy penis"
        " pornography rape rapist rectum semen sodomy vagina vibrator vulva"
    )
    | _verbs("bugger crapp cumm goddamn jizz piss wank whor fck fuk ejaculat masturbat")
    | {"raped", "raping"},
    re.compile(
        r"fuck|bitch|\b(?:ape|bat|bull|chicken|dip|dog|horse|jack)?shit(?!ake)|\b(?:f|sh?|b|c|d|p|a)\*+[a-z]"
        r"|\b(?:jerk|jack)(?:s|ed|ing?)? off\b|\b(?:blow|hand) jobs?\b|\b(?:blow|suck) me$|"
        + _any_of(
            "他妈的 他媽的 你妈的 你媽的 妈的 媽的 他妈 他媽 他娘的 特么 尼玛 尼瑪 去你妈 去你媽 草泥马"
            " 草泥馬 操你 操他 操蛋 我操 卧槽 臥槽 肏 屌 屄 干你娘 幹你娘 日你 狗日的 狗娘养 狗娘養 傻逼 煞笔"
            " 傻b 牛逼 牛b 装逼 裝逼 装b 二逼 苦逼 懵逼 撕逼 逗逼 妈逼 媽逼 逼格 鸡巴 雞巴 鸡掰 雞掰 婊 贱人"
            " 賤人 贱货 賤貨 骚货 騷貨 荡妇 蕩婦 淫妇 淫婦 王八蛋 混蛋 浑蛋 混账 混帳 滚蛋 滾蛋 龟儿子 龜兒子"
            " 龟孙 杂种 雜種 狗屎 狗屁 放屁 屁眼 屁话 屁話 扯淡 蛋疼 打飞机 打飛機 撸管 口交 肛交 tmd 做爱"
            " 做愛 性交 射精 强奸 強姦 轮奸 鸡奸 妓 嫖 卖淫 淫荡 淫蕩 淫乱 阴茎 阴道 阴毛 阳具 龟头 鸡鸡 打炮"
            " 狗日"
        )
    ),
)


def is_slur(text: str) -> bool:
    """Whether a word, phrase or line demeans people for their race, sexuality or disability."""
    return _SLURS.found_in(text)


def is_swearing(text: str) -> bool:
    """Whether a word, phrase or line holds a curse, an obscenity or a sexually explicit word.

    >>> is_swearing("no bullshittin'"), is_swearing("first class")
    (True, False)
    """
    return _SWEARING.found_in(text)
