-- One row, which keeps this installation's idempotency keys apart from any other's. It is the id
-- of the first deploy if there is one, so that a backup from before this migration gets the same.
CREATE TABLE @installation (id {{.Text}} PRIMARY KEY);

INSERT INTO @installation (id)
SELECT coalesce((SELECT min(id) FROM @deploys), {{if .SQLite}}lower(hex(randomblob(16))){{else}}gen_random_uuid()::text{{end}});

-- What the runs that an event starts derive their keys from. Where it is null, the id serves.
ALTER TABLE @events ADD COLUMN origin {{.Text}};

-- The part of the Message-ID before the @. Where it is null, the id serves.
ALTER TABLE @emails ADD COLUMN message_id {{.Text}};

-- The work that waits for room under a flow's rate, in a queue for each quota.
CREATE TABLE @rate_waits (
    record {{.Text}} NOT NULL,
    lane   bigint NOT NULL,
    seq    bigint NOT NULL,
    quota  {{.Text}} NOT NULL,
    since  {{.Instant}},
    PRIMARY KEY (record, lane, seq)
) {{.Clustered}} {{.Queue}};

CREATE INDEX morrow_rate_waits_in_order ON @rate_waits (quota, since, record, seq) WHERE since IS NOT NULL;

CREATE TABLE @rate_queues (
    quota {{.Text}} PRIMARY KEY,
    env   {{.Text}} NOT NULL,
    flow  {{.Text}} NOT NULL,
    -- When to look whether there is room.
    due   {{.Instant}}
) {{.Queue}};

CREATE INDEX morrow_rate_queues_in_order ON @rate_queues (env, due) WHERE due IS NOT NULL;
