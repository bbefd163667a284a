-- Simulated jobs, and made-up keys. Written by tests/kept_database/make.py; never edit it by hand.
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
CREATE FUNCTION public.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
        BEGIN
            IF TG_OP = 'DELETE' THEN
                IF NOT EXISTS (SELECT FROM jobs WHERE id = OLD.job_id) THEN RETURN OLD; END IF;
            END IF;
            RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' can only be added to';
        END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.assay_history (
    id bigint NOT NULL,
    project_id bigint NOT NULL,
    assay text NOT NULL COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C",
    key_id bigint,
    created_at timestamp with time zone NOT NULL,
    reason text COLLATE pg_catalog."C",
    before json,
    after json
);
CREATE SEQUENCE public.assay_history_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.assay_history_id_seq OWNED BY public.assay_history.id;
CREATE TABLE public.assays (
    id bigint NOT NULL,
    project_id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    allele_x text COLLATE pg_catalog."C",
    allele_y text COLLATE pg_catalog."C",
    ploidy smallint,
    chromosome text COLLATE pg_catalog."C",
    "position" bigint,
    strand text COLLATE pg_catalog."C",
    reference_allele text COLLATE pg_catalog."C",
    updated_at timestamp with time zone NOT NULL,
    updated_by text NOT NULL COLLATE pg_catalog."C",
    inheritance text COLLATE pg_catalog."C",
    trait text COLLATE pg_catalog."C",
    favourable_allele text COLLATE pg_catalog."C",
    dye_x text COLLATE pg_catalog."C",
    dye_y text COLLATE pg_catalog."C",
    anchor_base text COLLATE pg_catalog."C"
);
CREATE SEQUENCE public.assays_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.assays_id_seq OWNED BY public.assays.id;
CREATE TABLE public.changes (
    project_id bigint NOT NULL,
    number bigint NOT NULL,
    mark bigint NOT NULL,
    job_id text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL,
    version integer NOT NULL,
    released boolean NOT NULL,
    deleted boolean NOT NULL,
    changed_at timestamp with time zone NOT NULL
);
CREATE TABLE public.daily_totals (
    project_id bigint NOT NULL,
    assay text NOT NULL COLLATE pg_catalog."C",
    instrument text NOT NULL COLLATE pg_catalog."C",
    day date NOT NULL,
    plates bigint NOT NULL,
    review_plates bigint NOT NULL,
    failed_plates bigint NOT NULL,
    sample_wells bigint NOT NULL,
    called_wells bigint NOT NULL,
    drift_plates bigint NOT NULL,
    drift_sum double precision NOT NULL
);
CREATE TABLE public.deliveries (
    id bigint NOT NULL,
    project_id bigint NOT NULL,
    webhook_id bigint NOT NULL,
    message_id text NOT NULL COLLATE pg_catalog."C",
    event text NOT NULL COLLATE pg_catalog."C",
    job_id text COLLATE pg_catalog."C",
    payload json NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    attempt integer NOT NULL,
    log json NOT NULL,
    created_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone,
    finished_at timestamp with time zone
);
CREATE SEQUENCE public.deliveries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.deliveries_id_seq OWNED BY public.deliveries.id;
CREATE TABLE public.entries (
    id bigint NOT NULL,
    project_id bigint NOT NULL,
    job_id text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL,
    plate_id text NOT NULL COLLATE pg_catalog."C",
    assay text NOT NULL COLLATE pg_catalog."C",
    assay_made_up boolean NOT NULL,
    inlet text COLLATE pg_catalog."C",
    read integer,
    read_key text NOT NULL COLLATE pg_catalog."C",
    instrument text COLLATE pg_catalog."C",
    dated_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone NOT NULL,
    well_count integer NOT NULL,
    context json NOT NULL,
    run integer NOT NULL,
    ploidy smallint NOT NULL,
    allele_x text COLLATE pg_catalog."C",
    allele_y text COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    sample_count integer NOT NULL,
    called_count integer NOT NULL,
    call_rate double precision,
    drift double precision,
    version integer NOT NULL,
    review text NOT NULL COLLATE pg_catalog."C",
    current_read boolean NOT NULL,
    picked_at timestamp with time zone,
    state smallint GENERATED ALWAYS AS (((
CASE
    WHEN current_read THEN 0
    ELSE 12
END +
CASE review
    WHEN 'pending'::text THEN 0
    WHEN 'none'::text THEN 3
    WHEN 'rejected'::text THEN 6
    ELSE 9
END) +
CASE status
    WHEN 'fail'::text THEN 0
    WHEN 'review'::text THEN 1
    ELSE 2
END)) STORED NOT NULL,
    signals text COLLATE pg_catalog."C",
    samples text COLLATE pg_catalog."C",
    alleles_source text COLLATE pg_catalog."C",
    findings json
);
CREATE TABLE public.holds (
    entry_id bigint NOT NULL,
    "position" integer NOT NULL,
    is_mixed boolean DEFAULT false NOT NULL,
    held text COLLATE pg_catalog."C",
    one_copy boolean DEFAULT false NOT NULL
);
CREATE TABLE public.jobs (
    number bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    project_id bigint NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    attempt integer NOT NULL,
    tries integer NOT NULL,
    large boolean NOT NULL,
    plate_count integer NOT NULL,
    well_count integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    touched_at timestamp with time zone NOT NULL,
    submitted_by text NOT NULL COLLATE pg_catalog."C",
    idempotency_key text COLLATE pg_catalog."C",
    fingerprint text COLLATE pg_catalog."C",
    external_id text COLLATE pg_catalog."C",
    file_name text COLLATE pg_catalog."C",
    error text COLLATE pg_catalog."C",
    plate_statuses json,
    notes json NOT NULL,
    metadata json,
    summary json,
    study text COLLATE pg_catalog."C",
    checksum text COLLATE pg_catalog."C",
    reading json,
    repeats json DEFAULT '[]'::json NOT NULL,
    conflict_count integer,
    replaces text COLLATE pg_catalog."C",
    replaced_by text COLLATE pg_catalog."C",
    contents text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.overrides (
    entry_id bigint NOT NULL,
    "position" integer NOT NULL,
    dosage smallint
);
CREATE TABLE public.projects (
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.wells (
    entry_id bigint NOT NULL,
    run integer NOT NULL,
    "position" integer NOT NULL,
    project_id bigint NOT NULL,
    x double precision,
    y double precision,
    confidence double precision,
    dosage smallint,
    well text NOT NULL COLLATE pg_catalog."C",
    sample text COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    reason text COLLATE pg_catalog."C",
    extras json
);
CREATE VIEW public.final_calls AS
 SELECT stored.project,
    stored.job_id,
    stored.external_id,
    stored.n,
    stored.plate_id,
    stored.assay,
    stored.assay_made_up,
    stored.inlet,
    stored.read,
    stored.instrument,
    stored.date,
    stored.ploidy,
    stored.allele_x,
    stored.allele_y,
    stored.plate_status,
    stored.review,
    stored.current_read,
    stored.released,
    stored.well,
    stored.sample,
    stored.role,
    stored.x,
    stored.y,
        CASE
            WHEN stored.released THEN stored.dosage
            ELSE NULL::smallint
        END AS dosage,
        CASE
            WHEN stored.released THEN (substr('XXXXXXXX'::text, 1, ((stored.ploidy - stored.dosage))::integer) || substr('YYYYYYYY'::text, 1, (stored.dosage)::integer))
            ELSE NULL::text
        END AS call,
        CASE
            WHEN stored.released THEN substr((replace(substr('XXXXXXXX'::text, 1, ((stored.ploidy - stored.dosage))::integer), 'X'::text, ('/'::text || stored.allele_x)) || replace(substr('YYYYYYYY'::text, 1, (stored.dosage)::integer), 'Y'::text, ('/'::text || stored.allele_y))), 2)
            ELSE NULL::text
        END AS genotype,
        CASE
            WHEN stored.released THEN stored.dosage
            ELSE NULL::smallint
        END AS released_dosage,
        CASE
            WHEN (NOT (stored.manual OR stored.is_impossible)) THEN stored.confidence
            ELSE NULL::double precision
        END AS confidence,
    COALESCE(stored.held,
        CASE
            WHEN stored.is_impossible THEN 'outlier'::text
            WHEN (NOT stored.manual) THEN stored.reason
            WHEN (stored.dosage IS NULL) THEN 'manual'::text
            ELSE NULL::text
        END) AS reason,
    stored.auto_dosage,
    stored.manual,
        CASE
            WHEN (NOT stored.released) THEN (substr('XXXXXXXX'::text, 1, ((stored.ploidy - stored.dosage))::integer) || substr('YYYYYYYY'::text, 1, (stored.dosage)::integer))
            ELSE NULL::text
        END AS provisional_call
   FROM ( SELECT p.name AS project,
            e.job_id,
            j.external_id,
            e."position" AS n,
            e.plate_id,
            e.assay,
            e.assay_made_up,
            e.inlet,
            e.read,
            e.instrument,
            e.dated_at AS date,
            e.allele_x,
            e.allele_y,
            (
                CASE
                    WHEN h.one_copy THEN 1
                    ELSE (e.ploidy)::integer
                END)::smallint AS ploidy,
            e.status AS plate_status,
            e.review,
            e.current_read,
            (e.current_read AND ((e.review = 'approved'::text) OR ((e.review = 'none'::text) AND (e.status = 'pass'::text))) AND (h.held IS NULL)) AS released,
            h.held,
            w.well,
            w.sample,
            w.role,
            w.x,
            w.y,
                CASE
                    WHEN h.one_copy THEN ((NULLIF(
                    CASE
                        WHEN (o.entry_id IS NULL) THEN w.dosage
                        ELSE o.dosage
                    END, 1) / 2))::smallint
                    ELSE
                    CASE
                        WHEN (o.entry_id IS NULL) THEN w.dosage
                        ELSE o.dosage
                    END
                END AS dosage,
            COALESCE((h.one_copy AND (
                CASE
                    WHEN (o.entry_id IS NULL) THEN w.dosage
                    ELSE o.dosage
                END = 1)), false) AS is_impossible,
            w.confidence,
            w.reason,
            w.dosage AS auto_dosage,
            (o.entry_id IS NOT NULL) AS manual
           FROM (((((public.projects p
             JOIN public.entries e ON ((e.project_id = p.id)))
             JOIN public.jobs j ON ((j.id = e.job_id)))
             JOIN public.wells w ON (((w.project_id = p.id) AND (w.entry_id = e.id) AND (w.run = e.run))))
             LEFT JOIN public.overrides o ON (((o.entry_id = w.entry_id) AND (o."position" = w."position"))))
             LEFT JOIN public.holds h ON (((h.entry_id = w.entry_id) AND (h."position" = w."position"))))) stored;
CREATE TABLE public.history (
    id bigint NOT NULL,
    project_id bigint NOT NULL,
    job_id text NOT NULL COLLATE pg_catalog."C",
    plate integer,
    version integer,
    action text NOT NULL COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C",
    key_id bigint,
    created_at timestamp with time zone NOT NULL,
    reason text COLLATE pg_catalog."C",
    before json,
    after json
);
CREATE SEQUENCE public.history_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.history_id_seq OWNED BY public.history.id;
CREATE TABLE public.job_deletions (
    number bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    project_id bigint NOT NULL,
    external_id text COLLATE pg_catalog."C",
    plate_count integer NOT NULL,
    well_count integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    deleted_at timestamp with time zone NOT NULL,
    deleted_by text NOT NULL COLLATE pg_catalog."C",
    key_id bigint NOT NULL,
    reason text COLLATE pg_catalog."C"
);
CREATE SEQUENCE public.job_deletions_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.job_deletions_number_seq OWNED BY public.job_deletions.number;
CREATE TABLE public.job_inputs (
    job_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    part integer NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY public.job_inputs ALTER COLUMN data SET STORAGE EXTERNAL;
CREATE TABLE public.job_labels (
    project_id bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    job_number bigint NOT NULL
);
CREATE TABLE public.job_leases (
    job_id text NOT NULL COLLATE pg_catalog."C",
    attempt integer NOT NULL,
    renewed_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.jobs_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.jobs_number_seq OWNED BY public.jobs.number;
CREATE TABLE public.keys (
    id bigint NOT NULL,
    project_id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    prefix text COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    created_by text NOT NULL COLLATE pg_catalog."C",
    expires_at timestamp with time zone,
    revoked_at timestamp with time zone,
    revoked_by text COLLATE pg_catalog."C"
);
CREATE SEQUENCE public.keys_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.keys_id_seq OWNED BY public.keys.id;
CREATE TABLE public.layouts (
    entry_id bigint NOT NULL,
    memory_id bigint NOT NULL,
    layout json NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.memories (
    id bigint NOT NULL,
    project_id bigint NOT NULL,
    assay text NOT NULL COLLATE pg_catalog."C",
    allele_x text NOT NULL COLLATE pg_catalog."C",
    allele_y text NOT NULL COLLATE pg_catalog."C",
    ploidy smallint NOT NULL,
    instrument text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL
);
CREATE SEQUENCE public.memories_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.memories_id_seq OWNED BY public.memories.id;
CREATE TABLE public.mends (
    id bigint NOT NULL,
    project_id bigint NOT NULL,
    job_id text COLLATE pg_catalog."C",
    study text COLLATE pg_catalog."C",
    action text NOT NULL COLLATE pg_catalog."C",
    sample text NOT NULL COLLATE pg_catalog."C",
    other text COLLATE pg_catalog."C",
    finding text COLLATE pg_catalog."C",
    wells json,
    key text COLLATE pg_catalog."C",
    reason text COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    undone_at timestamp with time zone,
    undone_by text COLLATE pg_catalog."C",
    undo_reason text COLLATE pg_catalog."C"
);
CREATE SEQUENCE public.mends_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.mends_id_seq OWNED BY public.mends.id;
CREATE SEQUENCE public.projects_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.projects_id_seq OWNED BY public.projects.id;
CREATE TABLE public.recounts (
    entry_id bigint NOT NULL,
    figures json NOT NULL
);
CREATE TABLE public.reference_versions (
    memory_id bigint NOT NULL,
    version integer NOT NULL,
    reference json,
    created_at timestamp with time zone NOT NULL,
    created_by text NOT NULL COLLATE pg_catalog."C",
    reason text COLLATE pg_catalog."C"
);
CREATE TABLE public.revisions (
    project_id bigint NOT NULL,
    subject text NOT NULL COLLATE pg_catalog."C",
    mark bigint NOT NULL
);
CREATE TABLE public.runs (
    entry_id bigint NOT NULL,
    number integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    engine_version text NOT NULL COLLATE pg_catalog."C",
    options json NOT NULL,
    summary json NOT NULL
);
CREATE TABLE public.sample_aliases (
    job_id text NOT NULL COLLATE pg_catalog."C",
    sample text NOT NULL COLLATE pg_catalog."C",
    alias text NOT NULL COLLATE pg_catalog."C",
    project_id bigint NOT NULL
);
CREATE TABLE public.sample_records (
    project_id bigint NOT NULL,
    study text NOT NULL COLLATE pg_catalog."C",
    sample text NOT NULL COLLATE pg_catalog."C",
    record json NOT NULL
);
CREATE TABLE public.sample_totals (
    project_id bigint NOT NULL,
    sample text NOT NULL COLLATE pg_catalog."C",
    tested integer NOT NULL,
    called integer NOT NULL,
    call_rate double precision GENERATED ALWAYS AS (((called)::double precision / (NULLIF(tested, 0))::double precision)) STORED
);
CREATE TABLE public.sessions (
    digest text NOT NULL COLLATE pg_catalog."C",
    key_id bigint NOT NULL,
    csrf_token text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.sign_offs (
    id bigint NOT NULL,
    project_id bigint NOT NULL,
    require_approval boolean NOT NULL,
    require_reason boolean NOT NULL,
    require_second_person boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    created_by text NOT NULL COLLATE pg_catalog."C"
);
CREATE SEQUENCE public.sign_offs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.sign_offs_id_seq OWNED BY public.sign_offs.id;
CREATE TABLE public.totals (
    project_id bigint NOT NULL,
    assay text NOT NULL COLLATE pg_catalog."C",
    instrument text NOT NULL COLLATE pg_catalog."C",
    plates bigint NOT NULL,
    review_plates bigint NOT NULL,
    failed_plates bigint NOT NULL,
    sample_wells bigint NOT NULL,
    called_wells bigint NOT NULL,
    drift_plates bigint NOT NULL,
    drift_sum double precision NOT NULL
);
CREATE TABLE public.unscreened (
    project_id bigint NOT NULL,
    study text NOT NULL COLLATE pg_catalog."C",
    job_id text NOT NULL COLLATE pg_catalog."C",
    mark bigint NOT NULL
);
CREATE TABLE public.webhooks (
    id bigint NOT NULL,
    project_id bigint NOT NULL,
    url text NOT NULL COLLATE pg_catalog."C",
    events json NOT NULL,
    secret text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    created_by text NOT NULL COLLATE pg_catalog."C",
    disabled_at timestamp with time zone,
    paused_until timestamp with time zone
);
CREATE SEQUENCE public.webhooks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.webhooks_id_seq OWNED BY public.webhooks.id;
ALTER TABLE ONLY public.assay_history ALTER COLUMN id SET DEFAULT nextval('public.assay_history_id_seq'::regclass);
ALTER TABLE ONLY public.assays ALTER COLUMN id SET DEFAULT nextval('public.assays_id_seq'::regclass);
ALTER TABLE ONLY public.deliveries ALTER COLUMN id SET DEFAULT nextval('public.deliveries_id_seq'::regclass);
ALTER TABLE ONLY public.history ALTER COLUMN id SET DEFAULT nextval('public.history_id_seq'::regclass);
ALTER TABLE ONLY public.job_deletions ALTER COLUMN number SET DEFAULT nextval('public.job_deletions_number_seq'::regclass);
ALTER TABLE ONLY public.jobs ALTER COLUMN number SET DEFAULT nextval('public.jobs_number_seq'::regclass);
ALTER TABLE ONLY public.keys ALTER COLUMN id SET DEFAULT nextval('public.keys_id_seq'::regclass);
ALTER TABLE ONLY public.memories ALTER COLUMN id SET DEFAULT nextval('public.memories_id_seq'::regclass);
ALTER TABLE ONLY public.mends ALTER COLUMN id SET DEFAULT nextval('public.mends_id_seq'::regclass);
ALTER TABLE ONLY public.projects ALTER COLUMN id SET DEFAULT nextval('public.projects_id_seq'::regclass);
ALTER TABLE ONLY public.sign_offs ALTER COLUMN id SET DEFAULT nextval('public.sign_offs_id_seq'::regclass);
ALTER TABLE ONLY public.webhooks ALTER COLUMN id SET DEFAULT nextval('public.webhooks_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0002');
INSERT INTO public.assay_history VALUES (1, 2, 'snp1', 'wheat', 2, '2027-01-02 18:12:57.74456+00', NULL, NULL, '{"alleles":{"x":"A","y":"G"},"dyes":null,"ploidy":null,"chromosome":"3B","position":1234,"strand":"+","reference_allele":"A","anchor_base":null,"inheritance":null,"trait":null,"favourable_allele":null,"name":"snp1"}');
INSERT INTO public.assays VALUES (1, 2, 'snp1', 'A', 'G', NULL, '3B', 1234, '+', 'A', '2027-01-02 18:12:57.739154+00', 'wheat', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.changes VALUES (2, 1, 9136336704876635658, '12d985ab-71b3-431d-9d9a-91a0efceaf38', 0, 1, true, false, '2027-01-02 18:12:58.022943+00');
INSERT INTO public.changes VALUES (2, 2, 9136336704876635658, '12d985ab-71b3-431d-9d9a-91a0efceaf38', 1, 1, true, false, '2027-01-02 18:12:58.022943+00');
INSERT INTO public.changes VALUES (2, 3, 7271324906386970835, '12d985ab-71b3-431d-9d9a-91a0efceaf38', 0, 2, true, false, '2027-01-02 18:12:58.219298+00');
INSERT INTO public.changes VALUES (2, 4, 4955835623807677949, '12d985ab-71b3-431d-9d9a-91a0efceaf38', 0, 3, true, false, '2027-01-02 18:12:58.301756+00');
INSERT INTO public.changes VALUES (2, 5, 8856138930597636467, '12d985ab-71b3-431d-9d9a-91a0efceaf38', 1, 2, false, false, '2027-01-02 18:12:58.41204+00');
INSERT INTO public.changes VALUES (2, 6, 4022102666730874230, 'cd41e1b0-1791-4c8b-8174-487154780c0f', 0, 1, true, false, '2027-01-02 18:12:58.414118+00');
INSERT INTO public.changes VALUES (2, 7, 4022102666730874230, 'cd41e1b0-1791-4c8b-8174-487154780c0f', 1, 1, true, false, '2027-01-02 18:12:58.414118+00');
INSERT INTO public.changes VALUES (2, 8, 1998864041363165483, 'cd41e1b0-1791-4c8b-8174-487154780c0f', 0, 2, false, false, '2027-01-02 18:12:58.453085+00');
INSERT INTO public.changes VALUES (3, 1, 742546745424211348, 'f3bf7dfc-e0ef-49ac-9641-ff8d1fbbe096', 0, 1, true, false, '2027-01-02 18:13:01.398993+00');
INSERT INTO public.daily_totals VALUES (2, 'snp1', '', '2026-03-02', 1, 0, 0, 21, 20, 0, 0);
INSERT INTO public.daily_totals VALUES (2, 'snp1', 'Qube', '2026-03-02', 1, 0, 0, 21, 20, 0, 0);
INSERT INTO public.daily_totals VALUES (2, '', '', '2026-03-09', 1, 0, 0, 21, 20, 1, 0.3307);
INSERT INTO public.daily_totals VALUES (2, '', 'Qube', '2026-03-09', 1, 0, 0, 21, 20, 1, 0.3307);
INSERT INTO public.daily_totals VALUES (2, 'snp1', '', '2026-03-09', 1, 0, 0, 21, 20, 1, 0.3307);
INSERT INTO public.daily_totals VALUES (2, 'snp1', 'Qube', '2026-03-09', 1, 0, 0, 21, 20, 1, 0.3307);
INSERT INTO public.daily_totals VALUES (2, '', '', '2026-03-02', 2, 0, 0, 42, 41, 0, 0);
INSERT INTO public.daily_totals VALUES (2, '', 'Qube', '2026-03-02', 2, 0, 0, 42, 41, 0, 0);
INSERT INTO public.daily_totals VALUES (2, 'snp2', '', '2026-03-02', 1, 0, 0, 21, 21, 0, 0);
INSERT INTO public.daily_totals VALUES (2, 'snp2', 'Qube', '2026-03-02', 1, 0, 0, 21, 21, 0, 0);
INSERT INTO public.daily_totals VALUES (2, '', '', '2027-01-02', 1, 1, 0, 10, 10, 0, 0);
INSERT INTO public.daily_totals VALUES (2, 'snp1', '', '2027-01-02', 1, 1, 0, 10, 10, 0, 0);
INSERT INTO public.daily_totals VALUES (3, '', '', '2027-01-02', 1, 0, 0, 22, 22, 0, 0);
INSERT INTO public.daily_totals VALUES (3, 'snp1', '', '2027-01-02', 1, 0, 0, 22, 22, 0, 0);
INSERT INTO public.deliveries VALUES (1, 2, 1, 'msg_01cc2467c25241b5bd89c0eb7102827e', 'job.finished', '12d985ab-71b3-431d-9d9a-91a0efceaf38', '{"type":"job.finished","timestamp":"2027-01-02T18:12:58.040391Z","data":{"id":"12d985ab-71b3-431d-9d9a-91a0efceaf38","status":"done","external_id":"order-1","study":null,"metadata":{"simulated":true,"seed":1},"file_name":null,"notes":[],"contents":"2 plates","plate_count":2,"well_count":48,"plate_statuses":{"pass":2,"review":0,"fail":0},"conflict_count":0,"error":null,"submitted_by":"wheat","checksum":"53a3bdae36b2121c56650417cbf772b5cd86bbe8740f2fdda8002ac9d17ac5f3","repeats":[],"replaces":null,"replaced_by":null,"created_at":"2027-01-02T18:12:57.838361Z","started_at":"2027-01-02T18:12:57.838361Z","finished_at":"2027-01-02T18:12:58.012422Z"}}', 'delivered', 1, '[{"at":"2027-01-02T18:13:09.995983Z","status_code":204,"error":null}]', '2027-01-02 18:12:58.04048+00', NULL, '2027-01-02 18:13:10.426113+00');
INSERT INTO public.deliveries VALUES (2, 2, 1, 'msg_1672a68a539b4eee9891d93b0d199581', 'job.finished', 'cd41e1b0-1791-4c8b-8174-487154780c0f', '{"type":"job.finished","timestamp":"2027-01-02T18:12:58.415232Z","data":{"id":"cd41e1b0-1791-4c8b-8174-487154780c0f","status":"done","external_id":null,"study":null,"metadata":null,"file_name":null,"notes":[],"contents":"2 plates","plate_count":2,"well_count":48,"plate_statuses":{"pass":2,"review":0,"fail":0},"conflict_count":0,"error":null,"submitted_by":"wheat","checksum":"9e648cceea2294749ab2ede083205c2c042139ca23dd8870237592f666e9bb8c","repeats":["12d985ab-71b3-431d-9d9a-91a0efceaf38"],"replaces":null,"replaced_by":null,"created_at":"2027-01-02T18:12:58.372207Z","started_at":"2027-01-02T18:12:58.372207Z","finished_at":"2027-01-02T18:12:58.413228Z"}}', 'delivered', 1, '[{"at":"2027-01-02T18:13:10.363707Z","status_code":204,"error":null}]', '2027-01-02 18:12:58.415322+00', NULL, '2027-01-02 18:13:10.434498+00');
INSERT INTO public.deliveries VALUES (3, 2, 1, 'msg_583c1ee440164aaaa2ee9d51fcff21b1', 'job.finished', '1d31dcae-6a61-468e-b41f-54e6c155b5f0', '{"type":"job.finished","timestamp":"2027-01-02T18:13:00.973533Z","data":{"id":"1d31dcae-6a61-468e-b41f-54e6c155b5f0","status":"done","external_id":null,"study":"Trial","metadata":null,"file_name":"simulated.csv","notes":[],"contents":"1 plate","plate_count":1,"well_count":12,"plate_statuses":{"pass":0,"review":1,"fail":0},"conflict_count":0,"error":null,"submitted_by":"wheat","checksum":"e91204598f0ab36f95bf15b8b8c3e5989da8794d21f47079fdce2bd626ff4335","repeats":[],"replaces":null,"replaced_by":null,"created_at":"2027-01-02T18:13:00.924642Z","started_at":"2027-01-02T18:13:00.924642Z","finished_at":"2027-01-02T18:13:00.970899Z"}}', 'delivered', 1, '[{"at":"2027-01-02T18:13:10.501639Z","status_code":204,"error":null}]', '2027-01-02 18:13:00.973599+00', NULL, '2027-01-02 18:13:10.558627+00');
INSERT INTO public.entries VALUES (10000000, 2, '12d985ab-71b3-431d-9d9a-91a0efceaf38', 0, 'simulated-1', 'snp1', false, NULL, 1, '68301396acb268463da5e5f1f2c5aa96', 'Qube', '2026-03-02 00:00:00+00', '2027-01-02 18:12:57.929829+00', 24, '{"failed_samples":[]}', 2, 2, 'A', 'G', 'pass', 20, 18, 0.9, NULL, 4, 'approved', true, NULL, DEFAULT, '0f335e965d03c50b379e962dd2403edb', '8df126c7b93c95480d41f998bcfdf9e2', 'entry', NULL);
INSERT INTO public.entries VALUES (20000001, 2, 'cd41e1b0-1791-4c8b-8174-487154780c0f', 1, 'simulated-repeat', 'snp1', false, NULL, 1, '0e037f263d222240af94628f9474219c', 'Qube', '2026-03-09 00:00:00+00', '2027-01-02 18:12:58.386358+00', 24, '{"failed_samples":[]}', 1, 2, 'A', 'G', 'pass', 21, 20, 0.9523809523809523, 0.3307, 1, 'none', true, NULL, DEFAULT, '008eee8cab8018b673d116866950847e', '8df126c7b93c95480d41f998bcfdf9e2', 'entry', NULL);
INSERT INTO public.entries VALUES (10000001, 2, '12d985ab-71b3-431d-9d9a-91a0efceaf38', 1, 'simulated-2', 'snp2', false, NULL, 1, '9cbfeb3021fe3bee0e7a796745ce98c0', 'Qube', '2026-03-02 00:00:00+00', '2027-01-02 18:12:57.929829+00', 24, '{"failed_samples":[]}', 1, 2, 'A', 'G', 'pass', 21, 21, 1, NULL, 2, 'none', false, NULL, DEFAULT, '1c89345bd2af5fc8e5fe10da17249321', 'a4ec2be797a952ce7880659b332e7443', 'entry', NULL);
INSERT INTO public.entries VALUES (20000000, 2, 'cd41e1b0-1791-4c8b-8174-487154780c0f', 0, 'simulated-2', 'snp2', false, NULL, 2, '9cbfeb3021fe3bee0e7a796745ce98c0', 'Qube', '2026-03-02 00:00:00+00', '2027-01-02 18:12:58.386358+00', 24, '{"failed_samples":[]}', 1, 2, 'A', 'G', 'pass', 21, 21, 1, NULL, 2, 'rejected', true, NULL, DEFAULT, '1c89345bd2af5fc8e5fe10da17249321', 'a4ec2be797a952ce7880659b332e7443', 'entry', NULL);
INSERT INTO public.entries VALUES (30000000, 2, '1d31dcae-6a61-468e-b41f-54e6c155b5f0', 0, 'simulated-1', 'snp1', false, NULL, NULL, '812bcbb82df4304a49aa0c10113a3d5e', NULL, '2027-01-02 18:13:00.924642+00', '2027-01-02 18:13:00.957217+00', 12, '{"failed_samples":[]}', 1, 2, 'A', 'G', 'review', 10, 10, 1, NULL, 3, 'pending', true, NULL, DEFAULT, 'ce705a9e719b74e25ed0afb77ab7f4f7', '59b480b711681c5dde5ca14f5ac7a026', 'entry', NULL);
INSERT INTO public.entries VALUES (60000000, 3, 'f3bf7dfc-e0ef-49ac-9641-ff8d1fbbe096', 0, 'simulated-1', 'snp1', false, NULL, NULL, '715c2a290716992806378b304618f02d', NULL, '2027-01-02 18:13:01.358326+00', '2027-01-02 18:13:01.380185+00', 24, '{"failed_samples":[]}', 1, 4, 'A', 'G', 'pass', 22, 22, 1, NULL, 1, 'none', true, NULL, DEFAULT, '36b5252d5d1df4dcbef2d88cce8e504a', '974fc438857da871e7a9e57844c41637', 'entry', NULL);
INSERT INTO public.history VALUES (1, 2, '12d985ab-71b3-431d-9d9a-91a0efceaf38', 0, 2, 'omit', 'reviewer', 4, '2027-01-02 18:12:58.217435+00', NULL, '{"run":1,"wells":[{"well":"A05","role":"sample","dosage":1,"manual":false}]}', '{"run":2,"wells":[{"well":"A05","role":"omit","dosage":null,"manual":false}]}');
INSERT INTO public.history VALUES (2, 2, '12d985ab-71b3-431d-9d9a-91a0efceaf38', 0, 3, 'override', 'reviewer', 4, '2027-01-02 18:12:58.300813+00', 'A bubble.', '{"wells":[{"well":"A02","role":"sample","dosage":2,"manual":false},{"well":"A03","role":"sample","dosage":0,"manual":false}]}', '{"wells":[{"well":"A02","role":"sample","dosage":1,"manual":true},{"well":"A03","role":"sample","dosage":null,"manual":true}]}');
INSERT INTO public.history VALUES (3, 2, '12d985ab-71b3-431d-9d9a-91a0efceaf38', 0, 4, 'approve', 'reviewer', 4, '2027-01-02 18:12:58.3588+00', NULL, '{"review":"none"}', '{"review":"approved"}');
INSERT INTO public.history VALUES (4, 2, '12d985ab-71b3-431d-9d9a-91a0efceaf38', 1, 2, 'supersede', 'Orthocall', NULL, '2027-01-02 18:12:58.403211+00', 'Job cd41e1b0-1791-4c8b-8174-487154780c0f has this plate too.', '{"released":true,"current_read":true}', '{"released":false,"current_read":false}');
INSERT INTO public.history VALUES (5, 2, 'cd41e1b0-1791-4c8b-8174-487154780c0f', 0, 2, 'reject', 'reviewer', 4, '2027-01-02 18:12:58.452328+00', NULL, '{"review":"none","released":true}', '{"review":"rejected","released":false}');
INSERT INTO public.history VALUES (6, 2, '1d31dcae-6a61-468e-b41f-54e6c155b5f0', 0, 2, 'mend', 'reviewer', 4, '2027-01-02 18:13:01.212362+00', NULL, '{}', '{"samples":"Renamed SIM0003 as Renamed"}');
INSERT INTO public.history VALUES (7, 2, '1d31dcae-6a61-468e-b41f-54e6c155b5f0', 0, 3, 'mend', 'reviewer', 4, '2027-01-02 18:13:01.246575+00', NULL, '{}', '{"samples":"Excluded Renamed"}');
INSERT INTO public.history VALUES (8, 2, '75d4584d-df45-490e-be38-343650de0a84', NULL, NULL, 'cancel', 'wheat', 2, '2027-01-02 18:13:01.284747+00', NULL, '{"status":"queued"}', '{"status":"cancelled"}');
INSERT INTO public.holds VALUES (30000000, 2, false, 'excluded', false);
INSERT INTO public.job_deletions VALUES (1, 'f38c969b-dbdd-46e4-8ec8-8d8dab70ce88', 2, NULL, 1, 4, '2027-01-02 18:13:01.294715+00', '2027-01-02 18:13:01.34711+00', 'wheat', 2, 'Sent twice');
INSERT INTO public.job_inputs VALUES ('12d985ab-71b3-431d-9d9a-91a0efceaf38', 'batch', 0, '\x7b22706c61746573223a5b7b22706c6174655f6964223a2273696d756c617465642d31222c226173736179223a22736e7031222c22616c6c656c6573223a7b2278223a2241222c2279223a2247227d2c226d65746164617461223a7b2273696d756c61746564223a747275657d2c2277656c6c73223a5b7b2277656c6c223a22413031222c2278223a312e323432332c2279223a302e323739362c2273616d706c65223a223d4f274e65696c2c205c22c3a95c22222c226d65746164617461223a7b2274756265223a22303037227d2c2276656e646f725f63616c6c223a22413a41227d2c7b2277656c6c223a22413032222c2278223a302e323835322c2279223a312e323130362c2273616d706c65223a2253494d30303032227d2c7b2277656c6c223a22413033222c2278223a312e313236362c2279223a302e323431352c2273616d706c65223a2253494d30303033227d2c7b2277656c6c223a22413034222c2278223a6e756c6c2c2279223a6e756c6c2c2273616d706c65223a2253494d30303034227d2c7b2277656c6c223a22413035222c2278223a302e393334312c2279223a302e383937382c2273616d706c65223a2253494d30303035227d2c7b2277656c6c223a22413036222c2278223a312e333332322c2279223a302e323530342c2273616d706c65223a2253494d30303036227d2c7b2277656c6c223a22413037222c2278223a302e3934362c2279223a302e393231342c2273616d706c65223a2253494d30303037227d2c7b2277656c6c223a22413038222c2278223a302e393831352c2279223a312e303132332c2273616d706c65223a2253494d30303038227d2c7b2277656c6c223a22413039222c2278223a302e323736392c2279223a312e333437372c2273616d706c65223a2253494d30303039227d2c7b2277656c6c223a22413130222c2278223a302e393837352c2279223a302e393537352c2273616d706c65223a2253494d30303130227d2c7b2277656c6c223a22413131222c2278223a302e383838342c2279223a302e383736372c2273616d706c65223a2253494d30303131227d2c7b2277656c6c223a22413132222c2278223a302e383639342c2279223a302e383131322c2273616d706c65223a2253494d30303132227d2c7b2277656c6c223a22423031222c2278223a312e3433392c2279223a302e323434382c2273616d706c65223a2253494d30303133227d2c7b2277656c6c223a22423032222c2278223a302e393439382c2279223a302e393232392c2273616d706c65223a2253494d30303134227d2c7b2277656c6c223a22423033222c2278223a302e393136392c2279223a302e383832392c2273616d706c65223a2253494d30303135227d2c7b2277656c6c223a22423034222c2278223a302e323831352c2279223a312e323333372c2273616d706c65223a2253494d30303136227d2c7b2277656c6c223a22423035222c2278223a302e393438342c2279223a302e393035382c2273616d706c65223a2253494d30303137227d2c7b2277656c6c223a22423036222c2278223a302e323831352c2279223a312e333133322c2273616d706c65223a2253494d30303138227d2c7b2277656c6c223a22423037222c2278223a302e393638362c2279223a302e393131382c2273616d706c65223a2253494d30303139227d2c7b2277656c6c223a22423038222c2278223a302e393735322c2279223a302e393233352c2273616d706c65223a2253494d30303230227d2c7b2277656c6c223a22423039222c2278223a302e393033322c2279223a302e383730312c2273616d706c65223a2253494d30303231227d2c7b2277656c6c223a22423130222c2278223a302e393731332c2279223a302e393933312c2273616d706c65223a2253494d30303232222c22726f6c65223a22636f6e74726f6c222c2265787065637465645f646f73616765223a317d2c7b2277656c6c223a22423131222c2278223a302e323338372c2279223a302e323236322c22726f6c65223a226e7463227d2c7b2277656c6c223a22423132222c2278223a302e323434342c2279223a302e3231312c22726f6c65223a226e7463227d5d2c22696e737472756d656e74223a2251756265222c2272656164223a312c22726561645f6174223a22323032362d30332d3032227d2c7b22706c6174655f6964223a2273696d756c617465642d32222c226173736179223a22736e7032222c22616c6c656c6573223a7b2278223a2241222c2279223a2247227d2c226d65746164617461223a7b2273696d756c61746564223a747275657d2c2277656c6c73223a5b7b2277656c6c223a22413031222c2278223a312e323433322c2279223a302e323637342c2273616d706c65223a2253494d30303031227d2c7b2277656c6c223a22413032222c2278223a312e333031362c2279223a302e323437392c2273616d706c65223a2253494d30303032227d2c7b2277656c6c223a22413033222c2278223a312e343137342c2279223a302e323839382c2273616d706c65223a2253494d30303033227d2c7b2277656c6c223a22413034222c2278223a302e383132352c2279223a302e37382c2273616d706c65223a2253494d30303034227d2c7b2277656c6c223a22413035222c2278223a302e393933332c2279223a302e393231352c2273616d706c65223a2253494d30303035227d2c7b2277656c6c223a22413036222c2278223a302e393031392c2279223a302e383434322c2273616d706c65223a2253494d30303036227d2c7b2277656c6c223a22413037222c2278223a312e333231322c2279223a302e323930382c2273616d706c65223a2253494d30303037227d2c7b2277656c6c223a22413038222c2278223a302e3837352c2279223a302e383430332c2273616d706c65223a2253494d30303038227d2c7b2277656c6c223a22413039222c2278223a302e3931322c2279223a302e393137352c2273616d706c65223a2253494d30303039227d2c7b2277656c6c223a22413130222c2278223a312e323837362c2279223a302e3236372c2273616d706c65223a2253494d30303130227d2c7b2277656c6c223a22413131222c2278223a312e303130352c2279223a302e393638322c2273616d706c65223a2253494d30303131227d2c7b2277656c6c223a22413132222c2278223a312e323533372c2279223a302e323532312c2273616d706c65223a2253494d30303132227d2c7b2277656c6c223a22423031222c2278223a312e313733322c2279223a302e3233352c2273616d706c65223a2253494d30303133227d2c7b2277656c6c223a22423032222c2278223a312e323131332c2279223a302e323437372c2273616d706c65223a2253494d30303134227d2c7b2277656c6c223a22423033222c2278223a312e303434382c2279223a312e303032322c2273616d706c65223a2253494d30303135227d2c7b2277656c6c223a22423034222c2278223a302e393735392c2279223a302e393237352c2273616d706c65223a2253494d30303136227d2c7b2277656c6c223a22423035222c2278223a302e323835382c2279223a312e303631382c2273616d706c65223a2253494d30303137227d2c7b2277656c6c223a22423036222c2278223a312e333431342c2279223a302e3233322c2273616d706c65223a2253494d30303138227d2c7b2277656c6c223a22423037222c2278223a312e3239312c2279223a302e323531392c2273616d706c65223a2253494d30303139227d2c7b2277656c6c223a22423038222c2278223a312e303132382c2279223a312e303132322c2273616d706c65223a2253494d30303230227d2c7b2277656c6c223a22423039222c2278223a312e323039372c2279223a302e323630352c2273616d706c65223a2253494d30303231227d2c7b2277656c6c223a22423130222c2278223a312e333234332c2279223a302e323632362c2273616d706c65223a2253494d30303232222c22726f6c65223a22636f6e74726f6c222c2265787065637465645f646f73616765223a307d2c7b2277656c6c223a22423131222c2278223a302e3235352c2279223a302e323231332c22726f6c65223a226e7463227d2c7b2277656c6c223a22423132222c2278223a302e323532332c2279223a302e323234372c22726f6c65223a226e7463227d5d2c22696e737472756d656e74223a2251756265222c2272656164223a312c22726561645f6174223a22323032362d30332d3032227d5d2c226f7074696f6e73223a7b22706c6f696479223a327d2c226d65746164617461223a7b2273696d756c61746564223a747275652c2273656564223a317d2c2265787465726e616c5f6964223a226f726465722d31227d');
INSERT INTO public.job_inputs VALUES ('cd41e1b0-1791-4c8b-8174-487154780c0f', 'batch', 0, '\x7b22706c61746573223a5b7b22706c6174655f6964223a2273696d756c617465642d32222c226173736179223a22736e7032222c22616c6c656c6573223a7b2278223a2241222c2279223a2247227d2c226d65746164617461223a7b2273696d756c61746564223a747275657d2c2277656c6c73223a5b7b2277656c6c223a22413031222c2278223a312e323433322c2279223a302e323637342c2273616d706c65223a2253494d30303031227d2c7b2277656c6c223a22413032222c2278223a312e333031362c2279223a302e323437392c2273616d706c65223a2253494d30303032227d2c7b2277656c6c223a22413033222c2278223a312e343137342c2279223a302e323839382c2273616d706c65223a2253494d30303033227d2c7b2277656c6c223a22413034222c2278223a302e383132352c2279223a302e37382c2273616d706c65223a2253494d30303034227d2c7b2277656c6c223a22413035222c2278223a302e393933332c2279223a302e393231352c2273616d706c65223a2253494d30303035227d2c7b2277656c6c223a22413036222c2278223a302e393031392c2279223a302e383434322c2273616d706c65223a2253494d30303036227d2c7b2277656c6c223a22413037222c2278223a312e333231322c2279223a302e323930382c2273616d706c65223a2253494d30303037227d2c7b2277656c6c223a22413038222c2278223a302e3837352c2279223a302e383430332c2273616d706c65223a2253494d30303038227d2c7b2277656c6c223a22413039222c2278223a302e3931322c2279223a302e393137352c2273616d706c65223a2253494d30303039227d2c7b2277656c6c223a22413130222c2278223a312e323837362c2279223a302e3236372c2273616d706c65223a2253494d30303130227d2c7b2277656c6c223a22413131222c2278223a312e303130352c2279223a302e393638322c2273616d706c65223a2253494d30303131227d2c7b2277656c6c223a22413132222c2278223a312e323533372c2279223a302e323532312c2273616d706c65223a2253494d30303132227d2c7b2277656c6c223a22423031222c2278223a312e313733322c2279223a302e3233352c2273616d706c65223a2253494d30303133227d2c7b2277656c6c223a22423032222c2278223a312e323131332c2279223a302e323437372c2273616d706c65223a2253494d30303134227d2c7b2277656c6c223a22423033222c2278223a312e303434382c2279223a312e303032322c2273616d706c65223a2253494d30303135227d2c7b2277656c6c223a22423034222c2278223a302e393735392c2279223a302e393237352c2273616d706c65223a2253494d30303136227d2c7b2277656c6c223a22423035222c2278223a302e323835382c2279223a312e303631382c2273616d706c65223a2253494d30303137227d2c7b2277656c6c223a22423036222c2278223a312e333431342c2279223a302e3233322c2273616d706c65223a2253494d30303138227d2c7b2277656c6c223a22423037222c2278223a312e3239312c2279223a302e323531392c2273616d706c65223a2253494d30303139227d2c7b2277656c6c223a22423038222c2278223a312e303132382c2279223a312e303132322c2273616d706c65223a2253494d30303230227d2c7b2277656c6c223a22423039222c2278223a312e323039372c2279223a302e323630352c2273616d706c65223a2253494d30303231227d2c7b2277656c6c223a22423130222c2278223a312e333234332c2279223a302e323632362c2273616d706c65223a2253494d30303232222c22726f6c65223a22636f6e74726f6c222c2265787065637465645f646f73616765223a307d2c7b2277656c6c223a22423131222c2278223a302e3235352c2279223a302e323231332c22726f6c65223a226e7463227d2c7b2277656c6c223a22423132222c2278223a302e323532332c2279223a302e323234372c22726f6c65223a226e7463227d5d2c22696e737472756d656e74223a2251756265222c2272656164223a322c22726561645f6174223a22323032362d30332d3032227d2c7b22706c6174655f6964223a2273696d756c617465642d726570656174222c226173736179223a22736e7031222c22616c6c656c6573223a7b2278223a2241222c2279223a2247227d2c226d65746164617461223a7b2273696d756c61746564223a747275657d2c2277656c6c73223a5b7b2277656c6c223a22413031222c2278223a312e323432332c2279223a302e323839362c2273616d706c65223a223d4f274e65696c2c205c22c3a95c22222c226d65746164617461223a7b2274756265223a22303037227d2c2276656e646f725f63616c6c223a22413a41227d2c7b2277656c6c223a22413032222c2278223a302e323835322c2279223a312e323230362c2273616d706c65223a2253494d30303032227d2c7b2277656c6c223a22413033222c2278223a312e313236362c2279223a302e323531352c2273616d706c65223a2253494d30303033227d2c7b2277656c6c223a22413034222c2278223a6e756c6c2c2279223a6e756c6c2c2273616d706c65223a2253494d30303034227d2c7b2277656c6c223a22413035222c2278223a302e393334312c2279223a302e393037382c2273616d706c65223a2253494d30303035227d2c7b2277656c6c223a22413036222c2278223a312e333332322c2279223a302e323630342c2273616d706c65223a2253494d30303036227d2c7b2277656c6c223a22413037222c2278223a302e3934362c2279223a302e393331342c2273616d706c65223a2253494d30303037227d2c7b2277656c6c223a22413038222c2278223a302e393831352c2279223a312e303232332c2273616d706c65223a2253494d30303038227d2c7b2277656c6c223a22413039222c2278223a302e323736392c2279223a312e333537372c2273616d706c65223a2253494d30303039227d2c7b2277656c6c223a22413130222c2278223a302e393837352c2279223a302e393637352c2273616d706c65223a2253494d30303130227d2c7b2277656c6c223a22413131222c2278223a302e383838342c2279223a302e383836372c2273616d706c65223a2253494d30303131227d2c7b2277656c6c223a22413132222c2278223a302e383639342c2279223a302e383231322c2273616d706c65223a2253494d30303132227d2c7b2277656c6c223a22423031222c2278223a312e3433392c2279223a302e323534382c2273616d706c65223a2253494d30303133227d2c7b2277656c6c223a22423032222c2278223a302e393439382c2279223a302e393332392c2273616d706c65223a2253494d30303134227d2c7b2277656c6c223a22423033222c2278223a302e393136392c2279223a302e383932392c2273616d706c65223a2253494d30303135227d2c7b2277656c6c223a22423034222c2278223a302e323831352c2279223a312e323433372c2273616d706c65223a2253494d30303136227d2c7b2277656c6c223a22423035222c2278223a302e393438342c2279223a302e393135382c2273616d706c65223a2253494d30303137227d2c7b2277656c6c223a22423036222c2278223a302e323831352c2279223a312e333233322c2273616d706c65223a2253494d30303138227d2c7b2277656c6c223a22423037222c2278223a302e393638362c2279223a302e393231382c2273616d706c65223a2253494d30303139227d2c7b2277656c6c223a22423038222c2278223a302e393735322c2279223a302e393333352c2273616d706c65223a2253494d30303230227d2c7b2277656c6c223a22423039222c2278223a302e393033322c2279223a302e383830312c2273616d706c65223a2253494d30303231227d2c7b2277656c6c223a22423130222c2278223a302e393731332c2279223a312e303033312c2273616d706c65223a2253494d30303232222c22726f6c65223a22636f6e74726f6c222c2265787065637465645f646f73616765223a317d2c7b2277656c6c223a22423131222c2278223a302e323338372c2279223a302e323336322c22726f6c65223a226e7463227d2c7b2277656c6c223a22423132222c2278223a302e323434342c2279223a302e3232312c22726f6c65223a226e7463227d5d2c22696e737472756d656e74223a2251756265222c2272656164223a312c22726561645f6174223a22323032362d30332d3039227d5d7d');
INSERT INTO public.job_inputs VALUES ('1d31dcae-6a61-468e-b41f-54e6c155b5f0', 'batch', 0, '\x7b22706c61746573223a5b7b22706c6174655f6964223a2273696d756c617465642d31222c226173736179223a22736e7031222c22616c6c656c6573223a7b2278223a2241222c2279223a2247227d2c2277656c6c73223a5b7b2277656c6c223a22413031222c2278223a312e323630362c2279223a302e323230392c2273616d706c65223a2253494d30303031222c2276656e646f725f63616c6c223a2230227d2c7b2277656c6c223a22413032222c2278223a312e303232342c2279223a312e3034352c2273616d706c65223a2253494d30303032222c2276656e646f725f63616c6c223a2231227d2c7b2277656c6c223a22413033222c2278223a302e393436322c2279223a302e393233332c2273616d706c65223a2253494d30303033222c2276656e646f725f63616c6c223a2231227d2c7b2277656c6c223a22413034222c2278223a312e313630342c2279223a302e3232342c2273616d706c65223a2253494d30303034222c2276656e646f725f63616c6c223a2230227d2c7b2277656c6c223a22413035222c2278223a312e333037392c2279223a302e323735372c2273616d706c65223a2253494d30303035222c2276656e646f725f63616c6c223a2230227d2c7b2277656c6c223a22413036222c2278223a312e303039342c2279223a302e393631322c2273616d706c65223a2253494d30303036222c2276656e646f725f63616c6c223a2231227d2c7b2277656c6c223a22413037222c2278223a312e3232372c2279223a302e323835352c2273616d706c65223a2253494d30303037222c2276656e646f725f63616c6c223a2230227d2c7b2277656c6c223a22413038222c2278223a302e393230322c2279223a302e383835372c2273616d706c65223a2253494d30303038222c2276656e646f725f63616c6c223a2231227d2c7b2277656c6c223a22413039222c2278223a312e323834382c2279223a302e323831392c2273616d706c65223a2253494d30303039222c2276656e646f725f63616c6c223a2230227d2c7b2277656c6c223a22413130222c2278223a312e303133342c2279223a302e323338312c2273616d706c65223a2253494d30303130222c2276656e646f725f63616c6c223a2230227d2c7b2277656c6c223a22413131222c2278223a302e323435312c2279223a302e323234332c22726f6c65223a226e7463227d2c7b2277656c6c223a22413132222c2278223a302e323331382c2279223a302e323239342c22726f6c65223a226e7463227d5d7d5d2c227374756479223a22547269616c227d');
INSERT INTO public.job_inputs VALUES ('1d31dcae-6a61-468e-b41f-54e6c155b5f0', 'upload', 0, '\x706c6174652c61737361792c77656c6c2c73616d706c652c726f6c652c782c792c63616c6c2c616c6c656c6520782c616c6c656c6520790a73696d756c617465642d312c736e70312c4130312c53494d303030312c2c312e323630362c302e323230392c302c412c470a73696d756c617465642d312c736e70312c4130322c53494d303030322c2c312e303232342c312e3034352c312c412c470a73696d756c617465642d312c736e70312c4130332c53494d303030332c2c302e393436322c302e393233332c312c412c470a73696d756c617465642d312c736e70312c4130342c53494d303030342c2c312e313630342c302e3232342c302c412c470a73696d756c617465642d312c736e70312c4130352c53494d303030352c2c312e333037392c302e323735372c302c412c470a73696d756c617465642d312c736e70312c4130362c53494d303030362c2c312e303039342c302e393631322c312c412c470a73696d756c617465642d312c736e70312c4130372c53494d303030372c2c312e3232372c302e323835352c302c412c470a73696d756c617465642d312c736e70312c4130382c53494d303030382c2c302e393230322c302e383835372c312c412c470a73696d756c617465642d312c736e70312c4130392c53494d303030392c2c312e323834382c302e323831392c302c412c470a73696d756c617465642d312c736e70312c4131302c53494d303031302c2c312e303133342c302e323338312c302c412c470a73696d756c617465642d312c736e70312c4131312c2c6e74632c302e323435312c302e323234332c2c412c470a73696d756c617465642d312c736e70312c4131322c2c6e74632c302e323331382c302e323239342c2c412c470a');
INSERT INTO public.job_inputs VALUES ('75d4584d-df45-490e-be38-343650de0a84', 'batch', 0, '\x7b22706c61746573223a5b7b22706c6174655f6964223a2273696d756c617465642d31222c226173736179223a22736e7031222c22616c6c656c6573223a7b2278223a2241222c2279223a2247227d2c226d65746164617461223a7b2273696d756c61746564223a747275657d2c2277656c6c73223a5b7b2277656c6c223a22413031222c2278223a312e303538352c2279223a312e303036392c2273616d706c65223a2253494d30303031227d2c7b2277656c6c223a22413032222c2278223a312e323233382c2279223a302e333132342c2273616d706c65223a2253494d30303032227d2c7b2277656c6c223a22413033222c2278223a302e323432322c2279223a302e323133362c22726f6c65223a226e7463227d2c7b2277656c6c223a22413034222c2278223a302e323438342c2279223a302e3232362c22726f6c65223a226e7463227d5d7d5d2c226f7074696f6e73223a7b22706c6f696479223a327d2c226d65746164617461223a7b2273696d756c61746564223a747275652c2273656564223a347d7d');
INSERT INTO public.job_inputs VALUES ('f3bf7dfc-e0ef-49ac-9641-ff8d1fbbe096', 'batch', 0, '\x7b22706c61746573223a5b7b22706c6174655f6964223a2273696d756c617465642d31222c226173736179223a22736e7031222c22616c6c656c6573223a7b2278223a2241222c2279223a2247227d2c226d65746164617461223a7b2273696d756c61746564223a747275657d2c2277656c6c73223a5b7b2277656c6c223a22413031222c2278223a302e393936352c2279223a302e393338342c2273616d706c65223a2253494d30303031227d2c7b2277656c6c223a22413032222c2278223a302e393539342c2279223a302e383831372c2273616d706c65223a2253494d30303032227d2c7b2277656c6c223a22413033222c2278223a302e373039372c2279223a312e303437312c2273616d706c65223a2253494d30303033227d2c7b2277656c6c223a22413034222c2278223a302e3238392c2279223a312e313436352c2273616d706c65223a2253494d30303034227d2c7b2277656c6c223a22413035222c2278223a302e373033322c2279223a312e303436352c2273616d706c65223a2253494d30303035227d2c7b2277656c6c223a22413036222c2278223a302e373530332c2279223a312e313230382c2273616d706c65223a2253494d30303036227d2c7b2277656c6c223a22413037222c2278223a302e323936312c2279223a312e313837342c2273616d706c65223a2253494d30303037227d2c7b2277656c6c223a22413038222c2278223a302e323930312c2279223a312e323234382c2273616d706c65223a2253494d30303038227d2c7b2277656c6c223a22413039222c2278223a312e343538362c2279223a302e323635352c2273616d706c65223a2253494d30303039227d2c7b2277656c6c223a22413130222c2278223a312e303137362c2279223a302e393633342c2273616d706c65223a2253494d30303130227d2c7b2277656c6c223a22413131222c2278223a302e373034392c2279223a302e393630312c2273616d706c65223a2253494d30303131227d2c7b2277656c6c223a22413132222c2278223a302e383130312c2279223a312e323736332c2273616d706c65223a2253494d30303132227d2c7b2277656c6c223a22423031222c2278223a312e313438392c2279223a302e373333392c2273616d706c65223a2253494d30303133227d2c7b2277656c6c223a22423032222c2278223a312e303432312c2279223a302e363939392c2273616d706c65223a2253494d30303134227d2c7b2277656c6c223a22423033222c2278223a312e303433342c2279223a302e393930382c2273616d706c65223a2253494d30303135227d2c7b2277656c6c223a22423034222c2278223a302e373734322c2279223a312e303835342c2273616d706c65223a2253494d30303136227d2c7b2277656c6c223a22423035222c2278223a302e373130352c2279223a312e303334322c2273616d706c65223a2253494d30303137227d2c7b2277656c6c223a22423036222c2278223a302e393130382c2279223a302e393030332c2273616d706c65223a2253494d30303138227d2c7b2277656c6c223a22423037222c2278223a302e3237362c2279223a312e313135382c2273616d706c65223a2253494d30303139227d2c7b2277656c6c223a22423038222c2278223a302e393733372c2279223a302e393330322c2273616d706c65223a2253494d30303230227d2c7b2277656c6c223a22423039222c2278223a302e373831382c2279223a312e313937322c2273616d706c65223a2253494d30303231227d2c7b2277656c6c223a22423130222c2278223a312e303933382c2279223a302e3730342c2273616d706c65223a2253494d30303232227d2c7b2277656c6c223a22423131222c2278223a302e323533362c2279223a302e323137382c22726f6c65223a226e7463227d2c7b2277656c6c223a22423132222c2278223a302e323434372c2279223a302e323139362c22726f6c65223a226e7463227d5d7d5d2c226f7074696f6e73223a7b22706c6f696479223a342c2264657461696c73223a747275657d2c226d65746164617461223a7b2273696d756c61746564223a747275652c2273656564223a357d7d');
INSERT INTO public.job_labels VALUES (2, 'metadata', 'seed:1', '2027-01-02 18:12:57.838361+00', 1);
INSERT INTO public.job_labels VALUES (2, 'metadata', 'simulated:true', '2027-01-02 18:12:57.838361+00', 1);
INSERT INTO public.job_labels VALUES (2, 'metadata', 'tube:007', '2027-01-02 18:12:57.838361+00', 1);
INSERT INTO public.job_labels VALUES (2, 'plate_id', 'simulated-1', '2027-01-02 18:12:57.838361+00', 1);
INSERT INTO public.job_labels VALUES (2, 'plate_id', 'simulated-2', '2027-01-02 18:12:57.838361+00', 1);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp1","Qube"]', '2027-01-02 18:12:57.838361+00', 1);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp1",null]', '2027-01-02 18:12:57.838361+00', 1);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp2","Qube"]', '2027-01-02 18:12:57.838361+00', 1);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp2",null]', '2027-01-02 18:12:57.838361+00', 1);
INSERT INTO public.job_labels VALUES (2, 'setup', '[null,"Qube"]', '2027-01-02 18:12:57.838361+00', 1);
INSERT INTO public.job_labels VALUES (2, 'metadata', 'simulated:true', '2027-01-02 18:12:58.372207+00', 2);
INSERT INTO public.job_labels VALUES (2, 'metadata', 'tube:007', '2027-01-02 18:12:58.372207+00', 2);
INSERT INTO public.job_labels VALUES (2, 'plate_id', 'simulated-2', '2027-01-02 18:12:58.372207+00', 2);
INSERT INTO public.job_labels VALUES (2, 'plate_id', 'simulated-repeat', '2027-01-02 18:12:58.372207+00', 2);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp1","Qube"]', '2027-01-02 18:12:58.372207+00', 2);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp1",null]', '2027-01-02 18:12:58.372207+00', 2);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp2","Qube"]', '2027-01-02 18:12:58.372207+00', 2);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp2",null]', '2027-01-02 18:12:58.372207+00', 2);
INSERT INTO public.job_labels VALUES (2, 'setup', '[null,"Qube"]', '2027-01-02 18:12:58.372207+00', 2);
INSERT INTO public.job_labels VALUES (2, 'plate_id', 'simulated-1', '2027-01-02 18:13:00.924642+00', 3);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp1",null]', '2027-01-02 18:13:00.924642+00', 3);
INSERT INTO public.job_labels VALUES (2, 'metadata', 'seed:4', '2027-01-02 18:13:01.265108+00', 4);
INSERT INTO public.job_labels VALUES (2, 'metadata', 'simulated:true', '2027-01-02 18:13:01.265108+00', 4);
INSERT INTO public.job_labels VALUES (3, 'metadata', 'seed:5', '2027-01-02 18:13:01.358326+00', 6);
INSERT INTO public.job_labels VALUES (3, 'metadata', 'simulated:true', '2027-01-02 18:13:01.358326+00', 6);
INSERT INTO public.job_labels VALUES (3, 'plate_id', 'simulated-1', '2027-01-02 18:13:01.358326+00', 6);
INSERT INTO public.job_labels VALUES (3, 'setup', '["snp1",null]', '2027-01-02 18:13:01.358326+00', 6);
INSERT INTO public.jobs VALUES (1, '12d985ab-71b3-431d-9d9a-91a0efceaf38', 2, 'done', 1, 1, false, 2, 48, '2027-01-02 18:12:57.838361+00', '2027-01-02 18:12:57.838361+00', '2027-01-02 18:12:58.012422+00', '2027-01-02 18:12:57.838361+00', 'wheat', 'order-1', '53a3bdae36b2121c56650417cbf772b5cd86bbe8740f2fdda8002ac9d17ac5f3', 'order-1', NULL, NULL, '{"pass":2,"review":0,"fail":0}', '[]', '{"simulated":true,"seed":1}', '{"engine_version":"0.1.0","options":{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":"latest","details":false,"ploidy":2},"external_id":"order-1","metadata":{"simulated":true,"seed":1},"qc":{"samples":[{"sample":"=O''Neil, \"é\"","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0001","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0002","wells":2,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0003","wells":2,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0004","wells":2,"call_rate":0.5,"heterozygosity":1.0},{"sample":"SIM0005","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0006","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0007","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0008","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0009","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0010","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0011","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0012","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0013","wells":2,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0014","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0015","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0016","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0017","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0018","wells":2,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0019","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0020","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0021","wells":2,"call_rate":1.0,"heterozygosity":0.5}],"replicate_conflicts":[]}}', NULL, '53a3bdae36b2121c56650417cbf772b5cd86bbe8740f2fdda8002ac9d17ac5f3', NULL, '[]', 0, NULL, NULL, '2 plates');
INSERT INTO public.jobs VALUES (2, 'cd41e1b0-1791-4c8b-8174-487154780c0f', 2, 'done', 1, 1, false, 2, 48, '2027-01-02 18:12:58.372207+00', '2027-01-02 18:12:58.372207+00', '2027-01-02 18:12:58.413228+00', '2027-01-02 18:12:58.372207+00', 'wheat', NULL, NULL, NULL, NULL, NULL, '{"pass":2,"review":0,"fail":0}', '[]', NULL, '{"engine_version":"0.1.0","options":{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":1,"details":false},"qc":{"samples":[{"sample":"=O''Neil, \"é\"","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0001","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0002","wells":2,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0003","wells":2,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0004","wells":2,"call_rate":0.5,"heterozygosity":1.0},{"sample":"SIM0005","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0006","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0007","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0008","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0009","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0010","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0011","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0012","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0013","wells":2,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0014","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0015","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0016","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0017","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0018","wells":2,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0019","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0020","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0021","wells":2,"call_rate":1.0,"heterozygosity":0.5}],"replicate_conflicts":[]}}', NULL, '9e648cceea2294749ab2ede083205c2c042139ca23dd8870237592f666e9bb8c', NULL, '["12d985ab-71b3-431d-9d9a-91a0efceaf38"]', 0, NULL, NULL, '2 plates');
INSERT INTO public.jobs VALUES (3, '1d31dcae-6a61-468e-b41f-54e6c155b5f0', 2, 'done', 1, 1, false, 1, 12, '2027-01-02 18:13:00.924642+00', '2027-01-02 18:13:00.924642+00', '2027-01-02 18:13:00.970899+00', '2027-01-02 18:13:00.924642+00', 'wheat', NULL, NULL, NULL, 'simulated.csv', NULL, '{"pass":0,"review":1,"fail":0}', '[]', NULL, '{"engine_version":"0.1.0","options":{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":"latest","details":false},"qc":{"samples":[{"sample":"SIM0001","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0002","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0003","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0004","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0005","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0006","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0007","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0008","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0009","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0010","wells":1,"call_rate":1.0,"heterozygosity":0.0}],"replicate_conflicts":[]}}', 'Trial', 'e91204598f0ab36f95bf15b8b8c3e5989da8794d21f47079fdce2bd626ff4335', '{}', '[]', 0, NULL, NULL, '1 plate');
INSERT INTO public.jobs VALUES (4, '75d4584d-df45-490e-be38-343650de0a84', 2, 'cancelled', 1, 0, false, 1, 4, '2027-01-02 18:13:01.265108+00', NULL, '2027-01-02 18:13:01.28658+00', '2027-01-02 18:13:01.265108+00', 'wheat', NULL, NULL, NULL, NULL, NULL, NULL, '[]', '{"simulated":true,"seed":4}', NULL, NULL, '53dc90d342596805b55addcd630c6ff589b6f6a37683c06717923ed5bc72d83d', NULL, '[]', NULL, NULL, NULL, '1 plate');
INSERT INTO public.jobs VALUES (6, 'f3bf7dfc-e0ef-49ac-9641-ff8d1fbbe096', 3, 'done', 1, 1, false, 1, 24, '2027-01-02 18:13:01.358326+00', '2027-01-02 18:13:01.358326+00', '2027-01-02 18:13:01.397609+00', '2027-01-02 18:13:01.358326+00', 'potato', NULL, NULL, NULL, NULL, NULL, '{"pass":1,"review":0,"fail":0}', '[]', '{"simulated":true,"seed":5}', '{"engine_version":"0.1.0","options":{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":"latest","details":true,"ploidy":4},"metadata":{"simulated":true,"seed":5},"qc":{"samples":[{"sample":"SIM0001","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0002","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0003","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0004","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0005","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0006","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0007","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0008","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0009","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0010","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0011","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0012","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0013","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0014","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0015","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0016","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0017","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0018","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0019","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0020","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0021","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0022","wells":1,"call_rate":1.0,"heterozygosity":1.0}],"replicate_conflicts":[]}}', NULL, '983eed91427483e7786db5d46e669267328a116b5ddaf9a1b1960b6107def39d', NULL, '[]', 0, NULL, NULL, '1 plate');
INSERT INTO public.keys VALUES (1, 1, 'ORTHOCALL_API_KEY', 'admin', NULL, '0f268fd03c3d0b0b5f6620f95068800a7a8eb6ffab061f7e7530eb162065c554', '2027-01-02 18:12:57.355112+00', 'the operator', NULL, NULL, NULL);
INSERT INTO public.keys VALUES (2, 2, 'wheat', 'admin', 'kept-databa', 'feff57f9147f4a6f110fb0e688f1b74f230cbb4fa9bd5203cf058ac9857478c6', '2027-01-02 18:12:57.589441+00', 'the operator', NULL, NULL, NULL);
INSERT INTO public.keys VALUES (3, 3, 'potato', 'admin', 'kept-databa', '994979768ce395c62cd66994fb2bd01c126959e72b8d30208360fcb475e82e36', '2027-01-02 18:12:57.600636+00', 'the operator', NULL, NULL, NULL);
INSERT INTO public.keys VALUES (4, 2, 'reviewer', 'review', 'kept-databa', 'fbf397652467a2ea1074544d276c6ad8a990fc90b2536978bcdbfaac2e76d357', '2027-01-02 18:12:57.603845+00', 'the operator', NULL, NULL, NULL);
INSERT INTO public.keys VALUES (5, 2, 'revoked', 'read', 'kept-databa', 'c6eb34bc347d908ce06ef3ab2d8f91bc091a2ee48bf967dfea208bf6bcf3715b', '2027-01-02 18:12:57.60673+00', 'the operator', NULL, '2027-01-02 18:12:57.804354+00', 'wheat');
INSERT INTO public.layouts VALUES (10000000, 1, '{"origin":{"x":0.2360947635024786,"y":0.2139946836978197},"genotypes":[{"dosage":0,"x":1.0961052364975215,"y":0.0364053163021803,"scatter":0.029380595506045555,"variation":0.0,"wells":3},{"dosage":1,"x":0.7123052364975214,"y":0.7074053163021803,"scatter":0.021699230419803647,"variation":0.0,"wells":13},{"dosage":2,"x":0.04540523649752137,"y":1.0992053163021802,"scatter":0.02848362784184122,"variation":0.0,"wells":3}]}', '2027-01-02 18:12:58.348038+00');
INSERT INTO public.memories VALUES (1, 2, 'snp1', 'A', 'G', 2, 'Qube', 1);
INSERT INTO public.mends VALUES (1, 2, '1d31dcae-6a61-468e-b41f-54e6c155b5f0', NULL, 'rename', 'SIM0003', 'Renamed', NULL, '[[30000000,2,"SIM0003"]]', NULL, NULL, 'reviewer', '2027-01-02 18:13:01.195618+00', NULL, NULL, NULL);
INSERT INTO public.mends VALUES (2, 2, '1d31dcae-6a61-468e-b41f-54e6c155b5f0', NULL, 'exclude', 'Renamed', NULL, NULL, NULL, NULL, NULL, 'reviewer', '2027-01-02 18:13:01.240124+00', NULL, NULL, NULL);
INSERT INTO public.overrides VALUES (10000000, 1, 1);
INSERT INTO public.overrides VALUES (10000000, 2, NULL);
INSERT INTO public.projects VALUES (1, 'default', '2027-01-02 18:12:57.320456+00');
INSERT INTO public.projects VALUES (2, 'wheat', '2027-01-02 18:12:57.58601+00');
INSERT INTO public.projects VALUES (3, 'potato', '2027-01-02 18:12:57.599522+00');
INSERT INTO public.recounts VALUES (10000000, '{"clusters":[{"dosage":0,"angle":2.301121019718639,"spread":0.018237068550661206,"weight":0.15789473684210525,"count":3,"centre":{"x":1.337833335623145,"y":0.2582666666712612}},{"dosage":1,"angle":47.85826118992732,"spread":0.18329630512744188,"weight":0.6842105263157895,"count":13,"centre":{"x":0.8916461523622274,"y":0.9384461548179388}},{"dosage":2,"angle":87.68281500668984,"spread":0.0038146679144119844,"weight":0.15789473684210525,"count":3,"centre":{"x":0.2799666665960103,"y":1.2981999982148409}}],"qc":{"samples":20,"called":18,"call_rate":0.9,"genotype_counts":[3,12,3],"allele_frequency":0.5,"separation":34.273,"mean_silhouette":0.9819,"proportion_test":{"kind":"hardy_weinberg","p_value":0.4912971242158932},"drift":null},"vendor":{"compared":1,"disagreeing_wells":[],"only_vendor_called":0,"only_we_called":0,"not_compared":0,"unread_calls":[]}}');
INSERT INTO public.reference_versions VALUES (1, 1, '{"assay":"snp1","alleles":{"x":"A","y":"G"},"ploidy":2,"instrument":"Qube","version":1,"plates":1,"origin":{"x":0.2360947635024786,"y":0.2139946836978197},"genotypes":[{"dosage":0,"x":1.0961052364975215,"y":0.0364053163021803,"scatter":0.029380595506045555,"variation":0.04804989520289199,"wells":3},{"dosage":1,"x":0.7123052364975214,"y":0.7074053163021803,"scatter":0.021699230419803647,"variation":0.04242033763003812,"wells":13},{"dosage":2,"x":0.04540523649752137,"y":1.0992053163021802,"scatter":0.02848362784184122,"variation":0.04786952736264605,"wells":3}]}', '2027-01-02 18:12:58.354426+00', 'reviewer', 'Plate 0 of job 12d985ab-71b3-431d-9d9a-91a0efceaf38 was approved.');
INSERT INTO public.revisions VALUES (2, 'sheets', 2479078154882661851);
INSERT INTO public.revisions VALUES (2, 'reads', 3079521963985649145);
INSERT INTO public.revisions VALUES (3, 'reads', 2160716244829923775);
INSERT INTO public.runs VALUES (10000000, 1, '2027-01-02 18:12:57.929829+00', '0.1.0', '{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":"latest","details":false,"ploidy":2}', '{"plate_id":"simulated-1","assay":"snp1","read":1,"alleles":{"x":"A","y":"G"},"instrument":"Qube","read_at":"2026-03-02","metadata":{"simulated":true},"ploidy":2,"ploidy_source":"options","status":"pass","reason":null,"flags":[],"origin":{"x":0.236084314994514,"y":0.21397478971630335},"clusters":[{"dosage":0,"angle":2.1893082559228523,"spread":0.01611233490984887,"weight":0.19047619047619047,"count":4,"centre":{"x":1.2850250033661723,"y":0.2540750000625849}},{"dosage":1,"angle":44.79348326813602,"spread":0.018582596443593502,"weight":0.6190476190476191,"count":13,"centre":{"x":0.9415615377947688,"y":0.9143846156075597}},{"dosage":2,"angle":87.56414009144342,"spread":0.005144545255461708,"weight":0.19047619047619047,"count":4,"centre":{"x":0.2812749999575317,"y":1.2762999990954995}}],"qc":{"samples":21,"called":20,"call_rate":0.9523809523809523,"genotype_counts":[4,12,4],"allele_frequency":0.5,"separation":34.8076,"mean_silhouette":0.9824,"proportion_test":{"kind":"hardy_weinberg","p_value":0.37109336952269756},"drift":null},"reference_version":null,"current_read":true,"best_read":true,"released":true,"alleles_source":"entry","vendor":{"compared":1,"disagreeing_wells":[],"only_vendor_called":0,"only_we_called":0,"not_compared":0,"unread_calls":[]}}');
INSERT INTO public.runs VALUES (10000001, 1, '2027-01-02 18:12:57.929829+00', '0.1.0', '{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":"latest","details":false,"ploidy":2}', '{"plate_id":"simulated-2","assay":"snp2","read":1,"alleles":{"x":"A","y":"G"},"instrument":"Qube","read_at":"2026-03-02","metadata":{"simulated":true},"ploidy":2,"ploidy_source":"options","status":"pass","reason":null,"flags":[],"origin":{"x":0.24728336557745934,"y":0.21763400174677372},"clusters":[{"dosage":0,"angle":2.275691273452604,"spread":0.01655372732784599,"weight":0.5454545454545454,"count":12,"centre":{"x":1.2812999971210957,"y":0.2587250000797212}},{"dosage":1,"angle":44.73442295675305,"spread":0.016660075285471976,"weight":0.4090909090909091,"count":9,"centre":{"x":0.9487444460391998,"y":0.9126222226768732}},{"dosage":2,"angle":87.3875859781112,"spread":0.0,"weight":0.045454545454545456,"count":1,"centre":{"x":0.28579999995417893,"y":1.0618000011891127}}],"qc":{"samples":21,"called":21,"call_rate":1.0,"genotype_counts":[11,9,1],"allele_frequency":0.2619047619047619,"separation":26.4408,"mean_silhouette":0.981,"proportion_test":{"kind":"hardy_weinberg","p_value":0.6190271355030819},"drift":null},"reference_version":null,"current_read":true,"best_read":true,"released":true,"alleles_source":"entry"}');
INSERT INTO public.runs VALUES (10000000, 2, '2027-01-02 18:12:58.190296+00', '0.1.0', '{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":"none","details":false,"ploidy":2}', '{"plate_id":"simulated-1","assay":"snp1","read":1,"alleles":{"x":"A","y":"G"},"instrument":"Qube","read_at":"2026-03-02","metadata":{"simulated":true},"ploidy":2,"ploidy_source":"options","status":"pass","reason":null,"flags":[],"origin":{"x":0.2360947635024786,"y":0.2139946836978197},"clusters":[{"dosage":0,"angle":2.188244967265992,"spread":0.016111563076265156,"weight":0.2,"count":4,"centre":{"x":1.2850249987095594,"y":0.2540750000625849}},{"dosage":1,"angle":44.82432816809636,"spread":0.019222905160859227,"weight":0.6,"count":12,"centre":{"x":0.9421833325177431,"y":0.9157666657119989}},{"dosage":2,"angle":87.56465705763333,"spread":0.005144061811733991,"weight":0.2,"count":4,"centre":{"x":0.2812749999575317,"y":1.276300000026822}}],"qc":{"samples":20,"called":19,"call_rate":0.95,"genotype_counts":[4,11,4],"allele_frequency":0.5,"separation":34.273,"mean_silhouette":0.9819,"proportion_test":{"kind":"hardy_weinberg","p_value":0.4912971242158932},"drift":null},"reference_version":null,"current_read":true,"best_read":true,"released":true,"alleles_source":"entry","vendor":{"compared":1,"disagreeing_wells":[],"only_vendor_called":0,"only_we_called":0,"not_compared":0,"unread_calls":[]}}');
INSERT INTO public.runs VALUES (20000000, 1, '2027-01-02 18:12:58.386358+00', '0.1.0', '{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":1,"details":false}', '{"plate_id":"simulated-2","assay":"snp2","read":2,"alleles":{"x":"A","y":"G"},"instrument":"Qube","read_at":"2026-03-02","metadata":{"simulated":true},"ploidy":2,"ploidy_source":"default","status":"pass","reason":null,"flags":[],"origin":{"x":0.24728336557745934,"y":0.21763400174677372},"clusters":[{"dosage":0,"angle":2.275691273452604,"spread":0.01655372732784599,"weight":0.5454545454545454,"count":12,"centre":{"x":1.2812999971210957,"y":0.2587250000797212}},{"dosage":1,"angle":44.73442295675305,"spread":0.016660075285471976,"weight":0.4090909090909091,"count":9,"centre":{"x":0.9487444460391998,"y":0.9126222226768732}},{"dosage":2,"angle":87.3875859781112,"spread":0.0,"weight":0.045454545454545456,"count":1,"centre":{"x":0.28579999995417893,"y":1.0618000011891127}}],"qc":{"samples":21,"called":21,"call_rate":1.0,"genotype_counts":[11,9,1],"allele_frequency":0.2619047619047619,"separation":26.4408,"mean_silhouette":0.981,"proportion_test":{"kind":"hardy_weinberg","p_value":0.6190271355030819},"drift":null},"reference_version":null,"current_read":true,"best_read":true,"released":true,"alleles_source":"entry"}');
INSERT INTO public.runs VALUES (20000001, 1, '2027-01-02 18:12:58.386358+00', '0.1.0', '{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":1,"details":false}', '{"plate_id":"simulated-repeat","assay":"snp1","read":1,"alleles":{"x":"A","y":"G"},"instrument":"Qube","read_at":"2026-03-09","metadata":{"simulated":true},"ploidy":2,"ploidy_source":"default","status":"pass","reason":null,"flags":[],"origin":{"x":0.2407252350822091,"y":0.22731237672269344},"clusters":[{"dosage":0,"angle":2.016158361008235,"spread":0.015989826526492834,"weight":0.19047619047619047,"count":4,"centre":{"x":1.2850250015035272,"y":0.2640750000718981}},{"dosage":1,"angle":44.84572336723348,"spread":0.01855100691318512,"weight":0.6190476190476191,"count":13,"centre":{"x":0.941561539657414,"y":0.9243846144527197}},{"dosage":2,"angle":87.80715483604811,"spread":0.004917707381537184,"weight":0.19047619047619047,"count":4,"centre":{"x":0.2812749999575317,"y":1.2863000016659498}}],"qc":{"samples":21,"called":20,"call_rate":0.9523809523809523,"genotype_counts":[4,12,4],"allele_frequency":0.5,"separation":34.5809,"mean_silhouette":0.9825,"proportion_test":{"kind":"hardy_weinberg","p_value":0.37109336952269756},"drift":0.3307},"reference_version":1,"current_read":true,"best_read":true,"released":true,"alleles_source":"entry","vendor":{"compared":1,"disagreeing_wells":[],"only_vendor_called":0,"only_we_called":0,"not_compared":0,"unread_calls":[]}}');
INSERT INTO public.runs VALUES (30000000, 1, '2027-01-02 18:13:00.957217+00', '0.1.0', '{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":"latest","details":false}', '{"plate_id":"simulated-1","assay":"snp1","alleles":{"x":"A","y":"G"},"ploidy":2,"ploidy_source":"default","status":"review","reason":"naming_in_doubt","flags":[{"code":"naming_in_doubt","severity":"review","message":"Nothing proves the names: the A/G cluster could be G/G. Check the plot. NTCs, controls and the assay''s other plates help.","clusters":[1],"renaming":{"chance":0.0298,"clusters":[{"dosage":1,"new_dosage":2}]}}],"origin":{"x":0.22801389452069998,"y":0.22069393284618855},"clusters":[{"dosage":0,"angle":1.9649226538525477,"spread":0.02590554009657353,"weight":0.6,"count":6,"centre":{"x":1.2090166648849845,"y":0.25435000006109476}},{"dosage":1,"angle":44.479966498320486,"spread":0.019205008051358163,"weight":0.4,"count":4,"centre":{"x":0.9745500003919005,"y":0.9537999983876944}}],"qc":{"samples":10,"called":10,"call_rate":1.0,"genotype_counts":[6,4,0],"allele_frequency":0.2,"separation":27.427,"mean_silhouette":0.9698,"proportion_test":{"kind":"hardy_weinberg","p_value":0.42919530044034926},"drift":null},"reference_version":null,"current_read":true,"best_read":true,"released":false,"alleles_source":"entry","vendor":{"compared":10,"disagreeing_wells":[],"only_vendor_called":0,"only_we_called":0,"not_compared":0,"unread_calls":[]}}');
INSERT INTO public.runs VALUES (60000000, 1, '2027-01-02 18:13:01.380185+00', '0.1.0', '{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":"latest","details":true,"ploidy":4}', '{"plate_id":"simulated-1","assay":"snp1","alleles":{"x":"A","y":"G"},"metadata":{"simulated":true},"ploidy":4,"ploidy_source":"options","status":"pass","reason":null,"flags":[],"origin":{"x":0.245539840310812,"y":0.21666213404387236},"clusters":[{"dosage":0,"angle":2.3054860009418228,"spread":0.0,"weight":0.045454545454545456,"count":1,"centre":{"x":1.458600003272295,"y":0.2654999999795109}},{"dosage":1,"angle":30.27949890736722,"spread":0.011110769642982632,"weight":0.13636363636363635,"count":3,"centre":{"x":1.0949333347380161,"y":0.7125999992713332}},{"dosage":2,"angle":44.190880142593,"spread":0.014091672783251852,"weight":0.2727272727272727,"count":6,"centre":{"x":0.9835666678845882,"y":0.9341333350166678}},{"dosage":3,"angle":60.496519083441015,"spread":0.02103167411405593,"weight":0.36363636363636365,"count":8,"centre":{"x":0.743087500333786,"y":1.0959499990567565}},{"dosage":4,"angle":87.45815705411297,"spread":0.006116572505561635,"weight":0.18181818181818182,"count":4,"centre":{"x":0.28780000004917383,"y":1.1686249999329448}}],"qc":{"samples":22,"called":22,"call_rate":1.0,"genotype_counts":[1,3,6,8,4],"allele_frequency":0.625,"separation":12.1695,"mean_silhouette":0.9574,"proportion_test":{"kind":"hardy_weinberg","p_value":0.7827663515843943},"drift":null},"reference_version":null,"current_read":true,"best_read":true,"released":true,"alleles_source":"entry"}');
INSERT INTO public.sample_records VALUES (2, '', 'SIM0001', '{"sample":"SIM0001","sex":"F","metadata":{"plot":"7"}}');
INSERT INTO public.sample_totals VALUES (2, '=O''Neil, "é"', 2, 2, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0011', 3, 3, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0012', 3, 3, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0013', 3, 3, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0014', 3, 3, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0015', 3, 3, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0016', 3, 3, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0017', 3, 3, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0018', 3, 3, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0019', 3, 3, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0020', 3, 3, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0021', 3, 3, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0022', 0, 0, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0001', 2, 2, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0002', 4, 4, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0004', 4, 2, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0005', 4, 4, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0006', 4, 4, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0007', 4, 4, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0008', 4, 4, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0009', 4, 4, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0010', 4, 4, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'SIM0003', 3, 3, DEFAULT);
INSERT INTO public.sample_totals VALUES (2, 'Renamed', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0001', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0002', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0003', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0004', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0005', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0006', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0007', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0008', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0009', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0010', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0011', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0012', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0013', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0014', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0015', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0016', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0017', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0018', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0019', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0020', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0021', 1, 1, DEFAULT);
INSERT INTO public.sample_totals VALUES (3, 'SIM0022', 1, 1, DEFAULT);
INSERT INTO public.totals VALUES (2, 'snp1', 'Qube', 2, 0, 0, 42, 40, 1, 0.3307);
INSERT INTO public.totals VALUES (2, '', 'Qube', 3, 0, 0, 63, 61, 1, 0.3307);
INSERT INTO public.totals VALUES (2, 'snp2', '', 1, 0, 0, 21, 21, 0, 0);
INSERT INTO public.totals VALUES (2, 'snp2', 'Qube', 1, 0, 0, 21, 21, 0, 0);
INSERT INTO public.totals VALUES (2, '', '', 4, 1, 0, 73, 71, 1, 0.3307);
INSERT INTO public.totals VALUES (2, 'snp1', '', 3, 1, 0, 52, 50, 1, 0.3307);
INSERT INTO public.totals VALUES (3, '', '', 1, 0, 0, 22, 22, 0, 0);
INSERT INTO public.totals VALUES (3, 'snp1', '', 1, 0, 0, 22, 22, 0, 0);
INSERT INTO public.webhooks VALUES (1, 2, 'http://127.0.0.1:34083/hook', '["job.finished"]', 'whsec_bWFkZSB1cCBmb3IgdGhlIGtlcHQgZGF0YWJhc2U=', '2027-01-02 18:12:57.663364+00', 'wheat', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 0, 2, 1.2423, 0.2796, 0.9998, 0, 'A01', '=O''Neil, "é"', 'sample', NULL, '{"vendor_call":"A:A","metadata":{"tube":"007"}}');
INSERT INTO public.wells VALUES (10000000, 1, 1, 2, 0.2852, 1.2106, 0.9999, 2, 'A02', 'SIM0002', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 2, 2, 1.1266, 0.2415, 0.9997, 0, 'A03', 'SIM0003', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 3, 2, NULL, NULL, NULL, NULL, 'A04', 'SIM0004', 'sample', 'failed_read', NULL);
INSERT INTO public.wells VALUES (10000000, 1, 4, 2, 0.9341, 0.8978, 1, 1, 'A05', 'SIM0005', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 5, 2, 1.3322, 0.2504, 0.9999, 0, 'A06', 'SIM0006', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 6, 2, 0.946, 0.9214, 1, 1, 'A07', 'SIM0007', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 7, 2, 0.9815, 1.0123, 0.9999, 1, 'A08', 'SIM0008', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 8, 2, 0.2769, 1.3477, 0.9999, 2, 'A09', 'SIM0009', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 9, 2, 0.9875, 0.9575, 1, 1, 'A10', 'SIM0010', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 10, 2, 0.8884, 0.8767, 1, 1, 'A11', 'SIM0011', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 11, 2, 0.8694, 0.8112, 0.9999, 1, 'A12', 'SIM0012', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 12, 2, 1.439, 0.2448, 0.9998, 0, 'B01', 'SIM0013', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 13, 2, 0.9498, 0.9229, 1, 1, 'B02', 'SIM0014', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 14, 2, 0.9169, 0.8829, 1, 1, 'B03', 'SIM0015', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 15, 2, 0.2815, 1.2337, 0.9999, 2, 'B04', 'SIM0016', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 16, 2, 0.9484, 0.9058, 1, 1, 'B05', 'SIM0017', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 17, 2, 0.2815, 1.3132, 0.9999, 2, 'B06', 'SIM0018', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 18, 2, 0.9686, 0.9118, 1, 1, 'B07', 'SIM0019', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 19, 2, 0.9752, 0.9235, 1, 1, 'B08', 'SIM0020', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 20, 2, 0.9032, 0.8701, 1, 1, 'B09', 'SIM0021', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 21, 2, 0.9713, 0.9931, 0.9999, 1, 'B10', 'SIM0022', 'control', NULL, '{"expected_dosage":1}');
INSERT INTO public.wells VALUES (10000000, 1, 22, 2, 0.2387, 0.2262, NULL, NULL, 'B11', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (10000000, 1, 23, 2, 0.2444, 0.211, NULL, NULL, 'B12', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (10000001, 1, 0, 2, 1.2432, 0.2674, 1, 0, 'A01', 'SIM0001', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 1, 2, 1.3016, 0.2479, 1, 0, 'A02', 'SIM0002', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 2, 2, 1.4174, 0.2898, 0.9998, 0, 'A03', 'SIM0003', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 3, 2, 0.8125, 0.78, 0.9988, 1, 'A04', 'SIM0004', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 4, 2, 0.9933, 0.9215, 0.9991, 1, 'A05', 'SIM0005', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 5, 2, 0.9019, 0.8442, 0.9991, 1, 'A06', 'SIM0006', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 6, 2, 1.3212, 0.2908, 0.9999, 0, 'A07', 'SIM0007', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 7, 2, 0.875, 0.8403, 0.9991, 1, 'A08', 'SIM0008', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 8, 2, 0.912, 0.9175, 0.9991, 1, 'A09', 'SIM0009', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 9, 2, 1.2876, 0.267, 1, 0, 'A10', 'SIM0010', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 10, 2, 1.0105, 0.9682, 0.9991, 1, 'A11', 'SIM0011', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 11, 2, 1.2537, 0.2521, 1, 0, 'A12', 'SIM0012', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 12, 2, 1.1732, 0.235, 0.9999, 0, 'B01', 'SIM0013', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 13, 2, 1.2113, 0.2477, 1, 0, 'B02', 'SIM0014', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 14, 2, 1.0448, 1.0022, 0.999, 1, 'B03', 'SIM0015', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 15, 2, 0.9759, 0.9275, 0.9991, 1, 'B04', 'SIM0016', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 16, 2, 0.2858, 1.0618, 0.9783, 2, 'B05', 'SIM0017', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 17, 2, 1.3414, 0.232, 0.9999, 0, 'B06', 'SIM0018', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 18, 2, 1.291, 0.2519, 1, 0, 'B07', 'SIM0019', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 19, 2, 1.0128, 1.0122, 0.999, 1, 'B08', 'SIM0020', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 20, 2, 1.2097, 0.2605, 1, 0, 'B09', 'SIM0021', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 21, 2, 1.3243, 0.2626, 1, 0, 'B10', 'SIM0022', 'control', NULL, '{"expected_dosage":0}');
INSERT INTO public.wells VALUES (10000001, 1, 22, 2, 0.255, 0.2213, NULL, NULL, 'B11', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (10000001, 1, 23, 2, 0.2523, 0.2247, NULL, NULL, 'B12', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (10000000, 2, 0, 2, 1.2423, 0.2796, 0.9998, 0, 'A01', '=O''Neil, "é"', 'sample', NULL, '{"vendor_call":"A:A","metadata":{"tube":"007"}}');
INSERT INTO public.wells VALUES (10000000, 2, 1, 2, 0.2852, 1.2106, 0.9999, 2, 'A02', 'SIM0002', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 2, 2, 1.1266, 0.2415, 0.9998, 0, 'A03', 'SIM0003', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 3, 2, NULL, NULL, NULL, NULL, 'A04', 'SIM0004', 'sample', 'failed_read', NULL);
INSERT INTO public.wells VALUES (10000000, 2, 4, 2, 0.9341, 0.8978, NULL, NULL, 'A05', 'SIM0005', 'omit', 'omitted', NULL);
INSERT INTO public.wells VALUES (10000000, 2, 5, 2, 1.3322, 0.2504, 0.9999, 0, 'A06', 'SIM0006', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 6, 2, 0.946, 0.9214, 1, 1, 'A07', 'SIM0007', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 7, 2, 0.9815, 1.0123, 0.9999, 1, 'A08', 'SIM0008', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 8, 2, 0.2769, 1.3477, 0.9999, 2, 'A09', 'SIM0009', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 9, 2, 0.9875, 0.9575, 1, 1, 'A10', 'SIM0010', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 10, 2, 0.8884, 0.8767, 1, 1, 'A11', 'SIM0011', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 11, 2, 0.8694, 0.8112, 0.9999, 1, 'A12', 'SIM0012', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 12, 2, 1.439, 0.2448, 0.9998, 0, 'B01', 'SIM0013', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 13, 2, 0.9498, 0.9229, 1, 1, 'B02', 'SIM0014', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 14, 2, 0.9169, 0.8829, 1, 1, 'B03', 'SIM0015', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 15, 2, 0.2815, 1.2337, 0.9999, 2, 'B04', 'SIM0016', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 16, 2, 0.9484, 0.9058, 1, 1, 'B05', 'SIM0017', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 17, 2, 0.2815, 1.3132, 0.9999, 2, 'B06', 'SIM0018', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 18, 2, 0.9686, 0.9118, 1, 1, 'B07', 'SIM0019', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 19, 2, 0.9752, 0.9235, 1, 1, 'B08', 'SIM0020', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 20, 2, 0.9032, 0.8701, 1, 1, 'B09', 'SIM0021', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 21, 2, 0.9713, 0.9931, 0.9999, 1, 'B10', 'SIM0022', 'control', NULL, '{"expected_dosage":1}');
INSERT INTO public.wells VALUES (10000000, 2, 22, 2, 0.2387, 0.2262, NULL, NULL, 'B11', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (10000000, 2, 23, 2, 0.2444, 0.211, NULL, NULL, 'B12', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (20000000, 1, 0, 2, 1.2432, 0.2674, 1, 0, 'A01', 'SIM0001', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 1, 2, 1.3016, 0.2479, 1, 0, 'A02', 'SIM0002', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 2, 2, 1.4174, 0.2898, 0.9998, 0, 'A03', 'SIM0003', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 3, 2, 0.8125, 0.78, 0.9988, 1, 'A04', 'SIM0004', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 4, 2, 0.9933, 0.9215, 0.9991, 1, 'A05', 'SIM0005', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 5, 2, 0.9019, 0.8442, 0.9991, 1, 'A06', 'SIM0006', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 6, 2, 1.3212, 0.2908, 0.9999, 0, 'A07', 'SIM0007', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 7, 2, 0.875, 0.8403, 0.9991, 1, 'A08', 'SIM0008', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 8, 2, 0.912, 0.9175, 0.9991, 1, 'A09', 'SIM0009', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 9, 2, 1.2876, 0.267, 1, 0, 'A10', 'SIM0010', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 10, 2, 1.0105, 0.9682, 0.9991, 1, 'A11', 'SIM0011', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 11, 2, 1.2537, 0.2521, 1, 0, 'A12', 'SIM0012', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 12, 2, 1.1732, 0.235, 0.9999, 0, 'B01', 'SIM0013', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 13, 2, 1.2113, 0.2477, 1, 0, 'B02', 'SIM0014', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 14, 2, 1.0448, 1.0022, 0.999, 1, 'B03', 'SIM0015', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 15, 2, 0.9759, 0.9275, 0.9991, 1, 'B04', 'SIM0016', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 16, 2, 0.2858, 1.0618, 0.9783, 2, 'B05', 'SIM0017', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 17, 2, 1.3414, 0.232, 0.9999, 0, 'B06', 'SIM0018', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 18, 2, 1.291, 0.2519, 1, 0, 'B07', 'SIM0019', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 19, 2, 1.0128, 1.0122, 0.999, 1, 'B08', 'SIM0020', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 20, 2, 1.2097, 0.2605, 1, 0, 'B09', 'SIM0021', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 21, 2, 1.3243, 0.2626, 1, 0, 'B10', 'SIM0022', 'control', NULL, '{"expected_dosage":0}');
INSERT INTO public.wells VALUES (20000000, 1, 22, 2, 0.255, 0.2213, NULL, NULL, 'B11', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (20000000, 1, 23, 2, 0.2523, 0.2247, NULL, NULL, 'B12', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (20000001, 1, 0, 2, 1.2423, 0.2896, 0.9998, 0, 'A01', '=O''Neil, "é"', 'sample', NULL, '{"vendor_call":"A:A","metadata":{"tube":"007"}}');
INSERT INTO public.wells VALUES (20000001, 1, 1, 2, 0.2852, 1.2206, 0.9999, 2, 'A02', 'SIM0002', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 2, 2, 1.1266, 0.2515, 0.9998, 0, 'A03', 'SIM0003', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 3, 2, NULL, NULL, NULL, NULL, 'A04', 'SIM0004', 'sample', 'failed_read', NULL);
INSERT INTO public.wells VALUES (20000001, 1, 4, 2, 0.9341, 0.9078, 1, 1, 'A05', 'SIM0005', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 5, 2, 1.3322, 0.2604, 0.9999, 0, 'A06', 'SIM0006', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 6, 2, 0.946, 0.9314, 1, 1, 'A07', 'SIM0007', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 7, 2, 0.9815, 1.0223, 0.9999, 1, 'A08', 'SIM0008', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 8, 2, 0.2769, 1.3577, 0.9999, 2, 'A09', 'SIM0009', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 9, 2, 0.9875, 0.9675, 1, 1, 'A10', 'SIM0010', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 10, 2, 0.8884, 0.8867, 1, 1, 'A11', 'SIM0011', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 11, 2, 0.8694, 0.8212, 0.9999, 1, 'A12', 'SIM0012', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 12, 2, 1.439, 0.2548, 0.9998, 0, 'B01', 'SIM0013', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 13, 2, 0.9498, 0.9329, 1, 1, 'B02', 'SIM0014', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 14, 2, 0.9169, 0.8929, 1, 1, 'B03', 'SIM0015', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 15, 2, 0.2815, 1.2437, 0.9999, 2, 'B04', 'SIM0016', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 16, 2, 0.9484, 0.9158, 1, 1, 'B05', 'SIM0017', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 17, 2, 0.2815, 1.3232, 0.9999, 2, 'B06', 'SIM0018', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 18, 2, 0.9686, 0.9218, 1, 1, 'B07', 'SIM0019', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 19, 2, 0.9752, 0.9335, 1, 1, 'B08', 'SIM0020', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 20, 2, 0.9032, 0.8801, 1, 1, 'B09', 'SIM0021', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 21, 2, 0.9713, 1.0031, 0.9999, 1, 'B10', 'SIM0022', 'control', NULL, '{"expected_dosage":1}');
INSERT INTO public.wells VALUES (20000001, 1, 22, 2, 0.2387, 0.2362, NULL, NULL, 'B11', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (20000001, 1, 23, 2, 0.2444, 0.221, NULL, NULL, 'B12', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (30000000, 1, 0, 2, 1.2606, 0.2209, 0.9946, 0, 'A01', 'SIM0001', 'sample', NULL, '{"vendor_call":"0"}');
INSERT INTO public.wells VALUES (30000000, 1, 1, 2, 1.0224, 1.045, 0.9637, 1, 'A02', 'SIM0002', 'sample', NULL, '{"vendor_call":"1"}');
INSERT INTO public.wells VALUES (30000000, 1, 3, 2, 1.1604, 0.224, 0.9946, 0, 'A04', 'SIM0004', 'sample', NULL, '{"vendor_call":"0"}');
INSERT INTO public.wells VALUES (30000000, 1, 4, 2, 1.3079, 0.2757, 0.9947, 0, 'A05', 'SIM0005', 'sample', NULL, '{"vendor_call":"0"}');
INSERT INTO public.wells VALUES (30000000, 1, 5, 2, 1.0094, 0.9612, 0.9639, 1, 'A06', 'SIM0006', 'sample', NULL, '{"vendor_call":"1"}');
INSERT INTO public.wells VALUES (30000000, 1, 6, 2, 1.227, 0.2855, 0.9947, 0, 'A07', 'SIM0007', 'sample', NULL, '{"vendor_call":"0"}');
INSERT INTO public.wells VALUES (30000000, 1, 7, 2, 0.9202, 0.8857, 0.9639, 1, 'A08', 'SIM0008', 'sample', NULL, '{"vendor_call":"1"}');
INSERT INTO public.wells VALUES (30000000, 1, 8, 2, 1.2848, 0.2819, 0.9947, 0, 'A09', 'SIM0009', 'sample', NULL, '{"vendor_call":"0"}');
INSERT INTO public.wells VALUES (30000000, 1, 9, 2, 1.0134, 0.2381, 0.9945, 0, 'A10', 'SIM0010', 'sample', NULL, '{"vendor_call":"0"}');
INSERT INTO public.wells VALUES (30000000, 1, 10, 2, 0.2451, 0.2243, NULL, NULL, 'A11', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (30000000, 1, 11, 2, 0.2318, 0.2294, NULL, NULL, 'A12', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (30000000, 1, 2, 2, 0.9462, 0.9233, 0.9639, 1, 'A03', 'Renamed', 'sample', NULL, '{"vendor_call":"1"}');
INSERT INTO public.wells VALUES (60000000, 1, 0, 3, 0.9965, 0.9384, 0.9997, 2, 'A01', 'SIM0001', 'sample', NULL, '{"probabilities":[0.0,0.000179,0.999664,0.000059,0.0],"projection":{"x":0.9923484333291626,"y":0.9426705094997329},"silhouette":0.9761}');
INSERT INTO public.wells VALUES (60000000, 1, 1, 3, 0.9594, 0.8817, 0.9995, 2, 'A02', 'SIM0002', 'sample', NULL, '{"probabilities":[0.0,0.000234,0.999528,0.000084,0.0],"projection":{"x":0.9449358906635513,"y":0.8965785076150595},"silhouette":0.9049}');
INSERT INTO public.wells VALUES (60000000, 1, 2, 3, 0.7097, 1.0471, 0.9999, 3, 'A03', 'SIM0003', 'sample', NULL, '{"probabilities":[0.0,1e-6,0.000063,0.999894,1e-6],"projection":{"x":0.7140520890750846,"y":1.0446373574210668},"silhouette":0.982}');
INSERT INTO public.wells VALUES (60000000, 1, 3, 3, 0.289, 1.1465, 0.9999, 4, 'A04', 'SIM0004', 'sample', NULL, '{"probabilities":[0.0,0.0,0.0,0.000026,0.99993],"projection":{"x":0.2868221045406755,"y":1.146596682563262},"silhouette":0.9949}');
INSERT INTO public.wells VALUES (60000000, 1, 4, 3, 0.7032, 1.0465, 0.9999, 3, 'A05', 'SIM0005', 'sample', NULL, '{"probabilities":[0.0,1e-6,0.000067,0.999879,2e-6],"projection":{"x":0.7122184553504813,"y":1.0413968801513165},"silhouette":0.9632}');
INSERT INTO public.wells VALUES (60000000, 1, 5, 3, 0.7503, 1.1208, 0.9999, 3, 'A06', 'SIM0006', 'sample', NULL, '{"probabilities":[0.0,1e-6,0.000057,0.999906,1e-6],"projection":{"x":0.7554878514080463,"y":1.1178644388131267},"silhouette":0.9803}');
INSERT INTO public.wells VALUES (60000000, 1, 6, 3, 0.2961, 1.1874, 0.9999, 4, 'A07', 'SIM0007', 'sample', NULL, '{"probabilities":[0.0,0.0,0.0,0.000026,0.999921],"projection":{"x":0.2886481575673939,"y":1.1877308070753925},"silhouette":0.9831}');
INSERT INTO public.wells VALUES (60000000, 1, 7, 3, 0.2901, 1.2248, 0.9999, 4, 'A08', 'SIM0008', 'sample', NULL, '{"probabilities":[0.0,0.0,0.0,0.000026,0.999921],"projection":{"x":0.2902933763973401,"y":1.2247914155081738},"silhouette":0.9996}');
INSERT INTO public.wells VALUES (60000000, 1, 8, 3, 1.4586, 0.2655, 0.9846, 0, 'A09', 'SIM0009', 'sample', NULL, '{"probabilities":[0.984636,0.000181,0.00007,0.000035,4e-6],"projection":{"x":1.4586000000061188,"y":0.2654999998480145},"silhouette":1.0}');
INSERT INTO public.wells VALUES (60000000, 1, 9, 3, 1.0176, 0.9634, 0.9997, 2, 'A10', 'SIM0010', 'sample', NULL, '{"probabilities":[0.0,0.000181,0.999653,0.000062,0.0],"projection":{"x":1.0156913785093598,"y":0.9653633037003665},"silhouette":0.9895}');
INSERT INTO public.wells VALUES (60000000, 1, 10, 3, 0.7049, 0.9601, 0.9994, 3, 'A11', 'SIM0011', 'sample', NULL, '{"probabilities":[0.0,7e-6,0.000371,0.999423,5e-6],"projection":{"x":0.6755984309164635,"y":0.976680380228836},"silhouette":0.8449}');
INSERT INTO public.wells VALUES (60000000, 1, 11, 3, 0.8101, 1.2763, 0.9995, 3, 'A12', 'SIM0012', 'sample', NULL, '{"probabilities":[0.0,3e-6,0.000118,0.999523,6e-6],"projection":{"x":0.8366409500050946,"y":1.261281724307513},"silhouette":0.9184}');
INSERT INTO public.wells VALUES (60000000, 1, 12, 3, 1.1489, 0.7339, 0.998, 1, 'B01', 'SIM0013', 'sample', NULL, '{"probabilities":[0.000059,0.998009,0.001586,4e-6,0.0],"projection":{"x":1.1444543899614061,"y":0.7415140027013466},"silhouette":0.9653}');
INSERT INTO public.wells VALUES (60000000, 1, 13, 3, 1.0421, 0.6999, 0.9979, 1, 'B02', 'SIM0014', 'sample', NULL, '{"probabilities":[0.000059,0.997904,0.00167,7e-6,0.0],"projection":{"x":1.0500021845673644,"y":0.6863659171362042},"silhouette":0.9236}');
INSERT INTO public.wells VALUES (60000000, 1, 14, 3, 1.0434, 0.9908, 0.9996, 2, 'B03', 'SIM0015', 'sample', NULL, '{"probabilities":[0.0,0.00019,0.999602,0.000077,0.0],"projection":{"x":1.0426502087626526,"y":0.9915712728364454},"silhouette":0.996}');
INSERT INTO public.wells VALUES (60000000, 1, 15, 3, 0.7742, 1.0854, 0.9997, 3, 'B04', 'SIM0016', 'sample', NULL, '{"probabilities":[0.0,3e-6,0.000176,0.999688,3e-6],"projection":{"x":0.7461114222831637,"y":1.101294005447443},"silhouette":0.8756}');
INSERT INTO public.wells VALUES (60000000, 1, 16, 3, 0.7105, 1.0342, 0.9999, 3, 'B05', 'SIM0017', 'sample', NULL, '{"probabilities":[0.0,1e-6,0.000066,0.999893,1e-6],"projection":{"x":0.7087169828132085,"y":1.0352089255912293},"silhouette":0.9923}');
INSERT INTO public.wells VALUES (60000000, 1, 17, 3, 0.9108, 0.9003, 0.9993, 2, 'B06', 'SIM0018', 'sample', NULL, '{"probabilities":[0.0,0.000213,0.999343,0.000231,1e-6],"projection":{"x":0.9292459530906051,"y":0.8813255683815943},"silhouette":0.8886}');
INSERT INTO public.wells VALUES (60000000, 1, 18, 3, 0.276, 1.1158, 0.9999, 4, 'B07', 'SIM0019', 'sample', NULL, '{"probabilities":[0.0,0.0,1e-6,0.000028,0.9999],"projection":{"x":0.2854363617027825,"y":1.1153810948439293},"silhouette":0.9777}');
INSERT INTO public.wells VALUES (60000000, 1, 19, 3, 0.9737, 0.9302, 0.9997, 2, 'B08', 'SIM0020', 'sample', NULL, '{"probabilities":[0.0,0.000177,0.999662,0.000063,0.0],"projection":{"x":0.9765281341472618,"y":0.9272908395071097},"silhouette":0.984}');
INSERT INTO public.wells VALUES (60000000, 1, 20, 3, 0.7818, 1.1972, 0.9998, 3, 'B09', 'SIM0021', 'sample', NULL, '{"probabilities":[0.0,1e-6,0.00007,0.99984,2e-6],"projection":{"x":0.7958738234054188,"y":1.1892362850648006},"silhouette":0.9518}');
INSERT INTO public.wells VALUES (60000000, 1, 21, 3, 1.0938, 0.704, 0.9981, 1, 'B10', 'SIM0022', 'sample', NULL, '{"probabilities":[0.000059,0.998054,0.001569,3e-6,0.0],"projection":{"x":1.090343427494447,"y":0.709920076697282},"silhouette":0.9712}');
INSERT INTO public.wells VALUES (60000000, 1, 22, 3, 0.2536, 0.2178, NULL, NULL, 'B11', NULL, 'ntc', 'ntc', '{"probabilities":null,"projection":null,"silhouette":null}');
INSERT INTO public.wells VALUES (60000000, 1, 23, 3, 0.2447, 0.2196, NULL, NULL, 'B12', NULL, 'ntc', 'ntc', '{"probabilities":null,"projection":null,"silhouette":null}');
SELECT pg_catalog.setval('public.assay_history_id_seq', 1, true);
SELECT pg_catalog.setval('public.assays_id_seq', 1, true);
SELECT pg_catalog.setval('public.deliveries_id_seq', 3, true);
SELECT pg_catalog.setval('public.history_id_seq', 8, true);
SELECT pg_catalog.setval('public.job_deletions_number_seq', 1, true);
SELECT pg_catalog.setval('public.jobs_number_seq', 6, true);
SELECT pg_catalog.setval('public.keys_id_seq', 6, true);
SELECT pg_catalog.setval('public.memories_id_seq', 1, true);
SELECT pg_catalog.setval('public.mends_id_seq', 2, true);
SELECT pg_catalog.setval('public.projects_id_seq', 6, true);
SELECT pg_catalog.setval('public.sign_offs_id_seq', 1, false);
SELECT pg_catalog.setval('public.webhooks_id_seq', 1, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.assay_history
    ADD CONSTRAINT pk_assay_history PRIMARY KEY (id);
ALTER TABLE ONLY public.assays
    ADD CONSTRAINT pk_assays PRIMARY KEY (id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT pk_changes PRIMARY KEY (project_id, number);
ALTER TABLE ONLY public.daily_totals
    ADD CONSTRAINT pk_daily_totals PRIMARY KEY (project_id, assay, instrument, day);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT pk_deliveries PRIMARY KEY (id);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT pk_entries PRIMARY KEY (id);
ALTER TABLE ONLY public.history
    ADD CONSTRAINT pk_history PRIMARY KEY (id);
ALTER TABLE ONLY public.holds
    ADD CONSTRAINT pk_holds PRIMARY KEY (entry_id, "position");
ALTER TABLE ONLY public.job_deletions
    ADD CONSTRAINT pk_job_deletions PRIMARY KEY (number);
ALTER TABLE ONLY public.job_inputs
    ADD CONSTRAINT pk_job_inputs PRIMARY KEY (job_id, kind, part);
ALTER TABLE ONLY public.job_labels
    ADD CONSTRAINT pk_job_labels PRIMARY KEY (project_id, kind, label, created_at, job_number);
ALTER TABLE ONLY public.job_leases
    ADD CONSTRAINT pk_job_leases PRIMARY KEY (job_id, attempt);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT pk_jobs PRIMARY KEY (number);
ALTER TABLE ONLY public.keys
    ADD CONSTRAINT pk_keys PRIMARY KEY (id);
ALTER TABLE ONLY public.layouts
    ADD CONSTRAINT pk_layouts PRIMARY KEY (entry_id);
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT pk_memories PRIMARY KEY (id);
ALTER TABLE ONLY public.mends
    ADD CONSTRAINT pk_mends PRIMARY KEY (id);
ALTER TABLE ONLY public.overrides
    ADD CONSTRAINT pk_overrides PRIMARY KEY (entry_id, "position");
ALTER TABLE ONLY public.projects
    ADD CONSTRAINT pk_projects PRIMARY KEY (id);
ALTER TABLE ONLY public.recounts
    ADD CONSTRAINT pk_recounts PRIMARY KEY (entry_id);
ALTER TABLE ONLY public.reference_versions
    ADD CONSTRAINT pk_reference_versions PRIMARY KEY (memory_id, version);
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT pk_revisions PRIMARY KEY (project_id, subject);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT pk_runs PRIMARY KEY (entry_id, number);
ALTER TABLE ONLY public.sample_aliases
    ADD CONSTRAINT pk_sample_aliases PRIMARY KEY (job_id, sample, alias);
ALTER TABLE ONLY public.sample_records
    ADD CONSTRAINT pk_sample_records PRIMARY KEY (project_id, study, sample);
ALTER TABLE ONLY public.sample_totals
    ADD CONSTRAINT pk_sample_totals PRIMARY KEY (project_id, sample);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT pk_sessions PRIMARY KEY (digest);
ALTER TABLE ONLY public.sign_offs
    ADD CONSTRAINT pk_sign_offs PRIMARY KEY (id);
ALTER TABLE ONLY public.totals
    ADD CONSTRAINT pk_totals PRIMARY KEY (project_id, assay, instrument);
ALTER TABLE ONLY public.unscreened
    ADD CONSTRAINT pk_unscreened PRIMARY KEY (project_id, study, job_id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT pk_webhooks PRIMARY KEY (id);
ALTER TABLE ONLY public.wells
    ADD CONSTRAINT pk_wells PRIMARY KEY (entry_id, run, "position");
ALTER TABLE ONLY public.assays
    ADD CONSTRAINT uq_assays_project_id_name UNIQUE (project_id, name);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT uq_entries_job_id_position UNIQUE (job_id, "position");
ALTER TABLE ONLY public.job_deletions
    ADD CONSTRAINT uq_job_deletions_id UNIQUE (id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT uq_jobs_id UNIQUE (id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT uq_jobs_project_id_idempotency_key UNIQUE (project_id, idempotency_key);
ALTER TABLE ONLY public.keys
    ADD CONSTRAINT uq_keys_digest UNIQUE (digest);
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT uq_memories_key UNIQUE (project_id, assay, allele_x, allele_y, ploidy, instrument);
ALTER TABLE ONLY public.mends
    ADD CONSTRAINT uq_mends_project_id_key UNIQUE (project_id, key);
ALTER TABLE ONLY public.projects
    ADD CONSTRAINT uq_projects_name UNIQUE (name);
CREATE INDEX ix_assay_history_project_id_assay_id ON public.assay_history USING btree (project_id, assay, id);
CREATE INDEX ix_assay_history_project_id_id ON public.assay_history USING btree (project_id, id);
CREATE INDEX ix_assays_project_id_id ON public.assays USING btree (project_id, id);
CREATE INDEX ix_deliveries_finished_at ON public.deliveries USING btree (finished_at);
CREATE INDEX ix_deliveries_job_id ON public.deliveries USING btree (job_id);
CREATE INDEX ix_deliveries_webhook_id_id ON public.deliveries USING btree (webhook_id, id);
CREATE INDEX ix_deliveries_webhook_id_status_due_at ON public.deliveries USING btree (webhook_id, status, due_at);
CREATE INDEX ix_entries_job_id_state_id ON public.entries USING btree (job_id, state, id);
CREATE INDEX ix_entries_project_id_assay_instrument_state_dated_at_id ON public.entries USING btree (project_id, assay, instrument, state, dated_at, id);
CREATE INDEX ix_entries_project_id_assay_state_dated_at_id ON public.entries USING btree (project_id, assay, state, dated_at, id);
CREATE INDEX ix_entries_project_id_instrument_state_dated_at_id ON public.entries USING btree (project_id, instrument, state, dated_at, id);
CREATE INDEX ix_entries_project_id_plate_id_assay_state_dated_at_id ON public.entries USING btree (project_id, plate_id, assay, state, dated_at, id);
CREATE INDEX ix_entries_project_id_plate_id_state_dated_at_id ON public.entries USING btree (project_id, plate_id, state, dated_at, id);
CREATE INDEX ix_entries_project_id_state_dated_at_id ON public.entries USING btree (project_id, state, dated_at, id);
CREATE INDEX ix_entries_read_key_read ON public.entries USING btree (read_key, read);
CREATE INDEX ix_entries_signals ON public.entries USING btree (signals);
CREATE INDEX ix_history_job_id_id ON public.history USING btree (job_id, id);
CREATE INDEX ix_job_deletions_project_id_number ON public.job_deletions USING btree (project_id, number);
CREATE INDEX ix_job_labels_job_number ON public.job_labels USING btree (job_number);
CREATE INDEX ix_jobs_project_id_created_at_number ON public.jobs USING btree (project_id, created_at, number);
CREATE INDEX ix_jobs_project_id_external_id_created_at_number ON public.jobs USING btree (project_id, external_id, created_at, number);
CREATE INDEX ix_jobs_project_id_status_created_at_number ON public.jobs USING btree (project_id, status, created_at, number);
CREATE INDEX ix_jobs_project_id_study_created_at_number ON public.jobs USING btree (project_id, study, created_at, number);
CREATE INDEX ix_jobs_replaced_by ON public.jobs USING btree (replaced_by);
CREATE INDEX ix_jobs_status_touched_at ON public.jobs USING btree (status, touched_at);
CREATE INDEX ix_keys_project_id_id ON public.keys USING btree (project_id, id);
CREATE INDEX ix_layouts_memory_id_created_at ON public.layouts USING btree (memory_id, created_at);
CREATE INDEX ix_mends_job_id ON public.mends USING btree (job_id);
CREATE INDEX ix_mends_project_id_study_id ON public.mends USING btree (project_id, study, id);
CREATE INDEX ix_sample_aliases_project_id_sample ON public.sample_aliases USING btree (project_id, sample);
CREATE INDEX ix_sample_totals_project_id_call_rate_sample ON public.sample_totals USING btree (project_id, call_rate, sample);
CREATE INDEX ix_sessions_key_id ON public.sessions USING btree (key_id);
CREATE INDEX ix_sign_offs_project_id_id ON public.sign_offs USING btree (project_id, id);
CREATE INDEX ix_totals_project_id_instrument_assay ON public.totals USING btree (project_id, instrument, assay);
CREATE INDEX ix_webhooks_project_id_id ON public.webhooks USING btree (project_id, id);
CREATE INDEX ix_wells_project_id_sample_role_entry_id ON public.wells USING btree (project_id, sample, role, entry_id);
CREATE TRIGGER assay_history_kept BEFORE UPDATE ON public.assay_history FOR EACH ROW EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER history_kept BEFORE UPDATE ON public.history FOR EACH ROW EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER history_whole BEFORE DELETE ON public.history FOR EACH ROW EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER reference_versions_kept BEFORE UPDATE ON public.reference_versions FOR EACH ROW EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER runs_kept BEFORE UPDATE ON public.runs FOR EACH ROW EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER sign_offs_kept BEFORE UPDATE ON public.sign_offs FOR EACH ROW EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER wells_kept BEFORE UPDATE OF entry_id, run, "position", project_id, x, y, confidence, dosage, well, role, reason, extras ON public.wells FOR EACH ROW EXECUTE FUNCTION public.refuse_change();
ALTER TABLE ONLY public.assay_history
    ADD CONSTRAINT fk_assay_history_key_id FOREIGN KEY (key_id) REFERENCES public.keys(id);
ALTER TABLE ONLY public.assay_history
    ADD CONSTRAINT fk_assay_history_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.assays
    ADD CONSTRAINT fk_assays_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT fk_deliveries_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT fk_deliveries_webhook_id FOREIGN KEY (webhook_id) REFERENCES public.webhooks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT fk_entries_job_id FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT fk_entries_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.history
    ADD CONSTRAINT fk_history_job_id FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.history
    ADD CONSTRAINT fk_history_key_id FOREIGN KEY (key_id) REFERENCES public.keys(id);
ALTER TABLE ONLY public.history
    ADD CONSTRAINT fk_history_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.holds
    ADD CONSTRAINT fk_holds_entry_id FOREIGN KEY (entry_id) REFERENCES public.entries(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.job_deletions
    ADD CONSTRAINT fk_job_deletions_key_id FOREIGN KEY (key_id) REFERENCES public.keys(id);
ALTER TABLE ONLY public.job_deletions
    ADD CONSTRAINT fk_job_deletions_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.job_inputs
    ADD CONSTRAINT fk_job_inputs_job_id FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT fk_jobs_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.keys
    ADD CONSTRAINT fk_keys_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.layouts
    ADD CONSTRAINT fk_layouts_entry_id FOREIGN KEY (entry_id) REFERENCES public.entries(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.layouts
    ADD CONSTRAINT fk_layouts_memory_id FOREIGN KEY (memory_id) REFERENCES public.memories(id);
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT fk_memories_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.mends
    ADD CONSTRAINT fk_mends_job_id FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.mends
    ADD CONSTRAINT fk_mends_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.overrides
    ADD CONSTRAINT fk_overrides_entry_id FOREIGN KEY (entry_id) REFERENCES public.entries(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.recounts
    ADD CONSTRAINT fk_recounts_entry_id FOREIGN KEY (entry_id) REFERENCES public.entries(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reference_versions
    ADD CONSTRAINT fk_reference_versions_memory_id FOREIGN KEY (memory_id) REFERENCES public.memories(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_entry_id FOREIGN KEY (entry_id) REFERENCES public.entries(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sample_aliases
    ADD CONSTRAINT fk_sample_aliases_job_id FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sample_records
    ADD CONSTRAINT fk_sample_records_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT fk_sessions_key_id FOREIGN KEY (key_id) REFERENCES public.keys(id);
ALTER TABLE ONLY public.sign_offs
    ADD CONSTRAINT fk_sign_offs_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.unscreened
    ADD CONSTRAINT fk_unscreened_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT fk_webhooks_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
