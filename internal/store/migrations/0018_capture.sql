-- A hash of the watched columns that the image of an insert or a delete leaves out.
ALTER TABLE @changes ADD COLUMN digest text;

-- For a path on a date of an attached table: every time up to seen_until has been armed or left
-- out on purpose. gap_since is set from a gap in capture until the records have been walked.
ALTER TABLE @lanes ADD COLUMN seen_until {{.Instant}};

ALTER TABLE @lanes ADD COLUMN gap_since {{.Instant}};

-- A record's latest time after seen_until that must not be armed, where history would not show it.
CREATE TABLE @settled (
    lane   bigint NOT NULL,
    record {{.Text}} NOT NULL,
    due    {{.Instant}} NOT NULL,
    PRIMARY KEY (lane, record)
) {{.Clustered}} {{.Queue}};

-- The triggers as Morrow left them, and when it last found them so.
ALTER TABLE @attachments ADD COLUMN capture text;

ALTER TABLE @attachments ADD COLUMN checked_at {{.Instant}};

-- The spans in which changes went unlogged, until each has been alerted.
CREATE TABLE @gaps (
    env    {{.Text}} NOT NULL,
    id     {{.Text}} NOT NULL,
    object {{.Text}} NOT NULL,
    cause  text NOT NULL,
    since  {{.Instant}},
    until  {{.Instant}} NOT NULL,
    PRIMARY KEY (env, id)
) {{.Clustered}};

{{if not .SQLite}}
-- Each TRUNCATE of an attached table. Its place is drawn from the ids of changes.
CREATE TABLE @truncations (
    source {{.Text}} NOT NULL,
    place  bigint NOT NULL,
    at     {{.Instant}} NOT NULL,
    txid   bigint NOT NULL,
    -- The latest transaction to reload the table, and when it did.
    loader    bigint,
    loaded_at {{.Instant}},
    PRIMARY KEY (source, place)
);

-- The rows that it removed, until they are loaded again.
CREATE TABLE @truncated (
    source  {{.Text}} NOT NULL,
    record  {{.Text}} NOT NULL,
    place   bigint NOT NULL,
    at      {{.Instant}} NOT NULL,
    old_row text NOT NULL,
    digest  text,
    PRIMARY KEY (source, record, place)
) {{.Queue}}
{{end}}
