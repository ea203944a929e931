-- One row, which keeps this installation's idempotency keys apart from any other's. It is the id
-- of the first deploy if there is one, so that a backup from before this migration gets the same.
CREATE TABLE @installation (id {{.Text}} PRIMARY KEY);

INSERT INTO @installation (id)
SELECT coalesce((SELECT min(id) FROM @deploys), {{if .SQLite}}lower(hex(randomblob(16))){{else}}gen_random_uuid()::text{{end}});

-- What the runs that an event starts derive their keys from. Where it is null, the id serves.
ALTER TABLE @events ADD COLUMN origin {{.Text}};

-- The part of the Message-ID before the @. Where it is null, the id serves.
ALTER TABLE @emails ADD COLUMN message_id {{.Text}};
