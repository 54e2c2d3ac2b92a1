"""The French and English catalogues, and the wording of phrases from them."""

import locale
import os
import re
from functools import cache
from pathlib import Path

from graders.results import Phrase, Translations, tidy
from graders.text import printable

LANGUAGES = ("en", "fr")
PLACEHOLDER = re.compile(r"\{(\w+)\}")


@cache
def catalogue(lang: str) -> dict[str, str]:
    import tomllib

    return {
        f"{section}.{key}": text
        for file in Path(__file__).with_name(lang).glob("*.toml")
        for section, texts in tomllib.loads(file.read_text(encoding="utf-8")).items()
        for key, text in texts.items()
    }


def locale_language() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of those variables, and calls French "French_France".
    chosen = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "fr" if chosen.lower().startswith("fr") else "en"


def translated(translations: Translations, lang: str) -> str:
    return translations.get(lang) or next(iter(translations.values()), "")


def number(value: float, lang: str) -> str:
    text = str(tidy(value))
    return text.replace(".", ",") if lang == "fr" else text


def word(phrase: Phrase, lang: str) -> str:
    def fill(placeholder: re.Match[str]) -> str:
        value = phrase.values.get(placeholder[1], placeholder[0])
        if isinstance(value, Phrase):
            return word(value, lang)
        return printable(value) if isinstance(value, str) else number(value, lang)

    if phrase.translations is not None:
        return PLACEHOLDER.sub(fill, translated(phrase.translations, lang))
    return PLACEHOLDER.sub(fill, catalogue(lang)[phrase.key])
