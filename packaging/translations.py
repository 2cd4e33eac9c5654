"""Bring the Linguist file up to date with the source, compile it for gettext, and list what is untranslated.

Qt's own lupdate cannot do the first part: most sentences are made in code that does not know Qt.
"""

import ast
import json
import struct
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
CHINESE = ROOT / "i18n" / "inbox_tray_zh_CN.ts"
CONTEXT = "InboxTray"
COMPILED = CHINESE.with_suffix(".mo")
TEMPLATE_ARGUMENTS = {"Text": slice(0, 1), "tr": slice(0, 1), "counted": slice(1, 3)}


def templates_in_code() -> Iterator[str]:
    for path in (ROOT / "inbox_tray").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes(), path)):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                for argument in node.args[TEMPLATE_ARGUMENTS.get(node.func.id, slice(0))]:
                    if isinstance(argument, ast.Constant) and isinstance(argument.value, str):
                        yield argument.value


def templates_in_data() -> Iterator[str]:
    effects = tomllib.loads((ROOT / "resources/catalogue/effects.toml").read_text("utf-8"))
    for effect in effects.values():
        yield from (effect["label"], effect["sentence"])
    for rule in json.loads((ROOT / "resources/factory-rules.json").read_bytes())["rules"]:
        yield from (rule["name"], rule["reason"])


def templates() -> list[str]:
    return sorted({*templates_in_code(), *templates_in_data()})


def read() -> dict[str, str]:
    messages = ElementTree.parse(CHINESE).iter("message")
    return {each.findtext("source", ""): each.findtext("translation", "") for each in messages}


def write(translations: dict[str, str]) -> None:
    root = ElementTree.Element("TS", version="2.1", language="zh_CN", sourcelanguage="en")
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = CONTEXT
    for source, translation in translations.items():
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = source
        state = {} if translation else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", state).text = translation
    ElementTree.indent(root)
    header = '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n'
    CHINESE.write_bytes(f"{header}{ElementTree.tostring(root, 'unicode')}\n".encode())


def compile_to(target: Path) -> None:
    """As "The Format of GNU MO Files" in gettext's manual lays it out. Python reads it and has no writer."""
    messages = {"": "Content-Type: text/plain; charset=UTF-8\n"} | read()
    pairs = sorted((source.encode(), text.encode()) for source, text in messages.items() if text)
    count, header_size = len(pairs), 28
    start = header_size + 16 * count
    header = struct.pack("<7I", 0x950412DE, 0, count, header_size, header_size + 8 * count, 0, start)
    table, strings = bytearray(), bytearray()
    for string in [source for source, _ in pairs] + [text for _, text in pairs]:
        table += struct.pack("<2I", len(string), start + len(strings))
        strings += string + b"\0"
    target.write_bytes(header + table + strings)


def main() -> int:
    known = read()
    current = {template: known.get(template, "") for template in templates()}
    write(current)
    compile_to(COMPILED)
    missing = [template for template, translation in current.items() if not translation]
    for template in missing:
        print(f"Untranslated: {template!r}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
