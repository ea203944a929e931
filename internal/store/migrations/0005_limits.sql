-- A lane that has used up a quota is left alone until there is room.
ALTER TABLE @lanes ADD COLUMN not_before {{.Instant}};

-- Each row has all that a quota had been charged by its time, so any window takes two look-ups.
CREATE TABLE @quotas (
    name  {{.Text}} NOT NULL,
    total bigint NOT NULL,
    at    {{.Instant}} NOT NULL,
    PRIMARY KEY (name, total)
) {{.Clustered}} {{.Queue}};

CREATE INDEX morrow_quotas_in_time ON @quotas (name, at, total) WHERE total > 0;

ALTER TABLE @batches ADD COLUMN failed bigint NOT NULL DEFAULT 0;

ALTER TABLE @batches ADD COLUMN daily_runs bigint NOT NULL DEFAULT 0;

ALTER TABLE @batches ADD COLUMN hourly_resumes bigint NOT NULL DEFAULT 0;

CREATE INDEX morrow_batches_in_time ON @batches (lane, started_at);

ALTER TABLE @events ADD COLUMN run {{.Text}};

ALTER TABLE @environments ADD COLUMN prune_at {{.Instant}};

CREATE INDEX morrow_starts_by_run ON @starts (run)
