-- Where an admin has allowed each secret to be sent. The secret need not be set.
CREATE TABLE @secret_hosts (
    env    {{.Text}} NOT NULL,
    secret {{.Text}} NOT NULL,
    host   {{.Text}} NOT NULL,
    PRIMARY KEY (env, secret, host)
) {{.Clustered}};

-- The id of the key that seals, which is null until the first rotation.
ALTER TABLE @installation ADD COLUMN sealing_key {{.Text}};

-- The id of the key to which a rotation means to change, and the name of a node that lacks it.
ALTER TABLE @installation ADD COLUMN proposed_key {{.Text}};

ALTER TABLE @installation ADD COLUMN lacking_node {{.Text}}
