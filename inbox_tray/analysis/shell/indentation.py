"""Whether a line of a program runs whenever the file does, told by the blocks that it is indented under."""

import re

_ALWAYS_RUNS = re.compile(
    r"(?:export )?(?:async )?(?:def|function) main\b|const main = |if __name__"
    r"|if \((?:import\.meta\.main|require\.main)"
    r"|(?:async )?with |try\b|\}? ?finally\b|begin\b|\(async |[)\]]"
    r"|(?!.*(?:=>|\bfunction\b|\bif\b|\bdef\b)).*[(\[,]$"
)
_CONDITIONAL = re.compile(r"(?:if|elif|else|unless|case|def|function|catch|except)\b|.*=>")
_IF_IT_EXISTS = re.compile(r"if \(?[\w.]*(?:exists(?:Sync)?|is_?dir|is_?file|exist\?)\([^&]*$")
_FURTHEST = 20_000


def is_unconditional(code: str, position: int, *, deletes: bool) -> bool:
    """Asking first whether a file exists makes its delete no less certain."""
    *earlier, line = code[max(position - _FURTHEST, 0) : position + 1].split("\n")
    if _CONDITIONAL.match(line.strip()) and not (deletes and _asks_if_it_exists(line)):
        return False
    depth = _depth(line)
    for above in reversed(earlier):
        if depth and above.strip() and _depth(above) < depth:
            if not (_ALWAYS_RUNS.match(above.strip()) or (deletes and _asks_if_it_exists(above))):
                return False
            depth = _depth(above) + (above.strip()[0] in ")]")  # its header began further up
    return not depth or position <= _FURTHEST


def _asks_if_it_exists(line: str) -> bool:
    return bool(_IF_IT_EXISTS.match(line.strip())) and " and " not in line


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())
