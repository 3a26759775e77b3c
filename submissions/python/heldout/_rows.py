"""Turns the containers of Python and its libraries into named columns of plain values.

No library is imported to recognise its objects, so none is required.
"""

import json
import math
import os
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Any, Protocol, TypeAlias, TypeGuard

from heldout._program import Error

ID = "id"
PREDICTION = "prediction"


class _Indexable(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, key: Any, /) -> Any: ...


FilePath: TypeAlias = str | os.PathLike[str]
Data: TypeAlias = FilePath | Iterable[Any] | _Indexable
"""A path, a list, a dict, an array, a pandas or Polars frame or series, or a dataset."""


def is_path(data: object) -> TypeGuard[FilePath]:
    return isinstance(data, str | os.PathLike)


@dataclass
class Rows:
    """A table in memory. A missing value is None."""

    name: str
    """What messages call the table."""
    columns: dict[str, list[Any]]
    bare: bool = False
    """The values came without names for their columns."""
    index: list[Any] | None = None
    """A pandas index that does not hold ids."""
    metadata: Mapping[bytes, bytes] | None = None
    """Where Hugging Face keeps the names of numbered classes."""

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def has_ids(self) -> bool:
        return any(map(is_id, self.columns))

    def set_ids(self, ids: list[Any]) -> None:
        self.columns = {ID: ids} | self.columns

    def write(self, path: Path) -> str:
        """Write a format in which a text is never taken for a number or a missing value."""
        if self.metadata is not None:
            import pyarrow
            import pyarrow.parquet

            pyarrow.parquet.write_table(pyarrow.table(self.columns, metadata=self.metadata), path)
        else:
            keys = [json.dumps(heading).replace("%", "%%") for heading in self.columns]
            line = "{" + ",".join(f"{key}:%s" for key in keys) + "}\n"
            rows = zip(*map(_as_json, self.columns.values()), strict=True)
            path.write_text("".join([line % row for row in rows]), encoding="utf-8")
        return str(path)


def _as_json(values: list[Any]) -> list[str]:
    if {list, dict} & set(map(type, values)):
        return [json.dumps(value, ensure_ascii=False) for value in values]
    # One call for a whole column is many times faster. JSON escapes the line breaks in a text.
    return json.dumps(values, separators=("\n", ":"), ensure_ascii=False)[1:-1].split("\n")


def is_id(column: str) -> bool:
    return column.strip().lower() == ID


def read(data: Any, name: str, column: str) -> Rows:
    """Read any container. Values that come without a column's name are put under `column`."""
    libraries = {kind.__module__.partition(".")[0] for kind in type(data).__mro__}
    if "pandas" in libraries and hasattr(data, "index"):
        rows = _of_pandas(data, name, column)
    elif "polars" in libraries and hasattr(data, "lazy"):
        rows = _of_columns(data.lazy().collect().to_dict(as_series=False).items(), name)
    elif "datasets" in libraries and hasattr(data, "column_names"):
        rows = _of_dataset(data, name)
    elif hasattr(data, "to_pydict"):
        rows = _of_columns(data.to_pydict().items(), name)
    elif isinstance(data, Mapping):
        rows = _of_mapping(data, name, column)
    else:
        rows = _of_values(data, name, column)
    if len(rows) == 0:
        raise Error(f"{name} has no rows")
    return rows


def _of_columns(columns: Iterable[tuple[Any, Any]], name: str) -> Rows:
    rows = Rows(name, {})
    for heading, values in columns:
        if str(heading) in rows.columns:
            raise Error(f'{name} has two columns called "{heading}"; keep one')
        cells = rows.columns[str(heading)] = _cells(values)
        if len(cells) != len(rows):
            raise Error(
                f'the column "{heading}" of {name} has {len(cells):,} values, but the first has '
                f"{len(rows):,}; give every column one value for each row"
            )
    return rows


def _of_mapping(data: Mapping[Any, Any], name: str, column: str) -> Rows:
    if all(
        isinstance(v, str | Mapping | Set) or not isinstance(v, Iterable) for v in data.values()
    ):
        rows = _of_values(list(data.values()), name, column)
        rows.set_ids(_cells(list(data)))
        return rows
    indexes = [list(v.index) for v in data.values() if hasattr(v, "iloc")]
    if any(index != indexes[0] for index in indexes):
        raise Error(f"the series in {name} have different indexes; join them in a DataFrame first")
    rows = _of_columns(data.items(), name)
    rows.index = indexes[0] if indexes and not rows.has_ids() else None
    return rows


def _of_values(data: Any, name: str, column: str) -> Rows:
    if isinstance(data, Set | bytes) or not isinstance(data, Iterable):
        kind = type(data).__name__
        raise TypeError(f"{name} is of type {kind}; give a path, a list, an array or a frame")
    if hasattr(data, "toarray"):
        data = data.toarray()
    values = _cells(data)
    if values and all(isinstance(value, dict) for value in values):
        keys = dict.fromkeys(key for record in values for key in record)
        return _of_columns(((key, [row.get(key) for row in values]) for key in keys), name)
    if getattr(data, "ndim", 1) == 2 and all(len(row) == 1 for row in values):
        values = [row[0] for row in values]
    # A series inherits the name of whatever it was computed from. But where it holds
    # probabilities, its name may say of which label.
    own = getattr(data, "name", None)
    if isinstance(own, str) and own and not is_id(own) and values and _is_fraction(values):
        column = own if column == PREDICTION else column
    return Rows(name, {column: values}, bare=True)


def _is_fraction(values: list[Any]) -> bool:
    return all(type(value) is float and 0 <= value <= 1 for value in values)


def _of_pandas(data: Any, name: str, column: str) -> Rows:
    index = data.index
    rows = _of_columns(data.items(), name) if data.ndim == 2 else _of_values(data, name, column)
    for level, heading in enumerate(index.names):
        if heading is not None and (data.ndim == 2 or is_id(str(heading))):
            rows.columns.setdefault(str(heading), _cells(index.get_level_values(level)))
    labels = index.tolist()
    # Numbers without a name are left over from filtering or shuffling as often as they are ids.
    tells_rows = index.nlevels == 1 and index.is_unique and index.name is not None
    if not rows.has_ids() and (tells_rows or all(isinstance(label, str) for label in labels)):
        rows.columns.pop(str(index.name), None)
        rows.set_ids(_cells(labels))
    rows.index = labels
    return rows


def _of_dataset(data: Any, name: str) -> Rows:
    if isinstance(data, Mapping):
        raise Error(f"{name} holds the splits {', '.join(map(str, data))}; choose one of them")
    rows = _of_columns(data.with_format("arrow")[:].to_pydict().items(), name)
    if "ClassLabel" in repr(data.features):
        rows.metadata = data.features.arrow_schema.metadata
    return rows


def _cells(values: Any) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise Error(f"{values!r} stands where a column is wanted; give a list of values")
    listed = list(values.tolist() if hasattr(values, "tolist") else values)
    # Most columns have one plain type, and need no call for each value.
    types = set(map(type, listed))
    if types <= {str, int} or (types == {float} and not any(map(math.isnan, listed))):
        return listed
    return [value if type(value) in (str, int) else _plain(value) for value in listed]


def _plain(value: Any) -> Any:
    """Return a value as JSON can hold it, with None for every library's missing value."""
    if isinstance(value, float):
        return None if math.isnan(value) else float(value)
    if isinstance(value, Enum):
        return _plain(value.value)
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, str | int):
        return value
    if isinstance(value, bytes):
        return value.decode()
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if hasattr(value, "as_py"):
        return _plain(value.as_py())
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Set):
        return sorted(_cells(value), key=str)
    return _cells(value) if isinstance(value, Iterable) else str(value)


def spread(rows: Rows, headings: Sequence[str]) -> None:
    """Give each place in the lists of a bare table a column of its own."""
    column = next(name for name in rows.columns if not is_id(name))
    lists = rows.columns.pop(column)
    if len(lists[0]) != len(headings) or len(set(headings)) != len(headings):
        raise Error(
            f"{rows.name} has {len(lists[0])} columns, but their names are "
            f"{', '.join(headings)}; give each column one name of its own"
        )
    rows.columns |= zip(headings, map(list, zip(*lists, strict=True)), strict=True)
