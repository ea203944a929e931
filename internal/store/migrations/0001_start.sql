CREATE TABLE @environments (
    name       {{.Text}} PRIMARY KEY,
    -- Counts deploys, so that a node can tell whether what it compiled is current.
    generation bigint NOT NULL DEFAULT 0,
    -- Email is kept, and never sent.
    captures   boolean NOT NULL
);

INSERT INTO @environments (name, captures) VALUES ('production', false), ('sandbox', true);

CREATE TABLE @versions (
    kind         {{.Text}} NOT NULL,
    name         {{.Text}} NOT NULL,
    version      bigint NOT NULL,
    source       text NOT NULL,
    digest       text NOT NULL,
    author       {{.Text}},
    published_at {{.Instant}} NOT NULL,
    PRIMARY KEY (kind, name, version)
);

-- An undeployed flow keeps its row, since its timers still follow its last version.
CREATE TABLE @deployments (
    env     {{.Text}} NOT NULL,
    kind    {{.Text}} NOT NULL,
    name    {{.Text}} NOT NULL,
    version bigint NOT NULL,
    live    boolean NOT NULL,
    PRIMARY KEY (env, kind, name)
);

CREATE TABLE @deploys (
    id      {{.Text}} PRIMARY KEY,
    env     {{.Text}} NOT NULL,
    kind    {{.Text}} NOT NULL,
    name    {{.Text}} NOT NULL,
    version bigint NOT NULL,
    action  {{.Text}} NOT NULL,
    "user"  {{.Text}},
    at      {{.Instant}} NOT NULL
);

-- A lane is a flow's steps (where path is '') or one of its paths, across versions.
CREATE TABLE @lanes (
    id       {{.Serial}} PRIMARY KEY,
    env      {{.Text}} NOT NULL,
    flow     {{.Text}} NOT NULL,
    path     {{.Text}} NOT NULL,
    object   {{.Text}} NOT NULL
);

CREATE UNIQUE INDEX morrow_lanes_by_name ON @lanes (env, flow, path, object);

CREATE TABLE @surveys (
    lane  bigint PRIMARY KEY,
    state text NOT NULL,
    done  boolean NOT NULL
);

-- Each of the next two tables is read by record and in order. The index for the
-- order is partial, which keeps a planner from ever choosing it for the former.
CREATE TABLE @changes (
    id      {{.Serial}} {{if .SQLite}}PRIMARY KEY AUTOINCREMENT{{end}},
    source  {{.Text}} NOT NULL,
    record  {{.Text}} NOT NULL,
    old_row text,
    new_row text,
    origin  text,
    at      {{.Instant}} NOT NULL
    {{if not .SQLite}}, PRIMARY KEY (record, source, id){{end}}
) {{.Queue}};

CREATE INDEX morrow_changes_in_order ON @changes (source, id) WHERE id > 0;

CREATE TABLE @work (
    record   {{.Text}} NOT NULL,
    lane     bigint NOT NULL,
    seq      bigint NOT NULL,
    due      {{.Instant}},
    -- Null while it is the same as due.
    nominal  {{.Instant}},
    armed_at {{.Instant}} NOT NULL,
    attempt  bigint NOT NULL,
    run      {{.Text}},
    "user"   {{.Text}},
    chain    text,
    state    text,
    PRIMARY KEY (record, lane, seq)
) {{.Clustered}} {{.Queue}};

CREATE INDEX morrow_work_in_order ON @work (lane, due, record, seq) WHERE due IS NOT NULL;

CREATE TABLE @runs (
    id          {{.Text}} PRIMARY KEY,
    lane        bigint NOT NULL,
    version     bigint NOT NULL,
    record      {{.Text}},
    status      {{.Text}} NOT NULL,
    reason      {{.Text}},
    error       {{.Text}},
    attempts    bigint NOT NULL,
    "user"      {{.Text}},
    due         {{.Instant}},
    started_at  {{.Instant}},
    finished_at {{.Instant}},
    -- A failed run keeps what it takes to put its work back.
    armed_at    {{.Instant}},
    state       text
) {{.Clustered}};

CREATE INDEX morrow_runs_by_record ON @runs (record);

CREATE TABLE @batches (
    id           {{.Text}} PRIMARY KEY,
    lane         bigint NOT NULL,
    version      bigint NOT NULL,
    size         bigint NOT NULL,
    queries      bigint NOT NULL,
    writes       bigint NOT NULL,
    rows_read    bigint NOT NULL,
    rows_written bigint NOT NULL,
    started_at   {{.Instant}} NOT NULL,
    finished_at  {{.Instant}} NOT NULL
) {{.Clustered}};

CREATE TABLE @emails (
    id         {{.Text}} PRIMARY KEY,
    env        {{.Text}} NOT NULL,
    run        {{.Text}},
    "to"       {{.JSON}} NOT NULL,
    cc         {{.JSON}} NOT NULL,
    bcc        {{.JSON}} NOT NULL,
    "from"     {{.Text}},
    reply_to   {{.Text}},
    subject    {{.Text}},
    body       {{.Text}},
    html       {{.Text}},
    status     {{.Text}} NOT NULL,
    error      {{.Text}},
    attempts   bigint NOT NULL,
    created_at {{.Instant}} NOT NULL,
    sent_at    {{.Instant}},
    -- Those who have it already, where the server took it for only some.
    delivered  {{.JSON}} NOT NULL,
    -- When it is next tried, or the lease of whoever is sending it ends.
    due        {{.Instant}}
);

CREATE INDEX morrow_emails_in_order ON @emails (due, id) WHERE due IS NOT NULL;

CREATE TABLE @events (
    id           {{.Text}} PRIMARY KEY,
    env          {{.Text}} NOT NULL,
    name         {{.Text}} NOT NULL,
    data         {{.JSON}},
    published_at {{.Instant}} NOT NULL
);

CREATE TABLE @tokens (
    hash       {{.Text}} PRIMARY KEY,
    "user"     {{.Text}} NOT NULL,
    created_at {{.Instant}} NOT NULL
);

{{if .SQLite}}
CREATE INDEX morrow_changes_by_record ON @changes (record, source);

-- Triggers read who is writing from here. It has a row only inside that writer's transaction.
CREATE TABLE @origin (id integer PRIMARY KEY, origin text, at text);

CREATE TABLE @seq AS SELECT 0 AS last
{{else}}
CREATE SEQUENCE @seq
{{end}}
