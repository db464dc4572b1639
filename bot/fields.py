"""What a command's arguments and the settings are declared with: annotated fields, from which a pydantic model is made.

Loading pydantic takes longer than a search does. So values that plainly fit their fields are taken as they are, and
the model judges all others. Nothing is refused except by the model.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from types import UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Literal,
    NoReturn,
    Self,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from msgspec import NODEFAULT, Struct, structs

from core.wording import Phrase

if TYPE_CHECKING:
    from pydantic import BaseModel

_SWITCHES = {"true": True, "false": False, "on": True, "off": False, "1": True, "0": False}


class Check(Struct, frozen=True):
    """Limits on a value, under pydantic's names."""

    ge: int | None = None
    gt: int | None = None
    le: int | None = None
    max_length: int | None = None
    pattern: str | None = None

    def passes(self, value: Any) -> bool:
        if isinstance(value, str) and not value.isprintable():  # Python and pydantic read some such signs differently
            return False
        return (
            (self.ge is None or value >= self.ge)
            and (self.gt is None or value > self.gt)
            and (self.le is None or value <= self.le)
            and (self.max_length is None or len(value) <= self.max_length)
            and (self.pattern is None or bool(re.search(self.pattern, value)))
        )


class Convert(Struct, frozen=True):
    """What turns the typed text into the value. It refuses by raising `ValueError`."""

    function: Callable[[Any], Any]


class Named(Struct, frozen=True):
    """The name that people type, where Python keeps it for itself."""

    name: str


class BadValue(Exception):
    def __init__(self, name: str) -> None:
        self.name = name


class Field(Struct, frozen=True):
    attribute: str
    annotation: Any  # without `| None` and the metadata
    metadata: tuple[object, ...]
    default: Any

    @property
    def name(self) -> str:
        return next((note.name for note in self.metadata if isinstance(note, Named)), self.attribute)

    @property
    def phrase(self) -> Phrase:
        """The outermost one, which explains the field."""
        return next(note for note in reversed(self.metadata) if isinstance(note, Phrase))

    def is_required(self) -> bool:
        return self.default is NODEFAULT

    def converted(self, value: object) -> object:
        try:
            return next((note.function(value) for note in self.metadata if isinstance(note, Convert)), value)
        except ValueError:
            raise ValueError(self.name) from None  # pydantic fails on a message that quotes a broken character

    def plain(self, given: object) -> object:
        """Return the value, or raise `ValueError` where it takes the model to decide."""
        value, kind = self.converted(given), get_origin(self.annotation) or self.annotation
        if isinstance(value, str) and kind in (int, float) and value.isascii() and value.isdigit():
            value = kind(value)
        if isinstance(value, str) and kind is bool:
            value = _SWITCHES.get(value)
        fits = value in get_args(self.annotation) if kind is Literal else isinstance(value, kind)
        if not fits or (isinstance(value, bool) and kind is not bool):
            raise ValueError(self.name)
        if not all(note.passes(value) for note in self.metadata if isinstance(note, Check)):
            raise ValueError(self.name)
        return value


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Fields:
    """Values that cannot be changed. Those not given are the class's defaults, and its repr shows none."""

    def __init__(self, **values: object) -> None:
        vars(self).update(values)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(name)

    def was_given(self, attribute: str) -> bool:
        return attribute in vars(self)

    @classmethod
    @cache
    def by_name(cls) -> dict[str, Field]:
        """The fields, under the names that people type."""
        hints = get_type_hints(cls, include_extras=True)
        fields = [Field(name, *_taken_apart(hint), getattr(cls, name, NODEFAULT)) for name, hint in hints.items()]
        return {field.name: field for field in fields}

    @classmethod
    def read(cls, given: Mapping[str, object]) -> Self:
        """Make one from values by their typed names, or raise `BadValue`."""
        fields = cls.by_name()
        if {name for name, field in fields.items() if field.is_required()} <= given.keys() <= fields.keys():
            with suppress(ValueError):
                return cls(**{fields[name].attribute: fields[name].plain(value) for name, value in given.items()})
        return cls.read_by_model(given)

    @classmethod
    def read_by_model(cls, given: Mapping[str, object]) -> Self:
        from pydantic import ValidationError

        try:
            model = cls.model().model_validate(given)
        except ValidationError as error:
            raise BadValue(str(error.errors()[0]["loc"][0])) from None
        return cls(**{name: getattr(model, name) for name in model.model_fields_set})

    @classmethod
    @cache
    def model(cls) -> type["BaseModel"]:
        import pydantic

        described: dict[str, Any] = {}
        for name, field in cls.by_name().items():
            checks = [pydantic.Field(**structs.asdict(note)) for note in field.metadata if isinstance(note, Check)]
            kind = Annotated[field.annotation, *checks, pydantic.BeforeValidator(field.converted)]  # type: ignore[name-defined]
            described[field.attribute] = kind, pydantic.Field(... if field.is_required() else field.default, alias=name)
        return pydantic.create_model(cls.__name__, __config__={"extra": "forbid"}, **described)


def _taken_apart(hint: Any) -> tuple[Any, tuple[object, ...]]:
    """Return the bare type and all its metadata. None is only ever a default, so it is left out."""
    if get_origin(hint) not in (Annotated, Union, UnionType):
        return hint, ()
    kind, metadata = _taken_apart(get_args(hint)[0])
    return kind, (*metadata, *getattr(hint, "__metadata__", ()))
