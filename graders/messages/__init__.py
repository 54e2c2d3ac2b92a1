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
def _files(lang: str) -> list[str]:
    paths = sorted(Path(__file__).with_name(lang).glob("*.toml"))
    return [path.read_text(encoding="utf-8") for path in paths]


@cache
def _parsed(file: str) -> dict[str, str]:
    import tomllib

    sections = tomllib.loads(file)
    return {
        f"{name}.{key}": text for name, texts in sections.items() for key, text in texts.items()
    }


def catalogue(lang: str) -> dict[str, str]:
    return {key: text for file in _files(lang) for key, text in _parsed(file).items()}


@cache
def text_of(key: str, lang: str) -> str | None:
    """Parsing every file would take a tenth of a grade's time."""
    section, _, name = key.partition(".")
    likely = (_parsed(f) for f in _files(lang) if f"[{section}]" in f and f"\n{name} =" in f)
    return next((texts[key] for texts in likely if key in texts), None)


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
    return PLACEHOLDER.sub(fill, text_of(phrase.key, lang) or phrase.key)
