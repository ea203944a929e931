-- A rollup whose changes are matched, with how far a recount of it has come.
CREATE TABLE @rollups (
    id {{.Serial}} PRIMARY KEY,
    env {{.Text}} NOT NULL,
    name {{.Text}} NOT NULL,
    definition {{.Text}} NOT NULL,
    child {{.Text}} NOT NULL,
    ready boolean NOT NULL,
    stage {{.Text}},
    after_child {{.Text}} NOT NULL,
    truncation bigint NOT NULL
);

CREATE UNIQUE INDEX morrow_rollups_name ON @rollups (env, name);

-- What each child brought to a rollup when its last change was matched.
CREATE TABLE @contributions (
    rollup bigint NOT NULL,
    child {{.Text}} NOT NULL,
    parent {{.Text}} NOT NULL,
    value {{.Text}} NOT NULL,
    rank {{.Text}},
    PRIMARY KEY (rollup, child)
) {{.Clustered}};

-- Finds the next min or max when a parent loses the child that had it.
CREATE INDEX morrow_contributions_rank ON @contributions (rollup, parent, rank) WHERE rank IS NOT NULL;

-- What those come to for each parent.
CREATE TABLE @totals (
    rollup bigint NOT NULL,
    parent {{.Text}} NOT NULL,
    total {{.Text}} NOT NULL,
    PRIMARY KEY (rollup, parent)
) {{.Clustered}}
