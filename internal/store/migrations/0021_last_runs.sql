-- For a path on a date, each record's latest run that history has dropped or never kept.
CREATE TABLE @last_runs (
    lane       bigint NOT NULL,
    record     {{.Text}} NOT NULL,
    due        {{.Instant}} NOT NULL,
    version    bigint NOT NULL,
    started_at {{.Instant}} NOT NULL,
    -- When pruning last looked for the record, and whether it was gone then.
    checked_at {{.Instant}},
    missing    boolean NOT NULL DEFAULT false,
    PRIMARY KEY (lane, record)
) {{.Clustered}}
