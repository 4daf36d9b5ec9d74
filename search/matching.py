"""Asking the database's own full-text search: FTS5 in SQLite, and a `tsvector` in PostgreSQL."""

from collections.abc import Iterator
from uuid import UUID

from django.db import connection
from django.db.models import Q

from search.models import Document, Source
from search.words import Term

ROWS_AT_ONCE = 25


def batches(campaign_id: UUID, source: Source, terms: list[Term], readable: Q) -> Iterator[list[Document]]:
    """The documents that have every term, the latest first. There is no rank, which would depend on secrets."""
    rows = Document.objects.filter(readable, campaign=campaign_id, source=source).defer("words")
    before, size = 2**62, ROWS_AT_ONCE
    while True:
        if connection.vendor == "sqlite":
            # Only FTS5's own `rowid` lets it walk its index backwards, and stop at the limit.
            found = rows.extra(
                tables=["search_index"],
                where=["search_index MATCH %s", "search_index.rowid < %s", "search_document.id = +search_index.rowid"],
                params=[_for_fts5(campaign_id, source, terms), before],
                order_by=["-search_index.rowid"],
            )
        else:
            where = ["search_document.vector @@ %s::tsquery"]
            found = rows.filter(pk__lt=before).extra(where=where, params=[_for_postgresql(terms)]).order_by("-pk")
        batch = list(found[:size])
        yield batch
        if len(batch) < size:
            return
        before, size = batch[-1].pk, min(size * 2, 400)


# A term's words hold only letters and digits, so need no escaping in either language.


def _for_fts5(campaign_id: UUID, source: Source, terms: list[Term]) -> str:
    wanted = " AND ".join(f'words : "{" ".join(term.words)}"{"*" if term.open else ""}' for term in terms)
    return f'scope : "{campaign_id.hex}{source}" AND {wanted}'


def _for_postgresql(terms: list[Term]) -> str:
    """Phrases are left to the check of each hit, since this index keeps no positions."""
    words = [f"'{word}'" for term in terms for word in (term.words[:-1] if term.open else term.words)]
    return " & ".join([*words, *(f"'{term.words[-1]}':*" for term in terms if term.open)])
