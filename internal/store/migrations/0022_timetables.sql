-- Opening a database of an earlier format also runs rereadTimetables.

-- What an upgrade has changed for a definition, until that has been raised as an alert.
CREATE TABLE @notices (
    env     {{.Text}} NOT NULL,
    subject {{.Text}} NOT NULL,
    message {{.Text}} NOT NULL,
    PRIMARY KEY (env, subject, message)
)
