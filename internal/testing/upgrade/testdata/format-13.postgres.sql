-- Left at 2027-01-02T16:45:19.856507Z with the token morrow_DKBCIAOBUCQQSYARCWFHTDGZSE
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

CREATE FUNCTION morrow."images production.trial aedd446d"(old anyelement, new anyelement, operation text) RETURNS anyelement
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
			old_image := json_object('{id,state,ends_on}'::text[], ARRAY[
				(OLD."id"::text COLLATE "C")::text,
				(OLD."state"::text COLLATE "C")::text,
				(CASE WHEN OLD."ends_on" BETWEEN '0001-01-01' AND '9999-12-31' THEN OLD."ends_on"::date END)::text]);
		END IF;
		IF operation <> 'DELETE' THEN
			new_id := (NEW."id"::text COLLATE "C")::text;
			new_image := json_object('{id,state,ends_on}'::text[], ARRAY[
				(NEW."id"::text COLLATE "C")::text,
				(NEW."state"::text COLLATE "C")::text,
				(CASE WHEN NEW."ends_on" BETWEEN '0001-01-01' AND '9999-12-31' THEN NEW."ends_on"::date END)::text]);
		END IF;
	EXCEPTION WHEN OTHERS THEN
		DECLARE
			names text[] := '{id,state,ends_on}'::text[];
			queries text[] := ARRAY[
				E'SELECT (($1)."id"::text COLLATE "C")::text',
				E'SELECT (($1)."state"::text COLLATE "C")::text',
				E'SELECT (CASE WHEN ($1)."ends_on" BETWEEN ''0001-01-01'' AND ''9999-12-31'' THEN ($1)."ends_on"::date END)::text'];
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
			VALUES (E'production.trial', new_id, old_image, new_image, nullif(current_setting('morrow.origin', true), ''),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp()), txid_current());
		END IF;
	ELSE
		IF octet_length(old_id) BETWEEN 1 AND 2000 THEN
			INSERT INTO "morrow".changes (source, record, old_row, new_row, origin, at, txid)
			VALUES (E'production.trial', old_id, old_image, NULL, nullif(current_setting('morrow.origin', true), ''),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp()), txid_current());
		END IF;
		IF octet_length(new_id) BETWEEN 1 AND 2000 THEN
			INSERT INTO "morrow".changes (source, record, old_row, new_row, origin, at, txid)
			VALUES (E'production.trial', new_id, NULL, new_image, nullif(current_setting('morrow.origin', true), ''),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp()), txid_current());
		END IF;
	END IF;
	RETURN NULL;
END
$_$;

CREATE FUNCTION morrow."log production.trial aedd446d"() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    AS $$
BEGIN
	BEGIN
		IF pg_catalog.record_image_eq(ROW(OLD."id", OLD."state", OLD."ends_on"), ROW(NEW."id", NEW."state", NEW."ends_on")) THEN RETURN NULL; END IF;
	EXCEPTION WHEN OTHERS THEN
	END;
	RETURN "morrow"."images production.trial aedd446d"(OLD, NEW, TG_OP);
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
			FROM olds AS "old row" FULL JOIN news AS "new row" ON "old row".id = "new row".id WHERE "old row"."approved" IS DISTINCT FROM "new row"."approved" OR "old row"."due" IS DISTINCT FROM "new row"."due" OR "old row"."id" IS DISTINCT FROM "new row"."id";
		END IF;
		
		RETURN NULL;
	END $$;

CREATE FUNCTION morrow_production."morrow log contract"() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET "TimeZone" TO 'UTC'
    AS $$ BEGIN
		IF current_setting('morrow.origin', true) = 'unlogged' OR current_setting('morrow.skip', true) IN ('on', 'true') THEN
			RETURN NULL;
		END IF;
		IF TG_OP = 'INSERT' THEN
			INSERT INTO "morrow".changes (source, record, old_row, new_row, origin, at)
			SELECT E'production.contract', id, NULL, row_to_json("new row")::text, nullif(current_setting('morrow.origin', true), ''),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp())
			FROM news AS "new row";
		END IF;
		IF TG_OP = 'DELETE' THEN
			INSERT INTO "morrow".changes (source, record, old_row, new_row, origin, at)
			SELECT E'production.contract', id, row_to_json("old row")::text, NULL, nullif(current_setting('morrow.origin', true), ''),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp())
			FROM olds AS "old row";
		END IF;
		IF TG_OP = 'UPDATE' THEN
			INSERT INTO "morrow".changes (source, record, old_row, new_row, origin, at)
			SELECT E'production.contract', coalesce("new row".id, "old row".id), row_to_json("old row")::text, row_to_json("new row")::text, nullif(current_setting('morrow.origin', true), ''),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp())
			FROM olds AS "old row" FULL JOIN news AS "new row" ON "old row".id = "new row".id WHERE "old row"."status" IS DISTINCT FROM "new row"."status" OR "old row"."end_date" IS DISTINCT FROM "new row"."end_date" OR "old row"."id" IS DISTINCT FROM "new row"."id";
		END IF;
		
		RETURN NULL;
	END $$;

CREATE FUNCTION morrow_production."morrow log note"() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET "TimeZone" TO 'UTC'
    AS $$ BEGIN
		IF current_setting('morrow.origin', true) = 'unlogged' OR current_setting('morrow.skip', true) IN ('on', 'true') THEN
			RETURN NULL;
		END IF;
		
		RETURN NULL;
	END $$;

CREATE FUNCTION morrow_production."morrow log site"() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET "TimeZone" TO 'UTC'
    AS $$ BEGIN
		IF current_setting('morrow.origin', true) = 'unlogged' OR current_setting('morrow.skip', true) IN ('on', 'true') THEN
			RETURN NULL;
		END IF;
		IF TG_OP = 'DELETE' THEN
			INSERT INTO "morrow".changes (source, record, old_row, new_row, origin, at)
			SELECT E'production.site', id, row_to_json("old row")::text, NULL, nullif(current_setting('morrow.origin', true), ''),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp())
			FROM olds AS "old row";
		END IF;
		IF TG_OP = 'UPDATE' THEN
			INSERT INTO "morrow".changes (source, record, old_row, new_row, origin, at)
			SELECT E'production.site', coalesce("new row".id, "old row".id), row_to_json("old row")::text, row_to_json("new row")::text, nullif(current_setting('morrow.origin', true), ''),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp())
			FROM olds AS "old row" FULL JOIN news AS "new row" ON "old row".id = "new row".id WHERE "old row"."id" IS DISTINCT FROM "new row"."id";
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
    txid bigint,
    original_id bigint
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
    run text COLLATE pg_catalog."C",
    serial bigint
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
    arms_since timestamp with time zone,
    kept_event_at timestamp with time zone,
    kept_event_seq bigint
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

CREATE TABLE morrow.spent (
    record text NOT NULL COLLATE pg_catalog."C",
    lane bigint NOT NULL,
    due timestamp with time zone,
    date text,
    version bigint NOT NULL,
    repeat text,
    count bigint NOT NULL
);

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
    amount numeric,
    parts bigint,
    approved boolean,
    due date,
    CONSTRAINT bill_amount_check CHECK ((abs(amount) < '10000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'::numeric)),
    CONSTRAINT bill_due_check CHECK (((due >= '0001-01-01'::date) AND (due <= '9999-12-31'::date))),
    CONSTRAINT bill_id_check CHECK ((id <> ''::text))
)
WITH (fillfactor='85');

CREATE TABLE morrow_production.contract (
    id text DEFAULT (gen_random_uuid())::text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    updated_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    status text COLLATE pg_catalog."C",
    end_date date,
    CONSTRAINT contract_end_date_check CHECK (((end_date >= '0001-01-01'::date) AND (end_date <= '9999-12-31'::date))),
    CONSTRAINT contract_id_check CHECK ((id <> ''::text))
)
WITH (fillfactor='85');

CREATE TABLE morrow_production.note (
    id text DEFAULT (gen_random_uuid())::text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    updated_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    text text COLLATE pg_catalog."C",
    CONSTRAINT note_id_check CHECK ((id <> ''::text))
)
WITH (fillfactor='85');

CREATE TABLE morrow_production.site (
    id text DEFAULT (gen_random_uuid())::text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    updated_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    visits bigint DEFAULT '0'::bigint,
    CONSTRAINT site_id_check CHECK ((id <> ''::text))
)
WITH (fillfactor='85');

CREATE TABLE public.trials (
    id integer NOT NULL,
    state text NOT NULL,
    ends_on date
);

INSERT INTO morrow.access VALUES (1, 2);

INSERT INTO morrow.arms VALUES (12, 1, 'paid', 5, 'approved', NULL, false, NULL, NULL, NULL, 'production.bill', 'paid', 'approved', NULL);
INSERT INTO morrow.arms VALUES (12, 2, 'paid', 5, 'overdue', '2100-03-01 12:45:00+13:45', false, NULL, NULL, NULL, 'production.bill', 'paid', 'due', '{"rule":{"field":"due","zone":"Europe/Berlin"}}');
INSERT INTO morrow.arms VALUES (13, 1, 'paid_early', 5, 'approved', NULL, false, NULL, NULL, NULL, 'production.bill', 'paid_early', 'approved', NULL);
INSERT INTO morrow.arms VALUES (13, 2, 'paid_early', 5, 'overdue', '2100-03-01 12:45:00+13:45', false, NULL, NULL, NULL, 'production.bill', 'paid_early', 'due', '{"rule":{"field":"due","zone":"Europe/Berlin"}}');
INSERT INTO morrow.arms VALUES (14, 1, 'approved', 5, 'approved', NULL, false, NULL, NULL, NULL, 'production.bill', 'approved', 'approved', NULL);
INSERT INTO morrow.arms VALUES (14, 2, 'approved', 5, 'overdue', '2100-03-01 12:45:00+13:45', false, NULL, NULL, NULL, 'production.bill', 'approved', 'due', '{"rule":{"field":"due","zone":"Europe/Berlin"}}');
INSERT INTO morrow.arms VALUES (15, 1, 'overdue', 5, 'approved', NULL, false, NULL, NULL, NULL, 'production.bill', 'overdue', 'approved', NULL);
INSERT INTO morrow.arms VALUES (15, 2, 'overdue', 5, 'overdue', '2100-03-01 12:45:00+13:45', false, NULL, NULL, NULL, 'production.bill', 'overdue', 'due', '{"rule":{"field":"due","zone":"Europe/Berlin"}}');
INSERT INTO morrow.arms VALUES (17, 0, 'loan', 10, 'wait', '2027-01-05 06:30:19.257947+13:45', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.arms VALUES (12, 0, 'paid', 5, 'paid', NULL, false, 'payment', 'PXm1osJAjkZ9Zts4opP0Y1ho', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T16:45:18.470098Z","seq":0,"serial":25}}');
INSERT INTO morrow.arms VALUES (13, 0, 'paid_early', 5, 'paid', NULL, false, 'payment', 'Ce6GtVQt6hglKSUCNwOt2jWK', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T16:45:18.58014Z","seq":0,"serial":27}}');
INSERT INTO morrow.arms VALUES (14, 0, 'approved', 5, 'paid', NULL, false, 'payment', 'zCE3r7fF22xqBJqqDCf8Y1wh', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T16:45:18.703069Z","seq":0,"serial":29}}');
INSERT INTO morrow.arms VALUES (15, 0, 'overdue', 5, 'paid', NULL, false, 'payment', '8RrKjk9Ic0AVmvfLcFugn3fj', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T16:45:18.785977Z","seq":0,"serial":31}}');

INSERT INTO morrow.attachments VALUES ('production', 'trial', '{"schema":"public","name":"trials","columns":[{"name":"id","form":"integer","native":"pg_catalog.int4","not_null":true},{"name":"state","form":"text","native":"pg_catalog.text","not_null":true},{"name":"ends_on","form":"date","native":"pg_catalog.date"}],"key":["id"]}');

INSERT INTO morrow.audit VALUES ('01mbbmn3tq28xj8saexkem4k4w', NULL, NULL, 'published', 'settings', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tq28xj8saexnb3pqxn', NULL, NULL, 'published', 'object note', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tq28xj8saexnv5wbcr', NULL, NULL, 'published', 'object contract', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tq28xj8saexp0d1e0y', NULL, NULL, 'published', 'flow renewal', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tq28xj8saexqz62t38', NULL, NULL, 'published', 'object bill', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tq28xj8saextt0y324', NULL, NULL, 'published', 'flow split', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tq28xj8saexw4h5vtd', NULL, NULL, 'published', 'flow split_once', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tq28xj8saexye5ae4q', NULL, NULL, 'published', 'event payment', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tq28xj8saey14vsv1y', NULL, NULL, 'published', 'flow collect', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tq28xj8saey3dw7hme', NULL, NULL, 'published', 'flow instalments', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tq28xj8saey4dx60x0', NULL, NULL, 'published', 'flow instalment', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tq28xj8saey5yj6e9y', NULL, NULL, 'published', 'flow charge', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tq28xj8saey8zfqs5c', NULL, NULL, 'published', 'object site', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tq28xj8saeyajd2kzk', NULL, NULL, 'published', 'flow visit', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tq28xj8saeyckq7ww2', NULL, NULL, 'published', 'schedule round', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3trwczswtem13j9q5gd', NULL, NULL, 'published', 'object trial', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3trwczswtem16cg4q33', NULL, NULL, 'published', 'flow expiry', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrf9v7h738', 'production', NULL, 'deployed', 'settings', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrfcew0ye5', 'production', NULL, 'deployed', 'object note', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrfhg8qp8e', 'production', NULL, 'deployed', 'object contract', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrfmjfe1h2', 'production', NULL, 'deployed', 'flow renewal', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrfrn54f05', 'production', NULL, 'deployed', 'object bill', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrfyteykn9', 'production', NULL, 'deployed', 'flow split', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrg1kjgpvp', 'production', NULL, 'deployed', 'flow split_once', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrg5hgc4d3', 'production', NULL, 'deployed', 'event payment', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrg8rb8dyt', 'production', NULL, 'deployed', 'flow collect', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrgb4bnnzd', 'production', NULL, 'deployed', 'flow instalments', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrgfs97dfp', 'production', NULL, 'deployed', 'flow instalment', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrgkpf92pz', 'production', NULL, 'deployed', 'flow charge', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrgm5dpw6f', 'production', NULL, 'deployed', 'object site', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrgsdwwvr7', 'production', NULL, 'deployed', 'flow visit', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrgwvacmj4', 'production', NULL, 'deployed', 'schedule round', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrh2sq9w2g', 'production', NULL, 'deployed', 'object trial', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3tskrx44zhrh6z7fe9b', 'production', NULL, 'deployed', 'flow expiry', 'version 1', '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn3yp55qexfm3k03vcqxx', 'production', NULL, 'set secret', 'secrets/bank_url', NULL, '2027-01-03 06:30:17.654427+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn41f6672j1rhvr8sf7p7', 'production', NULL, 'set secret', 'secrets/bank_key', NULL, '2027-01-03 06:30:17.743592+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn45k7yen7r6aq6d7y767', NULL, NULL, 'added user', 'ana@example.com', 'developer', '2027-01-03 06:30:17.87445+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn482wkn0dqfdjngdxd8m', NULL, 'ana@example.com', 'created token', 'ee8523927905', 'ana@example.com', '2027-01-03 06:30:17.954535+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn49mapcxc67pnqcp67zc', 'production', 'ana@example.com', 'exported', 'export/contract', 'false', '2027-01-03 06:30:18.004671+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn4b3yv5s4cah6j93f7mb', 'production', NULL, 'exported', 'export/contract', 'false', '2027-01-03 06:30:18.051352+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn4j23wf8mrms13295dgn', 'production', NULL, 'exported', 'export/contract', 'false', '2027-01-03 06:30:18.274618+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn4n9sr23tq53snwx67am', 'production', NULL, 'imported', 'import/bill', NULL, '2027-01-03 06:30:18.377031+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn59zqtw44n28zyvshgqb', 'production', NULL, 'imported', 'import/site', NULL, '2027-01-03 06:30:19.038971+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn5dd15b6pjxqwaabs5fk', 'production', NULL, 'fired', 'schedules/round/fire', NULL, '2027-01-03 06:30:19.147628+13:45');
INSERT INTO morrow.audit VALUES ('01mbbmn5x02bfhjfz4jw9nvm3t', 'production', NULL, 'exported', 'export/contract', 'false', '2027-01-03 06:30:19.64805+13:45');

INSERT INTO morrow.batches VALUES ('01mbbmn4f2gtfg1caxs980bsph', 11, 1, 2, 0, 0, 0, 0, '2027-01-03 06:30:18.17577+13:45', '2027-01-03 06:30:18.179261+13:45', 0, 0, 0, 2, 0, 28, 0, 0, 0, 0, 1, 0);
INSERT INTO morrow.batches VALUES ('01mbbmn5ggd597v84znckmdv78', 15, 1, 1, 0, 0, 0, 0, '2027-01-03 06:30:19.246615+13:45', '2027-01-03 06:30:19.250624+13:45', 1, 0, 0, 0, 0, 869, 0, 0, 0, 0, 0, 0);
INSERT INTO morrow.batches VALUES ('01mbbmn5gpepvwrm170jbx9y77', 4, 1, 4, 0, 0, 0, 0, '2027-01-03 06:30:19.253119+13:45', '2027-01-03 06:30:19.255182+13:45', 0, 0, 0, 0, 4, 783, 0, 0, 0, 0, 1, 1);
INSERT INTO morrow.batches VALUES ('01mbbmn5gx1kjythm5gyv6xzh8', 2, 1, 1, 0, 0, 0, 0, '2027-01-03 06:30:19.258038+13:45', '2027-01-03 06:30:19.261957+13:45', 0, 0, 0, 0, 1, 297, 0, 0, 0, 0, 1, 1);
INSERT INTO morrow.batches VALUES ('01mbbmn5gynxwa7yxeer88awjm', 9, 1, 1, 0, 1, 0, 1, '2027-01-03 06:30:19.257947+13:45', '2027-01-03 06:30:19.262491+13:45', 0, 0, 0, 0, 1, 381, 0, 1, 0, 1, 1, 1);
INSERT INTO morrow.batches VALUES ('01mbbmn5he20xnjvnf56pmh1gd', 14, 1, 1, 0, 0, 0, 0, '2027-01-03 06:30:19.260487+13:45', '2027-01-03 06:30:19.279015+13:45', 1, 0, 0, 0, 0, 883, 0, 0, 0, 0, 0, 0);
INSERT INTO morrow.batches VALUES ('01mbbmn5hf88q8dvkj92phj1w2', 1, 1, 2, 0, 1, 0, 2, '2027-01-03 06:30:19.267081+13:45', '2027-01-03 06:30:19.279765+13:45', 0, 2, 0, 2, 0, 120, 0, 1, 0, 1, 1, 0);
INSERT INTO morrow.batches VALUES ('01mbbmn5t2y7zqxtmk9trq1x9p', 2, 1, 1, 0, 0, 0, 0, '2027-01-03 06:30:19.524004+13:45', '2027-01-03 06:30:19.555211+13:45', 0, 0, 0, 0, 1, 85, 0, 0, 0, 0, 1, 1);

INSERT INTO morrow.calls VALUES (23, 'unanswered', 3, 'production b7184aaf52a59ff775a631ce68c3cf506ea32c4b7e931fc82f76ccbee3a05390', 'v1.289dcd94.Gzg1erzRaNoeS62A4c_YaYA8p2_Hp0YmOmVRnafoGltvchJvrMzoyYdwQR9snbNBqkTI8kvaI-rhGYEs3N3Y7idqQ5sJ6hvqjSpTqtcK0_Qr4OdG58SlATfPQYf51wJZL70nKd97S88pvGcWp9eBEIBw0RaZP5LJMSqUT3ywvkdIDWov4Db9AN3qhVM8hqCNOuTxjbQ-OUL0uFTyWd7JRXl4O2FSUHyzG6HTK1bbGsSRNQ_x-t5H-Oixkj3Cx0-05dNFa7hSIsPiwFqQmZwHeKV17GwhgVn7XZ1IaneM4YM_ubDPpXRnPrZZ0SpDbNfxyE4kvvsA4Zw0tMzI1QPbTdoLvue_kHwbBQRCcjCAD_0IXapdEK25mFqokzLW_1XCgNu5lJchGc908c8bKt8-pAfIkD3vDMpbw_gEOQFyxKTMtTp2OTXeBxJiKBIAm2yMTMZZHKqn7AHcAqKl-AzA6I8q69lO4SxVyOGycoVe79NZWzjc5S7ZeZyhjgNwFkLkp4zQS3-26ThCDWMFiaMivpcsIhXJjFZ1lMqTB2_du3Z-Zbs4QDAA3YUyHSMXlwrwo9lz5Q', '2027-01-03 06:30:24.559914+13:45');

INSERT INTO morrow.changes OVERRIDING SYSTEM VALUE VALUES (59, 'production.contract', 'unmatched', NULL, '{"id":"unmatched","created_at":"2027-01-02T16:45:19.662976+00:00","updated_at":"2027-01-02T16:45:19.662976+00:00","status":"active","end_date":"2100-05-01"}', '{}', '2027-01-03 06:30:19.662976+13:45', NULL, NULL);
INSERT INTO morrow.changes OVERRIDING SYSTEM VALUE VALUES (62, 'production.trial', '2', '{"id" : "2", "state" : "open", "ends_on" : "2100-02-02"}', '{"id" : "2", "state" : "open", "ends_on" : "2100-02-12"}', NULL, '2027-01-03 06:30:19.753394+13:45', 775, NULL);

INSERT INTO morrow.deployments VALUES ('production', 'settings', 'settings', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'object', 'note', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'object', 'contract', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'renewal', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'object', 'bill', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'split', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'split_once', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'event', 'payment', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'collect', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'instalments', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'instalment', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'charge', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'object', 'site', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'visit', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'schedule', 'round', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'object', 'trial', 1, true, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'expiry', 1, true, false);

INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrf6dh8ctd', 'production', 'settings', 'settings', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrfb1gsmeh', 'production', 'object', 'note', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrfe029hsr', 'production', 'object', 'contract', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrfjd21g0p', 'production', 'flow', 'renewal', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrfpy2nhbm', 'production', 'object', 'bill', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrfw3ng4sd', 'production', 'flow', 'split', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrfz1zx0tj', 'production', 'flow', 'split_once', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrg2sv1p43', 'production', 'event', 'payment', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrg5zsp3mv', 'production', 'flow', 'collect', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrg94tsytn', 'production', 'flow', 'instalments', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrgc3ymtef', 'production', 'flow', 'instalment', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrghr7w1jt', 'production', 'flow', 'charge', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrgkzdnrmr', 'production', 'object', 'site', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrgq581e4f', 'production', 'flow', 'visit', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrgvt5gepg', 'production', 'schedule', 'round', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrh01fvaky', 'production', 'object', 'trial', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbmn3tskrx44zhrh64pjn11', 'production', 'flow', 'expiry', 1, 'deployed', NULL, '2027-01-03 06:30:17.510058+13:45');

INSERT INTO morrow.emails VALUES ('01mbbmn4f2gtfg1caxs4nsta08', 'production', '01mbbmn4f1yc6xk8shg619zzg9', '["owner@example.com"]', '[]', '[]', NULL, NULL, 'Welcome, kept', 'Grüße, it''s in force.', NULL, 'unsent', NULL, 0, '2027-01-03 06:30:18.17577+13:45', NULL, '[]', '2027-01-03 06:30:18.17577+13:45');
INSERT INTO morrow.emails VALUES ('01mbbmn4f2gtfg1caxs6tb4v91', 'production', '01mbbmn4f1yc6xk8shg8fr3gnx', '["owner@example.com"]', '[]', '[]', NULL, NULL, 'Welcome, moved', 'Grüße, it''s in force.', NULL, 'unsent', NULL, 0, '2027-01-03 06:30:18.17577+13:45', NULL, '[]', '2027-01-03 06:30:18.17577+13:45');

INSERT INTO morrow.environments VALUES ('sandbox', 0, true, NULL, NULL, NULL, NULL);
INSERT INTO morrow.environments VALUES ('production', 3, false, NULL, '2027-01-03 07:30:17.510058+13:45', '2027-01-03 06:31:18.185554+13:45', '{"event":{"at":"2027-01-02T15:45:18.185554Z","seq":0},"sampled":"2027-01-02T16:45:18.185554Z","judged":20819}');

INSERT INTO morrow.events VALUES ('01mbbmn5gk3rw3n5xwv6saw7z8', 'production', 'morrow.run_failed', '{"run": "01mbbmn5gfyfq3nvq7zykpr2f6", "flow": "split_once", "path": null, "error": "create note: division by zero, in ${record.amount / record.parts}", "reason": null, "record": "failed", "attempts": 1}', '2027-01-03 06:30:19.251174+13:45', NULL, NULL, 'split_once', '2027-01-03 06:30:19.251174+13:45', 1, '01mbbmn5gfyfq3nvq7zykpr2f6', 40);
INSERT INTO morrow.events VALUES ('01mbbmn5zzz26cdnntemdz0wzc', 'production', 'payment', '{"bill": "paid_early", "amount": 2.5}', '2027-01-03 06:30:19.743123+13:45', 'first', NULL, NULL, NULL, NULL, NULL, 61);

INSERT INTO morrow.firings VALUES ('01mbbmn5e100qar5g6qbeek2z8', 'production', 'round', 'visit', 1, '2027-01-03 06:30:19.147628+13:45', NULL, 'running', NULL, NULL, 0, 7, 2, 2, 0, 2, 0, 0, 0, 5, '{"visits": 2}', 0, '2027-01-03 06:30:19.147628+13:45', NULL, '{"flow":"visit","where":"true","zone":"Europe/Berlin","input":{}}', true, false, NULL);

INSERT INTO morrow.grants VALUES ('ana@example.com', 'developer', '');

INSERT INTO morrow.hours VALUES ('production', '2027-01-03 05:45:00+13:45', 'renewal', 2, 2, 2, 0, 0, 0, 0, 56, 28);

INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (2, 'production', 'charge', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (3, 'production', 'charge', '', 'bill', 1, '', false, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (4, 'production', 'collect', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (5, 'production', 'collect', '', 'bill', 1, '', false, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (7, 'production', 'instalment', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (8, 'production', 'instalment', '', 'bill', 1, '', false, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (9, 'production', 'instalments', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (10, 'production', 'instalments', '', 'bill', 1, '', false, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (11, 'production', 'renewal', '', 'contract', 0, '', false, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (12, 'production', 'renewal', 'check_in', 'contract', 0, '', false, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (14, 'production', 'split', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (15, 'production', 'split_once', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (16, 'production', 'visit', '', 'site', 0, '', false, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (13, 'production', 'renewal', 'remind', 'contract', 0, '', false, NULL, '2027-01-03 06:30:17.510058+13:45', NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (6, 'production', 'expiry', 'expire', 'trial', 0, '', false, NULL, '2027-01-03 06:30:17.510058+13:45', NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (1, 'production', 'visit', '', 'site', 1, 'firings', false, '2027-01-04 06:30:19.279513+13:45', NULL, NULL, NULL);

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
INSERT INTO morrow.migrations VALUES (13);

INSERT INTO morrow.outcomes VALUES ('production', '01mbbmn5ghvh4qd32nqvqfvvq6', '2027-01-03 05:45:00+13:45', 'split_once', 1, 1, 0, 0, 1, 0, 0, 869, 869);
INSERT INTO morrow.outcomes VALUES ('production', '01mbbmn5gq74e9fd9j6d9r2p6v', '2027-01-03 05:45:00+13:45', 'collect', 4, 4, 0, 0, 0, 0, 0, 2474, 783);
INSERT INTO morrow.outcomes VALUES ('production', '01mbbmn5gynxwa7yxeemfdxym6', '2027-01-03 05:45:00+13:45', 'charge', 1, 1, 0, 0, 0, 0, 0, 297, 297);
INSERT INTO morrow.outcomes VALUES ('production', '01mbbmn5gynxwa7yxeersyk1vv', '2027-01-03 05:45:00+13:45', 'instalments', 1, 1, 0, 0, 0, 0, 0, 381, 381);
INSERT INTO morrow.outcomes VALUES ('production', '01mbbmn5he20xnjvnf5bkfphqr', '2027-01-03 05:45:00+13:45', 'split', 1, 1, 0, 1, 0, 0, 0, 883, 883);
INSERT INTO morrow.outcomes VALUES ('production', '01mbbmn5hf88q8dvkj96f8jqff', '2027-01-03 05:45:00+13:45', 'visit', 2, 2, 2, 0, 0, 0, 0, 240, 120);
INSERT INTO morrow.outcomes VALUES ('production', '01mbbmn5hqkdqvtpkngq2gvfz7', '2027-01-03 05:45:00+13:45', 'charge', 0, 0, 0, 1, 0, 0, 0, 0, 0);
INSERT INTO morrow.outcomes VALUES ('production', '01mbbmn5t33w5r0zgyn1b887c7', '2027-01-03 05:45:00+13:45', 'charge', 1, 1, 0, 0, 0, 0, 0, 85, 85);

INSERT INTO morrow.quotas VALUES ('production rate of visit', 2, '2027-01-03 06:30:19.279513+13:45');

INSERT INTO morrow.requests VALUES ('01mbbmn5hqkdqvtpkngkc0e1n0', 'production', '01mbbmn57hpnvyzb2v8gzm8jva', 'POST', '[secret]/charges/refused', '{"amount": 12.5}', '01mbbmn57hpnvyzb2v8gzm8jva-1', 503, 'POST [secret]:42867 answered 503 Service Unavailable', 0, '2027-01-03 06:30:19.287014+13:45');

INSERT INTO morrow.runs VALUES ('01mbbmn4f1yc6xk8shg619zzg9', 11, 1, 'kept', 'completed', NULL, NULL, 1, 'ana@example.com', '2027-01-03 06:30:18.014856+13:45', '2027-01-03 06:30:18.17577+13:45', '2027-01-03 06:30:18.17577+13:45', NULL, NULL, NULL, NULL, 'triggered	hpnr2m3y4o	created	ana@example.com
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbmn4f1yc6xk8shg8fr3gnx', 11, 1, 'moved', 'completed', NULL, NULL, 1, 'system@example.com', '2027-01-03 06:30:18.057512+13:45', '2027-01-03 06:30:18.17577+13:45', '2027-01-03 06:30:18.17577+13:45', NULL, NULL, NULL, NULL, 'triggered	hpnr2m4v1k	created
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbmn5gfyfq3nvq7zykpr2f6', 15, 1, 'failed', 'failed', NULL, 'create note: division by zero, in ${record.amount / record.parts}', 1, 'system@example.com', '2027-01-03 06:30:18.377031+13:45', '2027-01-03 06:30:19.246615+13:45', '2027-01-03 06:30:19.246615+13:45', '2027-01-03 06:30:18.377031+13:45', NULL, NULL, NULL, 'triggered	hpnr2mbpl3	import
attempt_failed	hpnr2muck7						1
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbmn4r6ge7cs6a23ev400cf', 5, 1, 'paid', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-03 06:30:18.470098+13:45', '2027-01-03 06:30:18.470098+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpnr2muhkv
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbmn4vmbtn2ypbb8x1ybnc6', 5, 1, 'paid_early', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-03 06:30:18.58014+13:45', '2027-01-03 06:30:18.58014+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpnr2muhkv
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbmn4zfw6b691tr39wm2g4w', 5, 1, 'approved', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-03 06:30:18.703069+13:45', '2027-01-03 06:30:18.703069+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpnr2muhkv
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbmn522dnxt34hywndbmc7s', 5, 1, 'overdue', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-03 06:30:18.785977+13:45', '2027-01-03 06:30:18.785977+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpnr2muhkv
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbmn54wmsvwxhzq33r20fas', 10, 1, 'loan', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-03 06:30:18.876777+13:45', '2027-01-03 06:30:18.876777+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpnr2mulaz
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbmn5h0ex9qjwcn0v5n7aw3', 14, 1, 'retrying', 'retrying', NULL, 'create note: division by zero, in ${record.amount / record.parts}', 1, 'system@example.com', '2027-01-03 06:30:18.377031+13:45', '2027-01-03 06:30:19.260487+13:45', NULL, NULL, NULL, NULL, NULL, 'triggered	hpnr2mbpl3	import
attempt_failed	hpnr2mun9j					hpnsq6751j	1
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbmn5h3zezr3kq6anvhwr03', 1, 1, 's1', 'completed', NULL, NULL, 1, 'system@example.com', '2027-01-03 06:30:19.147628+13:45', '2027-01-03 06:30:19.267081+13:45', '2027-01-03 06:30:19.267081+13:45', NULL, NULL, NULL, '01mbbmn5e100qar5g6qbeek2z8', NULL, NULL);
INSERT INTO morrow.runs VALUES ('01mbbmn5h3zezr3kq6anznj30b', 1, 1, 's2', 'completed', NULL, NULL, 1, 'system@example.com', '2027-01-03 06:30:19.147628+13:45', '2027-01-03 06:30:19.267081+13:45', '2027-01-03 06:30:19.267081+13:45', NULL, NULL, NULL, '01mbbmn5e100qar5g6qbeek2z8', NULL, NULL);
INSERT INTO morrow.runs VALUES ('01mbbmn57hpnvyzb2v8gzm8jva', 3, 1, 'refused', 'retrying', NULL, 'POST [secret]:42867 answered 503 Service Unavailable', 1, 'system@example.com', '2027-01-03 06:30:18.961548+13:45', '2027-01-03 06:30:18.961548+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpnr2muldi
attempt_failed	hpnr2mv7qe					hpnsq67pie	1
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbmn5pfe4aaspc2p7rqhxth', 3, 1, 'unanswered', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-03 06:30:19.43913+13:45', '2027-01-03 06:30:19.43913+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpnr2n0alg
', NULL);

INSERT INTO morrow.schedules VALUES ('round', 'production', '2027-01-03 06:30:17.510058+13:45', '2027-01-03 06:30:16.999999+13:45', '2100-06-01 18:45:00+12:45', NULL, NULL);

INSERT INTO morrow.secrets VALUES ('production', 'bank_url', 'v1.289dcd94.yD9-3NSQ8TSCUuLXfw1DNlsoHdvChQM4N1y6b1kSquINnrjQS-A-FhFvIRId_AwfJ_g', '2027-01-03 06:30:17.654427+13:45');
INSERT INTO morrow.secrets VALUES ('production', 'bank_key', 'v1.289dcd94.3lOOh03lCK5CgKVZImYqFgDLhQ5_Ls5laT9X0JC_WtqqgEnPa-Od', '2027-01-03 06:30:17.743592+13:45');

INSERT INTO morrow.surveys VALUES (6, '{"timers":false,"records":false,"run_past":false,"after_timer":{"due":"0001-01-01T00:00:00Z","record":"","seq":0},"after_record":"2","checked":2,"tally":{"armed":2,"moved":0,"due_now":0,"cancelled":0,"skipped":0,"past":0}}', true);
INSERT INTO morrow.surveys VALUES (13, '{"timers":false,"records":false,"run_past":false,"after_timer":{"due":"0001-01-01T00:00:00Z","record":"","seq":0},"after_record":"","checked":0,"tally":{"armed":0,"moved":0,"due_now":0,"cancelled":0,"skipped":0,"past":0}}', true);

INSERT INTO morrow.tokens VALUES ('ee8523927905229ef221f14dafd8066db077eee7910ca101748f5c7af9b29577', 'ana@example.com', '2027-01-03 06:30:17.954535+13:45', 'api', '', NULL);

INSERT INTO morrow.traces VALUES ('01mbbmn5ghvh4qd32nqsvcgp2r', 'production', '01mbbmn5gfyfq3nvq7zykpr2f6', '2027-01-03 06:30:19.246615+13:45', '{"at":"2027-01-02T16:45:19.246615Z","attempt":1,"outcome":"failed","error":"create note: division by zero, in ${record.amount / record.parts}","given":[{"name":"record","value":{"object":"bill","id":"failed","fields":{"amount":8,"approved":null,"created_at":"2027-01-02T16:45:18.377031Z","due":null,"parts":0,"updated_at":"2027-01-02T16:45:18.377031Z"}}}],"steps":[{"flow":"split_once","version":1,"line":6,"column":9,"address":"/steps/0","step":"create","subject":"note","depth":0,"error":"create note: division by zero, in ${record.amount / record.parts}"}],"failed":{"flow":"split_once","version":1,"line":6,"column":9,"address":"/steps/0","step":"create","subject":"note","depth":0,"error":"create note: division by zero, in ${record.amount / record.parts}"}}
');
INSERT INTO morrow.traces VALUES ('01mbbmn5he20xnjvnf5a7tcmwj', 'production', '01mbbmn5h0ex9qjwcn0v5n7aw3', '2027-01-03 06:30:19.260487+13:45', '{"at":"2027-01-02T16:45:19.260487Z","attempt":1,"outcome":"failed","error":"create note: division by zero, in ${record.amount / record.parts}","given":[{"name":"record","value":{"object":"bill","id":"retrying","fields":{"amount":9,"approved":null,"created_at":"2027-01-02T16:45:18.377031Z","due":null,"parts":0,"updated_at":"2027-01-02T16:45:18.377031Z"}}}],"steps":[{"flow":"split","version":1,"line":6,"column":9,"address":"/steps/0","step":"create","subject":"note","depth":0,"error":"create note: division by zero, in ${record.amount / record.parts}"}],"failed":{"flow":"split","version":1,"line":6,"column":9,"address":"/steps/0","step":"create","subject":"note","depth":0,"error":"create note: division by zero, in ${record.amount / record.parts}"}}
');
INSERT INTO morrow.traces VALUES ('01mbbmn5hqkdqvtpkngpayq8jb', 'production', '01mbbmn57hpnvyzb2v8gzm8jva', '2027-01-03 06:30:19.287014+13:45', '{"at":"2027-01-02T16:45:19.287014Z","attempt":1,"outcome":"failed","error":"POST [secret]:42867 answered 503 Service Unavailable","steps":[{"flow":"charge","version":1,"line":5,"column":5,"address":"/steps/0","step":"http","depth":0,"error":"POST [secret]:42867 answered 503 Service Unavailable"}],"failed":{"flow":"charge","version":1,"line":5,"column":5,"address":"/steps/0","step":"http","depth":0,"error":"POST [secret]:42867 answered 503 Service Unavailable"}}
');

INSERT INTO morrow.users VALUES ('ana@example.com', true, NULL, '2027-01-03 06:30:17.87445+13:45');

INSERT INTO morrow.versions VALUES ('settings', 'settings', 1, '# Every kept database has this project deployed, and was left with its work half done.
# What follows a date follows one in 2100, so that it does not matter when the database was made.
kind: settings
zone: Europe/Berlin
default_user: system@example.com
', '119015196e2fc8da8256ea6ecece0bf68b233880898edade4102ea36e5ba056f', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.versions VALUES ('object', 'note', 1, 'kind: object
name: note
fields: {text: text}
', 'b2b2cfe5de9c6bbbd50ccf5979d41eb85d4a405170058aa3e706402b524a7f36', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.versions VALUES ('object', 'contract', 1, 'kind: object
name: contract
fields: {status: text, end_date: date}
', '2d674d96d5e088584e7ce86a8352cbf5f466c23ee2253dc1bc4c03445ac4273c', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.versions VALUES ('flow', 'renewal', 1, 'kind: flow
name: renewal
object: contract
trigger: {change: [created, updated], becomes: record.status == "active"}
steps:
  - email: {to: owner@example.com, subject: "Welcome, ${record.id}", body: "Grüße, it''s in force."}
paths:
  - name: check_in
    after: 3 days
    steps: [{create: note, fields: {text: "check in ${record.id} as ${run.user}"}}]
  - name: remind
    at: 30 days before end_date
    time: "09:00"
    steps: [{create: note, fields: {text: "remind ${record.id} of ${record.end_date}"}}]
', 'cf67ae6e83709353f8be5a8c67f1ca0b981cb6ed95dd5fe75b4e07c55315fde7', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.versions VALUES ('object', 'bill', 1, 'kind: object
name: bill
fields: {amount: decimal, parts: integer, approved: boolean, due: date}
', '018db5bb1d7477a2a0436ae8ed19456bf172246da38de5e1405b321c1b034443', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.versions VALUES ('flow', 'split', 1, 'kind: flow
name: split
object: bill
retry: [1 hour]
trigger: {change: created, if: record.id == "retrying"}
steps: [{create: note, fields: {text: "split ${record.amount / record.parts}"}}]
', '4a47fe5663c703817a7a3957291d97cde6b3554e62a45afb3ac48e7c5dca1ab3', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.versions VALUES ('flow', 'split_once', 1, 'kind: flow
name: split_once
object: bill
retry: []
trigger: {change: created, if: record.id == "failed"}
steps: [{create: note, fields: {text: "split once ${record.amount / record.parts}"}}]
', '1570af61dfe518f70182d6d1aa5f706798374ed6baa228942c0fd464c6257aa8', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.versions VALUES ('event', 'payment', 1, 'kind: event
name: payment
fields: {bill: text, amount: decimal}
', 'cc30432b2fd7bcc13d97ee30decf2e2220bf1966e519ca76635243f63d0f51fd', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.versions VALUES ('flow', 'collect', 1, 'kind: flow
name: collect
object: bill
steps:
  - wait:
      - name: paid
        event: payment
        match: event.bill == record.id
        as: payment
        then: [{create: note, fields: {text: "paid ${record.id} ${payment.amount}"}}]
      - {name: approved, becomes: record.approved, then: [{create: note, fields: {text: "approved ${record.id}"}}]}
      - {name: overdue, at: due, then: [{create: note, fields: {text: "overdue ${record.id} on ${today()}"}}]}
', '8f6dd17f4efafc07fab08bf92cce8fdbe175b271c1e6e460d037756894ce4867', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.versions VALUES ('flow', 'instalments', 1, 'kind: flow
name: instalments
object: bill
outputs: [total]
steps:
  - set: {total: 0.10, first: "${date(''2100-01-31'')}", since: "${datetime(''2100-01-01T00:00:00Z'')}", label: ''a "b" ü''}
  - for_each: ${[1, 2, 3]}
    as: n
    do:
      - {call: instalment, with: {n: "${n}"}, as: taken}
      - set: {total: "${total + taken.share}"}
  - {create: note, fields: {text: "instalments ${total} ${first + months(1)} ${year(since)} ${label}"}}
', '4fc8410a98d83ebe222b1452b92984f17b3c7795f4a67219af3176e4480f52dd', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.versions VALUES ('flow', 'instalment', 1, 'kind: flow
name: instalment
object: bill
inputs: {n: integer}
outputs: [share]
steps:
  - set: {share: "${record.amount * input.n}"}
  - if: input.n > 1
    then: [{wait: 2 days}]
  - {create: note, fields: {text: "instalment ${input.n}"}}
', '0443c0bbe9bc06877c820bfe1ab958fd4defd88e3c8f15d68df3d380970373a7', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.versions VALUES ('flow', 'charge', 1, 'kind: flow
name: charge
object: bill
steps:
  - http:
      url: ${secret("bank_url")}/charges/${record.id}
      headers: {Authorization: ''Bearer ${secret("bank_key")}''}
      body: {amount: "${record.amount}"}
    as: answer
    retry: [1 hour]
  - {create: note, fields: {text: "charged ${record.id} ${answer.status}"}}
', '4d5ff696b50f6aafa0756b19c71333b8ce6d21e8c8967d80268b6b18d3b27093', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.versions VALUES ('object', 'site', 1, 'kind: object
name: site
fields: {visits: {type: integer, default: 0}}
', '3fefa819fa7889d3f5c5220e06ca58b91413de9422e0e7c67c23600cc6e9d15b', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.versions VALUES ('flow', 'visit', 1, 'kind: flow
name: visit
object: site
batch: 2
rate: 2 per day
steps:
  - {update: "${record}", fields: {visits: "${record.visits + 1}"}}
  - tally: {visits: 1}
', 'bc8c007e52b712648284b150fcd8a75b9a42f322ad1491364965767478bd7e88', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.versions VALUES ('schedule', 'round', 1, 'kind: schedule
name: round
every: year
start: 2100-06-01 08:00
flow: visit
where: true
', 'b6ebba28a4b8e83d8d1387127af866a0c0d20a53aafad28f503602fcd7b2e429', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.versions VALUES ('object', 'trial', 1, 'kind: object
name: trial
table: trials
fields: {state: text, ends_on: date}
', '9c8d04e0277be4c94ff63a616061f20ab80639d586ef74034e50cb544b716160', NULL, '2027-01-03 06:30:17.510058+13:45');
INSERT INTO morrow.versions VALUES ('flow', 'expiry', 1, 'kind: flow
name: expiry
object: trial
trigger: {change: [created, updated], becomes: record.state == "open"}
paths:
  - name: expire
    at: ends_on
    steps:
      - {update: "${record}", fields: {state: expired}}
      - {create: note, fields: {text: "trial ${record.id} expired on ${today()}"}}
', '63926ce307e65d9c1cbc4b71cfc3a5bea83eb9d2b7ce0a5643e7847fbcf08044', NULL, '2027-01-03 06:30:17.510058+13:45');

INSERT INTO morrow.work VALUES ('1', 6, 0, '2100-02-01 12:45:00+13:45', NULL, '2027-01-03 06:30:17.575816+13:45', 1, NULL, NULL, NULL, NULL, 0, NULL, NULL, 'armed	hpnr2lujd4	deploy					1
');
INSERT INTO morrow.work VALUES ('2', 6, 0, '2100-02-02 12:45:00+13:45', NULL, '2027-01-03 06:30:17.575816+13:45', 1, NULL, NULL, NULL, NULL, 0, NULL, NULL, 'armed	hpnr2lujd4	deploy					1
');
INSERT INTO morrow.work VALUES ('kept', 12, 0, '2027-01-06 06:30:18.014856+13:45', NULL, '2027-01-03 06:30:18.014856+13:45', 1, NULL, 'ana@example.com', NULL, NULL, 0, NULL, NULL, 'armed	hpnr2m3y4o	created	ana@example.com
');
INSERT INTO morrow.work VALUES ('moved', 12, 0, '2027-01-06 06:30:18.057512+13:45', NULL, '2027-01-03 06:30:18.057512+13:45', 1, NULL, NULL, NULL, NULL, 0, NULL, NULL, 'armed	hpnr2m4v1k	created
');
INSERT INTO morrow.work VALUES ('kept', 13, 0, '2100-03-01 21:45:00+13:45', NULL, '2027-01-03 06:30:18.014856+13:45', 1, NULL, 'ana@example.com', NULL, NULL, 0, NULL, NULL, 'armed	hpnr2m3y4o	created	ana@example.com
');
INSERT INTO morrow.work VALUES ('paid', 5, 12, '2100-03-01 12:45:00+13:45', '2027-01-03 06:30:18.470098+13:45', '2027-01-03 06:30:19.253119+13:45', 1, '01mbbmn4r6ge7cs6a23ev400cf', NULL, NULL, '{"since":{"at":"2027-01-02T16:45:18.470098Z","seq":0,"serial":25},"run":{"calls":0,"hurried":0,"frames":[{"flow":"collect","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true}}', 0, NULL, NULL, 'paused	hpnr2muhkv
');
INSERT INTO morrow.work VALUES ('paid_early', 5, 13, '2100-03-01 12:45:00+13:45', '2027-01-03 06:30:18.58014+13:45', '2027-01-03 06:30:19.253119+13:45', 1, '01mbbmn4vmbtn2ypbb8x1ybnc6', NULL, NULL, '{"since":{"at":"2027-01-02T16:45:18.58014Z","seq":0,"serial":27},"run":{"calls":0,"hurried":0,"frames":[{"flow":"collect","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true}}', 0, NULL, NULL, 'paused	hpnr2muhkv
');
INSERT INTO morrow.work VALUES ('approved', 5, 14, '2100-03-01 12:45:00+13:45', '2027-01-03 06:30:18.703069+13:45', '2027-01-03 06:30:19.253119+13:45', 1, '01mbbmn4zfw6b691tr39wm2g4w', NULL, NULL, '{"since":{"at":"2027-01-02T16:45:18.703069Z","seq":0,"serial":29},"run":{"calls":0,"hurried":0,"frames":[{"flow":"collect","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true}}', 0, NULL, NULL, 'paused	hpnr2muhkv
');
INSERT INTO morrow.work VALUES ('overdue', 5, 15, '2100-03-01 12:45:00+13:45', '2027-01-03 06:30:18.785977+13:45', '2027-01-03 06:30:19.253119+13:45', 1, '01mbbmn522dnxt34hywndbmc7s', NULL, NULL, '{"since":{"at":"2027-01-02T16:45:18.785977Z","seq":0,"serial":31},"run":{"calls":0,"hurried":0,"frames":[{"flow":"collect","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true}}', 0, NULL, NULL, 'paused	hpnr2muhkv
');
INSERT INTO morrow.work VALUES ('moved', 13, 0, '2100-03-16 21:45:00+13:45', NULL, '2027-01-03 06:30:18.057512+13:45', 1, NULL, NULL, NULL, NULL, 0, NULL, NULL, 'armed	hpnr2m4v1k	created
moved	hpnr2m9zoh	updated			14g0g5q4u80	14ggzj72m80end_date	"2100-03-31"	"2100-04-15"	
');
INSERT INTO morrow.work VALUES ('loan', 10, 17, '2027-01-05 06:30:19.257947+13:45', '2027-01-03 06:30:18.876777+13:45', '2027-01-03 06:30:19.257947+13:45', 1, '01mbbmn54wmsvwxhzq33r20fas', NULL, NULL, '{"since":{"at":"2027-01-02T16:45:18.876777Z","seq":0,"serial":33},"run":{"calls":0,"hurried":0,"frames":[{"flow":"instalments","version":1,"stop":0,"vars":{"first":{"date":"2100-01-31"},"label":"a \"b\" ü","loop 1":[3],"n":2,"since":{"datetime":"2100-01-01T00:00:00Z"},"taken":{"map":{"share":{"decimal":"1.25"}}},"total":{"decimal":"1.35"}}},{"flow":"instalment","version":1,"stop":0,"route":" /steps/0 /steps/1","record":{"id":"loan","amount":1.25,"parts":null,"approved":null,"due":null,"created_at":"2027-01-02T16:45:18.377031Z","updated_at":"2027-01-02T16:45:18.377031Z"},"vars":{"input":{"map":{"n":2}},"share":{"decimal":"2.50"}}}],"route":" /steps/0 /steps/1 /steps/1/do/1"}}', 0, NULL, NULL, 'paused	hpnr2mulaz
');
INSERT INTO morrow.work VALUES ('', 1, 19, '2027-01-03 06:30:19.147628+13:45', NULL, '2027-01-03 06:30:19.147628+13:45', 1, NULL, NULL, NULL, '{"records":["s3","s4"]}', 0, NULL, '01mbbmn5e100qar5g6qbeek2z8', NULL);
INSERT INTO morrow.work VALUES ('', 1, 20, '2027-01-03 06:30:19.147628+13:45', NULL, '2027-01-03 06:30:19.147628+13:45', 1, NULL, NULL, NULL, '{"records":["s5","s6"]}', 0, NULL, '01mbbmn5e100qar5g6qbeek2z8', NULL);
INSERT INTO morrow.work VALUES ('', 1, 21, '2027-01-03 06:30:19.147628+13:45', NULL, '2027-01-03 06:30:19.147628+13:45', 1, NULL, NULL, NULL, '{"records":["s7"]}', 0, NULL, '01mbbmn5e100qar5g6qbeek2z8', NULL);
INSERT INTO morrow.work VALUES ('retrying', 14, 3, '2027-01-03 07:30:19.260487+13:45', '2027-01-03 06:30:18.377031+13:45', '2027-01-03 06:30:18.377031+13:45', 2, '01mbbmn5h0ex9qjwcn0v5n7aw3', NULL, NULL, NULL, 0, NULL, NULL, 'triggered	hpnr2mbpl3	import
attempt_failed	hpnr2mun9j					hpnsq6751j	1
');
INSERT INTO morrow.work VALUES ('refused', 3, 16, '2027-01-03 07:30:19.287014+13:45', '2027-01-03 06:30:18.961548+13:45', '2027-01-03 06:30:19.258038+13:45', 2, '01mbbmn57hpnvyzb2v8gzm8jva', NULL, NULL, '{"run":{"calls":1,"hurried":0,"frames":[{"flow":"charge","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true}}', 0, NULL, NULL, 'paused	hpnr2muldi
attempt_failed	hpnr2mv7qe					hpnsq67pie	1
');
INSERT INTO morrow.work VALUES ('unanswered', 3, 23, '10000-01-01 13:44:59.999999+13:45', '2027-01-03 06:30:19.43913+13:45', '2027-01-03 06:30:19.524004+13:45', 1, '01mbbmn5pfe4aaspc2p7rqhxth', NULL, NULL, '{"run":{"calls":1,"hurried":0,"frames":[{"flow":"charge","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true}}', 0, NULL, NULL, 'paused	hpnr2n0alg
');

INSERT INTO morrow_production.bill VALUES ('retrying', '2027-01-03 06:30:18.377031+13:45', '2027-01-03 06:30:18.377031+13:45', 9, 0, NULL, NULL);
INSERT INTO morrow_production.bill VALUES ('failed', '2027-01-03 06:30:18.377031+13:45', '2027-01-03 06:30:18.377031+13:45', 8, 0, NULL, NULL);
INSERT INTO morrow_production.bill VALUES ('paid', '2027-01-03 06:30:18.377031+13:45', '2027-01-03 06:30:18.377031+13:45', 1, NULL, NULL, '2100-03-01');
INSERT INTO morrow_production.bill VALUES ('paid_early', '2027-01-03 06:30:18.377031+13:45', '2027-01-03 06:30:18.377031+13:45', 1, NULL, NULL, '2100-03-01');
INSERT INTO morrow_production.bill VALUES ('approved', '2027-01-03 06:30:18.377031+13:45', '2027-01-03 06:30:18.377031+13:45', 1, NULL, NULL, '2100-03-01');
INSERT INTO morrow_production.bill VALUES ('overdue', '2027-01-03 06:30:18.377031+13:45', '2027-01-03 06:30:18.377031+13:45', 1, NULL, NULL, '2100-03-01');
INSERT INTO morrow_production.bill VALUES ('loan', '2027-01-03 06:30:18.377031+13:45', '2027-01-03 06:30:18.377031+13:45', 1.25, NULL, NULL, NULL);
INSERT INTO morrow_production.bill VALUES ('refused', '2027-01-03 06:30:18.377031+13:45', '2027-01-03 06:30:18.377031+13:45', 12.5, NULL, NULL, NULL);
INSERT INTO morrow_production.bill VALUES ('unanswered', '2027-01-03 06:30:18.377031+13:45', '2027-01-03 06:30:18.377031+13:45', 7.5, NULL, NULL, NULL);

INSERT INTO morrow_production.contract VALUES ('kept', '2027-01-03 06:30:18.014856+13:45', '2027-01-03 06:30:18.014856+13:45', 'active', '2100-03-31');
INSERT INTO morrow_production.contract VALUES ('moved', '2027-01-03 06:30:18.057512+13:45', '2027-01-03 06:30:18.296801+13:45', 'active', '2100-04-15');
INSERT INTO morrow_production.contract VALUES ('unmatched', '2027-01-03 06:30:19.662976+13:45', '2027-01-03 06:30:19.662976+13:45', 'active', '2100-05-01');

INSERT INTO morrow_production.note VALUES ('01mbbmn5gthdqajz6772kb4vss', '2027-01-03 06:30:19.257947+13:45', '2027-01-03 06:30:19.257947+13:45', 'instalment 1');

INSERT INTO morrow_production.site VALUES ('s3', '2027-01-03 06:30:19.038971+13:45', '2027-01-03 06:30:19.038971+13:45', 0);
INSERT INTO morrow_production.site VALUES ('s4', '2027-01-03 06:30:19.038971+13:45', '2027-01-03 06:30:19.038971+13:45', 0);
INSERT INTO morrow_production.site VALUES ('s5', '2027-01-03 06:30:19.038971+13:45', '2027-01-03 06:30:19.038971+13:45', 0);
INSERT INTO morrow_production.site VALUES ('s6', '2027-01-03 06:30:19.038971+13:45', '2027-01-03 06:30:19.038971+13:45', 0);
INSERT INTO morrow_production.site VALUES ('s7', '2027-01-03 06:30:19.038971+13:45', '2027-01-03 06:30:19.038971+13:45', 0);
INSERT INTO morrow_production.site VALUES ('s1', '2027-01-03 06:30:19.038971+13:45', '2027-01-03 06:30:19.267081+13:45', 1);
INSERT INTO morrow_production.site VALUES ('s2', '2027-01-03 06:30:19.038971+13:45', '2027-01-03 06:30:19.267081+13:45', 1);

INSERT INTO public.trials VALUES (1, 'open', '2100-02-01');
INSERT INTO public.trials VALUES (2, 'open', '2100-02-12');

SELECT pg_catalog.setval('morrow.changes_id_seq', 62, true);

SELECT pg_catalog.setval('morrow.lanes_id_seq', 16, true);

SELECT pg_catalog.setval('morrow.seq', 23, true);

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

ALTER TABLE ONLY morrow.spent
    ADD CONSTRAINT spent_pkey PRIMARY KEY (record, lane);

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

ALTER TABLE ONLY morrow_production.contract
    ADD CONSTRAINT "contract key" PRIMARY KEY (id);

ALTER TABLE ONLY morrow_production.note
    ADD CONSTRAINT "note key" PRIMARY KEY (id);

ALTER TABLE ONLY morrow_production.site
    ADD CONSTRAINT "site key" PRIMARY KEY (id);

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT trials_pkey PRIMARY KEY (id);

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

CREATE INDEX morrow_runs_by_lane ON morrow.runs USING btree (lane, id) WHERE (id <> ''::text);

CREATE INDEX morrow_runs_by_record ON morrow.runs USING btree (record);

CREATE INDEX morrow_runs_by_status ON morrow.runs USING btree (lane, status, id) WHERE (status <> 'completed'::text);

CREATE INDEX morrow_runs_failed ON morrow.runs USING btree (lane) WHERE (status = 'failed'::text);

CREATE INDEX morrow_runs_to_retry ON morrow.runs USING btree (lane) WHERE (status = 'retrying'::text);

CREATE INDEX morrow_runs_too_late ON morrow.runs USING btree (lane, finished_at) WHERE (reason = 'too_late'::text);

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

CREATE TRIGGER "morrow delete" AFTER DELETE ON morrow_production.bill REFERENCING OLD TABLE AS olds FOR EACH STATEMENT EXECUTE FUNCTION morrow_production."morrow log bill"();

CREATE TRIGGER "morrow delete" AFTER DELETE ON morrow_production.contract REFERENCING OLD TABLE AS olds FOR EACH STATEMENT EXECUTE FUNCTION morrow_production."morrow log contract"();

CREATE TRIGGER "morrow delete" AFTER DELETE ON morrow_production.note REFERENCING OLD TABLE AS olds FOR EACH STATEMENT EXECUTE FUNCTION morrow_production."morrow log note"();

CREATE TRIGGER "morrow delete" AFTER DELETE ON morrow_production.site REFERENCING OLD TABLE AS olds FOR EACH STATEMENT EXECUTE FUNCTION morrow_production."morrow log site"();

CREATE TRIGGER "morrow insert" AFTER INSERT ON morrow_production.bill REFERENCING NEW TABLE AS news FOR EACH STATEMENT EXECUTE FUNCTION morrow_production."morrow log bill"();

CREATE TRIGGER "morrow insert" AFTER INSERT ON morrow_production.contract REFERENCING NEW TABLE AS news FOR EACH STATEMENT EXECUTE FUNCTION morrow_production."morrow log contract"();

CREATE TRIGGER "morrow insert" AFTER INSERT ON morrow_production.note REFERENCING NEW TABLE AS news FOR EACH STATEMENT EXECUTE FUNCTION morrow_production."morrow log note"();

CREATE TRIGGER "morrow insert" AFTER INSERT ON morrow_production.site REFERENCING NEW TABLE AS news FOR EACH STATEMENT EXECUTE FUNCTION morrow_production."morrow log site"();

CREATE TRIGGER "morrow touch" BEFORE UPDATE ON morrow_production.bill FOR EACH ROW WHEN (((new.updated_at = old.updated_at) AND (COALESCE(current_setting('morrow.origin'::text, true), ''::text) = ''::text))) EXECUTE FUNCTION morrow_production."morrow touch"();

CREATE TRIGGER "morrow touch" BEFORE UPDATE ON morrow_production.contract FOR EACH ROW WHEN (((new.updated_at = old.updated_at) AND (COALESCE(current_setting('morrow.origin'::text, true), ''::text) = ''::text))) EXECUTE FUNCTION morrow_production."morrow touch"();

CREATE TRIGGER "morrow touch" BEFORE UPDATE ON morrow_production.note FOR EACH ROW WHEN (((new.updated_at = old.updated_at) AND (COALESCE(current_setting('morrow.origin'::text, true), ''::text) = ''::text))) EXECUTE FUNCTION morrow_production."morrow touch"();

CREATE TRIGGER "morrow touch" BEFORE UPDATE ON morrow_production.site FOR EACH ROW WHEN (((new.updated_at = old.updated_at) AND (COALESCE(current_setting('morrow.origin'::text, true), ''::text) = ''::text))) EXECUTE FUNCTION morrow_production."morrow touch"();

CREATE TRIGGER "morrow update" AFTER UPDATE ON morrow_production.bill REFERENCING OLD TABLE AS olds NEW TABLE AS news FOR EACH STATEMENT EXECUTE FUNCTION morrow_production."morrow log bill"();

CREATE TRIGGER "morrow update" AFTER UPDATE ON morrow_production.contract REFERENCING OLD TABLE AS olds NEW TABLE AS news FOR EACH STATEMENT EXECUTE FUNCTION morrow_production."morrow log contract"();

CREATE TRIGGER "morrow update" AFTER UPDATE ON morrow_production.note REFERENCING OLD TABLE AS olds NEW TABLE AS news FOR EACH STATEMENT EXECUTE FUNCTION morrow_production."morrow log note"();

CREATE TRIGGER "morrow update" AFTER UPDATE ON morrow_production.site REFERENCING OLD TABLE AS olds NEW TABLE AS news FOR EACH STATEMENT EXECUTE FUNCTION morrow_production."morrow log site"();

CREATE TRIGGER "!morrow morrow production.trial d5c769d9" AFTER INSERT OR DELETE OR UPDATE ON public.trials FOR EACH ROW EXECUTE FUNCTION morrow."log production.trial aedd446d"();

