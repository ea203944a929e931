-- The table of each attached object, as a deploy found it, with what it has lost since.
CREATE TABLE @attachments (
    env      {{.Text}} NOT NULL,
    object   {{.Text}} NOT NULL,
    snapshot text NOT NULL,
    PRIMARY KEY (env, object)
);

-- The transaction that changed an attached table, where the database tells.
ALTER TABLE @changes ADD COLUMN txid bigint
