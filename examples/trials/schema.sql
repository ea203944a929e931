-- An application's own tables, on PostgreSQL. Nothing in them is there for Morrow.

CREATE TYPE account_status AS ENUM ('trial', 'paying', 'expired');

CREATE TABLE users (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    email         text NOT NULL UNIQUE,
    password_hash text NOT NULL
);

CREATE TABLE accounts (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name          varchar(200) NOT NULL,
    owner_id      bigint NOT NULL REFERENCES users,
    status        account_status NOT NULL DEFAULT 'trial',
    trial_ends_at timestamptz DEFAULT now() + interval '14 days',
    created_at    timestamptz NOT NULL DEFAULT now()
);
