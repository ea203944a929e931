-- The flow whose run sent it. Morrow's own emails have none.
ALTER TABLE @emails ADD COLUMN flow {{.Text}};

-- The queue in which it waits while it is unsent. See EmailQueue.
ALTER TABLE @emails ADD COLUMN queue {{.Text}};

ALTER TABLE @emails ADD COLUMN headers {{.JSON}};

-- The time and the error of each attempt that failed.
ALTER TABLE @emails ADD COLUMN errors {{.JSON}};

-- The worker that has leased it until it is due, and whether another has seen that lease run out.
ALTER TABLE @emails ADD COLUMN worker {{.Text}};

ALTER TABLE @emails ADD COLUMN lapsed boolean NOT NULL DEFAULT false;

DROP INDEX {{if not .SQLite}}@{{end}}morrow_emails_in_order;

DROP INDEX {{if not .SQLite}}@{{end}}morrow_emails_failed;

UPDATE @emails AS e SET
    flow = (SELECT (SELECT flow FROM @lanes WHERE id = r.lane) FROM @runs AS r WHERE r.id = e.run),
    status = CASE WHEN status = 'sent' AND error IS NOT NULL THEN 'partial' ELSE status END;

UPDATE @emails SET queue = env || coalesce(' ' || flow, '') || CASE WHEN "from" IS NULL THEN ' <>' ELSE '' END
WHERE status NOT IN ('sent', 'captured');

CREATE INDEX morrow_emails_in_order ON @emails (queue, due, id) WHERE due IS NOT NULL;

CREATE INDEX morrow_emails_failed ON @emails (env, created_at) WHERE status IN ('failed', 'partial');

CREATE INDEX morrow_deployments_paused ON @deployments (env, name) WHERE paused;

-- The columns are those of MailHold.
CREATE TABLE @mail_holds (
    env      {{.Text}} NOT NULL,
    sender   {{.Text}} NOT NULL,
    reason   {{.Text}} NOT NULL,
    refusals bigint NOT NULL,
    lasting  boolean NOT NULL,
    until    {{.Instant}} NOT NULL,
    queue    {{.Text}} NOT NULL,
    PRIMARY KEY (env, sender)
)
