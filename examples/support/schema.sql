-- The help desk's own tables, for PostgreSQL or SQLite. Create them before applying the project.
CREATE TABLE plans (
    id             integer PRIMARY KEY,
    name           text NOT NULL,
    response_hours integer
);

CREATE TABLE customers (
    id            integer PRIMARY KEY,
    name          text NOT NULL,
    plan_id       integer REFERENCES plans (id),
    manager_email text
);

CREATE TABLE tickets (
    id          integer PRIMARY KEY,
    subject     text NOT NULL,
    customer_id integer NOT NULL REFERENCES customers (id),
    status      text NOT NULL DEFAULT 'open',
    opened_at   timestamptz NOT NULL,
    answered_at timestamptz,
    escalated   boolean NOT NULL DEFAULT false
);

-- A change to a plan or a customer finds its tickets by these.
CREATE INDEX customers_by_plan ON customers (plan_id);

CREATE INDEX tickets_by_customer ON tickets (customer_id);
