-- Format 2, which a ledger takes on with its first entry of one of the six kinds added here.
-- Each condition starts as format 1's did, so a query that began before the migration still runs.

DROP INDEX corrections;
CREATE INDEX corrections ON events (seq, json_extract(payload, '$.reach'))
WHERE kind = 'voided' OR kind = 'undone' OR kind = 'redone' OR kind = 'rewound' OR kind = 'amended' OR kind = 'inserted'
    OR kind = 'moved' OR kind = 'reverted' OR kind = 'overruled';

DROP INDEX landmarks;
CREATE INDEX landmarks ON events (kind, json_extract(payload, '$.session'))
WHERE kind = 'session_started' OR kind = 'session_ended' OR kind = 'dispute_opened' OR kind = 'dispute_ruled'
    OR kind = 'recalled'
    OR kind = 'encounters_prepared' OR kind = 'encounter_dropped' OR kind = 'spell_defined';
