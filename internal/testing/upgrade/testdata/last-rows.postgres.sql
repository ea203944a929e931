-- Left at 2027-01-02T15:37:35.873320846Z with the token none
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA morrow;

CREATE SCHEMA morrow_production;

CREATE FUNCTION morrow."images production.lease 3cb86ec7"(old anyelement, new anyelement, operation text) RETURNS anyelement
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET "DateStyle" TO 'ISO'
    SET "TimeZone" TO 'UTC'
    SET extra_float_digits TO '1'
    AS $_$
#variable_conflict use_variable
DECLARE
	old_id text; new_id text; old_image text; new_image text;
BEGIN
	BEGIN
		IF operation <> 'INSERT' THEN
			old_id := (OLD."id"::text COLLATE "C")::text;
			old_image := json_object('{id,stage,paid,code,day}'::text[], ARRAY[
				(OLD."id"::text COLLATE "C")::text,
				(OLD."stage"::text COLLATE "C")::text,
				(OLD."paid"::boolean)::text,
				(OLD."code"::text COLLATE "C")::text,
				(CASE WHEN OLD."day" BETWEEN '0001-01-01' AND '9999-12-31' THEN OLD."day"::date END)::text]);
		END IF;
		IF operation <> 'DELETE' THEN
			new_id := (NEW."id"::text COLLATE "C")::text;
			new_image := json_object('{id,stage,paid,code,day}'::text[], ARRAY[
				(NEW."id"::text COLLATE "C")::text,
				(NEW."stage"::text COLLATE "C")::text,
				(NEW."paid"::boolean)::text,
				(NEW."code"::text COLLATE "C")::text,
				(CASE WHEN NEW."day" BETWEEN '0001-01-01' AND '9999-12-31' THEN NEW."day"::date END)::text]);
		END IF;
	EXCEPTION WHEN OTHERS THEN
		DECLARE
			names text[] := '{id,stage,paid,code,day}'::text[];
			queries text[] := ARRAY[
				E'SELECT (($1)."id"::text COLLATE "C")::text',
				E'SELECT (($1)."stage"::text COLLATE "C")::text',
				E'SELECT (($1)."paid"::boolean)::text',
				E'SELECT (($1)."code"::text COLLATE "C")::text',
				E'SELECT (CASE WHEN ($1)."day" BETWEEN ''0001-01-01'' AND ''9999-12-31'' THEN ($1)."day"::date END)::text'];
			kept text[] := '{}'; olds text[] := '{}'; news text[] := '{}'; old_cell text; new_cell text;
		BEGIN
			old_id := NULL; new_id := NULL;
			FOR i IN 1 .. cardinality(names) LOOP
				BEGIN
					IF operation <> 'INSERT' THEN EXECUTE queries[i] INTO old_cell USING OLD; END IF;
					IF operation <> 'DELETE' THEN EXECUTE queries[i] INTO new_cell USING NEW; END IF;
					kept := kept || names[i]; olds := olds || old_cell; news := news || new_cell;
					IF i = 1 THEN old_id := old_cell; new_id := new_cell; END IF;
				EXCEPTION WHEN OTHERS THEN
				END;
			END LOOP;
			old_image := json_object(kept, olds); new_image := json_object(kept, news);
		END;
	END;
	IF current_setting('morrow.origin', true) = 'unlogged' OR current_setting('morrow.skip', true) IN ('on', 'true') THEN
		RETURN NULL;
	END IF;
	IF old_id = new_id THEN
		IF octet_length(new_id) BETWEEN 1 AND 2000 THEN
			INSERT INTO "morrow".changes (source, record, old_row, new_row, origin, at, txid)
			VALUES (E'production.lease', new_id, old_image, new_image, nullif(current_setting('morrow.origin', true), ''),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp()), txid_current());
		END IF;
	ELSE
		IF octet_length(old_id) BETWEEN 1 AND 2000 THEN
			INSERT INTO "morrow".changes (source, record, old_row, new_row, origin, at, txid)
			VALUES (E'production.lease', old_id, old_image, NULL, nullif(current_setting('morrow.origin', true), ''),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp()), txid_current());
		END IF;
		IF octet_length(new_id) BETWEEN 1 AND 2000 THEN
			INSERT INTO "morrow".changes (source, record, old_row, new_row, origin, at, txid)
			VALUES (E'production.lease', new_id, NULL, new_image, nullif(current_setting('morrow.origin', true), ''),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp()), txid_current());
		END IF;
	END IF;
	RETURN NULL;
END
$_$;

CREATE FUNCTION morrow."log production.lease 3cb86ec7"() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    AS $$
BEGIN
	BEGIN
		IF pg_catalog.record_image_eq(ROW(OLD."id", OLD."day"), ROW(NEW."id", NEW."day")) THEN RETURN NULL; END IF;
	EXCEPTION WHEN OTHERS THEN
	END;
	RETURN "morrow"."images production.lease 3cb86ec7"(OLD, NEW, TG_OP);
END
$$;

CREATE FUNCTION morrow_production."morrow log bill"() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET "TimeZone" TO 'UTC'
    AS $$ BEGIN
		IF current_setting('morrow.origin', true) = 'unlogged' OR current_setting('morrow.skip', true) IN ('on', 'true') THEN
			RETURN NULL;
		END IF;
		IF TG_OP = 'INSERT' THEN
			INSERT INTO "morrow".changes (source, record, old_row, new_row, origin, at)
			SELECT E'production.bill', id, NULL, row_to_json("new row")::text, nullif(current_setting('morrow.origin', true), ''),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp())
			FROM news AS "new row";
		END IF;
		IF TG_OP = 'DELETE' THEN
			INSERT INTO "morrow".changes (source, record, old_row, new_row, origin, at)
			SELECT E'production.bill', id, row_to_json("old row")::text, NULL, nullif(current_setting('morrow.origin', true), ''),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp())
			FROM olds AS "old row";
		END IF;
		IF TG_OP = 'UPDATE' THEN
			INSERT INTO "morrow".changes (source, record, old_row, new_row, origin, at)
			SELECT E'production.bill', coalesce("new row".id, "old row".id), row_to_json("old row")::text, row_to_json("new row")::text, nullif(current_setting('morrow.origin', true), ''),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp())
			FROM olds AS "old row" FULL JOIN news AS "new row" ON "old row".id = "new row".id WHERE "old row"."day" IS DISTINCT FROM "new row"."day" OR "old row"."id" IS DISTINCT FROM "new row"."id";
		END IF;
		
		RETURN NULL;
	END $$;

CREATE FUNCTION morrow_production."morrow touch"() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
			IF NEW IS DISTINCT FROM OLD THEN NEW.updated_at := statement_timestamp(); END IF;
			RETURN NEW;
		END $$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE morrow.access (
    id bigint NOT NULL,
    generation bigint NOT NULL
);

CREATE TABLE morrow.alerts (
    id text NOT NULL COLLATE pg_catalog."C",
    env text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    flow text COLLATE pg_catalog."C",
    message text NOT NULL COLLATE pg_catalog."C",
    raised_at timestamp with time zone NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    mended boolean NOT NULL,
    resolved_at timestamp with time zone
);

CREATE TABLE morrow.arms (
    seq bigint NOT NULL,
    arm bigint NOT NULL,
    record text NOT NULL COLLATE pg_catalog."C",
    lane bigint NOT NULL,
    name text COLLATE pg_catalog."C",
    due timestamp with time zone,
    met boolean NOT NULL,
    event text COLLATE pg_catalog."C",
    key text COLLATE pg_catalog."C",
    fresh text COLLATE pg_catalog."C",
    source text COLLATE pg_catalog."C",
    watched text COLLATE pg_catalog."C",
    reads text,
    detail text
)
WITH (autovacuum_vacuum_scale_factor='0.02', vacuum_truncate='false');

CREATE TABLE morrow.attachments (
    env text NOT NULL COLLATE pg_catalog."C",
    object text NOT NULL COLLATE pg_catalog."C",
    snapshot text NOT NULL
);

CREATE TABLE morrow.attempts (
    key text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL,
    until timestamp with time zone NOT NULL
);

CREATE TABLE morrow.audit (
    id text NOT NULL COLLATE pg_catalog."C",
    env text COLLATE pg_catalog."C",
    "user" text COLLATE pg_catalog."C",
    action text NOT NULL COLLATE pg_catalog."C",
    subject text COLLATE pg_catalog."C",
    detail text COLLATE pg_catalog."C",
    at timestamp with time zone NOT NULL
);

CREATE TABLE morrow.batches (
    id text NOT NULL COLLATE pg_catalog."C",
    lane bigint NOT NULL,
    version bigint NOT NULL,
    size bigint NOT NULL,
    queries bigint NOT NULL,
    writes bigint NOT NULL,
    rows_read bigint NOT NULL,
    rows_written bigint NOT NULL,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone NOT NULL,
    failed bigint DEFAULT 0 NOT NULL,
    daily_runs bigint DEFAULT 0 NOT NULL,
    hourly_resumes bigint DEFAULT 0 NOT NULL,
    completed bigint,
    paused bigint,
    late_ms bigint,
    queries_percent bigint,
    writes_percent bigint,
    rows_read_percent bigint,
    rows_written_percent bigint,
    cpu_percent bigint,
    state_size_percent bigint
);

CREATE TABLE morrow.calls (
    seq bigint NOT NULL,
    record text NOT NULL COLLATE pg_catalog."C",
    lane bigint NOT NULL,
    target text NOT NULL COLLATE pg_catalog."C",
    payload text NOT NULL,
    due timestamp with time zone
)
WITH (autovacuum_vacuum_scale_factor='0.02', vacuum_truncate='false');

CREATE TABLE morrow.changes (
    id bigint NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    record text NOT NULL COLLATE pg_catalog."C",
    old_row text,
    new_row text,
    origin text,
    at timestamp with time zone NOT NULL,
    txid bigint
)
WITH (autovacuum_vacuum_scale_factor='0.02', vacuum_truncate='false');

ALTER TABLE morrow.changes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME morrow.changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE morrow.deployments (
    env text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    live boolean NOT NULL,
    paused boolean DEFAULT false NOT NULL
);

CREATE TABLE morrow.deploys (
    id text NOT NULL COLLATE pg_catalog."C",
    env text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    action text NOT NULL COLLATE pg_catalog."C",
    "user" text COLLATE pg_catalog."C",
    at timestamp with time zone NOT NULL
);

CREATE TABLE morrow.emails (
    id text NOT NULL COLLATE pg_catalog."C",
    env text NOT NULL COLLATE pg_catalog."C",
    run text COLLATE pg_catalog."C",
    "to" jsonb NOT NULL,
    cc jsonb NOT NULL,
    bcc jsonb NOT NULL,
    "from" text COLLATE pg_catalog."C",
    reply_to text COLLATE pg_catalog."C",
    subject text COLLATE pg_catalog."C",
    body text COLLATE pg_catalog."C",
    html text COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    error text COLLATE pg_catalog."C",
    attempts bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    sent_at timestamp with time zone,
    delivered jsonb NOT NULL,
    due timestamp with time zone
);

CREATE TABLE morrow.environments (
    name text NOT NULL COLLATE pg_catalog."C",
    generation bigint DEFAULT 0 NOT NULL,
    captures boolean NOT NULL,
    prune_at timestamp with time zone,
    sweep_at timestamp with time zone,
    watch_at timestamp with time zone,
    watch text
);

CREATE TABLE morrow.events (
    id text NOT NULL COLLATE pg_catalog."C",
    env text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    data jsonb,
    published_at timestamp with time zone NOT NULL,
    key text COLLATE pg_catalog."C",
    "user" text COLLATE pg_catalog."C",
    chain text,
    ordered_at timestamp with time zone,
    seq bigint,
    run text COLLATE pg_catalog."C"
);

CREATE TABLE morrow.exports (
    firing text NOT NULL COLLATE pg_catalog."C",
    attempt text NOT NULL COLLATE pg_catalog."C",
    part bigint NOT NULL,
    content text NOT NULL
);

CREATE TABLE morrow.firings (
    id text NOT NULL COLLATE pg_catalog."C",
    env text NOT NULL COLLATE pg_catalog."C",
    schedule text NOT NULL COLLATE pg_catalog."C",
    flow text COLLATE pg_catalog."C",
    version bigint NOT NULL,
    due timestamp with time zone NOT NULL,
    "user" text COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    reason text COLLATE pg_catalog."C",
    error text COLLATE pg_catalog."C",
    missed bigint NOT NULL,
    found bigint NOT NULL,
    matched bigint NOT NULL,
    started bigint NOT NULL,
    skipped bigint NOT NULL,
    completed bigint NOT NULL,
    failed bigint NOT NULL,
    cancelled bigint NOT NULL,
    waiting bigint NOT NULL,
    outstanding bigint NOT NULL,
    totals jsonb,
    rows bigint NOT NULL,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    plan text NOT NULL,
    is_open boolean NOT NULL,
    stopping boolean NOT NULL,
    lease timestamp with time zone
);

CREATE TABLE morrow.grants (
    email text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    env text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE morrow.hours (
    env text NOT NULL COLLATE pg_catalog."C",
    hour timestamp with time zone NOT NULL,
    flow text NOT NULL COLLATE pg_catalog."C",
    started bigint NOT NULL,
    attempts bigint NOT NULL,
    completed bigint NOT NULL,
    retried bigint NOT NULL,
    failed bigint NOT NULL,
    cancelled bigint NOT NULL,
    skipped bigint NOT NULL,
    late_total bigint NOT NULL,
    late_most bigint NOT NULL
);

CREATE TABLE morrow.inactive (
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE morrow.lanes (
    id bigint NOT NULL,
    env text NOT NULL COLLATE pg_catalog."C",
    flow text NOT NULL COLLATE pg_catalog."C",
    path text NOT NULL COLLATE pg_catalog."C",
    object text NOT NULL COLLATE pg_catalog."C",
    pinned bigint DEFAULT 0 NOT NULL,
    starter text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    held boolean DEFAULT false NOT NULL,
    not_before timestamp with time zone,
    arms_since timestamp with time zone
);

ALTER TABLE morrow.lanes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME morrow.lanes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE morrow.migrations (
    version bigint NOT NULL
);

CREATE TABLE morrow.outcomes (
    env text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    hour timestamp with time zone NOT NULL,
    flow text NOT NULL COLLATE pg_catalog."C",
    started bigint NOT NULL,
    attempts bigint NOT NULL,
    completed bigint NOT NULL,
    retried bigint NOT NULL,
    failed bigint NOT NULL,
    cancelled bigint NOT NULL,
    skipped bigint NOT NULL,
    late_total bigint NOT NULL,
    late_most bigint NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02', vacuum_truncate='false');

CREATE TABLE morrow.progress (
    env text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    firing text NOT NULL COLLATE pg_catalog."C",
    delta text NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02', vacuum_truncate='false');

CREATE TABLE morrow.quotas (
    name text NOT NULL COLLATE pg_catalog."C",
    total bigint NOT NULL,
    at timestamp with time zone NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02', vacuum_truncate='false');

CREATE TABLE morrow.reached (
    source text NOT NULL COLLATE pg_catalog."C",
    record text NOT NULL COLLATE pg_catalog."C"
)
WITH (autovacuum_vacuum_scale_factor='0.02', vacuum_truncate='false');

CREATE TABLE morrow.requests (
    id text NOT NULL COLLATE pg_catalog."C",
    env text NOT NULL COLLATE pg_catalog."C",
    run text COLLATE pg_catalog."C",
    method text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL COLLATE pg_catalog."C",
    body jsonb,
    key text NOT NULL COLLATE pg_catalog."C",
    status bigint,
    error text COLLATE pg_catalog."C",
    milliseconds bigint NOT NULL,
    finished_at timestamp with time zone NOT NULL
);

CREATE TABLE morrow.roles (
    name text NOT NULL COLLATE pg_catalog."C",
    permissions jsonb NOT NULL
);

CREATE TABLE morrow.runs (
    id text NOT NULL COLLATE pg_catalog."C",
    lane bigint NOT NULL,
    version bigint NOT NULL,
    record text COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    reason text COLLATE pg_catalog."C",
    error text COLLATE pg_catalog."C",
    attempts bigint NOT NULL,
    "user" text COLLATE pg_catalog."C",
    due timestamp with time zone,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    armed_at timestamp with time zone,
    state text,
    outputs jsonb,
    firing text COLLATE pg_catalog."C",
    story text,
    crowded boolean
);

CREATE TABLE morrow.schedules (
    name text NOT NULL COLLATE pg_catalog."C",
    env text NOT NULL COLLATE pg_catalog."C",
    deployed_at timestamp with time zone NOT NULL,
    since timestamp with time zone,
    due timestamp with time zone,
    stopped text COLLATE pg_catalog."C",
    fired text
);

CREATE TABLE morrow.secrets (
    env text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    sealed text NOT NULL,
    updated_at timestamp with time zone NOT NULL
);

CREATE SEQUENCE morrow.seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE TABLE morrow.spreads (
    source text NOT NULL COLLATE pg_catalog."C",
    change bigint NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02', vacuum_truncate='false');

CREATE TABLE morrow.starts (
    key text NOT NULL COLLATE pg_catalog."C",
    flow text NOT NULL COLLATE pg_catalog."C",
    env text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL,
    run text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL
);

CREATE TABLE morrow.surveys (
    lane bigint NOT NULL,
    state text NOT NULL,
    done boolean NOT NULL
);

CREATE TABLE morrow.tokens (
    hash text NOT NULL COLLATE pg_catalog."C",
    "user" text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    kind text DEFAULT 'api'::text NOT NULL COLLATE pg_catalog."C",
    name text COLLATE pg_catalog."C",
    expires_at timestamp with time zone
);

CREATE TABLE morrow.traces (
    id text NOT NULL COLLATE pg_catalog."C",
    env text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    segment text NOT NULL
);

CREATE TABLE morrow.users (
    email text NOT NULL COLLATE pg_catalog."C",
    active boolean DEFAULT true NOT NULL,
    password text,
    created_at timestamp with time zone
);

CREATE TABLE morrow.versions (
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    source text NOT NULL,
    digest text NOT NULL,
    author text COLLATE pg_catalog."C",
    published_at timestamp with time zone NOT NULL
);

CREATE TABLE morrow.work (
    record text NOT NULL COLLATE pg_catalog."C",
    lane bigint NOT NULL,
    seq bigint NOT NULL,
    due timestamp with time zone,
    nominal timestamp with time zone,
    armed_at timestamp with time zone NOT NULL,
    attempt bigint NOT NULL,
    run text COLLATE pg_catalog."C",
    "user" text COLLATE pg_catalog."C",
    chain text,
    state text,
    retries bigint DEFAULT 0 NOT NULL,
    key text COLLATE pg_catalog."C",
    firing text COLLATE pg_catalog."C",
    story text
)
WITH (autovacuum_vacuum_scale_factor='0.02', vacuum_truncate='false');

CREATE TABLE morrow_production.bill (
    id text DEFAULT (gen_random_uuid())::text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    updated_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    stage text COLLATE pg_catalog."C",
    paid boolean,
    code text COLLATE pg_catalog."C",
    day date,
    CONSTRAINT bill_day_check CHECK (((day >= '0001-01-01'::date) AND (day <= '9999-12-31'::date))),
    CONSTRAINT bill_id_check CHECK ((id <> ''::text))
)
WITH (fillfactor='85');

CREATE TABLE public.leases (
    id text NOT NULL,
    stage text,
    paid boolean,
    code text,
    day date
);

INSERT INTO morrow.access VALUES (1, 0);

INSERT INTO morrow.arms VALUES (1, 0, 'deleted', 2, 'go', NULL, false, 'go', 'l34aQS1wbrf8VfYPoD1gBjMJ', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T15:37:35.195913Z","seq":0}}');
INSERT INTO morrow.arms VALUES (3, 0, 'live', 2, 'go', NULL, false, 'go', 'l34aQS1wbrf8VfYPoD1gBjMJ', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T15:37:35.195913Z","seq":0}}');
INSERT INTO morrow.arms VALUES (4, 0, 'reused', 2, 'go', NULL, false, 'go', 'l34aQS1wbrf8VfYPoD1gBjMJ', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T15:37:35.195913Z","seq":0}}');
INSERT INTO morrow.arms VALUES (5, 0, 'x1', 2, 'go', NULL, false, 'go', 'l34aQS1wbrf8VfYPoD1gBjMJ', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T15:37:35.195913Z","seq":0}}');
INSERT INTO morrow.arms VALUES (6, 0, 'x2', 2, 'go', NULL, false, 'go', 'l34aQS1wbrf8VfYPoD1gBjMJ', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T15:37:35.195913Z","seq":0}}');
INSERT INTO morrow.arms VALUES (7, 0, 'x3', 2, 'go', NULL, false, 'go', 'l34aQS1wbrf8VfYPoD1gBjMJ', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T15:37:35.195913Z","seq":0}}');
INSERT INTO morrow.arms VALUES (8, 0, 'deleted', 4, 'wait', NULL, false, 'go', 'l34aQS1wbrf8VfYPoD1gBjMJ', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T15:37:35.198116Z","seq":0}}');
INSERT INTO morrow.arms VALUES (9, 0, 'live', 4, 'wait', NULL, false, 'go', 'l34aQS1wbrf8VfYPoD1gBjMJ', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T15:37:35.198116Z","seq":0}}');
INSERT INTO morrow.arms VALUES (10, 0, 'x1', 4, 'wait', NULL, false, 'go', 'l34aQS1wbrf8VfYPoD1gBjMJ', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T15:37:35.198116Z","seq":0}}');
INSERT INTO morrow.arms VALUES (13, 0, 'reused', 6, 'wait', NULL, false, 'go', 'l34aQS1wbrf8VfYPoD1gBjMJ', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T15:37:35.42701Z","seq":3}}');
INSERT INTO morrow.arms VALUES (14, 0, 'deleted', 6, 'wait', NULL, false, 'go', 'l34aQS1wbrf8VfYPoD1gBjMJ', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T15:37:35.42701Z","seq":3}}');

INSERT INTO morrow.attachments VALUES ('production', 'lease', '{"schema":"public","name":"leases","columns":[{"name":"id","form":"text","native":"pg_catalog.text","not_null":true},{"name":"stage","form":"text","native":"pg_catalog.text"},{"name":"paid","form":"boolean","native":"pg_catalog.bool"},{"name":"code","form":"text","native":"pg_catalog.text"},{"name":"day","form":"date","native":"pg_catalog.date"}],"key":["id"]}');

INSERT INTO morrow.audit VALUES ('01mbbgs3xhn21r2gxyhny688g8', NULL, NULL, 'published', 'event go', 'version 1', '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.audit VALUES ('01mbbgs3xhn21r2gxyhqa5mfvm', NULL, NULL, 'published', 'object bill', 'version 1', '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.audit VALUES ('01mbbgs3xhn21r2gxyhqqv76a0', NULL, NULL, 'published', 'object lease', 'version 1', '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.audit VALUES ('01mbbgs3xhn21r2gxyhv7ydh0h', NULL, NULL, 'published', 'flow close_bill', 'version 1', '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.audit VALUES ('01mbbgs3xhn21r2gxyhyyxep3a', NULL, NULL, 'published', 'flow close_lease', 'version 1', '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.audit VALUES ('01mbbgs3xhn21r2gxyj0gc9147', NULL, NULL, 'published', 'flow lease_gone', 'version 1', '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.audit VALUES ('01mbbgs3xj569mgeg7hyzv8xc9', 'production', NULL, 'deployed', 'event go', 'version 1', '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.audit VALUES ('01mbbgs3xj569mgeg7j5aastn1', 'production', NULL, 'deployed', 'object bill', 'version 1', '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.audit VALUES ('01mbbgs3xj569mgeg7ja80q0jh', 'production', NULL, 'deployed', 'object lease', 'version 1', '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.audit VALUES ('01mbbgs3xj569mgeg7jgcj4ab8', 'production', NULL, 'deployed', 'flow close_bill', 'version 1', '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.audit VALUES ('01mbbgs3xj569mgeg7jp10ctfk', 'production', NULL, 'deployed', 'flow close_lease', 'version 1', '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.audit VALUES ('01mbbgs3xj569mgeg7jx5gz8c0', 'production', NULL, 'deployed', 'flow lease_gone', 'version 1', '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.audit VALUES ('01mbbgs40h34j0zj0hx7hv2wax', 'production', NULL, 'exported', 'export/bill', 'false', '2027-01-02 15:37:34.48174+00');
INSERT INTO morrow.audit VALUES ('01mbbgs42z86zhpfmedxb0pg9d', 'production', NULL, 'exported', 'export/bill', 'false', '2027-01-02 15:37:34.559877+00');
INSERT INTO morrow.audit VALUES ('01mbbgs44w2pxjx1g7m5a6af9a', 'production', NULL, 'exported', 'export/bill', 'false', '2027-01-02 15:37:34.6203+00');
INSERT INTO morrow.audit VALUES ('01mbbgs479bzajkbpa5qh8b140', 'production', NULL, 'exported', 'export/bill', 'false', '2027-01-02 15:37:34.69778+00');
INSERT INTO morrow.audit VALUES ('01mbbgs49gnqmj5tg70gk2w7na', 'production', NULL, 'exported', 'export/bill', 'false', '2027-01-02 15:37:34.768239+00');
INSERT INTO morrow.audit VALUES ('01mbbgs4bs01f728esjcyrkzfh', 'production', NULL, 'exported', 'export/bill', 'false', '2027-01-02 15:37:34.841913+00');
INSERT INTO morrow.audit VALUES ('01mbbgs4eat067ntj81rxdv83v', 'production', NULL, 'exported', 'export/bill', 'false', '2027-01-02 15:37:34.922246+00');
INSERT INTO morrow.audit VALUES ('01mbbgs4gnaknys8w17p5af8rk', 'production', NULL, 'exported', 'export/bill', 'false', '2027-01-02 15:37:34.997289+00');
INSERT INTO morrow.audit VALUES ('01mbbgs53p5dxvwk5zjhs73b71', 'production', NULL, 'exported', 'export/bill', 'false', '2027-01-02 15:37:35.606874+00');

INSERT INTO morrow.batches VALUES ('01mbbgs4q5a6vjap6s85s0100j', 1, 1, 8, 0, 1, 0, 7, '2027-01-02 15:37:35.195913+00', '2027-01-02 15:37:35.20704+00', 1, 8, 0, 0, 7, 700, 0, 1, 0, 1, 1, 1);
INSERT INTO morrow.batches VALUES ('01mbbgs4qggn474y7n0apfj10j', 3, 1, 4, 0, 2, 0, 3, '2027-01-02 15:37:35.198116+00', '2027-01-02 15:37:35.217511+00', 1, 4, 0, 0, 3, 134, 0, 1, 0, 1, 1, 1);
INSERT INTO morrow.batches VALUES ('01mbbgs4qqeq33c053dfj6s87b', 2, 1, 1, 0, 0, 0, 0, '2027-01-02 15:37:35.222193+00', '2027-01-02 15:37:35.223721+00', 1, 0, 1, 0, 0, 27, 0, 0, 0, 0, 0, 0);
INSERT INTO morrow.batches VALUES ('01mbbgs51343wvdbnt5xwknv7z', 5, 1, 2, 0, 0, 0, 0, '2027-01-02 15:37:35.521671+00', '2027-01-02 15:37:35.524111+00', 0, 0, 0, 0, 2, 21, 0, 0, 0, 0, 1, 1);

INSERT INTO morrow.deployments VALUES ('production', 'event', 'go', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'object', 'bill', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'object', 'lease', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'close_bill', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'close_lease', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'lease_gone', 1, true, false);

INSERT INTO morrow.deploys VALUES ('01mbbgs3xj569mgeg7hxnq42c1', 'production', 'event', 'go', 1, 'deployed', NULL, '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.deploys VALUES ('01mbbgs3xj569mgeg7j2zbzmp3', 'production', 'object', 'bill', 1, 'deployed', NULL, '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.deploys VALUES ('01mbbgs3xj569mgeg7j8dq36m0', 'production', 'object', 'lease', 1, 'deployed', NULL, '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.deploys VALUES ('01mbbgs3xj569mgeg7jdmpkksx', 'production', 'flow', 'close_bill', 1, 'deployed', NULL, '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.deploys VALUES ('01mbbgs3xj569mgeg7jj1q1tvz', 'production', 'flow', 'close_lease', 1, 'deployed', NULL, '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.deploys VALUES ('01mbbgs3xj569mgeg7jsb4vk8h', 'production', 'flow', 'lease_gone', 1, 'deployed', NULL, '2027-01-02 15:37:34.379162+00');

INSERT INTO morrow.environments VALUES ('sandbox', 0, true, NULL, NULL, NULL, NULL);
INSERT INTO morrow.environments VALUES ('production', 1, false, NULL, '2027-01-02 16:37:34.379162+00', '2027-01-02 15:38:35.228389+00', '{"event":{"at":"2027-01-02T15:37:35.224164Z","seq":3},"sampled":"2027-01-02T15:37:35.228389Z","judged":20819}');

INSERT INTO morrow.events VALUES ('01mbbgs4qd7r2fzrwqmzr0drmg', 'production', 'morrow.run_failed', '{"run": "01mbbgs4pw9e0qxb1rzd7j4qr2", "flow": "close_bill", "path": "close", "error": "update bill: code: \"live\" is already taken by bill live", "reason": null, "record": "z_clash", "attempts": 1}', '2027-01-02 15:37:35.213437+00', NULL, NULL, 'close_bill', '2027-01-02 15:37:35.213437+00', 1, '01mbbgs4pw9e0qxb1rzd7j4qr2');
INSERT INTO morrow.events VALUES ('01mbbgs4qkhrsgy6whgqznstf9', 'production', 'morrow.run_failed', '{"run": "01mbbgs4pzh5tppbkmrwpxsaj5", "flow": "close_lease", "path": "close", "error": "update lease: duplicate key value violates unique constraint \"leases_code_key\". Key (code)=(live) already exists.", "reason": null, "record": "z_clash", "attempts": 1}', '2027-01-02 15:37:35.219033+00', NULL, NULL, 'close_lease', '2027-01-02 15:37:35.219033+00', 2, '01mbbgs4pzh5tppbkmrwpxsaj5');
INSERT INTO morrow.events VALUES ('01mbbgs4qr5xe00sja5gvc6qg6', 'production', 'morrow.run_failed', '{"run": "01mbbgs4pw9e0qxb1rz16xcm43", "flow": "close_bill", "path": "close", "error": "unpaid", "reason": null, "record": "failed", "attempts": 1}', '2027-01-02 15:37:35.224164+00', NULL, NULL, 'close_bill', '2027-01-02 15:37:35.224164+00', 3, '01mbbgs4pw9e0qxb1rz16xcm43');

INSERT INTO morrow.hours VALUES ('production', '2027-01-02 15:00:00+00', 'close_bill', 8, 9, 0, 0, 2, 0, 0, 3635, 700);
INSERT INTO morrow.hours VALUES ('production', '2027-01-02 15:00:00+00', 'close_lease', 4, 4, 0, 0, 1, 0, 0, 536, 134);

INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (2, 'production', 'close_bill', 'close', 'bill', 1, '', false, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (4, 'production', 'close_lease', 'close', 'lease', 1, '', false, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (5, 'production', 'lease_gone', '', 'lease', 0, '', false, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (6, 'production', 'lease_gone', '', 'lease', 1, '', false, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (3, 'production', 'close_lease', 'close', 'lease', 0, '', false, NULL, '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (1, 'production', 'close_bill', 'close', 'bill', 0, '', false, NULL, '2027-01-02 15:37:34.379162+00');

INSERT INTO morrow.migrations VALUES (1);
INSERT INTO morrow.migrations VALUES (2);
INSERT INTO morrow.migrations VALUES (3);
INSERT INTO morrow.migrations VALUES (4);
INSERT INTO morrow.migrations VALUES (5);
INSERT INTO morrow.migrations VALUES (6);
INSERT INTO morrow.migrations VALUES (7);
INSERT INTO morrow.migrations VALUES (8);
INSERT INTO morrow.migrations VALUES (9);
INSERT INTO morrow.migrations VALUES (10);
INSERT INTO morrow.migrations VALUES (11);
INSERT INTO morrow.migrations VALUES (12);

INSERT INTO morrow.outcomes VALUES ('production', '01mbbgs514s5f7x3tbkdq9t1x2', '2027-01-02 15:00:00+00', 'lease_gone', 2, 2, 0, 0, 0, 0, 0, 42, 21);

INSERT INTO morrow.runs VALUES ('01mbbgs4pw9e0qxb1ryygraga1', 2, 1, 'deleted', 'waiting', NULL, NULL, 1, 'admin@localhost', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.195913+00', NULL, NULL, NULL, NULL, NULL, 'armed	hpnp7esmd6	created
paused	hpnp7f7myx
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbgs4pw9e0qxb1rz1s93ye5', 2, 1, 'live', 'waiting', NULL, NULL, 1, 'admin@localhost', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.195913+00', NULL, NULL, NULL, NULL, NULL, 'armed	hpnp7evfb5	created
paused	hpnp7f7myx
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbgs4pw9e0qxb1rz3271jfg', 2, 1, 'reused', 'waiting', NULL, NULL, 1, 'admin@localhost', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.195913+00', NULL, NULL, NULL, NULL, NULL, 'armed	hpnp7ex4en	created
paused	hpnp7f7myx
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbgs4pw9e0qxb1rz5kq6ga4', 2, 1, 'x1', 'waiting', NULL, NULL, 1, 'admin@localhost', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.195913+00', NULL, NULL, NULL, NULL, NULL, 'armed	hpnp7eyni5	created
paused	hpnp7f7myx
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbgs4pw9e0qxb1rz8mrd6fx', 2, 1, 'x2', 'waiting', NULL, NULL, 1, 'admin@localhost', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.195913+00', NULL, NULL, NULL, NULL, NULL, 'armed	hpnp7f09kq	created
paused	hpnp7f7myx
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbgs4pw9e0qxb1rzcahent2', 2, 1, 'x3', 'waiting', NULL, NULL, 1, 'admin@localhost', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.195913+00', NULL, NULL, NULL, NULL, NULL, 'armed	hpnp7f1wqw	created
paused	hpnp7f7myx
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbgs4pw9e0qxb1rzd7j4qr2', 1, 1, 'z_clash', 'failed', NULL, 'update bill: code: "live" is already taken by bill live', 1, 'admin@localhost', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.195913+00', '2027-01-02 15:37:35.195913+00', '2027-01-02 15:37:35.004993+00', NULL, NULL, NULL, 'armed	hpnp7f3jnl	created
attempt_failed	hpnp7f7myx						1
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbgs4pzh5tppbkmrp9b6tsx', 4, 1, 'deleted', 'waiting', NULL, NULL, 1, 'admin@localhost', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.198116+00', NULL, NULL, NULL, NULL, NULL, 'armed	hpnp7f4txh	created
paused	hpnp7f7oo4
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbgs4pzh5tppbkmrrz9y22x', 4, 1, 'live', 'waiting', NULL, NULL, 1, 'admin@localhost', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.198116+00', NULL, NULL, NULL, NULL, NULL, 'armed	hpnp7f4txh	created
paused	hpnp7f7oo4
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbgs4pzh5tppbkmrshw78xw', 4, 1, 'x1', 'waiting', NULL, NULL, 1, 'admin@localhost', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.198116+00', NULL, NULL, NULL, NULL, NULL, 'armed	hpnp7f4txh	created
paused	hpnp7f7oo4
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbgs4pzh5tppbkmrwpxsaj5', 3, 1, 'z_clash', 'failed', NULL, 'update lease: duplicate key value violates unique constraint "leases_code_key". Key (code)=(live) already exists.', 1, 'admin@localhost', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.198116+00', '2027-01-02 15:37:35.198116+00', '2027-01-02 15:37:35.064965+00', NULL, NULL, NULL, 'armed	hpnp7f4txh	created
attempt_failed	hpnp7f7oo4						1
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbgs4pw9e0qxb1rz16xcm43', 2, 1, 'failed', 'failed', NULL, 'unpaid', 1, 'admin@localhost', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.195913+00', '2027-01-02 15:37:35.222193+00', '2027-01-02 15:37:35.195913+00', '{"last":{"id":"failed","stage":"reminded","paid":false,"code":"failed","day":"2020-01-01","created_at":"2027-01-02T15:37:34.567089Z","updated_at":"2027-01-02T15:37:35.195913Z"},"since":{"at":"2027-01-02T15:37:35.195913Z","seq":-1},"run":{"calls":0,"hurried":1,"frames":[{"flow":"close_bill","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"},"wake":{"arm":1}}', NULL, NULL, 'armed	hpnp7eu5rl	created
paused	hpnp7f7myx
attempt_failed	hpnp7f878x						1
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbgs512c1wy520xdkx2zkey', 6, 1, 'reused', 'waiting', NULL, NULL, 1, 'admin@localhost', '2027-01-02 15:37:35.42701+00', '2027-01-02 15:37:35.521671+00', NULL, NULL, NULL, NULL, NULL, 'triggered	hpnp7fclaa	deleted
paused	hpnp7fembr
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbgs512c1wy520xdgtpj0vp', 6, 1, 'deleted', 'waiting', NULL, NULL, 1, 'admin@localhost', '2027-01-02 15:37:35.42701+00', '2027-01-02 15:37:35.521671+00', NULL, NULL, NULL, NULL, NULL, 'triggered	hpnp7fclaa	deleted
paused	hpnp7fembr
', NULL);

INSERT INTO morrow.surveys VALUES (1, '{"timers":false,"records":false,"run_past":false,"after_timer":{"due":"0001-01-01T00:00:00Z","record":"","seq":0},"after_record":"","checked":0,"tally":{"armed":0,"moved":0,"due_now":0,"cancelled":0,"skipped":0,"past":0}}', true);
INSERT INTO morrow.surveys VALUES (3, '{"timers":false,"records":false,"run_past":false,"after_timer":{"due":"0001-01-01T00:00:00Z","record":"","seq":0},"after_record":"","checked":0,"tally":{"armed":0,"moved":0,"due_now":0,"cancelled":0,"skipped":0,"past":0}}', true);

INSERT INTO morrow.traces VALUES ('01mbbgs4q5a6vjap6s87c67rsn', 'production', '01mbbgs4pw9e0qxb1rzd7j4qr2', '2027-01-02 15:37:35.195913+00', '{"at":"2027-01-02T15:37:35.195913Z","attempt":1,"outcome":"failed","error":"update bill: code: \"live\" is already taken by bill live","given":[{"name":"record","value":{"object":"bill","id":"z_clash","fields":{"code":null,"created_at":"2027-01-02T15:37:35.004993Z","day":"2020-01-01","paid":false,"stage":null,"updated_at":"2027-01-02T15:37:35.004993Z"}}}],"steps":[{"flow":"close_bill","version":1,"line":10,"column":9,"address":"/paths/0/steps/0","step":"update","subject":"bill","depth":0,"error":"update bill: code: \"live\" is already taken by bill live"}],"failed":{"flow":"close_bill","version":1,"line":10,"column":9,"address":"/paths/0/steps/0","step":"update","subject":"bill","depth":0,"error":"update bill: code: \"live\" is already taken by bill live"}}
');
INSERT INTO morrow.traces VALUES ('01mbbgs4qggn474y7n0eje6yq3', 'production', '01mbbgs4pzh5tppbkmrwpxsaj5', '2027-01-02 15:37:35.198116+00', '{"at":"2027-01-02T15:37:35.198116Z","attempt":1,"outcome":"failed","error":"update lease: duplicate key value violates unique constraint \"leases_code_key\". Key (code)=(live) already exists.","given":[{"name":"record","value":{"object":"lease","id":"z_clash","fields":{"code":null,"day":"2020-01-01","paid":false,"stage":null}}}],"steps":[{"flow":"close_lease","version":1,"line":10,"column":9,"address":"/paths/0/steps/0","step":"update","subject":"lease","depth":0,"error":"update lease: duplicate key value violates unique constraint \"leases_code_key\". Key (code)=(live) already exists."}],"failed":{"flow":"close_lease","version":1,"line":10,"column":9,"address":"/paths/0/steps/0","step":"update","subject":"lease","depth":0,"error":"update lease: duplicate key value violates unique constraint \"leases_code_key\". Key (code)=(live) already exists."}}
');
INSERT INTO morrow.traces VALUES ('01mbbgs4qqeq33c053dhc117w8', 'production', '01mbbgs4pw9e0qxb1rz16xcm43', '2027-01-02 15:37:35.222193+00', '{"at":"2027-01-02T15:37:35.222193Z","attempt":1,"outcome":"failed","error":"unpaid","given":[{"name":"record","value":{"object":"bill","id":"failed","fields":{"code":"failed","created_at":"2027-01-02T15:37:34.567089Z","day":"2020-01-01","paid":false,"stage":"reminded","updated_at":"2027-01-02T15:37:35.195913Z"}}}],"before":[{"flow":"close_bill","version":1,"line":10,"column":9,"address":"/paths/0/steps/0","step":"update","subject":"bill","depth":0}],"steps":[{"flow":"close_bill","version":1,"line":11,"column":9,"address":"/paths/0/steps/1","step":"wait","depth":0,"values":[{"name":"took","value":"now"}]},{"flow":"close_bill","version":1,"line":12,"column":9,"address":"/paths/0/steps/2","step":"if","depth":0,"values":[{"name":"record.id == \"failed\" and record.paid != true","value":true}]},{"flow":"close_bill","version":1,"line":12,"column":68,"address":"/paths/0/steps/2/then/0","step":"fail","depth":0,"error":"unpaid"}],"failed":{"flow":"close_bill","version":1,"line":12,"column":68,"address":"/paths/0/steps/2/then/0","step":"fail","depth":0,"error":"unpaid"}}
');

INSERT INTO morrow.versions VALUES ('event', 'go', 1, '{kind: event, name: go}
', '782623e3f0467b586ba83a39d423fe9b81d0c5bb92e9a0d03d7ad58e8f24fc53', NULL, '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.versions VALUES ('object', 'bill', 1, '{kind: object, name: bill, fields: {stage: text, paid: boolean, code: {type: text, unique: true}, day: date}}
', 'a0285abdd54133999a96dac116235e2f89e69c42f8ebd9678d66b7e3cf197054', NULL, '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.versions VALUES ('object', 'lease', 1, '{kind: object, name: lease, table: leases, fields: {stage: text, paid: boolean, code: text, day: date}}
', 'cc3ead46bea21171986c2aa59d43d35a000760460c5206cd07195056c1e9d20e', NULL, '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.versions VALUES ('flow', 'close_bill', 1, 'kind: flow
name: close_bill
object: bill
retry: []
trigger: {change: created}
paths:
  - name: close
    at: day
    steps:
      - {update: "${record}", fields: {stage: reminded, code: "${record.id == ''z_clash'' ? ''live'' : record.id}"}}
      - wait: [{name: go, event: go, if: record.id != "failed"}, {name: now, after: 0 seconds, if: record.id == "failed"}]
      - {if: record.id == "failed" and record.paid != true, then: [{fail: unpaid}]}
      - {update: "${record}", fields: {stage: "paid ${record.paid}"}}
', '2962b961d6be68790b8f92ee1ebc9092a00444ff3ec550f8d4193f407912d515', NULL, '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.versions VALUES ('flow', 'close_lease', 1, 'kind: flow
name: close_lease
object: lease
retry: []
trigger: {change: created}
paths:
  - name: close
    at: day
    steps:
      - {update: "${record}", fields: {stage: reminded, code: "${record.id == ''z_clash'' ? ''live'' : record.id}"}}
      - wait: [{event: go}]
      - {update: "${record}", fields: {stage: "paid ${record.paid}"}}
', '4357f002f509811d2b5f9dc9fefdee7cb01f6d06abd76dc4897cf9ede0cf3920', NULL, '2027-01-02 15:37:34.379162+00');
INSERT INTO morrow.versions VALUES ('flow', 'lease_gone', 1, 'kind: flow
name: lease_gone
object: lease
trigger: {change: deleted}
steps:
  - wait: [{event: go}]
  - {update: "${record}", fields: {stage: haunted}}
', '0d79f49368e646bc901bbecf5ae0729bdc9f708a57cbe11803df8d62a9337e5f', NULL, '2027-01-02 15:37:34.379162+00');

INSERT INTO morrow.work VALUES ('deleted', 2, 1, '9999-12-31 23:59:59.999999+00', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.195913+00', 1, '01mbbgs4pw9e0qxb1ryygraga1', NULL, NULL, '{"last":{"id":"deleted","stage":"reminded","paid":false,"code":"deleted","day":"2020-01-01","created_at":"2027-01-02T15:37:34.49529Z","updated_at":"2027-01-02T15:37:35.195913Z"},"since":{"at":"2027-01-02T15:37:35.195913Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_bill","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}', 0, NULL, NULL, 'armed	hpnp7esmd6	created
paused	hpnp7f7myx
');
INSERT INTO morrow.work VALUES ('live', 2, 3, '9999-12-31 23:59:59.999999+00', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.195913+00', 1, '01mbbgs4pw9e0qxb1rz1s93ye5', NULL, NULL, '{"last":{"id":"live","stage":"reminded","paid":false,"code":"live","day":"2020-01-01","created_at":"2027-01-02T15:37:34.626113Z","updated_at":"2027-01-02T15:37:35.195913Z"},"since":{"at":"2027-01-02T15:37:35.195913Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_bill","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}', 0, NULL, NULL, 'armed	hpnp7evfb5	created
paused	hpnp7f7myx
');
INSERT INTO morrow.work VALUES ('reused', 2, 4, '9999-12-31 23:59:59.999999+00', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.195913+00', 1, '01mbbgs4pw9e0qxb1rz3271jfg', NULL, NULL, '{"last":{"id":"reused","stage":"reminded","paid":false,"code":"reused","day":"2020-01-01","created_at":"2027-01-02T15:37:34.705295Z","updated_at":"2027-01-02T15:37:35.195913Z"},"since":{"at":"2027-01-02T15:37:35.195913Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_bill","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}', 0, NULL, NULL, 'armed	hpnp7ex4en	created
paused	hpnp7f7myx
');
INSERT INTO morrow.work VALUES ('x1', 2, 5, '9999-12-31 23:59:59.999999+00', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.195913+00', 1, '01mbbgs4pw9e0qxb1rz5kq6ga4', NULL, NULL, '{"last":{"id":"x1","stage":"reminded","paid":false,"code":"x1","day":"2020-01-01","created_at":"2027-01-02T15:37:34.776701Z","updated_at":"2027-01-02T15:37:35.195913Z"},"since":{"at":"2027-01-02T15:37:35.195913Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_bill","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}', 0, NULL, NULL, 'armed	hpnp7eyni5	created
paused	hpnp7f7myx
');
INSERT INTO morrow.work VALUES ('x2', 2, 6, '9999-12-31 23:59:59.999999+00', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.195913+00', 1, '01mbbgs4pw9e0qxb1rz8mrd6fx', NULL, NULL, '{"last":{"id":"x2","stage":"reminded","paid":false,"code":"x2","day":"2020-01-01","created_at":"2027-01-02T15:37:34.851962Z","updated_at":"2027-01-02T15:37:35.195913Z"},"since":{"at":"2027-01-02T15:37:35.195913Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_bill","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}', 0, NULL, NULL, 'armed	hpnp7f09kq	created
paused	hpnp7f7myx
');
INSERT INTO morrow.work VALUES ('x3', 2, 7, '9999-12-31 23:59:59.999999+00', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.195913+00', 1, '01mbbgs4pw9e0qxb1rzcahent2', NULL, NULL, '{"last":{"id":"x3","stage":"reminded","paid":false,"code":"x3","day":"2020-01-01","created_at":"2027-01-02T15:37:34.928648Z","updated_at":"2027-01-02T15:37:35.195913Z"},"since":{"at":"2027-01-02T15:37:35.195913Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_bill","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}', 0, NULL, NULL, 'armed	hpnp7f1wqw	created
paused	hpnp7f7myx
');
INSERT INTO morrow.work VALUES ('deleted', 4, 8, '9999-12-31 23:59:59.999999+00', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.198116+00', 1, '01mbbgs4pzh5tppbkmrp9b6tsx', NULL, NULL, '{"last":{"id":"deleted","stage":"reminded","paid":false,"code":"deleted","day":"2020-01-01"},"since":{"at":"2027-01-02T15:37:35.198116Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_lease","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}', 0, NULL, NULL, 'armed	hpnp7f4txh	created
paused	hpnp7f7oo4
');
INSERT INTO morrow.work VALUES ('live', 4, 9, '9999-12-31 23:59:59.999999+00', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.198116+00', 1, '01mbbgs4pzh5tppbkmrrz9y22x', NULL, NULL, '{"last":{"id":"live","stage":"reminded","paid":false,"code":"live","day":"2020-01-01"},"since":{"at":"2027-01-02T15:37:35.198116Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_lease","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}', 0, NULL, NULL, 'armed	hpnp7f4txh	created
paused	hpnp7f7oo4
');
INSERT INTO morrow.work VALUES ('x1', 4, 10, '9999-12-31 23:59:59.999999+00', '2020-01-01 00:00:00+00', '2027-01-02 15:37:35.198116+00', 1, '01mbbgs4pzh5tppbkmrshw78xw', NULL, NULL, '{"since":{"at":"2027-01-02T15:37:35.198116Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_lease","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}', 0, NULL, NULL, 'armed	hpnp7f4txh	created
paused	hpnp7f7oo4
');
INSERT INTO morrow.work VALUES ('reused', 6, 13, '9999-12-31 23:59:59.999999+00', '2027-01-02 15:37:35.42701+00', '2027-01-02 15:37:35.521671+00', 1, '01mbbgs512c1wy520xdkx2zkey', NULL, NULL, '{"last":{"id":"reused","stage":null,"paid":null,"code":null,"day":null},"since":{"at":"2027-01-02T15:37:35.42701Z","seq":3},"run":{"calls":0,"hurried":0,"frames":[{"flow":"lease_gone","version":1,"stop":0,"vars":{"prior":{"ref":"lease","id":"reused","row":{"id":"reused","stage":null,"paid":null,"code":null,"day":null}}}}]}}', 0, NULL, NULL, 'triggered	hpnp7fclaa	deleted
paused	hpnp7fembr
');
INSERT INTO morrow.work VALUES ('deleted', 6, 14, '9999-12-31 23:59:59.999999+00', '2027-01-02 15:37:35.42701+00', '2027-01-02 15:37:35.521671+00', 1, '01mbbgs512c1wy520xdgtpj0vp', NULL, NULL, '{"last":{"id":"deleted","stage":"reminded","paid":false,"code":"deleted","day":"2020-01-01"},"since":{"at":"2027-01-02T15:37:35.42701Z","seq":3},"run":{"calls":0,"hurried":0,"frames":[{"flow":"lease_gone","version":1,"stop":0,"vars":{"prior":{"ref":"lease","id":"deleted","row":{"id":"deleted","stage":"reminded","paid":false,"code":"deleted","day":"2020-01-01"}}}}]}}', 0, NULL, NULL, 'triggered	hpnp7fclaa	deleted
paused	hpnp7fembr
');

INSERT INTO morrow_production.bill VALUES ('z_clash', '2027-01-02 15:37:35.004993+00', '2027-01-02 15:37:35.004993+00', NULL, false, NULL, '2020-01-01');
INSERT INTO morrow_production.bill VALUES ('failed', '2027-01-02 15:37:34.567089+00', '2027-01-02 15:37:35.195913+00', 'reminded', false, 'failed', '2020-01-01');
INSERT INTO morrow_production.bill VALUES ('live', '2027-01-02 15:37:34.626113+00', '2027-01-02 15:37:35.195913+00', 'reminded', false, 'live', '2020-01-01');
INSERT INTO morrow_production.bill VALUES ('x1', '2027-01-02 15:37:34.776701+00', '2027-01-02 15:37:35.195913+00', 'reminded', false, 'x1', '2020-01-01');
INSERT INTO morrow_production.bill VALUES ('x2', '2027-01-02 15:37:34.851962+00', '2027-01-02 15:37:35.195913+00', 'reminded', false, 'x2', '2020-01-01');
INSERT INTO morrow_production.bill VALUES ('x3', '2027-01-02 15:37:34.928648+00', '2027-01-02 15:37:35.195913+00', 'reminded', false, 'x3', '2020-01-01');
INSERT INTO morrow_production.bill VALUES ('reused', '2027-01-02 15:37:35.623812+00', '2027-01-02 15:37:35.623812+00', NULL, NULL, NULL, NULL);

INSERT INTO public.leases VALUES ('z_clash', NULL, false, NULL, '2020-01-01');
INSERT INTO public.leases VALUES ('live', 'reminded', false, 'live', '2020-01-01');
INSERT INTO public.leases VALUES ('x1', 'reminded', false, 'x1', '2020-01-01');
INSERT INTO public.leases VALUES ('reused', NULL, NULL, NULL, NULL);

SELECT pg_catalog.setval('morrow.changes_id_seq', 55, true);

SELECT pg_catalog.setval('morrow.lanes_id_seq', 6, true);

SELECT pg_catalog.setval('morrow.seq', 14, true);

ALTER TABLE ONLY morrow.access
    ADD CONSTRAINT access_pkey PRIMARY KEY (id);

ALTER TABLE ONLY morrow.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY morrow.arms
    ADD CONSTRAINT arms_pkey PRIMARY KEY (seq, arm);

ALTER TABLE ONLY morrow.attachments
    ADD CONSTRAINT attachments_pkey PRIMARY KEY (env, object);

ALTER TABLE ONLY morrow.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (key);

ALTER TABLE ONLY morrow.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);

ALTER TABLE ONLY morrow.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);

ALTER TABLE ONLY morrow.calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY morrow.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (record, source, id);

ALTER TABLE ONLY morrow.deployments
    ADD CONSTRAINT deployments_pkey PRIMARY KEY (env, kind, name);

ALTER TABLE ONLY morrow.deploys
    ADD CONSTRAINT deploys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY morrow.emails
    ADD CONSTRAINT emails_pkey PRIMARY KEY (id);

ALTER TABLE ONLY morrow.environments
    ADD CONSTRAINT environments_pkey PRIMARY KEY (name);

ALTER TABLE ONLY morrow.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);

ALTER TABLE ONLY morrow.exports
    ADD CONSTRAINT exports_pkey PRIMARY KEY (firing, attempt, part);

ALTER TABLE ONLY morrow.firings
    ADD CONSTRAINT firings_pkey PRIMARY KEY (id);

ALTER TABLE ONLY morrow.grants
    ADD CONSTRAINT grants_pkey PRIMARY KEY (email, role, env);

ALTER TABLE ONLY morrow.hours
    ADD CONSTRAINT hours_pkey PRIMARY KEY (env, hour, flow);

ALTER TABLE ONLY morrow.inactive
    ADD CONSTRAINT inactive_pkey PRIMARY KEY (kind, name);

ALTER TABLE ONLY morrow.lanes
    ADD CONSTRAINT lanes_pkey PRIMARY KEY (id);

ALTER TABLE ONLY morrow.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);

ALTER TABLE ONLY morrow.outcomes
    ADD CONSTRAINT outcomes_pkey PRIMARY KEY (env, id);

ALTER TABLE ONLY morrow.progress
    ADD CONSTRAINT progress_pkey PRIMARY KEY (env, id);

ALTER TABLE ONLY morrow.quotas
    ADD CONSTRAINT quotas_pkey PRIMARY KEY (name, total);

ALTER TABLE ONLY morrow.reached
    ADD CONSTRAINT reached_pkey PRIMARY KEY (source, record);

ALTER TABLE ONLY morrow.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (id);

ALTER TABLE ONLY morrow.roles
    ADD CONSTRAINT roles_pkey PRIMARY KEY (name);

ALTER TABLE ONLY morrow.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY morrow.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (name, env);

ALTER TABLE ONLY morrow.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (env, name);

ALTER TABLE ONLY morrow.spreads
    ADD CONSTRAINT spreads_pkey PRIMARY KEY (source, change);

ALTER TABLE ONLY morrow.starts
    ADD CONSTRAINT starts_pkey PRIMARY KEY (key, flow, env);

ALTER TABLE ONLY morrow.surveys
    ADD CONSTRAINT surveys_pkey PRIMARY KEY (lane);

ALTER TABLE ONLY morrow.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);

ALTER TABLE ONLY morrow.traces
    ADD CONSTRAINT traces_pkey PRIMARY KEY (id);

ALTER TABLE ONLY morrow.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (email);

ALTER TABLE ONLY morrow.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (kind, name, version);

ALTER TABLE ONLY morrow.work
    ADD CONSTRAINT work_pkey PRIMARY KEY (record, lane, seq);

ALTER TABLE ONLY morrow_production.bill
    ADD CONSTRAINT "bill key" PRIMARY KEY (id);

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_code_key UNIQUE (code);

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (id);

CREATE UNIQUE INDEX morrow_alerts_open ON morrow.alerts USING btree (env, kind, subject) WHERE (resolved_at IS NULL);

CREATE INDEX morrow_arms_by_event ON morrow.arms USING btree (event, lane, seq) WHERE (event IS NOT NULL);

CREATE INDEX morrow_arms_by_key ON morrow.arms USING btree (key) WHERE (key IS NOT NULL);

CREATE INDEX morrow_arms_by_watched ON morrow.arms USING btree (watched, source) WHERE (watched IS NOT NULL);

CREATE INDEX morrow_arms_fresh ON morrow.arms USING btree (fresh, seq) WHERE (fresh IS NOT NULL);

CREATE INDEX morrow_arms_in_order ON morrow.arms USING btree (lane, due, seq, arm) WHERE ((due IS NOT NULL) AND (NOT met));

CREATE INDEX morrow_attempts_in_order ON morrow.attempts USING btree (until);

CREATE INDEX morrow_audit_aside ON morrow.audit USING btree (id) WHERE (COALESCE(env, ''::text) <> 'production'::text);

CREATE INDEX morrow_batches_in_time ON morrow.batches USING btree (lane, started_at);

CREATE INDEX morrow_calls_in_order ON morrow.calls USING btree (target, due, seq) WHERE (due IS NOT NULL);

CREATE INDEX morrow_changes_in_order ON morrow.changes USING btree (source, id) WHERE (id > 0);

CREATE INDEX morrow_deployments_of_objects ON morrow.deployments USING btree (env, name) WHERE (kind = 'object'::text);

CREATE INDEX morrow_emails_aside ON morrow.emails USING btree (env, id) WHERE (env <> 'production'::text);

CREATE INDEX morrow_emails_failed ON morrow.emails USING btree (env, created_at) WHERE (status = 'failed'::text);

CREATE INDEX morrow_emails_in_order ON morrow.emails USING btree (due, id) WHERE (due IS NOT NULL);

CREATE INDEX morrow_events_aside ON morrow.events USING btree (env, id) WHERE (env <> 'production'::text);

CREATE UNIQUE INDEX morrow_events_by_key ON morrow.events USING btree (key, name, env) WHERE (key IS NOT NULL);

CREATE INDEX morrow_events_by_name ON morrow.events USING btree (name, env, id);

CREATE INDEX morrow_events_in_order ON morrow.events USING btree (env, ordered_at, seq) WHERE (seq IS NOT NULL);

CREATE INDEX morrow_events_unmatched ON morrow.events USING btree (env, published_at, id) WHERE (seq IS NULL);

CREATE INDEX morrow_firings_aside ON morrow.firings USING btree (env, id) WHERE (env <> 'production'::text);

CREATE INDEX morrow_firings_by_schedule ON morrow.firings USING btree (schedule, env, id);

CREATE INDEX morrow_firings_errored ON morrow.firings USING btree (env, finished_at) WHERE (status = 'errored'::text);

CREATE INDEX morrow_firings_leased ON morrow.firings USING btree (lease) WHERE (lease IS NOT NULL);

CREATE INDEX morrow_firings_open ON morrow.firings USING btree (schedule, env) WHERE is_open;

CREATE INDEX morrow_firings_stopping ON morrow.firings USING btree (env) WHERE stopping;

CREATE UNIQUE INDEX morrow_lanes_by_name ON morrow.lanes USING btree (env, flow, path, object, pinned, starter);

CREATE INDEX morrow_quotas_in_time ON morrow.quotas USING btree (name, at, total) WHERE (total > 0);

CREATE INDEX morrow_requests_aside ON morrow.requests USING btree (env, id) WHERE (env <> 'production'::text);

CREATE INDEX morrow_runs_by_firing ON morrow.runs USING btree (firing, id) WHERE (firing IS NOT NULL);

CREATE INDEX morrow_runs_by_lane ON morrow.runs USING btree (lane, id) WHERE (crowded IS NULL);

CREATE INDEX morrow_runs_by_record ON morrow.runs USING btree (record);

CREATE INDEX morrow_runs_by_status ON morrow.runs USING btree (lane, status, id) WHERE (status <> 'completed'::text);

CREATE INDEX morrow_runs_failed ON morrow.runs USING btree (lane) WHERE (status = 'failed'::text);

CREATE INDEX morrow_runs_to_retry ON morrow.runs USING btree (lane) WHERE (status = 'retrying'::text);

CREATE INDEX morrow_runs_troubled ON morrow.runs USING btree (started_at, id, attempts, status) WHERE ((attempts > 1) OR ((attempts > 0) AND (status <> ALL (ARRAY['completed'::text, 'waiting'::text]))));

CREATE INDEX morrow_schedules_in_order ON morrow.schedules USING btree (env, due) WHERE (due IS NOT NULL);

CREATE INDEX morrow_starts_by_run ON morrow.starts USING btree (run);

CREATE INDEX morrow_tokens_by_user ON morrow.tokens USING btree ("user");

CREATE INDEX morrow_traces_by_run ON morrow.traces USING btree (run, id);

CREATE INDEX morrow_work_by_firing ON morrow.work USING btree (firing) WHERE (firing IS NOT NULL);

CREATE INDEX morrow_work_by_key ON morrow.work USING btree (key, seq) WHERE (key IS NOT NULL);

CREATE INDEX morrow_work_by_run ON morrow.work USING btree (run) WHERE (run IS NOT NULL);

CREATE INDEX morrow_work_in_order ON morrow.work USING btree (lane, due, record, seq) WHERE (due IS NOT NULL);

CREATE INDEX morrow_work_retries ON morrow.work USING btree (lane, due, record, seq) WHERE (attempt > 1);

CREATE UNIQUE INDEX "bill.code index feac2e31" ON morrow_production.bill USING btree (code);

CREATE TRIGGER "morrow delete" AFTER DELETE ON morrow_production.bill REFERENCING OLD TABLE AS olds FOR EACH STATEMENT EXECUTE FUNCTION morrow_production."morrow log bill"();

CREATE TRIGGER "morrow insert" AFTER INSERT ON morrow_production.bill REFERENCING NEW TABLE AS news FOR EACH STATEMENT EXECUTE FUNCTION morrow_production."morrow log bill"();

CREATE TRIGGER "morrow touch" BEFORE UPDATE ON morrow_production.bill FOR EACH ROW WHEN (((new.updated_at = old.updated_at) AND (COALESCE(current_setting('morrow.origin'::text, true), ''::text) = ''::text))) EXECUTE FUNCTION morrow_production."morrow touch"();

CREATE TRIGGER "morrow update" AFTER UPDATE ON morrow_production.bill REFERENCING OLD TABLE AS olds NEW TABLE AS news FOR EACH STATEMENT EXECUTE FUNCTION morrow_production."morrow log bill"();

CREATE TRIGGER "!morrow morrow production.lease 47a24373" AFTER INSERT OR DELETE OR UPDATE ON public.leases FOR EACH ROW EXECUTE FUNCTION morrow."log production.lease 3cb86ec7"();

