-- The page of the log that is being spread to the records that point to its own,
-- where that takes more than one transaction.
CREATE TABLE @spreads (
    source {{.Text}} NOT NULL,
    change bigint NOT NULL,
    PRIMARY KEY (source, change)
) {{.Clustered}} {{.Queue}};

-- The records that it has yet to be matched for.
CREATE TABLE @reached (
    source {{.Text}} NOT NULL,
    record {{.Text}} NOT NULL,
    PRIMARY KEY (source, record)
) {{.Clustered}} {{.Queue}};

ALTER TABLE @environments ADD COLUMN sweep_at {{.Instant}};

-- Any time in the past has an environment that is in use swept straight away.
UPDATE @environments AS e SET sweep_at = (SELECT min(at) FROM @deploys AS d WHERE d.env = e.name);

-- Since when new records have armed a path on a date, without a break.
ALTER TABLE @lanes ADD COLUMN arms_since {{.Instant}}
