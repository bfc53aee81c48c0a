"Traverse the public API through its type annotations."

import inspect
from functools import cached_property
from typing import get_args, get_origin, get_type_hints

import phd_nb as pn


def is_from_package(value):
    return (getattr(value, "__module__", None) or "").startswith("phd_nb.")


def generate_classes(annotation):
    "Yield the package's classes that occur in an evaluated annotation."
    origin = get_origin(annotation) or annotation
    if inspect.isclass(origin) and is_from_package(origin):
        yield origin
    for argument in get_args(annotation):
        yield from generate_classes(argument)


def generate_members(cls):
    "Yield the functions behind the constructor, public methods and properties of `cls`."
    for name, member in inspect.getmembers(cls):
        if isinstance(member, property | cached_property):
            member = member.fget if isinstance(member, property) else member.func
        member = inspect.unwrap(member) if inspect.isroutine(member) else None
        # A dataclass's generated constructor repeats the annotations of its fields.
        is_constructor = name == "__init__" and not hasattr(cls, "__dataclass_fields__")
        if is_from_package(member) and (is_constructor or not name.startswith("_")):
            yield member


def collect_type_hints():
    "Return the type hints of every public name, result class, subclass and member."
    type_hints, pending = {}, [getattr(pn, name) for name in pn.__all__]
    while pending:
        if (value := pending.pop()) in type_hints:
            continue
        try:
            type_hints[value] = hints = get_type_hints(value)
        except (NameError, TypeError) as error:
            error.add_note(f"In the annotations of {value.__module__}.{value.__qualname__}")
            raise
        if inspect.isclass(value):
            pending += generate_members(value)
            pending += filter(is_from_package, value.__subclasses__())
        for name, annotation in hints.items():
            if not name.startswith("_"):
                pending += generate_classes(annotation)
    return type_hints
