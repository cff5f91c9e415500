"""Bundles: all content as one JSON file."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from awards.documents import COLLECTIONS, sparse
from awards.errors import Fault, Invalid
from awards.models import Batch, Status
from awards.roles import Actor
from awards.services.edits import Edit, apply_edits
from awards.services.validation import unknown
from awards.transaction import Transaction, content_transaction, snapshot
from awards.vocabulary import Document

FORMAT = 1


@dataclass(frozen=True)
class Section:
    """A part of a bundle that another app reads and writes. It is loaded after the collections."""

    dump: Callable[[], Iterable[Document]]
    load: Callable[[Transaction, list[Any]], None]


SECTIONS: dict[str, Section] = {}


def parse_bundle(data: bytes) -> Any:
    try:
        return json.loads(data, parse_float=Decimal, object_pairs_hook=_without_repeats)
    except (ArithmeticError, RecursionError, ValueError) as error:
        raise Invalid([Fault("", f"This is not valid JSON: {error}.")]) from None


def bundle_edits(bundle: Any) -> list[Edit]:
    """The edits that a bundle's collections ask for. Raises Invalid if it is not shaped like a bundle."""
    if not isinstance(bundle, Mapping):
        raise Invalid([Fault("", 'A bundle is an object, such as {"format": 1, "sources": []}.')])
    if type(bundle.get("format")) is not int or bundle["format"] != FORMAT:
        raise Invalid([Fault("format", f'This release reads bundles that say "format": {FORMAT}.')])
    edits, faults = [], []
    for name, documents in bundle.items():
        if name == "format":
            continue
        if name not in COLLECTIONS and name not in SECTIONS:
            faults.append(Fault(name, unknown("collection", name, [*COLLECTIONS, *SECTIONS])))
        elif not isinstance(documents, list):
            faults.append(Fault(name, "Give a list of documents."))
        elif name in COLLECTIONS:
            for index, document in enumerate(documents):
                if not isinstance(document, Mapping):
                    faults.append(Fault("", "A document is an object.", f"{name}[{index}]"))
                    continue
                slug = document.get("slug", "")
                edits.append(Edit(name, slug, document, place=f"{name}[{index}] {slug!r:.200}"))
    if faults:
        raise Invalid(faults)
    return edits


def import_bundle(*, actor: Actor, bundle: Any, reason: str = "", new_status: str = Status.PUBLISHED) -> Transaction:
    """All or nothing. The finished transaction says what changed."""
    edits = bundle_edits(bundle)
    with content_transaction(actor, reason, Batch.Kind.IMPORT) as transaction:
        apply_edits(actor=actor, edits=edits, new_status=new_status)
        for name, section in SECTIONS.items():
            if bundle.get(name):
                section.load(transaction, bundle[name])
    return transaction


def export_bundle() -> Iterator[str]:
    """Stream one content version as JSON, one document to a line."""
    with snapshot():
        yield f'{{\n "format": {FORMAT}'
        parts = {name: map(sparse, collection.documents()) for name, collection in COLLECTIONS.items()}
        for name, documents in (parts | {name: section.dump() for name, section in SECTIONS.items()}).items():
            yield f',\n "{name}": ['
            for index, document in enumerate(documents):
                yield f"{',' if index else ''}\n  {json.dumps(document, ensure_ascii=False)}"
            yield "\n ]"
        yield "\n}\n"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        names = [name for name, _ in pairs]
        raise ValueError(f"the key {max(found, key=names.count)!r} appears twice in one object")
    return found
