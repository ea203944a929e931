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

