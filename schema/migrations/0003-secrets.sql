-- Format 3, which a ledger takes on with its first entry of one of the kinds added here.
-- The condition starts as format 2's did, so a query that began before the migration still runs.

DROP INDEX landmarks;
CREATE INDEX landmarks ON events (kind, json_extract(payload, '$.session'))
WHERE kind = 'session_started' OR kind = 'session_ended' OR kind = 'dispute_opened' OR kind = 'dispute_ruled'
    OR kind = 'recalled'
    OR kind = 'encounters_prepared' OR kind = 'encounter_dropped' OR kind = 'spell_defined'
    OR kind = 'hidden' OR kind = 'revealed' OR kind = 'calendar_set' OR kind = 'retitled';
