-- Calls are no longer leased one by one, so due stays the time when a call was queued.
-- tried is set once a process may have made the call without storing its answer.
ALTER TABLE @calls ADD COLUMN tried boolean NOT NULL DEFAULT false;

UPDATE @calls AS c SET tried = true
WHERE due <> (SELECT armed_at FROM @work AS w WHERE w.record = c.record AND w.lane = c.lane AND w.seq = c.seq);

UPDATE @calls AS c SET due = (SELECT armed_at FROM @work AS w WHERE w.record = c.record AND w.lane = c.lane AND w.seq = c.seq) WHERE tried;

DROP INDEX {{if not .SQLite}}@{{end}}morrow_calls_in_order;

-- The lane comes first, so that a poll steps over all the calls of a held lane at once.
CREATE INDEX morrow_calls_in_order ON @calls (lane, target, due, seq) WHERE due IS NOT NULL;

-- A row for each host that a process is calling, or that waits for room under its rate.
CREATE TABLE @hosts (
    -- The environment and the host, as in calls.
    target    {{.Text}} PRIMARY KEY,
    holder    {{.Text}},
    -- When the holder's lease ends, or with no holder when the rate has room.
    due       {{.Instant}} NOT NULL,
    contested boolean NOT NULL,
    -- For each lane, the last call that the holder has taken.
    taken     text,
    last_lane bigint NOT NULL
) {{.Queue}}
