"""The pattern of a query that only reads. Rules store it, so it is valid in JavaScript's syntax too."""

_CHANGES = (
    "into|insert|update|delete|merge|drop|alter|create|truncate|grant|revoke|exec|execute|call|kill|shutdown"
)
# Any other function may change something, as `setval` and `pg_terminate_backend` do.
_BEFORE_A_BRACKET = (
    "select|from|join|on|using|where|and|or|not|in|exists|any|all|as|by|over|filter|distinct|count|sum|avg|min|max"
    "|coalesce|nullif|cast|round|abs|length|lower|upper|substr|substring|now|date|date_trunc|extract|row_number"
)


def select_pattern(quote: str = "") -> str:
    """One statement. It holds no comment, nothing that a shell expands, and not the `quote` around it."""
    call = rf"\b(?!(?:{_BEFORE_A_BRACKET})\b)\w+[\"\]]?\s*\("
    return rf"(?i:\s*(?:select|with)\b(?:(?!\b(?:{_CHANGES})\b|{call}|--|/\*)[^;\\$`#{quote}])*;?\s*)"
