-- An environment sends while it has a row here that was written in this very database.
CREATE TABLE @sending (
    env         {{.Text}} NOT NULL,
    fingerprint {{.Text}}
);

-- The table has no unique key, so that pg_repack leaves its rows as they are.
CREATE INDEX morrow_sending_by_env ON @sending (env);

{{if not .SQLite}}ALTER TABLE @sending REPLICA IDENTITY FULL{{end}};

INSERT INTO @sending (env) SELECT name FROM @environments WHERE NOT captures;

UPDATE @sending AS s SET fingerprint = {{if .SQLite}}''{{else}}
    concat_ws(' ', (SELECT oid FROM pg_database WHERE datname = current_database()), s.tableoid, s.xmin){{end}};

-- What one transaction has logged shares a write_id. On SQLite the triggers give it.
ALTER TABLE @changes ADD COLUMN write_id bigint;

{{if .SQLite}}ALTER TABLE @origin ADD COLUMN write_id bigint
{{else}}ALTER TABLE @changes ALTER COLUMN write_id SET DEFAULT txid_current(){{end}};

-- How many of a flow's timers a transaction has pulled into the past, as far as it has been matched.
CREATE TABLE @pulls (
    env         {{.Text}} NOT NULL,
    flow        {{.Text}} NOT NULL,
    write_id    bigint NOT NULL,
    timers      bigint NOT NULL,
    -- The transaction has no change in the log after this one.
    last_change bigint NOT NULL,
    -- Set from when timers passes the flow's brake until the flow is paused.
    tripped     boolean NOT NULL,
    PRIMARY KEY (env, flow, write_id)
) {{.Queue}};

CREATE INDEX morrow_pulls_tripped ON @pulls (env, flow) WHERE tripped;

ALTER TABLE @deployments ADD COLUMN braked boolean NOT NULL DEFAULT false;

