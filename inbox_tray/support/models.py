"""JSON from outside: how it is read, the base of its models, and their errors as sentences."""

import json
import re
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel
from pydantic_core import ErrorDetails, PydanticSerializationError, from_json, to_json, to_jsonable_python

from inbox_tray.support.errors import Problem, TooLarge
from inbox_tray.support.text import Text, one_line, verbatim

MAX_BYTES = 16 * 1024 * 1024
MAX_VALUES = 200_000
_PIECE = 100_000


def without_nulls(data: Any) -> Any:
    if not isinstance(data, dict) or None not in data.values():
        return data
    return {name: value for name, value in data.items() if value is not None}


class Model(BaseModel):
    """Immutable, with camelCase names outside. A validator explains itself by raising `Invalid`."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        frozen=True,
        allow_inf_nan=False,
        defer_build=True,
    )


class Request(Model):
    """What another program sends. Unknown fields are ignored, and `null` is the same as leaving one out."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    _null_is_absent = model_validator(mode="before")(without_nulls)


class Invalid(Problem, ValueError):
    """A bad value. It is a `ValueError` so that pydantic adds the field's name."""


def listed(value: object) -> object:
    """Take one bare string for a list of one, and leave out empty strings."""
    value = [value] if isinstance(value, str) else value
    return [each for each in value if each != ""] if isinstance(value, list | tuple) else value


def _moment(value: object) -> datetime:
    """Without an offset, it is this computer's time."""
    try:
        moment = value if isinstance(value, datetime) else datetime.fromisoformat(str(value).strip())
        return moment if moment.tzinfo else moment.astimezone()
    except (ValueError, OverflowError, OSError):
        raise Invalid(Text("Use a time such as 2027-03-01T09:30+08:00.")) from None


Moment = Annotated[datetime, BeforeValidator(_moment)]
Name = Annotated[str, Field(max_length=1000)]
Strings = Annotated[tuple[str, ...], BeforeValidator(listed)]
AnyModel = TypeVar("AnyModel", bound=BaseModel)


def too_large() -> TooLarge:
    return TooLarge(Text("It is larger than the limit of 16 MiB. Send less."))


def read_json(data: bytes | str) -> Any:
    """Parse JSON as editors and shells save it: UTF-8 or UTF-16, with or without a byte order mark."""
    if len(data) > MAX_BYTES:
        raise too_large()
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
        if _has_too_many_values(text):
            raise TooLarge(
                Text("It holds more than the limit of {limit} values. Send less.", limit=MAX_VALUES)
            )
        return from_json(text.removeprefix("\ufeff").encode(), allow_inf_nan=False)
    except UnicodeError:
        raise Problem(Text("The text is not UTF-8 or UTF-16. Save it as UTF-8.")) from None
    except ValueError as error:
        raise Problem(Text("This is not valid JSON: {cause}.", cause=_name_the_slip(text, error))) from None


def write_json(data: object) -> bytes:
    """Whatever `read_json` gave can be written again. 1e999 is valid JSON, and `Infinity` is not."""
    try:
        return to_json(data, inf_nan_mode="null")
    except PydanticSerializationError:
        # pydantic reads 200 levels of nesting everywhere, but on Windows it writes only half as many.
        # It also refuses a file name that is not valid text.
        finite = json.loads(json.dumps(data, default=to_jsonable_python), parse_constant=lambda _: None)
        return json.dumps(finite, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")


def _has_too_many_values(text: str) -> bool:
    """The parser cannot be interrupted, so values are counted first: one for each comma or bracket."""
    if len(text) <= MAX_VALUES:
        return False
    count, in_string, left_over = 0, False, ""
    for start in range(0, len(text), _PIECE):
        piece = (left_over + text[start : start + _PIECE]).replace("\\\\", "").replace('\\"', "")
        left_over = "\\" if piece.endswith("\\") else ""
        parts = piece.split('"')
        outside = "".join(parts[in_string::2])
        count += sum(map(outside.count, ",[{"))
        in_string ^= len(parts) % 2 == 0
        if count > MAX_VALUES:
            return True
    return False


def _name_the_slip(text: str, error: ValueError) -> Text | str:
    """The parser says only where it stopped. These are the slips that people make there."""
    if not text.strip():
        return Text("it is empty")
    if found := re.search(r"line ([1-9]\d*) column ([1-9]\d*)$", str(error)):
        line, column = int(found[1]), int(found[2])
        rest = text.split("\n", line)[line - 1].encode()[column - 1 :].decode(errors="ignore")
        if rest.startswith(("//", "/*", "#")):
            return Text("line {line} has a comment, which JSON does not allow", line=line)
        if rest.startswith("```"):
            return Text("line {line} is a Markdown fence, which must go", line=line)
        if rest.startswith(tuple("“”‘’，：'")):
            return Text(
                'line {line} has {mark} where JSON needs a plain ", comma or colon', line=line, mark=rest[0]
            )
    return str(error)


def validate(model: type[AnyModel], data: object) -> AnyModel:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise Problem(locate(first["loc"], explain(first))) from None


def locate(location: Sequence[int | str], cause: Text) -> Text:
    if not location:
        return cause
    return Text("{field}: {cause}", field=one_line(".".join(map(str, location)), 80), cause=cause)


def explain(error: ErrorDetails) -> Text:
    context = error.get("ctx", {})
    if isinstance(cause := context.get("error"), Problem):
        return cause.text
    match error["type"].split("_"):
        case ["missing"]:
            return Text("This field is required.")
        case ["extra", "forbidden"]:
            return Text("This name is not known. Check its spelling.")
        case ["literal", "error"] | ["enum"]:
            return Text("Use one of {choices}.", choices=context["expected"].replace(" or ", ", "))
        case ["greater", "than"]:
            return Text("Use a number above {bound}.", bound=context["gt"])
        case ["greater", "than", "equal"]:
            return Text("Use {bound} or more.", bound=context["ge"])
        case ["less", "than", "equal"]:
            return Text("Use {bound} or less.", bound=context["le"])
        case [*_, "too", "short"]:
            return Text("This cannot be empty.")
        case [*_, "too", "long"]:
            return Text("This is longer than the limit of {limit}.", limit=context["max_length"])
        case ["bool", *_]:
            return Text("Use true or false.")
        case ["int", *_]:
            return Text("Use a whole number.")
        case ["float", *_] | ["finite", *_]:
            return Text("Use a number.")
        case ["string", *_]:
            return Text("Use text, in double quotes.")
        case ["list" | "tuple", *_]:
            return Text("Use a list, in square brackets.")
        case ["dict" | "model", *_]:
            return Text("Use a JSON object, in curly brackets.")
    return verbatim(error["msg"])
