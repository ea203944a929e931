-- Counts changes to who may do what, so that a node can tell whether what it remembers is current.
CREATE TABLE @access (id bigint PRIMARY KEY, generation bigint NOT NULL) {{.Clustered}};

INSERT INTO @access (id, generation) VALUES (1, 0);

CREATE TABLE @users (
    -- In lower case.
    email      {{.Text}} PRIMARY KEY,
    active     boolean NOT NULL DEFAULT true,
    -- Its hash, or null until one is chosen.
    password   text,
    created_at {{.Instant}}
);

-- The custom roles.
CREATE TABLE @roles (
    name        {{.Text}} PRIMARY KEY,
    permissions {{.JSON}} NOT NULL
);

CREATE TABLE @grants (
    email {{.Text}} NOT NULL,
    role  {{.Text}} NOT NULL,
    -- '' for every environment.
    env   {{.Text}} NOT NULL,
    PRIMARY KEY (email, role, env)
);

-- Whoever has a token so far could do everything, and still can.
UPDATE @tokens SET "user" = lower("user");

INSERT INTO @users (email, created_at) SELECT "user", min(created_at) FROM @tokens WHERE "user" <> '' GROUP BY "user";

INSERT INTO @grants (email, role, env) SELECT email, 'admin', '' FROM @users;

-- Browser logins and one-time links are tokens of other kinds.
ALTER TABLE @tokens ADD COLUMN kind {{.Text}} NOT NULL DEFAULT 'api';

ALTER TABLE @tokens ADD COLUMN name {{.Text}};

ALTER TABLE @tokens ADD COLUMN expires_at {{.Instant}};

CREATE INDEX morrow_tokens_by_user ON @tokens ("user");

-- Recent attempts to log in, for each account and each address.
CREATE TABLE @attempts (
    "key" {{.Text}} PRIMARY KEY,
    count bigint NOT NULL,
    until {{.Instant}} NOT NULL
);

CREATE INDEX morrow_attempts_in_order ON @attempts (until);

CREATE TABLE @audit (
    id      {{.Text}} PRIMARY KEY,
    -- Null for what belongs to no one environment.
    env     {{.Text}},
    "user"  {{.Text}},
    action  {{.Text}} NOT NULL,
    subject {{.Text}},
    detail  {{.Text}},
    at      {{.Instant}} NOT NULL
) {{.Clustered}}
