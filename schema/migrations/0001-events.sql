-- Format 1. docs/format.md explains it. `verify` compares a ledger's schema with this text, so a
-- released migration never changes.

PRAGMA application_id = 0x48504C47; -- "HPLG"

CREATE TABLE events (
    seq     INTEGER PRIMARY KEY,
    uuid    BLOB    NOT NULL UNIQUE,
    time    TEXT    NOT NULL,
    author  TEXT    NOT NULL,
    kind    TEXT    NOT NULL,
    version INTEGER NOT NULL,
    payload TEXT    NOT NULL,
    hash    BLOB    NOT NULL
) STRICT;

CREATE TRIGGER events_are_never_changed BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only: use hpledger amend'); END;

CREATE TRIGGER events_are_never_removed BEFORE DELETE ON events
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only: use hpledger void'); END;

-- INSERT OR REPLACE deletes without firing the trigger above, so both unique keys are guarded here.
CREATE TRIGGER events_are_only_appended BEFORE INSERT ON events
WHEN NEW.seq IS NOT (SELECT coalesce(max(seq), 0) + 1 FROM events)
    OR EXISTS (SELECT 1 FROM events WHERE uuid = NEW.uuid)
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only: an entry must be new and next in order'); END;

-- These two find corrections and landmarks without reading the other entries.
-- OR, not IN: in an index's condition, SQLite builds an IN list anew for every row.
CREATE INDEX corrections ON events (seq, json_extract(payload, '$.reach'))
WHERE kind = 'voided' OR kind = 'undone' OR kind = 'redone' OR kind = 'rewound' OR kind = 'amended' OR kind = 'inserted';

CREATE INDEX landmarks ON events (kind, json_extract(payload, '$.session'))
WHERE kind = 'session_started' OR kind = 'session_ended' OR kind = 'dispute_opened' OR kind = 'dispute_ruled'
    OR kind = 'recalled';

-- A cache. Any row can be deleted without changing an answer.
CREATE TABLE snapshots (
    reducer  INTEGER NOT NULL,
    position INTEGER NOT NULL,
    basis    INTEGER NOT NULL,
    clock    INTEGER NOT NULL,
    digest   BLOB    NOT NULL,
    state    BLOB    NOT NULL,
    UNIQUE (reducer, position, basis)
) STRICT;

CREATE INDEX snapshots_by_clock ON snapshots (reducer, clock, position);
