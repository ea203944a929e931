-- Where an admin has allowed each secret to be sent. The secret need not be set.
CREATE TABLE @secret_hosts (
    env    {{.Text}} NOT NULL,
    secret {{.Text}} NOT NULL,
    host   {{.Text}} NOT NULL,
    PRIMARY KEY (env, secret, host)
) {{.Clustered}}
