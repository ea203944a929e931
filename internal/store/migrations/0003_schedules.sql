ALTER TABLE @deployments ADD COLUMN paused boolean NOT NULL DEFAULT false;

CREATE INDEX morrow_deployments_of_objects ON @deployments (env, name) WHERE kind = 'object';

-- The work of a paused flow is held.
ALTER TABLE @lanes ADD COLUMN held boolean NOT NULL DEFAULT false;

CREATE TABLE @inactive (
    kind {{.Text}} NOT NULL,
    name {{.Text}} NOT NULL,
    PRIMARY KEY (kind, name)
);

ALTER TABLE @work ADD COLUMN firing {{.Text}};

CREATE INDEX morrow_work_by_firing ON @work (firing) WHERE firing IS NOT NULL;

ALTER TABLE @runs ADD COLUMN firing {{.Text}};

CREATE INDEX morrow_runs_by_firing ON @runs (firing) WHERE firing IS NOT NULL;

CREATE TABLE @schedules (
    name        {{.Text}} NOT NULL,
    env         {{.Text}} NOT NULL,
    deployed_at {{.Instant}} NOT NULL,
    since       {{.Instant}},
    due         {{.Instant}},
    stopped     {{.Text}},
    fired       text,
    PRIMARY KEY (name, env)
);

CREATE INDEX morrow_schedules_in_order ON @schedules (env, due) WHERE due IS NOT NULL;

CREATE TABLE @firings (
    id          {{.Text}} PRIMARY KEY,
    env         {{.Text}} NOT NULL,
    schedule    {{.Text}} NOT NULL,
    flow        {{.Text}},
    version     bigint NOT NULL,
    due         {{.Instant}} NOT NULL,
    "user"      {{.Text}},
    status      {{.Text}} NOT NULL,
    reason      {{.Text}},
    error       {{.Text}},
    missed      bigint NOT NULL,
    found       bigint NOT NULL,
    matched     bigint NOT NULL,
    started     bigint NOT NULL,
    skipped     bigint NOT NULL,
    completed   bigint NOT NULL,
    failed      bigint NOT NULL,
    cancelled   bigint NOT NULL,
    waiting     bigint NOT NULL,
    outstanding bigint NOT NULL,
    totals      {{.JSON}},
    "rows"      bigint NOT NULL,
    started_at  {{.Instant}},
    finished_at {{.Instant}},
    plan        text NOT NULL,
    -- Set while it bears on the schedule's other firings.
    is_open     boolean NOT NULL,
    -- Set while the runs of a stopped one are being cancelled.
    stopping    boolean NOT NULL,
    -- When an export is next taken up: at once, or when its lease ends.
    lease       {{.Instant}}
);

CREATE INDEX morrow_firings_open ON @firings (schedule, env) WHERE is_open;

CREATE INDEX morrow_firings_stopping ON @firings (env) WHERE stopping;

CREATE INDEX morrow_firings_leased ON @firings (lease) WHERE lease IS NOT NULL;

-- Batches append what they add to a firing, since a shared counter would make them take turns.
CREATE TABLE @progress (
    env    {{.Text}} NOT NULL,
    id     {{.Text}} NOT NULL,
    firing {{.Text}} NOT NULL,
    delta  text NOT NULL,
    PRIMARY KEY (env, id)
) {{.Clustered}} {{.Queue}};

CREATE TABLE @exports (
    firing  {{.Text}} NOT NULL,
    attempt {{.Text}} NOT NULL,
    part    bigint NOT NULL,
    content text NOT NULL,
    PRIMARY KEY (firing, attempt, part)
)
