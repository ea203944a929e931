-- Besides its steps and paths, a flow has a lane for the paused runs of each
-- version, where pinned is that version, and one for each step that starts it later.
ALTER TABLE @lanes ADD COLUMN pinned bigint NOT NULL DEFAULT 0;

ALTER TABLE @lanes ADD COLUMN starter {{.Text}} NOT NULL DEFAULT '';

DROP INDEX {{if not .SQLite}}@{{end}}morrow_lanes_by_name;

CREATE UNIQUE INDEX morrow_lanes_by_name ON @lanes (env, flow, path, object, pinned, starter);

ALTER TABLE @work ADD COLUMN retries bigint NOT NULL DEFAULT 0;

ALTER TABLE @work ADD COLUMN "key" {{.Text}};

CREATE INDEX morrow_work_by_key ON @work ("key", seq) WHERE "key" IS NOT NULL;

CREATE INDEX morrow_work_by_run ON @work (run) WHERE run IS NOT NULL;

ALTER TABLE @runs ADD COLUMN outputs {{.JSON}};

CREATE INDEX morrow_runs_failed ON @runs (lane) WHERE status = 'failed';

-- An arm belongs to the work with the same seq, record and lane.
CREATE TABLE @arms (
    seq          bigint NOT NULL,
    arm          bigint NOT NULL,
    record       {{.Text}} NOT NULL,
    lane         bigint NOT NULL,
    name         {{.Text}},
    -- When it is met, or was.
    due          {{.Instant}},
    met          boolean NOT NULL,
    event        {{.Text}},
    "key"        {{.Text}},
    -- The environment, until the arm has been checked against earlier events.
    fresh        {{.Text}},
    source       {{.Text}},
    watched      {{.Text}},
    reads        text,
    detail       text,
    PRIMARY KEY (seq, arm)
) {{.Clustered}} {{.Queue}};

CREATE INDEX morrow_arms_by_key ON @arms ("key") WHERE "key" IS NOT NULL;

CREATE INDEX morrow_arms_by_watched ON @arms (watched, source) WHERE watched IS NOT NULL;

CREATE INDEX morrow_arms_fresh ON @arms (fresh, seq) WHERE fresh IS NOT NULL;

-- Events get their place in the order when they are matched.
ALTER TABLE @events ADD COLUMN "key" {{.Text}};

ALTER TABLE @events ADD COLUMN "user" {{.Text}};

ALTER TABLE @events ADD COLUMN chain text;

ALTER TABLE @events ADD COLUMN ordered_at {{.Instant}};

ALTER TABLE @events ADD COLUMN seq bigint;

UPDATE @events SET ordered_at = published_at, seq = 0;

CREATE UNIQUE INDEX morrow_events_by_key ON @events ("key", name, env) WHERE "key" IS NOT NULL;

CREATE INDEX morrow_events_unmatched ON @events (env, published_at, id) WHERE seq IS NULL;

CREATE INDEX morrow_events_in_order ON @events (env, ordered_at, seq) WHERE seq IS NOT NULL;

CREATE TABLE @calls (
    seq     bigint PRIMARY KEY,
    record  {{.Text}} NOT NULL,
    lane    bigint NOT NULL,
    -- The environment and the host.
    target  {{.Text}} NOT NULL,
    payload text NOT NULL,
    -- When it was queued, or the lease of whoever is making it ends.
    due     {{.Instant}}
) {{.Queue}};

CREATE INDEX morrow_calls_in_order ON @calls (target, due, seq) WHERE due IS NOT NULL;

CREATE TABLE @requests (
    id           {{.Text}} PRIMARY KEY,
    env          {{.Text}} NOT NULL,
    run          {{.Text}},
    method       {{.Text}} NOT NULL,
    url          {{.Text}} NOT NULL,
    body         {{.JSON}},
    "key"        {{.Text}} NOT NULL,
    status       bigint,
    error        {{.Text}},
    milliseconds bigint NOT NULL,
    finished_at  {{.Instant}} NOT NULL
);

CREATE TABLE @secrets (
    env        {{.Text}} NOT NULL,
    name       {{.Text}} NOT NULL,
    sealed     text NOT NULL,
    updated_at {{.Instant}} NOT NULL,
    PRIMARY KEY (env, name)
);

-- The runs that were started with an Idempotency-Key.
CREATE TABLE @starts (
    "key"      {{.Text}} NOT NULL,
    flow       {{.Text}} NOT NULL,
    env        {{.Text}} NOT NULL,
    digest     text NOT NULL,
    run        {{.Text}} NOT NULL,
    created_at {{.Instant}} NOT NULL,
    PRIMARY KEY ("key", flow, env)
)
