-- Left at 2027-01-02T17:36:52.01069Z with the token morrow_MDF6LEO5KSI5XLVABSEEO7ODMG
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
    kept_event_seq bigint,
    retimed_at timestamp with time zone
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
INSERT INTO morrow.arms VALUES (16, 0, 'loan', 10, 'wait', '2027-01-05 07:21:51.749803+13:45', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.arms VALUES (12, 0, 'paid', 5, 'paid', NULL, false, 'payment', 'PXm1osJAjkZ9Zts4opP0Y1ho', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T17:36:51.466753Z","seq":0,"serial":26}}');
INSERT INTO morrow.arms VALUES (13, 0, 'paid_early', 5, 'paid', NULL, false, 'payment', 'Ce6GtVQt6hglKSUCNwOt2jWK', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T17:36:51.499452Z","seq":0,"serial":29}}');
INSERT INTO morrow.arms VALUES (14, 0, 'approved', 5, 'paid', NULL, false, 'payment', 'zCE3r7fF22xqBJqqDCf8Y1wh', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T17:36:51.536513Z","seq":0,"serial":32}}');
INSERT INTO morrow.arms VALUES (15, 0, 'overdue', 5, 'paid', NULL, false, 'payment', '8RrKjk9Ic0AVmvfLcFugn3fj', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-02T17:36:51.570352Z","seq":0,"serial":35}}');

INSERT INTO morrow.attachments VALUES ('production', 'trial', '{"schema":"public","name":"trials","columns":[{"name":"id","form":"integer","native":"pg_catalog.int4","not_null":true},{"name":"state","form":"text","native":"pg_catalog.text","not_null":true},{"name":"ends_on","form":"date","native":"pg_catalog.date"}],"key":["id"]}');

INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73xdaj3gs5', NULL, NULL, 'published', 'settings', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73xeqd81x6', NULL, NULL, 'published', 'object note', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73xfksqjne', NULL, NULL, 'published', 'object contract', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73xfsfkykr', NULL, NULL, 'published', 'flow renewal', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73xfz8xvzn', NULL, NULL, 'published', 'object bill', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73xj5ky38d', NULL, NULL, 'published', 'flow split', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73xkd5thd6', NULL, NULL, 'published', 'flow split_once', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73xm4tmp6f', NULL, NULL, 'published', 'event payment', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73xq80yk8a', NULL, NULL, 'published', 'flow collect', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73xtyyg9y6', NULL, NULL, 'published', 'flow instalments', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73xvcgeaka', NULL, NULL, 'published', 'flow instalment', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73xy405nzb', NULL, NULL, 'published', 'flow charge', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73xz68534g', NULL, NULL, 'published', 'object site', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73y0farj9j', NULL, NULL, 'published', 'flow visit', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73y1y5xjbp', NULL, NULL, 'published', 'schedule round', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73y2gm5mc3', NULL, NULL, 'published', 'object trial', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwjer21th73y4c1ypev', NULL, NULL, 'published', 'flow expiry', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q48ys44c1z', 'production', NULL, 'deployed', 'settings', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q4960c0j1y', 'production', NULL, 'deployed', 'object note', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q49bryhwe8', 'production', NULL, 'deployed', 'object contract', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q49jejxa7e', 'production', NULL, 'deployed', 'flow renewal', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q49ppke3t6', 'production', NULL, 'deployed', 'object bill', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q49ryb231g', 'production', NULL, 'deployed', 'flow split', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q49xvqkykb', 'production', NULL, 'deployed', 'flow split_once', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q4a0e9jcwg', 'production', NULL, 'deployed', 'event payment', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q4a4bxxdg7', 'production', NULL, 'deployed', 'flow collect', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q4a795mwh4', 'production', NULL, 'deployed', 'flow instalments', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q4aarwqnqg', 'production', NULL, 'deployed', 'flow instalment', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q4ag6rvwc4', 'production', NULL, 'deployed', 'flow charge', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q4akeg0e9b', 'production', NULL, 'deployed', 'object site', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q4and3q7nc', 'production', NULL, 'deployed', 'flow visit', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q4asaam8bc', 'production', NULL, 'deployed', 'schedule round', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q4ay9jce5v', 'production', NULL, 'deployed', 'object trial', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgwm5yvjy5q4b32bb7vv', 'production', NULL, 'deployed', 'flow expiry', 'version 1', '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgycrkx09n8zjy5sdpkx', 'production', NULL, 'set secret', 'secrets/bank_url', NULL, '2027-01-03 07:21:51.148882+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkgzc1gc9f3ewwm1j5h0w', 'production', NULL, 'set secret', 'secrets/bank_key', NULL, '2027-01-03 07:21:51.180503+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkh0fydqd1yvxmfwqypcr', NULL, NULL, 'added user', 'ana@example.com', 'developer', '2027-01-03 07:21:51.214333+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkh1a7kfhbhgmb716bw7n', NULL, 'ana@example.com', 'created token', 'cdb655ec3538', 'ana@example.com', '2027-01-03 07:21:51.242252+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkh26y0kp3qs4j7bwgzke', 'production', 'ana@example.com', 'exported', 'export/contract', 'false', '2027-01-03 07:21:51.270775+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkh38q0s3np268pa7w493', 'production', NULL, 'exported', 'export/contract', 'false', '2027-01-03 07:21:51.304114+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkh5yss6y4zrbs9752ky5', 'production', NULL, 'exported', 'export/contract', 'false', '2027-01-03 07:21:51.390923+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkh74a26sx05ckr76qh3w', 'production', NULL, 'imported', 'import/bill', NULL, '2027-01-03 07:21:51.428459+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkhen5ayy6cv2kc8k9x8g', 'production', NULL, 'imported', 'import/site', NULL, '2027-01-03 07:21:51.669705+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkhfp2w86954s28qtg4mc', 'production', NULL, 'fired', 'schedules/round/fire', NULL, '2027-01-03 07:21:51.702873+13:45');
INSERT INTO morrow.audit VALUES ('01mbbqkhmxvf1sf3ewqzqg26dn', 'production', NULL, 'exported', 'export/contract', 'false', '2027-01-03 07:21:51.869189+13:45');

INSERT INTO morrow.batches VALUES ('01mbbqkh4y01n7qp2tsgt289r2', 11, 1, 2, 0, 0, 0, 0, '2027-01-03 07:21:51.357164+13:45', '2027-01-03 07:21:51.35904+13:45', 0, 0, 0, 2, 0, 7, 0, 0, 0, 0, 1, 0);
INSERT INTO morrow.batches VALUES ('01mbbqkhh01qyn1pqy32pm2nzk', 15, 1, 1, 0, 0, 0, 0, '2027-01-03 07:21:51.743288+13:45', '2027-01-03 07:21:51.745507+13:45', 1, 0, 0, 0, 0, 315, 0, 0, 0, 0, 0, 0);
INSERT INTO morrow.batches VALUES ('01mbbqkhh4zwnypxd1qymgv8hf', 4, 1, 4, 0, 0, 0, 0, '2027-01-03 07:21:51.747342+13:45', '2027-01-03 07:21:51.748229+13:45', 0, 0, 0, 0, 4, 281, 0, 0, 0, 0, 1, 1);
INSERT INTO morrow.batches VALUES ('01mbbqkhh7tgy9q4f40rwpfd8t', 9, 1, 1, 0, 1, 0, 1, '2027-01-03 07:21:51.749803+13:45', '2027-01-03 07:21:51.751888+13:45', 0, 0, 0, 0, 1, 141, 0, 1, 0, 1, 1, 1);
INSERT INTO morrow.batches VALUES ('01mbbqkhh9gffaj4n8qyvhrf7m', 2, 1, 1, 0, 0, 0, 0, '2027-01-03 07:21:51.753036+13:45', '2027-01-03 07:21:51.75365+13:45', 0, 0, 0, 0, 1, 112, 0, 0, 0, 0, 1, 1);
INSERT INTO morrow.batches VALUES ('01mbbqkhh9gffaj4n8qrxzt9bt', 14, 1, 1, 0, 0, 0, 0, '2027-01-03 07:21:51.749097+13:45', '2027-01-03 07:21:51.754632+13:45', 1, 0, 0, 0, 0, 321, 0, 0, 0, 0, 0, 0);
INSERT INTO morrow.batches VALUES ('01mbbqkhhedfhjr23b97572e97', 1, 1, 2, 0, 1, 0, 2, '2027-01-03 07:21:51.756452+13:45', '2027-01-03 07:21:51.758652+13:45', 0, 2, 0, 2, 0, 54, 0, 1, 0, 1, 1, 0);
INSERT INTO morrow.batches VALUES ('01mbbqkhkzcftj4xt1ahgtvbq1', 2, 1, 1, 0, 0, 0, 0, '2027-01-03 07:21:51.832088+13:45', '2027-01-03 07:21:51.840474+13:45', 0, 0, 0, 0, 1, 30, 0, 0, 0, 0, 1, 1);

INSERT INTO morrow.calls VALUES (23, 'unanswered', 3, 'production ce4694f096e29c3418785e0fc26c91eeac92fe7e0513dadba0e51b5dfda8a774', 'v1.289dcd94.uG4l8vt8ru8ijIk1kiK8SjYs3-ftJxaYYDBR2nE-6uvjbPKKZqB622HLma0Feo1QiNz8nwQ_4Nf-n_r9N8Ft5vawISLzH6azzOArz1XkDQ4wQ2RjNGRVZPeQkNJAImNnMhOG08KEz52DXMDgtoiWQkpP6XayWCIuMzjMBT7WIFY4rCLqoaTzFNqbfDY0HzH6gsESzQWyb1ZhZYNQ_bxaPGfpMOW0rU1SXLHwEskwv5Xki67CqTjhEm-KwytnkxOXcKMPfm-xiM2_zHuEHoJxm-QlDDhmidqo5Dhx9zl4CJxlQsw2LMDAmerqgbyzZ4_4MrcujQ6sschTWT3qrEkqyzdURXY_L7_EjkGaTX3_4Drw4CVTnDxvMHmziZnOMYS-sXrVoUF0LkjhnwDheFs3xVeFGI8YX15V6NdXe5vIz8Bj19oaEBBW3FaxAGPv0w8OonzV9-2p9U4MfaejXtfEniDULWnyVfDSWl_p0pKfAQWudq4_b1zKQpSxH-NNPA9hXSSRVFLV62Q489SsYn0hry8RyWunXgJKXG984k2GgAlL-xk8P-xH4lW26-gB3h7472oynQ', '2027-01-03 07:21:56.842769+13:45');

INSERT INTO morrow.changes OVERRIDING SYSTEM VALUE VALUES (66, 'production.contract', 'unmatched', NULL, '{"id":"unmatched","created_at":"2027-01-02T17:36:51.875473+00:00","updated_at":"2027-01-02T17:36:51.875473+00:00","status":"active","end_date":"2100-05-01"}', '{}', '2027-01-03 07:21:51.875473+13:45', NULL, NULL);
INSERT INTO morrow.changes OVERRIDING SYSTEM VALUE VALUES (69, 'production.trial', '2', '{"id" : "2", "state" : "open", "ends_on" : "2100-02-02"}', '{"id" : "2", "state" : "open", "ends_on" : "2100-02-12"}', NULL, '2027-01-03 07:21:51.917404+13:45', 775, NULL);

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

INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q48vzd2t32', 'production', 'settings', 'settings', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q49294b9xf', 'production', 'object', 'note', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q499wck79a', 'production', 'object', 'contract', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q49f398xed', 'production', 'flow', 'renewal', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q49n0zkwse', 'production', 'object', 'bill', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q49rt8f02e', 'production', 'flow', 'split', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q49vg7yrc0', 'production', 'flow', 'split_once', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q49yknx1j8', 'production', 'event', 'payment', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q4a21yna0j', 'production', 'flow', 'collect', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q4a569wgkt', 'production', 'flow', 'instalments', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q4a8ppbzae', 'production', 'flow', 'instalment', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q4adg38s2k', 'production', 'flow', 'charge', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q4agnzmx8h', 'production', 'object', 'site', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q4anbqm5e9', 'production', 'flow', 'visit', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q4as7198vc', 'production', 'schedule', 'round', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q4atc06vmj', 'production', 'object', 'trial', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.deploys VALUES ('01mbbqkgwm5yvjy5q4b189me6x', 'production', 'flow', 'expiry', 1, 'deployed', NULL, '2027-01-03 07:21:51.082321+13:45');

INSERT INTO morrow.emails VALUES ('01mbbqkh4y01n7qp2tscr2d985', 'production', '01mbbqkh4x6m9se4pra470sj4k', '["owner@example.com"]', '[]', '[]', NULL, NULL, 'Welcome, kept', 'Grüße, it''s in force.', NULL, 'unsent', NULL, 0, '2027-01-03 07:21:51.357164+13:45', NULL, '[]', '2027-01-03 07:21:51.357164+13:45');
INSERT INTO morrow.emails VALUES ('01mbbqkh4y01n7qp2tsct2w96w', 'production', '01mbbqkh4x6m9se4pra78yhazy', '["owner@example.com"]', '[]', '[]', NULL, NULL, 'Welcome, moved', 'Grüße, it''s in force.', NULL, 'unsent', NULL, 0, '2027-01-03 07:21:51.357164+13:45', NULL, '[]', '2027-01-03 07:21:51.357164+13:45');

INSERT INTO morrow.environments VALUES ('sandbox', 0, true, NULL, NULL, NULL, NULL);
INSERT INTO morrow.environments VALUES ('production', 3, false, NULL, '2027-01-03 08:21:51.082321+13:45', '2027-01-03 07:22:51.360506+13:45', '{"event":{"at":"2027-01-02T16:36:51.360506Z","seq":0},"sampled":"2027-01-02T17:36:51.360506Z","judged":20819}');

INSERT INTO morrow.events VALUES ('01mbbqkhh2z0r09mkgv8m3c0h8', 'production', 'morrow.run_failed', '{"run": "01mbbqkhgz29c7wgyr3zt0xvq3", "flow": "split_once", "path": null, "error": "create note: division by zero, in ${record.amount / record.parts}", "reason": null, "record": "failed", "attempts": 1}', '2027-01-03 07:21:51.746196+13:45', NULL, NULL, 'split_once', '2027-01-03 07:21:51.746196+13:45', 1, '01mbbqkhgz29c7wgyr3zt0xvq3', 45);
INSERT INTO morrow.events VALUES ('01mbbqkhpa0bxnfefhffd773h7', 'production', 'payment', '{"bill": "paid_early", "amount": 2.5}', '2027-01-03 07:21:51.914874+13:45', 'first', NULL, NULL, NULL, NULL, NULL, 68);

INSERT INTO morrow.firings VALUES ('01mbbqkhfwvb6p122ypajkwyeg', 'production', 'round', 'visit', 1, '2027-01-03 07:21:51.702873+13:45', NULL, 'running', NULL, NULL, 0, 7, 2, 2, 0, 2, 0, 0, 0, 5, '{"visits": 2}', 0, '2027-01-03 07:21:51.702873+13:45', NULL, '{"flow":"visit","where":"true","zone":"Europe/Berlin","input":{}}', true, false, NULL);

INSERT INTO morrow.grants VALUES ('ana@example.com', 'developer', '');

INSERT INTO morrow.hours VALUES ('production', '2027-01-03 06:45:00+13:45', 'renewal', 2, 2, 2, 0, 0, 0, 0, 14, 7);

INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (2, 'production', 'charge', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (3, 'production', 'charge', '', 'bill', 1, '', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (4, 'production', 'collect', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (5, 'production', 'collect', '', 'bill', 1, '', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (7, 'production', 'instalment', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (8, 'production', 'instalment', '', 'bill', 1, '', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (9, 'production', 'instalments', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (10, 'production', 'instalments', '', 'bill', 1, '', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (11, 'production', 'renewal', '', 'contract', 0, '', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (12, 'production', 'renewal', 'check_in', 'contract', 0, '', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (14, 'production', 'split', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (15, 'production', 'split_once', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (16, 'production', 'visit', '', 'site', 0, '', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (13, 'production', 'renewal', 'remind', 'contract', 0, '', false, NULL, '2027-01-03 07:21:51.082321+13:45', NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (6, 'production', 'expiry', 'expire', 'trial', 0, '', false, NULL, '2027-01-03 07:21:51.082321+13:45', NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (1, 'production', 'visit', '', 'site', 1, 'firings', false, '2027-01-04 07:21:51.758475+13:45', NULL, NULL, NULL, NULL);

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

INSERT INTO morrow.outcomes VALUES ('production', '01mbbqkhh01qyn1pqy37v5zg84', '2027-01-03 06:45:00+13:45', 'split_once', 1, 1, 0, 0, 1, 0, 0, 315, 315);
INSERT INTO morrow.outcomes VALUES ('production', '01mbbqkhh4zwnypxd1r0mm34gy', '2027-01-03 06:45:00+13:45', 'collect', 4, 4, 0, 0, 0, 0, 0, 917, 281);
INSERT INTO morrow.outcomes VALUES ('production', '01mbbqkhh7tgy9q4f40szqrx8g', '2027-01-03 06:45:00+13:45', 'instalments', 1, 1, 0, 0, 0, 0, 0, 141, 141);
INSERT INTO morrow.outcomes VALUES ('production', '01mbbqkhh9gffaj4n8r03gzf5e', '2027-01-03 06:45:00+13:45', 'charge', 1, 1, 0, 0, 0, 0, 0, 112, 112);
INSERT INTO morrow.outcomes VALUES ('production', '01mbbqkhh9gffaj4n8qyas59yq', '2027-01-03 06:45:00+13:45', 'split', 1, 1, 0, 1, 0, 0, 0, 321, 321);
INSERT INTO morrow.outcomes VALUES ('production', '01mbbqkhhedfhjr23b9b892vtz', '2027-01-03 06:45:00+13:45', 'visit', 2, 2, 2, 0, 0, 0, 0, 108, 54);
INSERT INTO morrow.outcomes VALUES ('production', '01mbbqkhhkjj37z50sba9chq0y', '2027-01-03 06:45:00+13:45', 'charge', 0, 0, 0, 1, 0, 0, 0, 0, 0);
INSERT INTO morrow.outcomes VALUES ('production', '01mbbqkhm0dh62963brwc7q3np', '2027-01-03 06:45:00+13:45', 'charge', 1, 1, 0, 0, 0, 0, 0, 30, 30);

INSERT INTO morrow.quotas VALUES ('production rate of visit', 2, '2027-01-03 07:21:51.758475+13:45');

INSERT INTO morrow.requests VALUES ('01mbbqkhhkjj37z50sb6j2xzha', 'production', '01mbbqkhdtq863gnyg9b90r0ma', 'POST', '[secret]/charges/refused', '{"amount": 12.5}', '01mbbqkhdtq863gnyg9b90r0ma-1', 503, 'POST [secret]:39759 answered 503 Service Unavailable', 1, '2027-01-03 07:21:51.763251+13:45');

INSERT INTO morrow.runs VALUES ('01mbbqkh4x6m9se4pra470sj4k', 11, 1, 'kept', 'completed', NULL, NULL, 1, 'ana@example.com', '2027-01-03 07:21:51.277283+13:45', '2027-01-03 07:21:51.357164+13:45', '2027-01-03 07:21:51.357164+13:45', NULL, NULL, NULL, NULL, 'triggered	hpnshrraoz	created	ana@example.com
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbqkh4x6m9se4pra78yhazy', 11, 1, 'moved', 'completed', NULL, NULL, 1, 'system@example.com', '2027-01-03 07:21:51.310515+13:45', '2027-01-03 07:21:51.357164+13:45', '2027-01-03 07:21:51.357164+13:45', NULL, NULL, NULL, NULL, 'triggered	hpnshrs0c3	created
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbqkhgz29c7wgyr3zt0xvq3', 15, 1, 'failed', 'failed', NULL, 'create note: division by zero, in ${record.amount / record.parts}', 1, 'system@example.com', '2027-01-03 07:21:51.428459+13:45', '2027-01-03 07:21:51.743288+13:45', '2027-01-03 07:21:51.743288+13:45', '2027-01-03 07:21:51.428459+13:45', NULL, NULL, NULL, 'triggered	hpnshrujcb	import
attempt_failed	hpnshs1a9k						1
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbqkh8aadgx40y5k1zetnhw', 5, 1, 'paid', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-03 07:21:51.466753+13:45', '2027-01-03 07:21:51.466753+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpnshs1de6
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbqkh9bp6ps94a9shv3qfnw', 5, 1, 'paid_early', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-03 07:21:51.499452+13:45', '2027-01-03 07:21:51.499452+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpnshs1de6
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbqkhagy83nw4ywaqsr9vy7', 5, 1, 'approved', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-03 07:21:51.536513+13:45', '2027-01-03 07:21:51.536513+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpnshs1de6
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbqkhbjkswdwqvt53m01jj2', 5, 1, 'overdue', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-03 07:21:51.570352+13:45', '2027-01-03 07:21:51.570352+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpnshs1de6
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbqkhcr01ve8a3zdqhx4m0t', 10, 1, 'loan', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-03 07:21:51.608346+13:45', '2027-01-03 07:21:51.608346+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpnshs1faj
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbqkhh7tgy9q4f40n5cdd97', 14, 1, 'retrying', 'retrying', NULL, 'create note: division by zero, in ${record.amount / record.parts}', 1, 'system@example.com', '2027-01-03 07:21:51.428459+13:45', '2027-01-03 07:21:51.749097+13:45', NULL, NULL, NULL, NULL, NULL, 'triggered	hpnshrujcb	import
attempt_failed	hpnshs1eqx					hpnu5bdwix	1
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbqkhhcffzccpqtfbkh0wms', 1, 1, 's1', 'completed', NULL, NULL, 1, 'system@example.com', '2027-01-03 07:21:51.702873+13:45', '2027-01-03 07:21:51.756452+13:45', '2027-01-03 07:21:51.756452+13:45', NULL, NULL, NULL, '01mbbqkhfwvb6p122ypajkwyeg', NULL, NULL);
INSERT INTO morrow.runs VALUES ('01mbbqkhhcffzccpqtfenyxsj5', 1, 1, 's2', 'completed', NULL, NULL, 1, 'system@example.com', '2027-01-03 07:21:51.702873+13:45', '2027-01-03 07:21:51.756452+13:45', '2027-01-03 07:21:51.756452+13:45', NULL, NULL, NULL, '01mbbqkhfwvb6p122ypajkwyeg', NULL, NULL);
INSERT INTO morrow.runs VALUES ('01mbbqkhdtq863gnyg9b90r0ma', 3, 1, 'refused', 'retrying', NULL, 'POST [secret]:39759 answered 503 Service Unavailable', 1, 'system@example.com', '2027-01-03 07:21:51.641996+13:45', '2027-01-03 07:21:51.641996+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpnshs1hsc
attempt_failed	hpnshs1po3					hpnu5be7g3	1
', NULL);
INSERT INTO morrow.runs VALUES ('01mbbqkhjvb1f3hdatkwk4swgx', 3, 1, 'unanswered', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-03 07:21:51.802954+13:45', '2027-01-03 07:21:51.802954+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpnshs36s8
', NULL);

INSERT INTO morrow.schedules VALUES ('round', 'production', '2027-01-03 07:21:51.082321+13:45', '2027-01-03 07:21:50.999999+13:45', '2100-06-01 18:45:00+12:45', NULL, NULL);

INSERT INTO morrow.secrets VALUES ('production', 'bank_url', 'v1.289dcd94.-cX9_YEgDIalZe9zZzukXulRN0Qu6NK-jnYDTO7_EnODaP8AKzghQLfGIXK-8GUwjSM', '2027-01-03 07:21:51.148882+13:45');
INSERT INTO morrow.secrets VALUES ('production', 'bank_key', 'v1.289dcd94.rA_z65EulvEatfk-T1JW-5cBz9UEorI7Qx5OZQvf6OYS9KS_ZdXx', '2027-01-03 07:21:51.180503+13:45');

INSERT INTO morrow.surveys VALUES (6, '{"timers":false,"records":false,"run_past":false,"after_timer":{"due":"0001-01-01T00:00:00Z","record":"","seq":0},"after_record":"2","checked":2,"tally":{"armed":2,"moved":0,"due_now":0,"cancelled":0,"skipped":0,"past":0}}', true);
INSERT INTO morrow.surveys VALUES (13, '{"timers":false,"records":false,"run_past":false,"after_timer":{"due":"0001-01-01T00:00:00Z","record":"","seq":0},"after_record":"","checked":0,"tally":{"armed":0,"moved":0,"due_now":0,"cancelled":0,"skipped":0,"past":0}}', true);

INSERT INTO morrow.tokens VALUES ('cdb655ec353826ac08a4270dc012a24aff47dbb81f70d8dd97d2b7c5cc4fa693', 'ana@example.com', '2027-01-03 07:21:51.242252+13:45', 'api', '', NULL);

INSERT INTO morrow.traces VALUES ('01mbbqkhh01qyn1pqy347rz8v2', 'production', '01mbbqkhgz29c7wgyr3zt0xvq3', '2027-01-03 07:21:51.743288+13:45', '{"at":"2027-01-02T17:36:51.743288Z","attempt":1,"outcome":"failed","error":"create note: division by zero, in ${record.amount / record.parts}","given":[{"name":"record","value":{"object":"bill","id":"failed","fields":{"amount":8,"approved":null,"created_at":"2027-01-02T17:36:51.428459Z","due":null,"parts":0,"updated_at":"2027-01-02T17:36:51.428459Z"}}}],"steps":[{"flow":"split_once","version":1,"line":6,"column":9,"address":"/steps/0","step":"create","subject":"note","depth":0,"error":"create note: division by zero, in ${record.amount / record.parts}"}],"failed":{"flow":"split_once","version":1,"line":6,"column":9,"address":"/steps/0","step":"create","subject":"note","depth":0,"error":"create note: division by zero, in ${record.amount / record.parts}"}}
');
INSERT INTO morrow.traces VALUES ('01mbbqkhh9gffaj4n8qv64766m', 'production', '01mbbqkhh7tgy9q4f40n5cdd97', '2027-01-03 07:21:51.749097+13:45', '{"at":"2027-01-02T17:36:51.749097Z","attempt":1,"outcome":"failed","error":"create note: division by zero, in ${record.amount / record.parts}","given":[{"name":"record","value":{"object":"bill","id":"retrying","fields":{"amount":9,"approved":null,"created_at":"2027-01-02T17:36:51.428459Z","due":null,"parts":0,"updated_at":"2027-01-02T17:36:51.428459Z"}}}],"steps":[{"flow":"split","version":1,"line":6,"column":9,"address":"/steps/0","step":"create","subject":"note","depth":0,"error":"create note: division by zero, in ${record.amount / record.parts}"}],"failed":{"flow":"split","version":1,"line":6,"column":9,"address":"/steps/0","step":"create","subject":"note","depth":0,"error":"create note: division by zero, in ${record.amount / record.parts}"}}
');
INSERT INTO morrow.traces VALUES ('01mbbqkhhkjj37z50sb92mms1y', 'production', '01mbbqkhdtq863gnyg9b90r0ma', '2027-01-03 07:21:51.763251+13:45', '{"at":"2027-01-02T17:36:51.763251Z","attempt":1,"outcome":"failed","error":"POST [secret]:39759 answered 503 Service Unavailable","steps":[{"flow":"charge","version":1,"line":5,"column":5,"address":"/steps/0","step":"http","depth":0,"error":"POST [secret]:39759 answered 503 Service Unavailable"}],"failed":{"flow":"charge","version":1,"line":5,"column":5,"address":"/steps/0","step":"http","depth":0,"error":"POST [secret]:39759 answered 503 Service Unavailable"}}
');

INSERT INTO morrow.users VALUES ('ana@example.com', true, NULL, '2027-01-03 07:21:51.214333+13:45');

INSERT INTO morrow.versions VALUES ('settings', 'settings', 1, '# Every kept database has this project deployed, and was left with its work half done.
# What follows a date follows one in 2100, so that it does not matter when the database was made.
kind: settings
zone: Europe/Berlin
default_user: system@example.com
', '119015196e2fc8da8256ea6ecece0bf68b233880898edade4102ea36e5ba056f', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.versions VALUES ('object', 'note', 1, 'kind: object
name: note
fields: {text: text}
', 'b2b2cfe5de9c6bbbd50ccf5979d41eb85d4a405170058aa3e706402b524a7f36', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.versions VALUES ('object', 'contract', 1, 'kind: object
name: contract
fields: {status: text, end_date: date}
', '2d674d96d5e088584e7ce86a8352cbf5f466c23ee2253dc1bc4c03445ac4273c', NULL, '2027-01-03 07:21:51.082321+13:45');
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
', 'cf67ae6e83709353f8be5a8c67f1ca0b981cb6ed95dd5fe75b4e07c55315fde7', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.versions VALUES ('object', 'bill', 1, 'kind: object
name: bill
fields: {amount: decimal, parts: integer, approved: boolean, due: date}
', '018db5bb1d7477a2a0436ae8ed19456bf172246da38de5e1405b321c1b034443', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.versions VALUES ('flow', 'split', 1, 'kind: flow
name: split
object: bill
retry: [1 hour]
trigger: {change: created, if: record.id == "retrying"}
steps: [{create: note, fields: {text: "split ${record.amount / record.parts}"}}]
', '4a47fe5663c703817a7a3957291d97cde6b3554e62a45afb3ac48e7c5dca1ab3', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.versions VALUES ('flow', 'split_once', 1, 'kind: flow
name: split_once
object: bill
retry: []
trigger: {change: created, if: record.id == "failed"}
steps: [{create: note, fields: {text: "split once ${record.amount / record.parts}"}}]
', '1570af61dfe518f70182d6d1aa5f706798374ed6baa228942c0fd464c6257aa8', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.versions VALUES ('event', 'payment', 1, 'kind: event
name: payment
fields: {bill: text, amount: decimal}
', 'cc30432b2fd7bcc13d97ee30decf2e2220bf1966e519ca76635243f63d0f51fd', NULL, '2027-01-03 07:21:51.082321+13:45');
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
', '8f6dd17f4efafc07fab08bf92cce8fdbe175b271c1e6e460d037756894ce4867', NULL, '2027-01-03 07:21:51.082321+13:45');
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
', '4fc8410a98d83ebe222b1452b92984f17b3c7795f4a67219af3176e4480f52dd', NULL, '2027-01-03 07:21:51.082321+13:45');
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
', '0443c0bbe9bc06877c820bfe1ab958fd4defd88e3c8f15d68df3d380970373a7', NULL, '2027-01-03 07:21:51.082321+13:45');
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
', '4d5ff696b50f6aafa0756b19c71333b8ce6d21e8c8967d80268b6b18d3b27093', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.versions VALUES ('object', 'site', 1, 'kind: object
name: site
fields: {visits: {type: integer, default: 0}}
', '3fefa819fa7889d3f5c5220e06ca58b91413de9422e0e7c67c23600cc6e9d15b', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.versions VALUES ('flow', 'visit', 1, 'kind: flow
name: visit
object: site
batch: 2
rate: 2 per day
steps:
  - {update: "${record}", fields: {visits: "${record.visits + 1}"}}
  - tally: {visits: 1}
', 'bc8c007e52b712648284b150fcd8a75b9a42f322ad1491364965767478bd7e88', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.versions VALUES ('schedule', 'round', 1, 'kind: schedule
name: round
every: year
start: 2100-06-01 08:00
flow: visit
where: true
', 'b6ebba28a4b8e83d8d1387127af866a0c0d20a53aafad28f503602fcd7b2e429', NULL, '2027-01-03 07:21:51.082321+13:45');
INSERT INTO morrow.versions VALUES ('object', 'trial', 1, 'kind: object
name: trial
table: trials
fields: {state: text, ends_on: date}
', '9c8d04e0277be4c94ff63a616061f20ab80639d586ef74034e50cb544b716160', NULL, '2027-01-03 07:21:51.082321+13:45');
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
', '63926ce307e65d9c1cbc4b71cfc3a5bea83eb9d2b7ce0a5643e7847fbcf08044', NULL, '2027-01-03 07:21:51.082321+13:45');

INSERT INTO morrow.work VALUES ('1', 6, 0, '2100-02-01 12:45:00+13:45', NULL, '2027-01-03 07:21:51.116844+13:45', 1, NULL, NULL, NULL, NULL, 0, NULL, NULL, 'armed	hpnshrnuwc	deploy					1
');
INSERT INTO morrow.work VALUES ('2', 6, 0, '2100-02-02 12:45:00+13:45', NULL, '2027-01-03 07:21:51.116844+13:45', 1, NULL, NULL, NULL, NULL, 0, NULL, NULL, 'armed	hpnshrnuwc	deploy					1
');
INSERT INTO morrow.work VALUES ('kept', 12, 0, '2027-01-06 07:21:51.277283+13:45', NULL, '2027-01-03 07:21:51.277283+13:45', 1, NULL, 'ana@example.com', NULL, NULL, 0, NULL, NULL, 'armed	hpnshrraoz	created	ana@example.com
');
INSERT INTO morrow.work VALUES ('moved', 12, 0, '2027-01-06 07:21:51.310515+13:45', NULL, '2027-01-03 07:21:51.310515+13:45', 1, NULL, NULL, NULL, NULL, 0, NULL, NULL, 'armed	hpnshrs0c3	created
');
INSERT INTO morrow.work VALUES ('kept', 13, 0, '2100-03-01 21:45:00+13:45', NULL, '2027-01-03 07:21:51.277283+13:45', 1, NULL, 'ana@example.com', NULL, NULL, 0, NULL, NULL, 'armed	hpnshrraoz	created	ana@example.com
');
INSERT INTO morrow.work VALUES ('paid', 5, 12, '2100-03-01 12:45:00+13:45', '2027-01-03 07:21:51.466753+13:45', '2027-01-03 07:21:51.747342+13:45', 1, '01mbbqkh8aadgx40y5k1zetnhw', NULL, NULL, '{"since":{"at":"2027-01-02T17:36:51.466753Z","seq":0,"serial":26},"run":{"calls":0,"hurried":0,"frames":[{"flow":"collect","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true},"after_change":25}', 0, NULL, NULL, 'paused	hpnshs1de6
');
INSERT INTO morrow.work VALUES ('paid_early', 5, 13, '2100-03-01 12:45:00+13:45', '2027-01-03 07:21:51.499452+13:45', '2027-01-03 07:21:51.747342+13:45', 1, '01mbbqkh9bp6ps94a9shv3qfnw', NULL, NULL, '{"since":{"at":"2027-01-02T17:36:51.499452Z","seq":0,"serial":29},"run":{"calls":0,"hurried":0,"frames":[{"flow":"collect","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true},"after_change":28}', 0, NULL, NULL, 'paused	hpnshs1de6
');
INSERT INTO morrow.work VALUES ('approved', 5, 14, '2100-03-01 12:45:00+13:45', '2027-01-03 07:21:51.536513+13:45', '2027-01-03 07:21:51.747342+13:45', 1, '01mbbqkhagy83nw4ywaqsr9vy7', NULL, NULL, '{"since":{"at":"2027-01-02T17:36:51.536513Z","seq":0,"serial":32},"run":{"calls":0,"hurried":0,"frames":[{"flow":"collect","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true},"after_change":31}', 0, NULL, NULL, 'paused	hpnshs1de6
');
INSERT INTO morrow.work VALUES ('overdue', 5, 15, '2100-03-01 12:45:00+13:45', '2027-01-03 07:21:51.570352+13:45', '2027-01-03 07:21:51.747342+13:45', 1, '01mbbqkhbjkswdwqvt53m01jj2', NULL, NULL, '{"since":{"at":"2027-01-02T17:36:51.570352Z","seq":0,"serial":35},"run":{"calls":0,"hurried":0,"frames":[{"flow":"collect","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true},"after_change":34}', 0, NULL, NULL, 'paused	hpnshs1de6
');
INSERT INTO morrow.work VALUES ('loan', 10, 16, '2027-01-05 07:21:51.749803+13:45', '2027-01-03 07:21:51.608346+13:45', '2027-01-03 07:21:51.749803+13:45', 1, '01mbbqkhcr01ve8a3zdqhx4m0t', NULL, NULL, '{"since":{"at":"2027-01-02T17:36:51.608346Z","seq":0,"serial":38},"run":{"calls":0,"hurried":0,"frames":[{"flow":"instalments","version":1,"stop":0,"vars":{"first":{"date":"2100-01-31"},"label":"a \"b\" ü","loop 1":[3],"n":2,"since":{"datetime":"2100-01-01T00:00:00Z"},"taken":{"map":{"share":{"decimal":"1.25"}}},"total":{"decimal":"1.35"}}},{"flow":"instalment","version":1,"stop":0,"route":" /steps/0 /steps/1","record":{"id":"loan","amount":1.25,"parts":null,"approved":null,"due":null,"created_at":"2027-01-02T17:36:51.428459Z","updated_at":"2027-01-02T17:36:51.428459Z"},"vars":{"input":{"map":{"n":2}},"share":{"decimal":"2.50"}}}],"route":" /steps/0 /steps/1 /steps/1/do/1"},"after_change":37}', 0, NULL, NULL, 'paused	hpnshs1faj
');
INSERT INTO morrow.work VALUES ('retrying', 14, 3, '2027-01-03 08:21:51.749097+13:45', '2027-01-03 07:21:51.428459+13:45', '2027-01-03 07:21:51.428459+13:45', 2, '01mbbqkhh7tgy9q4f40n5cdd97', NULL, NULL, NULL, 0, NULL, NULL, 'triggered	hpnshrujcb	import
attempt_failed	hpnshs1eqx					hpnu5bdwix	1
');
INSERT INTO morrow.work VALUES ('moved', 13, 0, '2100-03-16 21:45:00+13:45', NULL, '2027-01-03 07:21:51.310515+13:45', 1, NULL, NULL, NULL, NULL, 0, NULL, NULL, 'armed	hpnshrs0c3	created
moved	hpnshrtviv	updated			14g0g5q4u80	14ggzj72m80end_date	"2100-03-31"	"2100-04-15"	
');
INSERT INTO morrow.work VALUES ('', 1, 19, '2027-01-03 07:21:51.702873+13:45', NULL, '2027-01-03 07:21:51.702873+13:45', 1, NULL, NULL, NULL, '{"records":["s3","s4"]}', 0, NULL, '01mbbqkhfwvb6p122ypajkwyeg', NULL);
INSERT INTO morrow.work VALUES ('', 1, 20, '2027-01-03 07:21:51.702873+13:45', NULL, '2027-01-03 07:21:51.702873+13:45', 1, NULL, NULL, NULL, '{"records":["s5","s6"]}', 0, NULL, '01mbbqkhfwvb6p122ypajkwyeg', NULL);
INSERT INTO morrow.work VALUES ('', 1, 21, '2027-01-03 07:21:51.702873+13:45', NULL, '2027-01-03 07:21:51.702873+13:45', 1, NULL, NULL, NULL, '{"records":["s7"]}', 0, NULL, '01mbbqkhfwvb6p122ypajkwyeg', NULL);
INSERT INTO morrow.work VALUES ('refused', 3, 17, '2027-01-03 08:21:51.763251+13:45', '2027-01-03 07:21:51.641996+13:45', '2027-01-03 07:21:51.753036+13:45', 2, '01mbbqkhdtq863gnyg9b90r0ma', NULL, NULL, '{"run":{"calls":1,"hurried":0,"frames":[{"flow":"charge","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true},"after_change":40}', 0, NULL, NULL, 'paused	hpnshs1hsc
attempt_failed	hpnshs1po3					hpnu5be7g3	1
');
INSERT INTO morrow.work VALUES ('unanswered', 3, 23, '10000-01-01 13:44:59.999999+13:45', '2027-01-03 07:21:51.802954+13:45', '2027-01-03 07:21:51.832088+13:45', 1, '01mbbqkhjvb1f3hdatkwk4swgx', NULL, NULL, '{"run":{"calls":1,"hurried":0,"frames":[{"flow":"charge","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true},"after_change":61}', 0, NULL, NULL, 'paused	hpnshs36s8
');

INSERT INTO morrow_production.bill VALUES ('retrying', '2027-01-03 07:21:51.428459+13:45', '2027-01-03 07:21:51.428459+13:45', 9, 0, NULL, NULL);
INSERT INTO morrow_production.bill VALUES ('failed', '2027-01-03 07:21:51.428459+13:45', '2027-01-03 07:21:51.428459+13:45', 8, 0, NULL, NULL);
INSERT INTO morrow_production.bill VALUES ('paid', '2027-01-03 07:21:51.428459+13:45', '2027-01-03 07:21:51.428459+13:45', 1, NULL, NULL, '2100-03-01');
INSERT INTO morrow_production.bill VALUES ('paid_early', '2027-01-03 07:21:51.428459+13:45', '2027-01-03 07:21:51.428459+13:45', 1, NULL, NULL, '2100-03-01');
INSERT INTO morrow_production.bill VALUES ('approved', '2027-01-03 07:21:51.428459+13:45', '2027-01-03 07:21:51.428459+13:45', 1, NULL, NULL, '2100-03-01');
INSERT INTO morrow_production.bill VALUES ('overdue', '2027-01-03 07:21:51.428459+13:45', '2027-01-03 07:21:51.428459+13:45', 1, NULL, NULL, '2100-03-01');
INSERT INTO morrow_production.bill VALUES ('loan', '2027-01-03 07:21:51.428459+13:45', '2027-01-03 07:21:51.428459+13:45', 1.25, NULL, NULL, NULL);
INSERT INTO morrow_production.bill VALUES ('refused', '2027-01-03 07:21:51.428459+13:45', '2027-01-03 07:21:51.428459+13:45', 12.5, NULL, NULL, NULL);
INSERT INTO morrow_production.bill VALUES ('unanswered', '2027-01-03 07:21:51.428459+13:45', '2027-01-03 07:21:51.428459+13:45', 7.5, NULL, NULL, NULL);

INSERT INTO morrow_production.contract VALUES ('kept', '2027-01-03 07:21:51.277283+13:45', '2027-01-03 07:21:51.277283+13:45', 'active', '2100-03-31');
INSERT INTO morrow_production.contract VALUES ('moved', '2027-01-03 07:21:51.310515+13:45', '2027-01-03 07:21:51.397591+13:45', 'active', '2100-04-15');
INSERT INTO morrow_production.contract VALUES ('unmatched', '2027-01-03 07:21:51.875473+13:45', '2027-01-03 07:21:51.875473+13:45', 'active', '2100-05-01');

INSERT INTO morrow_production.note VALUES ('01mbbqkhh6zj837txx63yfrf2m', '2027-01-03 07:21:51.749803+13:45', '2027-01-03 07:21:51.749803+13:45', 'instalment 1');

INSERT INTO morrow_production.site VALUES ('s3', '2027-01-03 07:21:51.669705+13:45', '2027-01-03 07:21:51.669705+13:45', 0);
INSERT INTO morrow_production.site VALUES ('s4', '2027-01-03 07:21:51.669705+13:45', '2027-01-03 07:21:51.669705+13:45', 0);
INSERT INTO morrow_production.site VALUES ('s5', '2027-01-03 07:21:51.669705+13:45', '2027-01-03 07:21:51.669705+13:45', 0);
INSERT INTO morrow_production.site VALUES ('s6', '2027-01-03 07:21:51.669705+13:45', '2027-01-03 07:21:51.669705+13:45', 0);
INSERT INTO morrow_production.site VALUES ('s7', '2027-01-03 07:21:51.669705+13:45', '2027-01-03 07:21:51.669705+13:45', 0);
INSERT INTO morrow_production.site VALUES ('s1', '2027-01-03 07:21:51.669705+13:45', '2027-01-03 07:21:51.756452+13:45', 1);
INSERT INTO morrow_production.site VALUES ('s2', '2027-01-03 07:21:51.669705+13:45', '2027-01-03 07:21:51.756452+13:45', 1);

INSERT INTO public.trials VALUES (1, 'open', '2100-02-01');
INSERT INTO public.trials VALUES (2, 'open', '2100-02-12');

SELECT pg_catalog.setval('morrow.changes_id_seq', 69, true);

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

