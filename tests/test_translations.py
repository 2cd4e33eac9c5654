import gettext
import importlib.util
import plistlib
import re
import sys
from pathlib import Path
from string import Formatter

import pytest

from inbox_tray.support.language import choose_language

_spec = importlib.util.spec_from_file_location(
    "translations", Path(__file__).parents[1] / "packaging/translations.py"
)
translations = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(translations)


@pytest.fixture(scope="module")
def chinese():
    return translations.read()


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_sentence_is_translated_and_no_others(chinese):
    assert sorted(template for template, text in chinese.items() if text) == translations.templates()


def test_translations_keep_their_values(chinese):
    # The singular of a counted sentence may spell its one out.
    assert [
        each for each, text in chinese.items() if fields(each) - {"count"} != fields(text) - {"count"}
    ] == []


def test_sentences_are_in_chinese(chinese):
    sentences = {
        template: text for template, text in chinese.items() if len(re.sub("{.*?}", "", template).split()) > 2
    }
    assert [
        each
        for each, text in sentences.items()
        if re.search("[a-z]{3}", re.sub("{.*?}", "", each)) and text.isascii()
    ] == []


def test_the_compiled_file_is_current(tmp_path):
    translations.compile_to(tmp_path / "fresh.mo")
    assert (tmp_path / "fresh.mo").read_bytes() == translations.COMPILED.read_bytes()


def test_gettext_reads_every_translation_back(chinese):
    with translations.COMPILED.open("rb") as file:
        catalogue = gettext.GNUTranslations(file)
    assert {template: catalogue.gettext(template) for template in chinese} == chinese


@pytest.fixture
def system(monkeypatch):
    def language_on(platform, **variables):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", platform)
            for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
                patch.setenv(name, variables.get(name, ""))
            return choose_language("auto")

    yield language_on
    choose_language("en")


def test_linux_names_its_language_in_variables(system):
    assert system("linux") == "en_US"
    assert system("linux", LANG="zh_TW.UTF-8") == "zh_CN"
    assert system("linux", LANG="zh_CN.UTF-8", LC_ALL="C") == "en_US"
    assert system("linux", LANG="en_GB.UTF-8", LANGUAGE="zh_CN:en") == "zh_CN"


def test_macos_names_its_language_in_the_preferences(system, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert system("darwin") == "en_US"
    (folder := tmp_path / "Library" / "Preferences").mkdir(parents=True)
    (folder / ".GlobalPreferences.plist").write_bytes(plistlib.dumps({"AppleLanguages": ["zh-Hans", "en"]}))
    assert system("darwin", LANG="en_US.UTF-8") == "zh_CN"
