-- Left at 2027-01-04T11:18:43.590832Z with the token morrow_D577BSA6SVAOJ7K5EZBNQ552KV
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

CREATE FUNCTION morrow."change production.trial aedd446d"(anyelement, anyelement, text) RETURNS text[]
    LANGUAGE sql STABLE
    AS $_$
SELECT CASE
	WHEN NOT "morrow"."fits production.trial aedd446d"(CASE WHEN false THEN $1 END) THEN '{}'
	WHEN pg_catalog.pg_column_size(E'"public"."trials"'::pg_catalog.regclass) IS NULL THEN '{}'
	WHEN ($3 OPERATOR(pg_catalog.=) 'UPDATE') AND pg_catalog.record_image_eq(ROW(($1)."id", ($1)."state", ($1)."ends_on"), ROW(($2)."id", ($2)."state", ($2)."ends_on")) THEN NULL
	WHEN pg_catalog.current_setting('morrow.origin', true) OPERATOR(pg_catalog.=) 'unlogged' THEN NULL
	WHEN pg_catalog.current_setting('morrow.skip', true) OPERATOR(pg_catalog.<>) '' THEN '{}'
	WHEN ($3 OPERATOR(pg_catalog.=) 'UPDATE') AND (($1)."id" OPERATOR(pg_catalog.<>) ($2)."id") THEN '{}'
	ELSE ARRAY[
		CASE WHEN ($3 OPERATOR(pg_catalog.=) 'DELETE') THEN (($1)."id"::pg_catalog.text COLLATE pg_catalog."C") ELSE (($2)."id"::pg_catalog.text COLLATE pg_catalog."C") END,
		CASE WHEN NOT ($3 OPERATOR(pg_catalog.=) 'INSERT') THEN 'state,ends_on'::pg_catalog.text OPERATOR(pg_catalog.||) pg_catalog.row_to_json(ROW(($1)."state"::pg_catalog.text, ($1)."ends_on"))::pg_catalog.text END,
		CASE WHEN NOT ($3 OPERATOR(pg_catalog.=) 'DELETE') THEN 'state,ends_on'::pg_catalog.text OPERATOR(pg_catalog.||) pg_catalog.row_to_json(ROW(($2)."state"::pg_catalog.text, ($2)."ends_on"))::pg_catalog.text END,
		CASE WHEN NOT ($3 OPERATOR(pg_catalog.=) 'UPDATE') THEN CASE WHEN ($3 OPERATOR(pg_catalog.=) 'DELETE') THEN NULL::pg_catalog.text ELSE NULL::pg_catalog.text END END]
END
$_$;

CREATE FUNCTION morrow."fits production.trial aedd446d"(anyelement) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $_$
DECLARE
	relid oid := (SELECT typrelid FROM pg_type WHERE oid = pg_typeof($1));
BEGIN
	PERFORM has_column_privilege(relid, needed, 'SELECT') FROM unnest(ARRAY[E'id', E'state', E'ends_on', E'state', E'ends_on']) AS needed;
	RETURN coalesce(relid = to_regclass(E'"public"."trials"') OR to_regclass(E'"public"."trials"') IN (SELECT pg_partition_ancestors(relid)), false) AND has_table_privilege(E'"morrow".changes', 'INSERT');
EXCEPTION WHEN OTHERS THEN
	RETURN false;
END
$_$;

CREATE FUNCTION morrow."logger production.trial aedd446d"(old anyelement, new anyelement, operation text, relid oid) RETURNS anyelement
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET "DateStyle" TO 'ISO'
    SET "TimeZone" TO 'UTC'
    SET extra_float_digits TO '1'
    AS $_$
#variable_conflict use_variable
DECLARE
	old_id text; new_id text; old_image text; new_image text; digest text;
BEGIN
	BEGIN
		IF (relid = to_regclass(E'"public"."trials"') OR to_regclass(E'"public"."trials"') IN (SELECT pg_partition_ancestors(relid))) IS NOT TRUE THEN RETURN NULL; END IF;
	EXCEPTION WHEN insufficient_privilege THEN
	END;
	IF operation = 'TRUNCATE' THEN
		IF to_regproc(E'"morrow"."truncate production.trial aedd446d"') IS NOT NULL THEN PERFORM "morrow"."truncate production.trial aedd446d"(relid); END IF;
		RETURN NULL;
	END IF;
	BEGIN
		IF operation = 'UPDATE' THEN
			IF pg_catalog.record_image_eq(ROW(OLD."id", OLD."state", OLD."ends_on"), ROW(NEW."id", NEW."state", NEW."ends_on")) THEN RETURN NULL; END IF;
		ELSIF operation = 'INSERT' THEN
			digest := NULL::pg_catalog.text;
		ELSE
			digest := NULL::pg_catalog.text;
		END IF;
		IF GREATEST(0, pg_catalog.octet_length(OLD."state"::pg_catalog.text), pg_catalog.octet_length(NEW."state"::pg_catalog.text)) > 16777216 THEN RAISE program_limit_exceeded; END IF;
		IF operation <> 'INSERT' THEN
			old_id := (OLD."id"::pg_catalog.text COLLATE pg_catalog."C")::text;
			old_image := json_object('{id,state,ends_on}'::text[], ARRAY[
				(OLD."id"::pg_catalog.text COLLATE pg_catalog."C")::text,
				(OLD."state"::text COLLATE "C")::text,
				(CASE WHEN OLD."ends_on" BETWEEN '0001-01-01' AND '9999-12-31' THEN OLD."ends_on"::date END)::text]);
		END IF;
		IF operation <> 'DELETE' THEN
			new_id := (NEW."id"::pg_catalog.text COLLATE pg_catalog."C")::text;
			new_image := json_object('{id,state,ends_on}'::text[], ARRAY[
				(NEW."id"::pg_catalog.text COLLATE pg_catalog."C")::text,
				(NEW."state"::text COLLATE "C")::text,
				(CASE WHEN NEW."ends_on" BETWEEN '0001-01-01' AND '9999-12-31' THEN NEW."ends_on"::date END)::text]);
		END IF;
		IF greatest(octet_length(old_image), octet_length(new_image)) > 16777216 THEN RAISE program_limit_exceeded; END IF;
	EXCEPTION WHEN OTHERS THEN
		DECLARE
			names text[] := '{id,state,ends_on}'::text[];
			queries text[] := ARRAY[
				E'SELECT GREATEST(0), CASE WHEN GREATEST(0) <= 16777216 THEN (($1)."id"::pg_catalog.text COLLATE pg_catalog."C")::text END',
				E'SELECT GREATEST(0, pg_catalog.octet_length(($1)."state"::pg_catalog.text)), CASE WHEN GREATEST(0, pg_catalog.octet_length(($1)."state"::pg_catalog.text)) <= 16777216 THEN (($1)."state"::text COLLATE "C")::text END',
				E'SELECT GREATEST(0), CASE WHEN GREATEST(0) <= 16777216 THEN (CASE WHEN ($1)."ends_on" BETWEEN ''0001-01-01'' AND ''9999-12-31'' THEN ($1)."ends_on"::date END)::text END'];
			kept text[] := '{}'; olds text[] := '{}'; news text[] := '{}'; old_cell text; new_cell text;
			old_size bigint; new_size bigint; watched text; same boolean := operation = 'UPDATE'; room bigint := 4 * 16777216;
		BEGIN
			FOREACH watched IN ARRAY ARRAY[E'id', E'state', E'ends_on'] LOOP
				EXIT WHEN NOT same;
				BEGIN
					EXECUTE format('SELECT record_image_eq(ROW(($1).%1$I), ROW(($2).%1$I))', watched) INTO same USING OLD, NEW;
				EXCEPTION WHEN OTHERS THEN
					same := SQLSTATE = '42703';
				END;
			END LOOP;
			IF same THEN RETURN NULL; END IF;
			old_id := NULL; new_id := NULL;
			FOR i IN 1 .. cardinality(names) LOOP
				BEGIN
					IF operation <> 'INSERT' THEN EXECUTE queries[i] INTO old_size, old_cell USING OLD; END IF;
					IF operation <> 'DELETE' THEN EXECUTE queries[i] INTO new_size, new_cell USING NEW; END IF;
					IF greatest(old_size, new_size, octet_length(old_cell), octet_length(new_cell)) > least(room, 16777216) THEN
						RAISE program_limit_exceeded;
					END IF;
					room := room - greatest(octet_length(old_cell), octet_length(new_cell), 0);
					kept := kept || names[i]; olds := olds || old_cell; news := news || new_cell;
					IF i = 1 THEN old_id := old_cell; new_id := new_cell; END IF;
				EXCEPTION WHEN program_limit_exceeded OR out_of_memory OR internal_error THEN
					kept := kept || ('!' || names[i]); olds := olds || NULL::text; news := news || NULL::text;
				WHEN OTHERS THEN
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
			INSERT INTO "morrow".changes (source, record, old_row, new_row, digest, origin, at, txid)
			VALUES (E'production.trial', new_id, old_image, new_image, digest, current_setting('morrow.origin', true),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp()), txid_current());
		END IF;
	ELSE
		IF octet_length(old_id) BETWEEN 1 AND 2000 THEN
			INSERT INTO "morrow".changes (source, record, old_row, new_row, digest, origin, at, txid)
			VALUES (E'production.trial', old_id, old_image, NULL, digest, current_setting('morrow.origin', true),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp()), txid_current());
		END IF;
		IF octet_length(new_id) BETWEEN 1 AND 2000 THEN
			INSERT INTO "morrow".changes (source, record, old_row, new_row, digest, origin, at, txid)
			VALUES (E'production.trial', new_id, NULL, new_image, digest, current_setting('morrow.origin', true),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp()), txid_current());
		END IF;
	END IF;
	RETURN NULL;
END
$_$;

CREATE FUNCTION morrow."truncate production.trial aedd446d"(oid) RETURNS void
    LANGUAGE plpgsql
    AS $_$
DECLARE
	watched regclass; unwatched oid[]; place bigint; images text; kept bigint := 0; source text := E'production.trial';
	at timestamptz := coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp());
	removed text := format('ONLY %s AS t WHERE true', $1::regclass);
BEGIN
	IF current_setting('morrow.skip', true) IN ('on', 'true') THEN
		RETURN;
	END IF;
	watched := to_regclass(E'"public"."trials"');
	IF (SELECT relkind = 'p' FROM pg_class WHERE oid = $1) THEN
		SELECT array_agg(relid::oid) INTO unwatched FROM pg_partition_tree($1)
		WHERE isleaf AND NOT EXISTS (SELECT 1 FROM pg_trigger WHERE tgrelid = relid AND tgname = E'!morrow truncate morrow production.trial f44476f3'::name);
		IF unwatched IS NULL THEN
			RETURN;
		END IF;
		removed := format('%s AS t WHERE tableoid = ANY (%L::oid[])', watched, unwatched);
	ELSIF watched <> $1 AND NOT has_table_privilege($1, 'SELECT') THEN
		removed := format('%s AS t WHERE tableoid = %s AND %s', watched, $1, coalesce(pg_get_partition_constraintdef($1), 'true'));
	END IF;
	place := nextval(pg_get_serial_sequence(E'"morrow".changes', 'id'));
	FOREACH images IN ARRAY ARRAY[E'INSERT INTO "morrow".truncated (source, record, place, at, digest, old_row) SELECT $1, (t."id"::pg_catalog.text COLLATE pg_catalog."C")::text, $2, $3, NULL::pg_catalog.text, json_object(''{id,state,ends_on}''::text[], ARRAY[(t."id"::pg_catalog.text COLLATE pg_catalog."C")::text, (t."state"::text COLLATE "C")::text, (CASE WHEN t."ends_on" BETWEEN ''0001-01-01'' AND ''9999-12-31'' THEN t."ends_on"::date END)::text]) FROM ', E'INSERT INTO "morrow".truncated (source, record, place, at, digest, old_row) SELECT $1, (t."id"::pg_catalog.text COLLATE pg_catalog."C")::text, $2, $3, NULL, json_object(''{id}''::text[], ARRAY[(t."id"::pg_catalog.text COLLATE pg_catalog."C")::text]) FROM '] LOOP
		BEGIN
			EXECUTE images || removed USING source, place, at;
			GET DIAGNOSTICS kept = ROW_COUNT;
			EXIT;
		EXCEPTION WHEN OTHERS THEN
		END;
	END LOOP;
	IF kept > 0 THEN
		INSERT INTO "morrow".truncations VALUES (source, place, at, txid_current());
	END IF;
EXCEPTION WHEN OTHERS THEN
	RETURN;
END
$_$;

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

CREATE FUNCTION public."morrow production.trial d5c769d9"() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    AS $$
-- This logs changes for Morrow. It does nothing in a database where Morrow does not watch the table.
DECLARE
	change pg_catalog.text[];
BEGIN
	BEGIN
		IF TG_OP OPERATOR(pg_catalog.=) 'UPDATE' THEN
			change := "morrow"."change production.trial aedd446d"(OLD, NEW, 'UPDATE');
		ELSIF TG_OP OPERATOR(pg_catalog.=) 'INSERT' THEN
			change := "morrow"."change production.trial aedd446d"(OLD, NEW, 'INSERT');
		ELSIF TG_OP OPERATOR(pg_catalog.=) 'DELETE' THEN
			change := "morrow"."change production.trial aedd446d"(OLD, NEW, 'DELETE');
		ELSE
			change := '{}';
		END IF;
	EXCEPTION WHEN OTHERS THEN
		change := '{}';
	END;
	IF change[1] IS NOT NULL AND pg_catalog.pg_column_size(change) OPERATOR(pg_catalog.<) 16777216 THEN
		INSERT INTO "morrow".changes (source, record, old_row, new_row, digest, origin, at, txid)
		VALUES (E'production.trial', change[1], change[2], change[3], change[4], pg_catalog.current_setting('morrow.origin', true),
			CASE WHEN pg_catalog.current_setting('morrow.at', true) OPERATOR(pg_catalog.<>) ''
				THEN pg_catalog.current_setting('morrow.at')::pg_catalog.timestamptz ELSE pg_catalog.statement_timestamp() END,
			pg_catalog.txid_current());
	ELSIF change IS NOT NULL AND pg_catalog.has_schema_privilege(pg_catalog.to_regnamespace(E'"morrow"'), 'USAGE') THEN
		IF pg_catalog.has_function_privilege(pg_catalog.to_regproc(E'"morrow"."logger production.trial aedd446d"'), 'EXECUTE') THEN
			RETURN "morrow"."logger production.trial aedd446d"(OLD, NEW, TG_OP, TG_RELID);
		END IF;
	END IF;
	RETURN NULL;
END
$$;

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
    snapshot text NOT NULL,
    capture text,
    checked_at timestamp with time zone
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
    due timestamp with time zone,
    tried boolean DEFAULT false NOT NULL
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
    original_id bigint,
    write_id bigint DEFAULT txid_current(),
    digest text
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

CREATE TABLE morrow.datasets (
    name text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C",
    packed text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE morrow.deployments (
    env text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    live boolean NOT NULL,
    paused boolean DEFAULT false NOT NULL,
    braked boolean DEFAULT false NOT NULL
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
    due timestamp with time zone,
    flow text COLLATE pg_catalog."C",
    queue text COLLATE pg_catalog."C",
    headers jsonb,
    errors jsonb,
    worker text COLLATE pg_catalog."C",
    lapsed boolean DEFAULT false NOT NULL,
    message_id text COLLATE pg_catalog."C",
    run_record text COLLATE pg_catalog."C"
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
    serial bigint,
    origin text COLLATE pg_catalog."C",
    run_record text COLLATE pg_catalog."C"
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

CREATE TABLE morrow.gaps (
    env text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    object text NOT NULL COLLATE pg_catalog."C",
    cause text NOT NULL,
    since timestamp with time zone,
    until timestamp with time zone NOT NULL
);

CREATE TABLE morrow.grants (
    email text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    env text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE morrow.hosts (
    target text NOT NULL COLLATE pg_catalog."C",
    holder text COLLATE pg_catalog."C",
    due timestamp with time zone NOT NULL,
    contested boolean NOT NULL,
    taken text,
    last_lane bigint NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02', vacuum_truncate='false');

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

CREATE TABLE morrow.installation (
    id text NOT NULL COLLATE pg_catalog."C",
    sealing_key text COLLATE pg_catalog."C",
    proposed_key text COLLATE pg_catalog."C",
    lacking_node text COLLATE pg_catalog."C"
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
    retimed_at timestamp with time zone,
    seen_until timestamp with time zone,
    gap_since timestamp with time zone
);

ALTER TABLE morrow.lanes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME morrow.lanes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE morrow.last_runs (
    lane bigint NOT NULL,
    record text NOT NULL COLLATE pg_catalog."C",
    due timestamp with time zone NOT NULL,
    version bigint NOT NULL,
    started_at timestamp with time zone NOT NULL,
    checked_at timestamp with time zone,
    missing boolean DEFAULT false NOT NULL
);

CREATE TABLE morrow.mail_holds (
    env text NOT NULL COLLATE pg_catalog."C",
    sender text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    refusals bigint NOT NULL,
    lasting boolean NOT NULL,
    until timestamp with time zone NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE morrow.migrations (
    version bigint NOT NULL
);

CREATE TABLE morrow.notices (
    env text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    message text NOT NULL COLLATE pg_catalog."C"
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

CREATE TABLE morrow.pulls (
    env text NOT NULL COLLATE pg_catalog."C",
    flow text NOT NULL COLLATE pg_catalog."C",
    write_id bigint NOT NULL,
    timers bigint NOT NULL,
    last_change bigint NOT NULL,
    tripped boolean NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02', vacuum_truncate='false');

CREATE TABLE morrow.quotas (
    name text NOT NULL COLLATE pg_catalog."C",
    total bigint NOT NULL,
    at timestamp with time zone NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02', vacuum_truncate='false');

CREATE TABLE morrow.rate_queues (
    quota text NOT NULL COLLATE pg_catalog."C",
    env text NOT NULL COLLATE pg_catalog."C",
    flow text NOT NULL COLLATE pg_catalog."C",
    due timestamp with time zone
)
WITH (autovacuum_vacuum_scale_factor='0.02', vacuum_truncate='false');

CREATE TABLE morrow.rate_waits (
    record text NOT NULL COLLATE pg_catalog."C",
    lane bigint NOT NULL,
    seq bigint NOT NULL,
    quota text NOT NULL COLLATE pg_catalog."C",
    since timestamp with time zone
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
    finished_at timestamp with time zone NOT NULL,
    run_record text COLLATE pg_catalog."C"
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

CREATE TABLE morrow.secret_hosts (
    env text NOT NULL COLLATE pg_catalog."C",
    secret text NOT NULL COLLATE pg_catalog."C",
    host text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE morrow.secrets (
    env text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    sealed text NOT NULL,
    updated_at timestamp with time zone NOT NULL
);

CREATE TABLE morrow.sending (
    env text NOT NULL COLLATE pg_catalog."C",
    fingerprint text COLLATE pg_catalog."C"
);

ALTER TABLE ONLY morrow.sending REPLICA IDENTITY FULL;

CREATE SEQUENCE morrow.seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE TABLE morrow.settled (
    lane bigint NOT NULL,
    record text NOT NULL COLLATE pg_catalog."C",
    due timestamp with time zone NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02', vacuum_truncate='false');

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

CREATE TABLE morrow.truncated (
    source text NOT NULL COLLATE pg_catalog."C",
    record text NOT NULL COLLATE pg_catalog."C",
    place bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    old_row text NOT NULL,
    digest text
)
WITH (autovacuum_vacuum_scale_factor='0.02', vacuum_truncate='false');

CREATE TABLE morrow.truncations (
    source text NOT NULL COLLATE pg_catalog."C",
    place bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    txid bigint NOT NULL,
    loader bigint,
    loaded_at timestamp with time zone
);

CREATE TABLE morrow.users (
    email text NOT NULL COLLATE pg_catalog."C",
    active boolean DEFAULT true NOT NULL,
    password text,
    created_at timestamp with time zone,
    issuer text COLLATE pg_catalog."C",
    subject text COLLATE pg_catalog."C"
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
INSERT INTO morrow.arms VALUES (21, 0, 'loan', 10, 'wait', '2027-01-07 01:03:43.253808+13:45', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.arms VALUES (12, 0, 'paid', 5, 'paid', NULL, false, 'payment', 'PXm1osJAjkZ9Zts4opP0Y1ho', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-04T11:18:42.869844Z","seq":0,"serial":26}}');
INSERT INTO morrow.arms VALUES (13, 0, 'paid_early', 5, 'paid', NULL, false, 'payment', 'Ce6GtVQt6hglKSUCNwOt2jWK', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-04T11:18:42.915798Z","seq":0,"serial":29}}');
INSERT INTO morrow.arms VALUES (14, 0, 'approved', 5, 'paid', NULL, false, 'payment', 'zCE3r7fF22xqBJqqDCf8Y1wh', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-04T11:18:42.961825Z","seq":0,"serial":32}}');
INSERT INTO morrow.arms VALUES (15, 0, 'overdue', 5, 'paid', NULL, false, 'payment', '8RrKjk9Ic0AVmvfLcFugn3fj', NULL, NULL, NULL, NULL, '{"exact":true,"since":{"at":"2027-01-04T11:18:43.004958Z","seq":0,"serial":35}}');

INSERT INTO morrow.attachments VALUES ('production', 'trial', '{"schema":"public","name":"trials","columns":[{"name":"id","form":"integer","native":"pg_catalog.int4","not_null":true},{"name":"state","form":"text","native":"pg_catalog.text","not_null":true},{"name":"ends_on","form":"date","native":"pg_catalog.date"}],"key":["id"]}', '{"table":"16917 727 id","database":"16394 726"}', '2027-01-05 01:03:42.71641+13:45');

INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv4e82vjbe', NULL, NULL, 'published', 'settings', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv4gay0trz', NULL, NULL, 'published', 'object note', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv4jtxszrn', NULL, NULL, 'published', 'object contract', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv4phfpafq', NULL, NULL, 'published', 'flow renewal', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv4se4hr3q', NULL, NULL, 'published', 'object bill', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv4wrzxacp', NULL, NULL, 'published', 'flow split', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv50c2dmkf', NULL, NULL, 'published', 'flow split_once', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv52zrx8nw', NULL, NULL, 'published', 'event payment', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv55jdt484', NULL, NULL, 'published', 'flow collect', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv55qb3msm', NULL, NULL, 'published', 'flow instalments', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv58287avn', NULL, NULL, 'published', 'flow instalment', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv59xg40sq', NULL, NULL, 'published', 'flow charge', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv5bbm1hwn', NULL, NULL, 'published', 'object site', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv5db9akr0', NULL, NULL, 'published', 'flow visit', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv5e9zenc2', NULL, NULL, 'published', 'schedule round', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv5j1jx9ja', NULL, NULL, 'published', 'object trial', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwtt4gyhxyv5jpa8z7p', NULL, NULL, 'published', 'flow expiry', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwvs6mbz4k3vc5bq3e0', 'production', NULL, 'changed hosts', 'secrets/bank_key/hosts', 'allowed {bank_url}', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb629sr25t', 'production', NULL, 'deployed', 'settings', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb667k20hr', 'production', NULL, 'deployed', 'object note', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb6cxaw423', 'production', NULL, 'deployed', 'object contract', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb6fnpfgfd', 'production', NULL, 'deployed', 'flow renewal', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb6pgkmnkq', 'production', NULL, 'deployed', 'object bill', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb6s51h9sc', 'production', NULL, 'deployed', 'flow split', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb6y10xbz5', 'production', NULL, 'deployed', 'flow split_once', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb70w1c6cb', 'production', NULL, 'deployed', 'event payment', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb74d17qb7', 'production', NULL, 'deployed', 'flow collect', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb78yyh7br', 'production', NULL, 'deployed', 'flow instalments', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb7g41w74h', 'production', NULL, 'deployed', 'flow instalment', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb7mskrm4c', 'production', NULL, 'deployed', 'flow charge', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb7rnvhwbs', 'production', NULL, 'deployed', 'object site', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb7xgy5zz8', 'production', NULL, 'deployed', 'flow visit', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb82jnbeyh', 'production', NULL, 'deployed', 'schedule round', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb85bhff4j', 'production', NULL, 'deployed', 'object trial', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhwwj1vxj4sb8ab4xct6', 'production', NULL, 'deployed', 'flow expiry', 'version 1', '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rhzjd35fbwj434n4zcnk', 'production', NULL, 'set secret', 'secrets/bank_url', NULL, '2027-01-05 01:03:42.417932+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rj0vr056zy2tj8v2rab5', 'production', NULL, 'set secret', 'secrets/bank_key', NULL, '2027-01-05 01:03:42.459858+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rj29hex282jjkr5vtyfp', NULL, NULL, 'added user', 'ana@example.com', 'developer', '2027-01-05 01:03:42.504141+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rj3etswytbkdn82hvh0r', NULL, 'ana@example.com', 'created token', '6d591aa77f6e', 'ana@example.com', '2027-01-05 01:03:42.54171+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rj4gmxhq3pgjsf8cad83', 'production', 'ana@example.com', 'exported', 'export/contract', 'false', '2027-01-05 01:03:42.576777+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rj5zkx81689zzwskmrsd', 'production', NULL, 'exported', 'export/contract', 'false', '2027-01-05 01:03:42.623579+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rjafzw6hb87jm5r0y46h', 'production', NULL, 'exported', 'export/contract', 'false', '2027-01-05 01:03:42.767157+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rjc4qx4r696a1pakthzr', 'production', NULL, 'imported', 'import/bill', NULL, '2027-01-05 01:03:42.820872+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rjp4nc0wwedq6wr9mr1b', 'production', NULL, 'imported', 'import/site', NULL, '2027-01-05 01:03:43.14067+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rjq94814s1s2rwfdnet9', 'production', NULL, 'fired', 'schedules/round/fire', NULL, '2027-01-05 01:03:43.177828+13:45');
INSERT INTO morrow.audit VALUES ('01mbg6rjysq91k1wzraqkm37kz', 'production', NULL, 'exported', 'export/contract', 'false', '2027-01-05 01:03:43.417028+13:45');

INSERT INTO morrow.batches VALUES ('01mbg6rj8smf0jq7ce2xbvvqvg', 11, 1, 2, 0, 0, 0, 0, '2027-01-05 01:03:42.711174+13:45', '2027-01-05 01:03:42.714287+13:45', 0, 0, 0, 2, 0, 13, 0, 0, 0, 0, 1, 0);
INSERT INTO morrow.batches VALUES ('01mbg6rjsfacbpjywwzw3v328v', 15, 1, 1, 0, 0, 0, 0, '2027-01-05 01:03:43.242798+13:45', '2027-01-05 01:03:43.248154+13:45', 1, 0, 0, 0, 0, 422, 0, 0, 0, 0, 0, 0);
INSERT INTO morrow.batches VALUES ('01mbg6rjsnbftywe6aqnpejryf', 4, 1, 4, 0, 0, 0, 0, '2027-01-05 01:03:43.252445+13:45', '2027-01-05 01:03:43.253389+13:45', 0, 0, 0, 0, 4, 383, 0, 0, 0, 0, 1, 1);
INSERT INTO morrow.batches VALUES ('01mbg6rjsmx2kwe7meme6wvr9w', 14, 1, 1, 0, 0, 0, 0, '2027-01-05 01:03:43.248947+13:45', '2027-01-05 01:03:43.254365+13:45', 1, 0, 0, 0, 0, 428, 0, 0, 0, 0, 0, 0);
INSERT INTO morrow.batches VALUES ('01mbg6rjsrsy23rzeangf3wdxc', 2, 1, 1, 0, 0, 0, 0, '2027-01-05 01:03:43.255331+13:45', '2027-01-05 01:03:43.256222+13:45', 0, 0, 0, 0, 1, 159, 0, 0, 0, 0, 1, 1);
INSERT INTO morrow.batches VALUES ('01mbg6rjsw6ra7v8rvrtp7v7kb', 9, 1, 1, 0, 1, 0, 1, '2027-01-05 01:03:43.253808+13:45', '2027-01-05 01:03:43.261302+13:45', 0, 0, 0, 0, 1, 203, 0, 1, 0, 1, 1, 1);
INSERT INTO morrow.batches VALUES ('01mbg6rjt2xdbbqxfgqsf1e47f', 1, 1, 2, 0, 1, 0, 2, '2027-01-05 01:03:43.261511+13:45', '2027-01-05 01:03:43.266728+13:45', 0, 2, 0, 2, 0, 84, 0, 1, 0, 1, 1, 0);
INSERT INTO morrow.batches VALUES ('01mbg6rjxj4wgery3eqzw5cvyc', 2, 1, 1, 0, 0, 0, 0, '2027-01-05 01:03:43.367171+13:45', '2027-01-05 01:03:43.37851+13:45', 0, 0, 0, 0, 1, 36, 0, 0, 0, 0, 1, 1);

INSERT INTO morrow.calls VALUES (23, 'unanswered', 3, 'production 10e851d546e10cf68271208786e8cd71e6359279825d35aeb34094f56125f0fc', 'v1.289dcd94.47FzXOu8RU4aLisWPdN1g7dZ-n7Xu4I57j6kvtjDzpUpTXlpNsII7HpMvh_SqONkeCFlv7tS7WsxJMBWKSgwjbCmCDIuCbxSy6TF9edwjWy0X1HGSiO5yyYsKzCrZQkocqia5ibmOy7I6rMmDu3TEXJvgiR2v5u2bc1z_DmMZv1eubsX0oWtT6NGBkQY9O2J4OpOUo-2vKWTG0iUnF-TlS7KQaU4OkTroYoN80NVPCQzweXK5xYBSCexxz5vgm-0B1lte76T-RJbDus4hGHwaabkJww6alvVslR2yrddZR__9QvH6oJBHTTd1xqPV3HTrwFFOkHaNknT2Ugy-GqGU7JOuWXPV1x_PchenBThN3HT8y72CfmYzOc-BoQJuaS-78HNm9gLWMtqRuE0KNRS9apuVhJWUpQr5MUmZu_3q6Etv1F8AcOYOhTCh76rmYGw44z4bNQau_dneb62bFzOWE7VWF7PesM4fomqbN4bDn76zMWqJ1_CKul7oSpE3PH5_f32UjQdTZugtKM5uFYe4XDd57T84dYMFbR6b6DuR2yYaOtPxLWFHwob11tW6bXN1l3oytUYVOrAwXGqLARssABXs9q7O9b74BR3oEI', '2027-01-05 01:03:43.367171+13:45', false);

INSERT INTO morrow.changes OVERRIDING SYSTEM VALUE VALUES (67, 'production.contract', 'unmatched', NULL, '{"id":"unmatched","created_at":"2027-01-04T11:18:43.42846+00:00","updated_at":"2027-01-04T11:18:43.42846+00:00","status":"active","end_date":"2100-05-01"}', '{}', '2027-01-05 01:03:43.42846+13:45', NULL, NULL, 774, NULL);
INSERT INTO morrow.changes OVERRIDING SYSTEM VALUE VALUES (70, 'production.trial', '2', 'state,ends_on{"f1":"open","f2":"2100-02-02"}', 'state,ends_on{"f1":"open","f2":"2100-02-12"}', NULL, '2027-01-05 01:03:43.478323+13:45', 776, NULL, 776, NULL);

INSERT INTO morrow.datasets VALUES ('zones', '2026f', '');
INSERT INTO morrow.datasets VALUES ('holidays', '0.93', '');

INSERT INTO morrow.deployments VALUES ('production', 'settings', 'settings', 1, true, false, false);
INSERT INTO morrow.deployments VALUES ('production', 'object', 'note', 1, true, false, false);
INSERT INTO morrow.deployments VALUES ('production', 'object', 'contract', 1, true, false, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'renewal', 1, true, false, false);
INSERT INTO morrow.deployments VALUES ('production', 'object', 'bill', 1, true, false, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'split', 1, true, false, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'split_once', 1, true, false, false);
INSERT INTO morrow.deployments VALUES ('production', 'event', 'payment', 1, true, false, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'collect', 1, true, false, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'instalments', 1, true, false, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'instalment', 1, true, false, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'charge', 1, true, false, false);
INSERT INTO morrow.deployments VALUES ('production', 'object', 'site', 1, true, false, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'visit', 1, true, false, false);
INSERT INTO morrow.deployments VALUES ('production', 'schedule', 'round', 1, true, false, false);
INSERT INTO morrow.deployments VALUES ('production', 'object', 'trial', 1, true, false, false);
INSERT INTO morrow.deployments VALUES ('production', 'flow', 'expiry', 1, true, false, false);

INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb61av16zs', 'production', 'settings', 'settings', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb64mp28af', 'production', 'object', 'note', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb69ceshcn', 'production', 'object', 'contract', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb6dwy9893', 'production', 'flow', 'renewal', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb6k90htbp', 'production', 'object', 'bill', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb6s1kfqhf', 'production', 'flow', 'split', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb6v73v94e', 'production', 'flow', 'split_once', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb6zbm1k1d', 'production', 'event', 'payment', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb71g16tv2', 'production', 'flow', 'collect', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb77qbmswr', 'production', 'flow', 'instalments', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb7cnqcjqd', 'production', 'flow', 'instalment', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb7hqqq0j2', 'production', 'flow', 'charge', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb7ntdsz5w', 'production', 'object', 'site', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb7smv92gk', 'production', 'flow', 'visit', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb80mxm3mw', 'production', 'schedule', 'round', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb845hcp6x', 'production', 'object', 'trial', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.deploys VALUES ('01mbg6rhwwj1vxj4sb87p9sckz', 'production', 'flow', 'expiry', 1, 'deployed', NULL, '2027-01-05 01:03:42.317439+13:45');

INSERT INTO morrow.emails VALUES ('01mbg6rj8smf0jq7ce2qqs7f0e', 'production', '01mbg6rj8qfn2vwjm0qpqbzpx6', '["owner@example.com"]', '[]', '[]', NULL, NULL, 'Welcome, kept', 'Grüße, it''s in force.', NULL, 'unsent', NULL, 0, '2027-01-05 01:03:42.711174+13:45', NULL, '[]', '2027-01-05 01:03:42.711174+13:45', 'renewal', 'production renewal <>', NULL, NULL, NULL, false, '3ff7588ebf61b07d91638189a7fb8e40', 'contract kept');
INSERT INTO morrow.emails VALUES ('01mbg6rj8smf0jq7ce2sqs86w3', 'production', '01mbg6rj8qfn2vwjm0qq140zet', '["owner@example.com"]', '[]', '[]', NULL, NULL, 'Welcome, moved', 'Grüße, it''s in force.', NULL, 'unsent', NULL, 0, '2027-01-05 01:03:42.711174+13:45', NULL, '[]', '2027-01-05 01:03:42.711174+13:45', 'renewal', 'production renewal <>', NULL, NULL, NULL, false, '4eedad5ff751e858137df643095de6d8', 'contract moved');

INSERT INTO morrow.environments VALUES ('sandbox', 0, true, NULL, NULL, NULL, NULL);
INSERT INTO morrow.environments VALUES ('production', 4, false, NULL, '2027-01-05 02:03:42.317439+13:45', '2027-01-05 01:04:42.71641+13:45', '{"event":{"at":"2027-01-04T10:18:42.71641Z","seq":0},"sampled":"2027-01-04T11:18:42.71641Z","judged":20821}');

INSERT INTO morrow.events VALUES ('01mbg6rjsh2adcn6qpp92s89dh', 'production', 'morrow.run_failed', '{"run": "01mbg6rjsb3at96rpgdmeexsb9", "flow": "split_once", "path": null, "error": "create note: division by zero, in ${record.amount / record.parts}", "reason": null, "record": "failed", "attempts": 1}', '2027-01-05 01:03:43.248778+13:45', NULL, 'system@example.com', 'split_once', '2027-01-05 01:03:43.248778+13:45', 1, '01mbg6rjsb3at96rpgdmeexsb9', 47, '95411a0fda7c6986ec5597dc30e48d95', NULL);
INSERT INTO morrow.events VALUES ('01mbg6rk0j9pdrt2b9zsybe3m2', 'production', 'payment', '{"bill": "paid_early", "amount": 2.5}', '2027-01-05 01:03:43.474245+13:45', 'first', NULL, NULL, NULL, NULL, NULL, 69, NULL, NULL);

INSERT INTO morrow.firings VALUES ('01mbg6rjqm7m9msbzse9hj2grp', 'production', 'round', 'visit', 1, '2027-01-05 01:03:43.177828+13:45', NULL, 'running', NULL, NULL, 0, 7, 2, 2, 0, 2, 0, 0, 0, 5, '{"visits": 2}', 0, '2027-01-05 01:03:43.177828+13:45', NULL, '{"flow":"visit","where":"true","zone":"Europe/Berlin","input":{}}', true, false, NULL);

INSERT INTO morrow.grants VALUES ('ana@example.com', 'developer', '');

INSERT INTO morrow.hosts VALUES ('production 10e851d546e10cf68271208786e8cd71e6359279825d35aeb34094f56125f0fc', '01mbg6rjxn9ph6pq9fdmwskxb4', '2027-01-05 01:03:46.381603+13:45', false, '{"3":{"due":"2027-01-04T11:18:43.367171Z","seq":23}}', 0);

INSERT INTO morrow.hours VALUES ('production', '2027-01-05 00:45:00+13:45', 'renewal', 2, 2, 2, 0, 0, 0, 0, 26, 13);

INSERT INTO morrow.installation VALUES ('f34ccab7-f86f-43f7-99ad-f64c5f2edc10', NULL, NULL, NULL);

INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (2, 'production', 'charge', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (3, 'production', 'charge', '', 'bill', 1, '', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (4, 'production', 'collect', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (5, 'production', 'collect', '', 'bill', 1, '', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (7, 'production', 'instalment', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (8, 'production', 'instalment', '', 'bill', 1, '', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (9, 'production', 'instalments', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (10, 'production', 'instalments', '', 'bill', 1, '', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (11, 'production', 'renewal', '', 'contract', 0, '', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (12, 'production', 'renewal', 'check_in', 'contract', 0, '', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (14, 'production', 'split', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (15, 'production', 'split_once', '', 'bill', 0, '', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (16, 'production', 'visit', '', 'site', 0, '', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (6, 'production', 'expiry', 'expire', 'trial', 0, '', false, NULL, '2027-01-05 01:03:42.317439+13:45', NULL, NULL, NULL, '2027-01-05 01:03:42.317439+13:45', NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (13, 'production', 'renewal', 'remind', 'contract', 0, '', false, NULL, '2027-01-05 01:03:42.317439+13:45', NULL, NULL, NULL, NULL, NULL);
INSERT INTO morrow.lanes OVERRIDING SYSTEM VALUE VALUES (1, 'production', 'visit', '', 'site', 1, 'firings', false, '2027-01-06 01:03:43.266551+13:45', NULL, NULL, NULL, NULL, NULL, NULL);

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
INSERT INTO morrow.migrations VALUES (14);
INSERT INTO morrow.migrations VALUES (15);
INSERT INTO morrow.migrations VALUES (16);
INSERT INTO morrow.migrations VALUES (17);
INSERT INTO morrow.migrations VALUES (18);
INSERT INTO morrow.migrations VALUES (19);
INSERT INTO morrow.migrations VALUES (20);
INSERT INTO morrow.migrations VALUES (21);
INSERT INTO morrow.migrations VALUES (22);
INSERT INTO morrow.migrations VALUES (23);
INSERT INTO morrow.migrations VALUES (24);

INSERT INTO morrow.outcomes VALUES ('production', '01mbg6rjsfacbpjywwzy1fc24a', '2027-01-05 00:45:00+13:45', 'split_once', 1, 1, 0, 0, 1, 0, 0, 422, 422);
INSERT INTO morrow.outcomes VALUES ('production', '01mbg6rjsnbftywe6aqqbz2t48', '2027-01-05 00:45:00+13:45', 'collect', 4, 4, 0, 0, 0, 0, 0, 1259, 383);
INSERT INTO morrow.outcomes VALUES ('production', '01mbg6rjsmx2kwe7memkvay3r4', '2027-01-05 00:45:00+13:45', 'split', 1, 1, 0, 1, 0, 0, 0, 428, 428);
INSERT INTO morrow.outcomes VALUES ('production', '01mbg6rjsrsy23rzeanm5kj9hg', '2027-01-05 00:45:00+13:45', 'charge', 1, 1, 0, 0, 0, 0, 0, 159, 159);
INSERT INTO morrow.outcomes VALUES ('production', '01mbg6rjsxwf2qq2bp6q5cm4xv', '2027-01-05 00:45:00+13:45', 'instalments', 1, 1, 0, 0, 0, 0, 0, 203, 203);
INSERT INTO morrow.outcomes VALUES ('production', '01mbg6rjt2xdbbqxfgqvcydec7', '2027-01-05 00:45:00+13:45', 'visit', 2, 2, 2, 0, 0, 0, 0, 168, 84);
INSERT INTO morrow.outcomes VALUES ('production', '01mbg6rjtfr43vb89m51btxb7b', '2027-01-05 00:45:00+13:45', 'charge', 0, 0, 0, 1, 0, 0, 0, 0, 0);
INSERT INTO morrow.outcomes VALUES ('production', '01mbg6rjxj4wgery3er0js7xvz', '2027-01-05 00:45:00+13:45', 'charge', 1, 1, 0, 0, 0, 0, 0, 36, 36);

INSERT INTO morrow.quotas VALUES ('production rate of visit', 2, '2027-01-05 01:03:43.266551+13:45');

INSERT INTO morrow.requests VALUES ('01mbg6rjtfr43vb89m4yan0c5g', 'production', '01mbg6rjmr043rc6cq7d0jsrz1', 'POST', '[secret]/charges/refused', '{"amount": 12.5}', 'de109f8f53dff80dfbe1377421e4c0aa', 503, 'POST [secret]:40735 answered 503 Service Unavailable', 0, '2027-01-05 01:03:43.279069+13:45', 'bill refused');

INSERT INTO morrow.runs VALUES ('01mbg6rj8qfn2vwjm0qpqbzpx6', 11, 1, 'kept', 'completed', NULL, NULL, 1, 'ana@example.com', '2027-01-05 01:03:42.588426+13:45', '2027-01-05 01:03:42.711174+13:45', '2027-01-05 01:03:42.711174+13:45', NULL, NULL, NULL, NULL, 'triggered	hpppgc5nnu	created	ana@example.com
', NULL);
INSERT INTO morrow.runs VALUES ('01mbg6rj8qfn2vwjm0qq140zet', 11, 1, 'moved', 'completed', NULL, NULL, 1, 'system@example.com', '2027-01-05 01:03:42.635323+13:45', '2027-01-05 01:03:42.711174+13:45', '2027-01-05 01:03:42.711174+13:45', NULL, NULL, NULL, NULL, 'triggered	hpppgc6nuj	created
', NULL);
INSERT INTO morrow.runs VALUES ('01mbg6rjsb3at96rpgdmeexsb9', 15, 1, 'failed', 'failed', NULL, 'create note: division by zero, in ${record.amount / record.parts}', 1, 'system@example.com', '2027-01-05 01:03:42.820872+13:45', '2027-01-05 01:03:43.242798+13:45', '2027-01-05 01:03:43.242798+13:45', '2027-01-05 01:03:42.820872+13:45', '{"origin":"01mbg6rjc8w8rmpt0gfmrxz5cz"}', NULL, NULL, 'triggered	hpppgcan0o	import
attempt_failed	hpppgcjoku						1
', NULL);
INSERT INTO morrow.runs VALUES ('01mbg6rjdn4bwac1bx20k20cbz', 5, 1, 'paid', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-05 01:03:42.869844+13:45', '2027-01-05 01:03:42.869844+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpppgcjw0t
', NULL);
INSERT INTO morrow.runs VALUES ('01mbg6rjf36xk22b4j49zwf0x2', 5, 1, 'paid_early', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-05 01:03:42.915798+13:45', '2027-01-05 01:03:42.915798+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpppgcjw0t
', NULL);
INSERT INTO morrow.runs VALUES ('01mbg6rjgh1syvt64theveqccr', 5, 1, 'approved', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-05 01:03:42.961825+13:45', '2027-01-05 01:03:42.961825+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpppgcjw0t
', NULL);
INSERT INTO morrow.runs VALUES ('01mbg6rjhxfa3c2z09dwmmk0br', 5, 1, 'overdue', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-05 01:03:43.004958+13:45', '2027-01-05 01:03:43.004958+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpppgcjw0t
', NULL);
INSERT INTO morrow.runs VALUES ('01mbg6rjsjesnm51s43d0y6nbs', 14, 1, 'retrying', 'retrying', NULL, 'create note: division by zero, in ${record.amount / record.parts}', 1, 'system@example.com', '2027-01-05 01:03:42.820872+13:45', '2027-01-05 01:03:43.248947+13:45', NULL, NULL, NULL, NULL, NULL, 'triggered	hpppgcan0o	import
attempt_failed	hpppgcjtbn					hppr3vwb3n	1
', NULL);
INSERT INTO morrow.runs VALUES ('01mbg6rjkaapp1vgmhsgr4s1s8', 10, 1, 'loan', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-05 01:03:43.050685+13:45', '2027-01-05 01:03:43.050685+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpppgcjx2o
', NULL);
INSERT INTO morrow.runs VALUES ('01mbg6rjsy6br3pc7tnhwk4a2h', 1, 1, 's1', 'completed', NULL, NULL, 1, 'system@example.com', '2027-01-05 01:03:43.177828+13:45', '2027-01-05 01:03:43.261511+13:45', '2027-01-05 01:03:43.261511+13:45', NULL, NULL, NULL, '01mbg6rjqm7m9msbzse9hj2grp', NULL, NULL);
INSERT INTO morrow.runs VALUES ('01mbg6rjsy6br3pc7tnkacvc2r', 1, 1, 's2', 'completed', NULL, NULL, 1, 'system@example.com', '2027-01-05 01:03:43.177828+13:45', '2027-01-05 01:03:43.261511+13:45', '2027-01-05 01:03:43.261511+13:45', NULL, NULL, NULL, '01mbg6rjqm7m9msbzse9hj2grp', NULL, NULL);
INSERT INTO morrow.runs VALUES ('01mbg6rjmr043rc6cq7d0jsrz1', 3, 1, 'refused', 'retrying', NULL, 'POST [secret]:40735 answered 503 Service Unavailable', 1, 'system@example.com', '2027-01-05 01:03:43.096057+13:45', '2027-01-05 01:03:43.096057+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpppgcjy8z
attempt_failed	hpppgckgkd					hppr3vwycd	1
', NULL);
INSERT INTO morrow.runs VALUES ('01mbg6rjw39ekt040k799bnfr3', 3, 1, 'unanswered', 'waiting', NULL, NULL, 1, 'system@example.com', '2027-01-05 01:03:43.33109+13:45', '2027-01-05 01:03:43.33109+13:45', NULL, NULL, NULL, NULL, NULL, 'paused	hpppgcmcjn
', NULL);

INSERT INTO morrow.schedules VALUES ('round', 'production', '2027-01-05 01:03:42.317439+13:45', '2027-01-05 01:03:41.999999+13:45', '2100-06-01 18:45:00+12:45', NULL, NULL);

INSERT INTO morrow.secret_hosts VALUES ('production', 'bank_key', '{bank_url}');

INSERT INTO morrow.secrets VALUES ('production', 'bank_url', 'v1.289dcd94.SdDPlaZrhrbGYNWMRhXcehLWVj5g1dT4xfGmoniiGN5VyCZTf3OmlKZEPqcOJhjeL8M', '2027-01-05 01:03:42.417932+13:45');
INSERT INTO morrow.secrets VALUES ('production', 'bank_key', 'v1.289dcd94.Q218y95BQUqwDMoKgYBcXtJnr4XMlpNbRMyTmC6J42EAbvJhjujK', '2027-01-05 01:03:42.459858+13:45');

INSERT INTO morrow.sending VALUES ('production', '5 16767 726');

INSERT INTO morrow.surveys VALUES (6, '{"timers":false,"records":false,"run_past":false,"after_timer":{"due":"0001-01-01T00:00:00Z","record":"","seq":0},"after_record":"2","checked":2,"tally":{"armed":2,"moved":0,"due_now":0,"cancelled":0,"skipped":0,"past":0}}', true);
INSERT INTO morrow.surveys VALUES (13, '{"timers":false,"records":false,"run_past":false,"after_timer":{"due":"0001-01-01T00:00:00Z","record":"","seq":0},"after_record":"","checked":0,"tally":{"armed":0,"moved":0,"due_now":0,"cancelled":0,"skipped":0,"past":0}}', true);

INSERT INTO morrow.tokens VALUES ('6d591aa77f6e963ee18a94703461cf4ec56ef1f6d8442f378f263b6b7f7e2429', 'ana@example.com', '2027-01-05 01:03:42.54171+13:45', 'api', '', NULL);

INSERT INTO morrow.traces VALUES ('01mbg6rjsfacbpjywwzwmhxajy', 'production', '01mbg6rjsb3at96rpgdmeexsb9', '2027-01-05 01:03:43.242798+13:45', '{"at":"2027-01-04T11:18:43.242798Z","attempt":1,"outcome":"failed","error":"create note: division by zero, in ${record.amount / record.parts}","given":[{"name":"record","value":{"object":"bill","id":"failed","fields":{"amount":8,"approved":null,"created_at":"2027-01-04T11:18:42.820872Z","due":null,"parts":0,"updated_at":"2027-01-04T11:18:42.820872Z"}}}],"steps":[{"flow":"split_once","version":1,"line":6,"column":9,"address":"/steps/0","step":"create","subject":"note","depth":0,"error":"create note: division by zero, in ${record.amount / record.parts}"}],"failed":{"flow":"split_once","version":1,"line":6,"column":9,"address":"/steps/0","step":"create","subject":"note","depth":0,"error":"create note: division by zero, in ${record.amount / record.parts}"}}
');
INSERT INTO morrow.traces VALUES ('01mbg6rjsmx2kwe7memhp7p8f9', 'production', '01mbg6rjsjesnm51s43d0y6nbs', '2027-01-05 01:03:43.248947+13:45', '{"at":"2027-01-04T11:18:43.248947Z","attempt":1,"outcome":"failed","error":"create note: division by zero, in ${record.amount / record.parts}","given":[{"name":"record","value":{"object":"bill","id":"retrying","fields":{"amount":9,"approved":null,"created_at":"2027-01-04T11:18:42.820872Z","due":null,"parts":0,"updated_at":"2027-01-04T11:18:42.820872Z"}}}],"steps":[{"flow":"split","version":1,"line":6,"column":9,"address":"/steps/0","step":"create","subject":"note","depth":0,"error":"create note: division by zero, in ${record.amount / record.parts}"}],"failed":{"flow":"split","version":1,"line":6,"column":9,"address":"/steps/0","step":"create","subject":"note","depth":0,"error":"create note: division by zero, in ${record.amount / record.parts}"}}
');
INSERT INTO morrow.traces VALUES ('01mbg6rjtfr43vb89m502x13er', 'production', '01mbg6rjmr043rc6cq7d0jsrz1', '2027-01-05 01:03:43.279069+13:45', '{"at":"2027-01-04T11:18:43.279069Z","attempt":1,"outcome":"failed","error":"POST [secret]:40735 answered 503 Service Unavailable","steps":[{"flow":"charge","version":1,"line":5,"column":5,"address":"/steps/0","step":"http","depth":0,"error":"POST [secret]:40735 answered 503 Service Unavailable"}],"failed":{"flow":"charge","version":1,"line":5,"column":5,"address":"/steps/0","step":"http","depth":0,"error":"POST [secret]:40735 answered 503 Service Unavailable"}}
');

INSERT INTO morrow.users VALUES ('ana@example.com', true, NULL, '2027-01-05 01:03:42.504141+13:45', NULL, NULL);

INSERT INTO morrow.versions VALUES ('settings', 'settings', 1, '# Every kept database has this project deployed, and was left with its work half done.
# What follows a date follows one in 2100, so that it does not matter when the database was made.
kind: settings
zone: Europe/Berlin
default_user: system@example.com
', '119015196e2fc8da8256ea6ecece0bf68b233880898edade4102ea36e5ba056f', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.versions VALUES ('object', 'note', 1, 'kind: object
name: note
fields: {text: text}
', 'b2b2cfe5de9c6bbbd50ccf5979d41eb85d4a405170058aa3e706402b524a7f36', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.versions VALUES ('object', 'contract', 1, 'kind: object
name: contract
fields: {status: text, end_date: date}
', '2d674d96d5e088584e7ce86a8352cbf5f466c23ee2253dc1bc4c03445ac4273c', NULL, '2027-01-05 01:03:42.317439+13:45');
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
', 'cf67ae6e83709353f8be5a8c67f1ca0b981cb6ed95dd5fe75b4e07c55315fde7', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.versions VALUES ('object', 'bill', 1, 'kind: object
name: bill
fields: {amount: decimal, parts: integer, approved: boolean, due: date}
', '018db5bb1d7477a2a0436ae8ed19456bf172246da38de5e1405b321c1b034443', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.versions VALUES ('flow', 'split', 1, 'kind: flow
name: split
object: bill
retry: [1 hour]
trigger: {change: created, if: record.id == "retrying"}
steps: [{create: note, fields: {text: "split ${record.amount / record.parts}"}}]
', '4a47fe5663c703817a7a3957291d97cde6b3554e62a45afb3ac48e7c5dca1ab3', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.versions VALUES ('flow', 'split_once', 1, 'kind: flow
name: split_once
object: bill
retry: []
trigger: {change: created, if: record.id == "failed"}
steps: [{create: note, fields: {text: "split once ${record.amount / record.parts}"}}]
', '1570af61dfe518f70182d6d1aa5f706798374ed6baa228942c0fd464c6257aa8', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.versions VALUES ('event', 'payment', 1, 'kind: event
name: payment
fields: {bill: text, amount: decimal}
', 'cc30432b2fd7bcc13d97ee30decf2e2220bf1966e519ca76635243f63d0f51fd', NULL, '2027-01-05 01:03:42.317439+13:45');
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
', '8f6dd17f4efafc07fab08bf92cce8fdbe175b271c1e6e460d037756894ce4867', NULL, '2027-01-05 01:03:42.317439+13:45');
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
', '4fc8410a98d83ebe222b1452b92984f17b3c7795f4a67219af3176e4480f52dd', NULL, '2027-01-05 01:03:42.317439+13:45');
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
', '0443c0bbe9bc06877c820bfe1ab958fd4defd88e3c8f15d68df3d380970373a7', NULL, '2027-01-05 01:03:42.317439+13:45');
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
', '4d5ff696b50f6aafa0756b19c71333b8ce6d21e8c8967d80268b6b18d3b27093', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.versions VALUES ('object', 'site', 1, 'kind: object
name: site
fields: {visits: {type: integer, default: 0}}
', '3fefa819fa7889d3f5c5220e06ca58b91413de9422e0e7c67c23600cc6e9d15b', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.versions VALUES ('flow', 'visit', 1, 'kind: flow
name: visit
object: site
batch: 2
rate: 2 per day
steps:
  - {update: "${record}", fields: {visits: "${record.visits + 1}"}}
  - tally: {visits: 1}
', 'bc8c007e52b712648284b150fcd8a75b9a42f322ad1491364965767478bd7e88', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.versions VALUES ('schedule', 'round', 1, 'kind: schedule
name: round
every: year
start: 2100-06-01 08:00
flow: visit
where: true
', 'b6ebba28a4b8e83d8d1387127af866a0c0d20a53aafad28f503602fcd7b2e429', NULL, '2027-01-05 01:03:42.317439+13:45');
INSERT INTO morrow.versions VALUES ('object', 'trial', 1, 'kind: object
name: trial
table: trials
fields: {state: text, ends_on: date}
', '9c8d04e0277be4c94ff63a616061f20ab80639d586ef74034e50cb544b716160', NULL, '2027-01-05 01:03:42.317439+13:45');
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
', '63926ce307e65d9c1cbc4b71cfc3a5bea83eb9d2b7ce0a5643e7847fbcf08044', NULL, '2027-01-05 01:03:42.317439+13:45');

INSERT INTO morrow.work VALUES ('1', 6, 0, '2100-02-01 12:45:00+13:45', NULL, '2027-01-05 01:03:42.376381+13:45', 1, NULL, NULL, NULL, NULL, 0, NULL, NULL, 'armed	hpppgc141p	deploy					1
');
INSERT INTO morrow.work VALUES ('2', 6, 0, '2100-02-02 12:45:00+13:45', NULL, '2027-01-05 01:03:42.376381+13:45', 1, NULL, NULL, NULL, NULL, 0, NULL, NULL, 'armed	hpppgc141p	deploy					1
');
INSERT INTO morrow.work VALUES ('kept', 12, 0, '2027-01-08 01:03:42.588426+13:45', NULL, '2027-01-05 01:03:42.588426+13:45', 1, NULL, 'ana@example.com', NULL, NULL, 0, NULL, NULL, 'armed	hpppgc5nnu	created	ana@example.com
');
INSERT INTO morrow.work VALUES ('moved', 12, 0, '2027-01-08 01:03:42.635323+13:45', NULL, '2027-01-05 01:03:42.635323+13:45', 1, NULL, NULL, NULL, NULL, 0, NULL, NULL, 'armed	hpppgc6nuj	created
');
INSERT INTO morrow.work VALUES ('kept', 13, 0, '2100-03-01 21:45:00+13:45', NULL, '2027-01-05 01:03:42.588426+13:45', 1, NULL, 'ana@example.com', NULL, NULL, 0, NULL, NULL, 'armed	hpppgc5nnu	created	ana@example.com
');
INSERT INTO morrow.work VALUES ('moved', 13, 0, '2100-03-16 21:45:00+13:45', NULL, '2027-01-05 01:03:42.635323+13:45', 1, NULL, NULL, NULL, NULL, 0, NULL, NULL, 'armed	hpppgc6nuj	created
moved	hpppgc9q2w	updated			14g0g5q4u80	14ggzj72m80end_date	"2100-03-31"	"2100-04-15"	
');
INSERT INTO morrow.work VALUES ('paid', 5, 12, '2100-03-01 12:45:00+13:45', '2027-01-05 01:03:42.869844+13:45', '2027-01-05 01:03:43.252445+13:45', 1, '01mbg6rjdn4bwac1bx20k20cbz', NULL, NULL, '{"since":{"at":"2027-01-04T11:18:42.869844Z","seq":0,"serial":26},"run":{"calls":0,"hurried":0,"seed":"94a5376b09bc0ccb4afa0ae20a5bc887","frames":[{"flow":"collect","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true},"after_change":25}', 0, NULL, NULL, 'paused	hpppgcjw0t
');
INSERT INTO morrow.work VALUES ('paid_early', 5, 13, '2100-03-01 12:45:00+13:45', '2027-01-05 01:03:42.915798+13:45', '2027-01-05 01:03:43.252445+13:45', 1, '01mbg6rjf36xk22b4j49zwf0x2', NULL, NULL, '{"since":{"at":"2027-01-04T11:18:42.915798Z","seq":0,"serial":29},"run":{"calls":0,"hurried":0,"seed":"3f17cc30dbb4a9461a9adfd7b0a89fb4","frames":[{"flow":"collect","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true},"after_change":28}', 0, NULL, NULL, 'paused	hpppgcjw0t
');
INSERT INTO morrow.work VALUES ('approved', 5, 14, '2100-03-01 12:45:00+13:45', '2027-01-05 01:03:42.961825+13:45', '2027-01-05 01:03:43.252445+13:45', 1, '01mbg6rjgh1syvt64theveqccr', NULL, NULL, '{"since":{"at":"2027-01-04T11:18:42.961825Z","seq":0,"serial":32},"run":{"calls":0,"hurried":0,"seed":"ef5888d18c95743513b97293cfbcaea2","frames":[{"flow":"collect","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true},"after_change":31}', 0, NULL, NULL, 'paused	hpppgcjw0t
');
INSERT INTO morrow.work VALUES ('overdue', 5, 15, '2100-03-01 12:45:00+13:45', '2027-01-05 01:03:43.004958+13:45', '2027-01-05 01:03:43.252445+13:45', 1, '01mbg6rjhxfa3c2z09dwmmk0br', NULL, NULL, '{"since":{"at":"2027-01-04T11:18:43.004958Z","seq":0,"serial":35},"run":{"calls":0,"hurried":0,"seed":"e26951110cf43e2fc998a01030bd3d86","frames":[{"flow":"collect","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true},"after_change":34}', 0, NULL, NULL, 'paused	hpppgcjw0t
');
INSERT INTO morrow.work VALUES ('retrying', 14, 3, '2027-01-05 02:03:43.248947+13:45', '2027-01-05 01:03:42.820872+13:45', '2027-01-05 01:03:42.820872+13:45', 2, '01mbg6rjsjesnm51s43d0y6nbs', NULL, NULL, '{"origin":"01mbg6rjc8w8rmpt0gfka6nbqv"}', 0, NULL, NULL, 'triggered	hpppgcan0o	import
attempt_failed	hpppgcjtbn					hppr3vwb3n	1
');
INSERT INTO morrow.work VALUES ('', 1, 18, '2027-01-05 01:03:43.177828+13:45', NULL, '2027-01-05 01:03:43.177828+13:45', 1, NULL, NULL, NULL, '{"records":["s3","s4"]}', 0, NULL, '01mbg6rjqm7m9msbzse9hj2grp', NULL);
INSERT INTO morrow.work VALUES ('', 1, 19, '2027-01-05 01:03:43.177828+13:45', NULL, '2027-01-05 01:03:43.177828+13:45', 1, NULL, NULL, NULL, '{"records":["s5","s6"]}', 0, NULL, '01mbg6rjqm7m9msbzse9hj2grp', NULL);
INSERT INTO morrow.work VALUES ('', 1, 20, '2027-01-05 01:03:43.177828+13:45', NULL, '2027-01-05 01:03:43.177828+13:45', 1, NULL, NULL, NULL, '{"records":["s7"]}', 0, NULL, '01mbg6rjqm7m9msbzse9hj2grp', NULL);
INSERT INTO morrow.work VALUES ('loan', 10, 21, '2027-01-07 01:03:43.253808+13:45', '2027-01-05 01:03:43.050685+13:45', '2027-01-05 01:03:43.253808+13:45', 1, '01mbg6rjkaapp1vgmhsgr4s1s8', NULL, NULL, '{"since":{"at":"2027-01-04T11:18:43.050685Z","seq":0,"serial":38},"run":{"calls":0,"hurried":0,"seed":"d829afd785774014ea64641c5ef6213f","frames":[{"flow":"instalments","version":1,"stop":0,"vars":{"first":{"date":"2100-01-31"},"label":"a \"b\" ü","loop 1":[3],"loop 1 item":"=7f774bb46e7e342a2d9d0514b27cee62","n":2,"since":{"datetime":"2100-01-01T00:00:00Z"},"taken":{"map":{"share":{"decimal":"1.25"}}},"total":{"decimal":"1.35"}}},{"flow":"instalment","version":1,"stop":0,"route":" /steps/0 /steps/1","record":{"id":"loan","amount":1.25,"parts":null,"approved":null,"due":null,"created_at":"2027-01-04T11:18:42.820872Z","updated_at":"2027-01-04T11:18:42.820872Z"},"vars":{"input":{"map":{"n":2}},"share":{"decimal":"2.50"}}}],"route":" /steps/0 /steps/1 /steps/1/do/1"},"after_change":37}', 0, NULL, NULL, 'paused	hpppgcjx2o
');
INSERT INTO morrow.work VALUES ('refused', 3, 16, '2027-01-05 02:03:43.279069+13:45', '2027-01-05 01:03:43.096057+13:45', '2027-01-05 01:03:43.255331+13:45', 2, '01mbg6rjmr043rc6cq7d0jsrz1', NULL, NULL, '{"run":{"calls":1,"hurried":0,"seed":"ab72eb74a58bfc88b4b351d6d24de077","frames":[{"flow":"charge","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true},"after_change":40,"sent":"v1.289dcd94.riis9fJTfKNU1DSEd42W-w6RzOkTrHbaq9JOGc02neUHF8Q1kajf3NNcPhRPmLZmu9pT5wLqgcnIiCTzJzeJTdeJsjz2ZdKJzzY9eJHTWVwCasWDkoGhLSerleukeFwey9CJOmDCyb1Gi-V_WymRtja8HDj6I3wXXuqXCN_AK5MEiLN4BB_eRJWTEHeag5KrJhznRH8O1v5frB6UgRSbMn-O2pGREJoVTeeZBJO_dcFtRpJ-9b-7MuXzbKdl25dBGF9if8uA5cdMUg82T7ygCqX3up6iD4u_oojGpbaXK8JcMVqT_1LqEswTOaYDK9nJsq9jnncsE06O4yW4Br9XcSUglCUKrdmMP7u7hX9LENCmBaoMoKEdoOgcHiP5j9QI9IkV5RXVCPWXMqRggSnbd3avHYYBIBPn7lyfq9LjUnMBOv6MX1t5or2Tl56DSmET-ONMcFK9dZR5XA3XDsn42gn8CcOI7Al0qcQCR0mFFl8tQm60f8xcx-kMpmmk9wkw-LEppbHHwDX379DSjBl5hfzasAS6QFoJgX88tZCkId6LR-CPy08UszJ-VZyqHwz4VPstv9_IsMjjFZVyZ2a3tIc6QjuDs1wk","doubt":1}', 0, NULL, NULL, 'paused	hpppgcjy8z
attempt_failed	hpppgckgkd					hppr3vwycd	1
');
INSERT INTO morrow.work VALUES ('unanswered', 3, 23, '10000-01-01 13:44:59.999999+13:45', '2027-01-05 01:03:43.33109+13:45', '2027-01-05 01:03:43.367171+13:45', 1, '01mbg6rjw39ekt040k799bnfr3', NULL, NULL, '{"run":{"calls":1,"hurried":0,"seed":"ae3946f424872421e3d4abac085baada","frames":[{"flow":"charge","version":1,"stop":0,"vars":{}}],"route":"","no_effect":true},"after_change":62}', 0, NULL, NULL, 'paused	hpppgcmcjn
');

INSERT INTO morrow_production.bill VALUES ('retrying', '2027-01-05 01:03:42.820872+13:45', '2027-01-05 01:03:42.820872+13:45', 9, 0, NULL, NULL);
INSERT INTO morrow_production.bill VALUES ('failed', '2027-01-05 01:03:42.820872+13:45', '2027-01-05 01:03:42.820872+13:45', 8, 0, NULL, NULL);
INSERT INTO morrow_production.bill VALUES ('paid', '2027-01-05 01:03:42.820872+13:45', '2027-01-05 01:03:42.820872+13:45', 1, NULL, NULL, '2100-03-01');
INSERT INTO morrow_production.bill VALUES ('paid_early', '2027-01-05 01:03:42.820872+13:45', '2027-01-05 01:03:42.820872+13:45', 1, NULL, NULL, '2100-03-01');
INSERT INTO morrow_production.bill VALUES ('approved', '2027-01-05 01:03:42.820872+13:45', '2027-01-05 01:03:42.820872+13:45', 1, NULL, NULL, '2100-03-01');
INSERT INTO morrow_production.bill VALUES ('overdue', '2027-01-05 01:03:42.820872+13:45', '2027-01-05 01:03:42.820872+13:45', 1, NULL, NULL, '2100-03-01');
INSERT INTO morrow_production.bill VALUES ('loan', '2027-01-05 01:03:42.820872+13:45', '2027-01-05 01:03:42.820872+13:45', 1.25, NULL, NULL, NULL);
INSERT INTO morrow_production.bill VALUES ('refused', '2027-01-05 01:03:42.820872+13:45', '2027-01-05 01:03:42.820872+13:45', 12.5, NULL, NULL, NULL);
INSERT INTO morrow_production.bill VALUES ('unanswered', '2027-01-05 01:03:42.820872+13:45', '2027-01-05 01:03:42.820872+13:45', 7.5, NULL, NULL, NULL);

INSERT INTO morrow_production.contract VALUES ('kept', '2027-01-05 01:03:42.588426+13:45', '2027-01-05 01:03:42.588426+13:45', 'active', '2100-03-31');
INSERT INTO morrow_production.contract VALUES ('moved', '2027-01-05 01:03:42.635323+13:45', '2027-01-05 01:03:42.778184+13:45', 'active', '2100-04-15');
INSERT INTO morrow_production.contract VALUES ('unmatched', '2027-01-05 01:03:43.42846+13:45', '2027-01-05 01:03:43.42846+13:45', 'active', '2100-05-01');

INSERT INTO morrow_production.note VALUES ('01mbg6rjstj1c6yp690jpx4qg9', '2027-01-05 01:03:43.253808+13:45', '2027-01-05 01:03:43.253808+13:45', 'instalment 1');

INSERT INTO morrow_production.site VALUES ('s3', '2027-01-05 01:03:43.14067+13:45', '2027-01-05 01:03:43.14067+13:45', 0);
INSERT INTO morrow_production.site VALUES ('s4', '2027-01-05 01:03:43.14067+13:45', '2027-01-05 01:03:43.14067+13:45', 0);
INSERT INTO morrow_production.site VALUES ('s5', '2027-01-05 01:03:43.14067+13:45', '2027-01-05 01:03:43.14067+13:45', 0);
INSERT INTO morrow_production.site VALUES ('s6', '2027-01-05 01:03:43.14067+13:45', '2027-01-05 01:03:43.14067+13:45', 0);
INSERT INTO morrow_production.site VALUES ('s7', '2027-01-05 01:03:43.14067+13:45', '2027-01-05 01:03:43.14067+13:45', 0);
INSERT INTO morrow_production.site VALUES ('s1', '2027-01-05 01:03:43.14067+13:45', '2027-01-05 01:03:43.261511+13:45', 1);
INSERT INTO morrow_production.site VALUES ('s2', '2027-01-05 01:03:43.14067+13:45', '2027-01-05 01:03:43.261511+13:45', 1);

INSERT INTO public.trials VALUES (1, 'open', '2100-02-01');
INSERT INTO public.trials VALUES (2, 'open', '2100-02-12');

SELECT pg_catalog.setval('morrow.changes_id_seq', 70, true);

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

ALTER TABLE ONLY morrow.datasets
    ADD CONSTRAINT datasets_pkey PRIMARY KEY (name);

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

ALTER TABLE ONLY morrow.gaps
    ADD CONSTRAINT gaps_pkey PRIMARY KEY (env, id);

ALTER TABLE ONLY morrow.grants
    ADD CONSTRAINT grants_pkey PRIMARY KEY (email, role, env);

ALTER TABLE ONLY morrow.hosts
    ADD CONSTRAINT hosts_pkey PRIMARY KEY (target);

ALTER TABLE ONLY morrow.hours
    ADD CONSTRAINT hours_pkey PRIMARY KEY (env, hour, flow);

ALTER TABLE ONLY morrow.inactive
    ADD CONSTRAINT inactive_pkey PRIMARY KEY (kind, name);

ALTER TABLE ONLY morrow.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (id);

ALTER TABLE ONLY morrow.lanes
    ADD CONSTRAINT lanes_pkey PRIMARY KEY (id);

ALTER TABLE ONLY morrow.last_runs
    ADD CONSTRAINT last_runs_pkey PRIMARY KEY (lane, record);

ALTER TABLE ONLY morrow.mail_holds
    ADD CONSTRAINT mail_holds_pkey PRIMARY KEY (env, sender);

ALTER TABLE ONLY morrow.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);

ALTER TABLE ONLY morrow.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (env, subject, message);

ALTER TABLE ONLY morrow.outcomes
    ADD CONSTRAINT outcomes_pkey PRIMARY KEY (env, id);

ALTER TABLE ONLY morrow.progress
    ADD CONSTRAINT progress_pkey PRIMARY KEY (env, id);

ALTER TABLE ONLY morrow.pulls
    ADD CONSTRAINT pulls_pkey PRIMARY KEY (env, flow, write_id);

ALTER TABLE ONLY morrow.quotas
    ADD CONSTRAINT quotas_pkey PRIMARY KEY (name, total);

ALTER TABLE ONLY morrow.rate_queues
    ADD CONSTRAINT rate_queues_pkey PRIMARY KEY (quota);

ALTER TABLE ONLY morrow.rate_waits
    ADD CONSTRAINT rate_waits_pkey PRIMARY KEY (record, lane, seq);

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

ALTER TABLE ONLY morrow.secret_hosts
    ADD CONSTRAINT secret_hosts_pkey PRIMARY KEY (env, secret, host);

ALTER TABLE ONLY morrow.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (env, name);

ALTER TABLE ONLY morrow.settled
    ADD CONSTRAINT settled_pkey PRIMARY KEY (lane, record);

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

ALTER TABLE ONLY morrow.truncated
    ADD CONSTRAINT truncated_pkey PRIMARY KEY (source, record, place);

ALTER TABLE ONLY morrow.truncations
    ADD CONSTRAINT truncations_pkey PRIMARY KEY (source, place);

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

CREATE INDEX morrow_calls_in_order ON morrow.calls USING btree (lane, target, due, seq) WHERE (due IS NOT NULL);

CREATE INDEX morrow_changes_in_order ON morrow.changes USING btree (source, id) WHERE (id > 0);

CREATE INDEX morrow_deployments_of_objects ON morrow.deployments USING btree (env, name) WHERE (kind = 'object'::text);

CREATE INDEX morrow_deployments_paused ON morrow.deployments USING btree (env, name) WHERE paused;

CREATE INDEX morrow_emails_aside ON morrow.emails USING btree (env, id) WHERE (env <> 'production'::text);

CREATE INDEX morrow_emails_failed ON morrow.emails USING btree (env, created_at) WHERE (status = ANY (ARRAY['failed'::text, 'partial'::text]));

CREATE INDEX morrow_emails_in_order ON morrow.emails USING btree (queue, due, id) WHERE (due IS NOT NULL);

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

CREATE INDEX morrow_pulls_tripped ON morrow.pulls USING btree (env, flow) WHERE tripped;

CREATE INDEX morrow_quotas_in_time ON morrow.quotas USING btree (name, at, total) WHERE (total > 0);

CREATE INDEX morrow_rate_queues_in_order ON morrow.rate_queues USING btree (env, due) WHERE (due IS NOT NULL);

CREATE INDEX morrow_rate_waits_in_order ON morrow.rate_waits USING btree (quota, since, record, seq) WHERE (since IS NOT NULL);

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

CREATE INDEX morrow_sending_by_env ON morrow.sending USING btree (env);

CREATE INDEX morrow_starts_by_run ON morrow.starts USING btree (run);

CREATE INDEX morrow_tokens_by_user ON morrow.tokens USING btree ("user");

CREATE INDEX morrow_traces_by_run ON morrow.traces USING btree (run, id);

CREATE UNIQUE INDEX morrow_users_by_account ON morrow.users USING btree (issuer, subject);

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

CREATE TRIGGER "!morrow morrow production.trial d5c769d9" AFTER INSERT OR DELETE OR UPDATE ON public.trials FOR EACH ROW EXECUTE FUNCTION public."morrow production.trial d5c769d9"();

CREATE TRIGGER "!morrow truncate morrow production.trial f44476f3" BEFORE TRUNCATE ON public.trials FOR EACH STATEMENT EXECUTE FUNCTION public."morrow production.trial d5c769d9"();

REVOKE ALL ON FUNCTION morrow."logger production.trial aedd446d"(old anyelement, new anyelement, operation text, relid oid) FROM PUBLIC;

