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
    is_mixed boolean NOT NULL,
    held text COLLATE pg_catalog."C"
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
    replaced_by text COLLATE pg_catalog."C"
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
            WHEN (NOT stored.manual) THEN stored.confidence
            ELSE NULL::double precision
        END AS confidence,
    COALESCE(stored.held,
        CASE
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
            e.ploidy,
            e.allele_x,
            e.allele_y,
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
                    WHEN (o.entry_id IS NULL) THEN w.dosage
                    ELSE o.dosage
                END AS dosage,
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
CREATE TABLE public.unscreened_studies (
    project_id bigint NOT NULL,
    study text NOT NULL COLLATE pg_catalog."C",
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
INSERT INTO public.assay_history VALUES (1, 2, 'snp1', 'wheat', 2, '2027-01-02 15:48:00.323561+00', NULL, NULL, '{"alleles":{"x":"A","y":"G"},"dyes":null,"ploidy":null,"chromosome":"3B","position":1234,"strand":"+","reference_allele":"A","anchor_base":null,"inheritance":null,"trait":null,"favourable_allele":null,"name":"snp1"}');
INSERT INTO public.assays VALUES (1, 2, 'snp1', 'A', 'G', NULL, '3B', 1234, '+', 'A', '2027-01-02 15:48:00.276906+00', 'wheat', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.changes VALUES (2, 1, 7347080666325906115, '11bc4b3a-a20d-401f-b6f3-5caea50b6bc0', 0, 1, true, false, '2027-01-02 15:48:01.597855+00');
INSERT INTO public.changes VALUES (2, 2, 7347080666325906115, '11bc4b3a-a20d-401f-b6f3-5caea50b6bc0', 1, 1, true, false, '2027-01-02 15:48:01.597855+00');
INSERT INTO public.changes VALUES (2, 3, 2578579562289879931, '11bc4b3a-a20d-401f-b6f3-5caea50b6bc0', 0, 2, true, false, '2027-01-02 15:48:02.428727+00');
INSERT INTO public.changes VALUES (2, 4, 1006187564641800683, '11bc4b3a-a20d-401f-b6f3-5caea50b6bc0', 0, 3, true, false, '2027-01-02 15:48:03.039335+00');
INSERT INTO public.changes VALUES (2, 5, 1303434905153419025, '11bc4b3a-a20d-401f-b6f3-5caea50b6bc0', 1, 2, false, false, '2027-01-02 15:48:03.873126+00');
INSERT INTO public.changes VALUES (2, 6, 4324567477883949378, 'c92da18f-d174-408b-8316-3a4caa2aa2ca', 0, 1, true, false, '2027-01-02 15:48:03.886684+00');
INSERT INTO public.changes VALUES (2, 7, 4324567477883949378, 'c92da18f-d174-408b-8316-3a4caa2aa2ca', 1, 1, true, false, '2027-01-02 15:48:03.886684+00');
INSERT INTO public.changes VALUES (2, 8, 230588434012944266, 'c92da18f-d174-408b-8316-3a4caa2aa2ca', 0, 2, false, false, '2027-01-02 15:48:04.086255+00');
INSERT INTO public.changes VALUES (2, 9, 4696943085373328375, '9ae26d75-16ca-4fae-926f-a4981050ac45', 0, 1, true, false, '2027-01-02 15:48:16.032214+00');
INSERT INTO public.changes VALUES (2, 10, 4985781558033951335, '9ae26d75-16ca-4fae-926f-a4981050ac45', 0, 2, true, false, '2027-01-02 15:48:16.575388+00');
INSERT INTO public.changes VALUES (2, 11, 5446187038236870178, '9ae26d75-16ca-4fae-926f-a4981050ac45', 0, 3, true, false, '2027-01-02 15:48:16.792346+00');
INSERT INTO public.changes VALUES (3, 1, 3010553789491829881, 'a4c4b0dd-49d2-4ddc-b655-af41c3d01ec0', 0, 1, true, false, '2027-01-02 15:48:17.435451+00');
INSERT INTO public.daily_totals VALUES (2, 'snp1', '', '2026-03-02', 1, 0, 0, 21, 20, 0, 0);
INSERT INTO public.daily_totals VALUES (2, 'snp1', 'Qube', '2026-03-02', 1, 0, 0, 21, 20, 0, 0);
INSERT INTO public.daily_totals VALUES (2, '', '', '2026-03-09', 1, 0, 0, 21, 20, 1, 0.2939);
INSERT INTO public.daily_totals VALUES (2, '', 'Qube', '2026-03-09', 1, 0, 0, 21, 20, 1, 0.2939);
INSERT INTO public.daily_totals VALUES (2, 'snp1', '', '2026-03-09', 1, 0, 0, 21, 20, 1, 0.2939);
INSERT INTO public.daily_totals VALUES (2, 'snp1', 'Qube', '2026-03-09', 1, 0, 0, 21, 20, 1, 0.2939);
INSERT INTO public.daily_totals VALUES (2, '', '', '2026-03-02', 2, 0, 0, 42, 41, 0, 0);
INSERT INTO public.daily_totals VALUES (2, '', 'Qube', '2026-03-02', 2, 0, 0, 42, 41, 0, 0);
INSERT INTO public.daily_totals VALUES (2, 'snp2', '', '2026-03-02', 1, 0, 0, 21, 21, 0, 0);
INSERT INTO public.daily_totals VALUES (2, 'snp2', 'Qube', '2026-03-02', 1, 0, 0, 21, 21, 0, 0);
INSERT INTO public.daily_totals VALUES (2, '', '', '2027-01-02', 1, 0, 0, 10, 10, 0, 0);
INSERT INTO public.daily_totals VALUES (2, 'snp1', '', '2027-01-02', 1, 0, 0, 10, 10, 0, 0);
INSERT INTO public.daily_totals VALUES (3, '', '', '2027-01-02', 1, 0, 0, 22, 22, 0, 0);
INSERT INTO public.daily_totals VALUES (3, 'snp1', '', '2027-01-02', 1, 0, 0, 22, 22, 0, 0);
INSERT INTO public.deliveries VALUES (1, 2, 1, 'msg_25414438cf31479591f58e82a8952598', 'job.finished', '11bc4b3a-a20d-401f-b6f3-5caea50b6bc0', '{"type":"job.finished","timestamp":"2027-01-02T15:48:01.664723Z","data":{"id":"11bc4b3a-a20d-401f-b6f3-5caea50b6bc0","status":"done","external_id":"order-1","study":null,"metadata":{"simulated":true,"seed":1},"file_name":null,"notes":[],"plate_count":2,"well_count":48,"plate_statuses":{"pass":2,"review":0,"fail":0},"conflict_count":0,"error":null,"submitted_by":"wheat","checksum":"53a3bdae36b2121c56650417cbf772b5cd86bbe8740f2fdda8002ac9d17ac5f3","repeats":[],"replaces":null,"replaced_by":null,"created_at":"2027-01-02T15:48:00.941904Z","started_at":"2027-01-02T15:48:00.941904Z","finished_at":"2027-01-02T15:48:01.549904Z"}}', 'delivered', 1, '[{"at":"2027-01-02T15:48:44.252119Z","status_code":204,"error":null}]', '2027-01-02 15:48:01.664849+00', NULL, '2027-01-02 15:48:45.593278+00');
INSERT INTO public.deliveries VALUES (3, 2, 1, 'msg_207ae321ff574675beb655af2d7f7925', 'job.finished', '9ae26d75-16ca-4fae-926f-a4981050ac45', '{"type":"job.finished","timestamp":"2027-01-02T15:48:16.051989Z","data":{"id":"9ae26d75-16ca-4fae-926f-a4981050ac45","status":"done","external_id":null,"study":"Trial","metadata":null,"file_name":"simulated.csv","notes":[],"plate_count":1,"well_count":12,"plate_statuses":{"pass":1,"review":0,"fail":0},"conflict_count":0,"error":null,"submitted_by":"wheat","checksum":"e91204598f0ab36f95bf15b8b8c3e5989da8794d21f47079fdce2bd626ff4335","repeats":[],"replaces":null,"replaced_by":null,"created_at":"2027-01-02T15:48:14.323184Z","started_at":"2027-01-02T15:48:14.323184Z","finished_at":"2027-01-02T15:48:14.708096Z"}}', 'delivered', 1, '[{"at":"2027-01-02T15:48:44.848232Z","status_code":204,"error":null}]', '2027-01-02 15:48:16.052087+00', NULL, '2027-01-02 15:48:45.658221+00');
INSERT INTO public.deliveries VALUES (2, 2, 1, 'msg_a7f3873e79a746f8a0c64139f6a364b1', 'job.finished', 'c92da18f-d174-408b-8316-3a4caa2aa2ca', '{"type":"job.finished","timestamp":"2027-01-02T15:48:03.888781Z","data":{"id":"c92da18f-d174-408b-8316-3a4caa2aa2ca","status":"done","external_id":null,"study":null,"metadata":null,"file_name":null,"notes":[],"plate_count":2,"well_count":48,"plate_statuses":{"pass":2,"review":0,"fail":0},"conflict_count":0,"error":null,"submitted_by":"wheat","checksum":"9e648cceea2294749ab2ede083205c2c042139ca23dd8870237592f666e9bb8c","repeats":["11bc4b3a-a20d-401f-b6f3-5caea50b6bc0"],"replaces":null,"replaced_by":null,"created_at":"2027-01-02T15:48:03.621819Z","started_at":"2027-01-02T15:48:03.621819Z","finished_at":"2027-01-02T15:48:03.884111Z"}}', 'delivered', 1, '[{"at":"2027-01-02T15:48:44.546068Z","status_code":204,"error":null}]', '2027-01-02 15:48:03.888954+00', NULL, '2027-01-02 15:48:45.909513+00');
INSERT INTO public.entries VALUES (10000000, 2, '11bc4b3a-a20d-401f-b6f3-5caea50b6bc0', 0, 'simulated-1', 'snp1', false, NULL, 1, '68301396acb268463da5e5f1f2c5aa96', 'Qube', '2026-03-02 00:00:00+00', '2027-01-02 15:48:01.244421+00', 24, '{"failed_samples":[]}', 2, 2, 'A', 'G', 'pass', 20, 18, 0.9, NULL, 4, 'approved', true, NULL, DEFAULT, '0f335e965d03c50b379e962dd2403edb', '8df126c7b93c95480d41f998bcfdf9e2', 'entry', NULL);
INSERT INTO public.entries VALUES (20000001, 2, 'c92da18f-d174-408b-8316-3a4caa2aa2ca', 1, 'simulated-repeat', 'snp1', false, NULL, 1, '0e037f263d222240af94628f9474219c', 'Qube', '2026-03-09 00:00:00+00', '2027-01-02 15:48:03.680022+00', 24, '{"failed_samples":[]}', 1, 2, 'A', 'G', 'pass', 21, 20, 0.9523809523809523, 0.2939, 1, 'none', true, NULL, DEFAULT, '008eee8cab8018b673d116866950847e', '8df126c7b93c95480d41f998bcfdf9e2', 'entry', NULL);
INSERT INTO public.entries VALUES (10000001, 2, '11bc4b3a-a20d-401f-b6f3-5caea50b6bc0', 1, 'simulated-2', 'snp2', false, NULL, 1, '9cbfeb3021fe3bee0e7a796745ce98c0', 'Qube', '2026-03-02 00:00:00+00', '2027-01-02 15:48:01.244421+00', 24, '{"failed_samples":[]}', 1, 2, 'A', 'G', 'pass', 21, 21, 1, NULL, 2, 'none', false, NULL, DEFAULT, '1c89345bd2af5fc8e5fe10da17249321', 'a4ec2be797a952ce7880659b332e7443', 'entry', NULL);
INSERT INTO public.entries VALUES (20000000, 2, 'c92da18f-d174-408b-8316-3a4caa2aa2ca', 0, 'simulated-2', 'snp2', false, NULL, 2, '9cbfeb3021fe3bee0e7a796745ce98c0', 'Qube', '2026-03-02 00:00:00+00', '2027-01-02 15:48:03.680022+00', 24, '{"failed_samples":[]}', 1, 2, 'A', 'G', 'pass', 21, 21, 1, NULL, 2, 'rejected', true, NULL, DEFAULT, '1c89345bd2af5fc8e5fe10da17249321', 'a4ec2be797a952ce7880659b332e7443', 'entry', NULL);
INSERT INTO public.entries VALUES (30000000, 2, '9ae26d75-16ca-4fae-926f-a4981050ac45', 0, 'simulated-1', 'snp1', false, NULL, NULL, '812bcbb82df4304a49aa0c10113a3d5e', NULL, '2027-01-02 15:48:14.323184+00', '2027-01-02 15:48:14.609465+00', 12, '{"failed_samples":[]}', 1, 2, 'A', 'G', 'pass', 10, 10, 1, NULL, 3, 'none', true, NULL, DEFAULT, 'ce705a9e719b74e25ed0afb77ab7f4f7', '59b480b711681c5dde5ca14f5ac7a026', 'entry', NULL);
INSERT INTO public.entries VALUES (60000000, 3, 'a4c4b0dd-49d2-4ddc-b655-af41c3d01ec0', 0, 'simulated-1', 'snp1', false, NULL, NULL, '715c2a290716992806378b304618f02d', NULL, '2027-01-02 15:48:17.325143+00', '2027-01-02 15:48:17.392288+00', 24, '{"failed_samples":[]}', 1, 4, 'A', 'G', 'pass', 22, 22, 1, NULL, 1, 'none', true, NULL, DEFAULT, '36b5252d5d1df4dcbef2d88cce8e504a', '974fc438857da871e7a9e57844c41637', 'entry', NULL);
INSERT INTO public.history VALUES (1, 2, '11bc4b3a-a20d-401f-b6f3-5caea50b6bc0', 0, 2, 'omit', 'reviewer', 4, '2027-01-02 15:48:02.392116+00', NULL, '{"run":1,"wells":[{"well":"A05","role":"sample","dosage":1,"manual":false}]}', '{"run":2,"wells":[{"well":"A05","role":"omit","dosage":null,"manual":false}]}');
INSERT INTO public.history VALUES (2, 2, '11bc4b3a-a20d-401f-b6f3-5caea50b6bc0', 0, 3, 'override', 'reviewer', 4, '2027-01-02 15:48:03.038245+00', 'A bubble.', '{"wells":[{"well":"A02","role":"sample","dosage":2,"manual":false},{"well":"A03","role":"sample","dosage":0,"manual":false}]}', '{"wells":[{"well":"A02","role":"sample","dosage":1,"manual":true},{"well":"A03","role":"sample","dosage":null,"manual":true}]}');
INSERT INTO public.history VALUES (3, 2, '11bc4b3a-a20d-401f-b6f3-5caea50b6bc0', 0, 4, 'approve', 'reviewer', 4, '2027-01-02 15:48:03.562908+00', NULL, '{"review":"none"}', '{"review":"approved"}');
INSERT INTO public.history VALUES (4, 2, '11bc4b3a-a20d-401f-b6f3-5caea50b6bc0', 1, 2, 'supersede', 'Orthocall', NULL, '2027-01-02 15:48:03.772488+00', 'Job c92da18f-d174-408b-8316-3a4caa2aa2ca has this plate too.', '{"released":true,"current_read":true}', '{"released":false,"current_read":false}');
INSERT INTO public.history VALUES (5, 2, 'c92da18f-d174-408b-8316-3a4caa2aa2ca', 0, 2, 'reject', 'reviewer', 4, '2027-01-02 15:48:04.085157+00', NULL, '{"review":"none","released":true}', '{"review":"rejected","released":false}');
INSERT INTO public.history VALUES (6, 2, '9ae26d75-16ca-4fae-926f-a4981050ac45', 0, 2, 'mend', 'reviewer', 4, '2027-01-02 15:48:16.552289+00', NULL, '{}', '{"samples":"Renamed SIM0003 as Renamed"}');
INSERT INTO public.history VALUES (7, 2, '9ae26d75-16ca-4fae-926f-a4981050ac45', 0, 3, 'mend', 'reviewer', 4, '2027-01-02 15:48:16.756216+00', NULL, '{}', '{"samples":"Excluded Renamed"}');
INSERT INTO public.history VALUES (8, 2, '68ab1eac-f3e0-4630-8fb8-36e1e1f2bfd1', NULL, NULL, 'cancel', 'wheat', 2, '2027-01-02 15:48:16.995155+00', NULL, '{"status":"queued"}', '{"status":"cancelled"}');
INSERT INTO public.holds VALUES (30000000, 2, false, 'excluded');
INSERT INTO public.job_deletions VALUES (1, '7c414152-4168-4c71-a008-0681f26c6836', 2, NULL, 1, 4, '2027-01-02 15:48:17.047435+00', '2027-01-02 15:48:17.285087+00', 'wheat', 2, 'Sent twice');
INSERT INTO public.job_inputs VALUES ('11bc4b3a-a20d-401f-b6f3-5caea50b6bc0', 'batch', 0, '\x7b22706c61746573223a5b7b22706c6174655f6964223a2273696d756c617465642d31222c226173736179223a22736e7031222c22616c6c656c6573223a7b2278223a2241222c2279223a2247227d2c226d65746164617461223a7b2273696d756c61746564223a747275657d2c2277656c6c73223a5b7b2277656c6c223a22413031222c2278223a312e323432332c2279223a302e323739362c2273616d706c65223a223d4f274e65696c2c205c22c3a95c22222c226d65746164617461223a7b2274756265223a22303037227d2c2276656e646f725f63616c6c223a22413a41227d2c7b2277656c6c223a22413032222c2278223a302e323835322c2279223a312e323130362c2273616d706c65223a2253494d30303032227d2c7b2277656c6c223a22413033222c2278223a312e313236362c2279223a302e323431352c2273616d706c65223a2253494d30303033227d2c7b2277656c6c223a22413034222c2278223a6e756c6c2c2279223a6e756c6c2c2273616d706c65223a2253494d30303034227d2c7b2277656c6c223a22413035222c2278223a302e393334312c2279223a302e383937382c2273616d706c65223a2253494d30303035227d2c7b2277656c6c223a22413036222c2278223a312e333332322c2279223a302e323530342c2273616d706c65223a2253494d30303036227d2c7b2277656c6c223a22413037222c2278223a302e3934362c2279223a302e393231342c2273616d706c65223a2253494d30303037227d2c7b2277656c6c223a22413038222c2278223a302e393831352c2279223a312e303132332c2273616d706c65223a2253494d30303038227d2c7b2277656c6c223a22413039222c2278223a302e323736392c2279223a312e333437372c2273616d706c65223a2253494d30303039227d2c7b2277656c6c223a22413130222c2278223a302e393837352c2279223a302e393537352c2273616d706c65223a2253494d30303130227d2c7b2277656c6c223a22413131222c2278223a302e383838342c2279223a302e383736372c2273616d706c65223a2253494d30303131227d2c7b2277656c6c223a22413132222c2278223a302e383639342c2279223a302e383131322c2273616d706c65223a2253494d30303132227d2c7b2277656c6c223a22423031222c2278223a312e3433392c2279223a302e323434382c2273616d706c65223a2253494d30303133227d2c7b2277656c6c223a22423032222c2278223a302e393439382c2279223a302e393232392c2273616d706c65223a2253494d30303134227d2c7b2277656c6c223a22423033222c2278223a302e393136392c2279223a302e383832392c2273616d706c65223a2253494d30303135227d2c7b2277656c6c223a22423034222c2278223a302e323831352c2279223a312e323333372c2273616d706c65223a2253494d30303136227d2c7b2277656c6c223a22423035222c2278223a302e393438342c2279223a302e393035382c2273616d706c65223a2253494d30303137227d2c7b2277656c6c223a22423036222c2278223a302e323831352c2279223a312e333133322c2273616d706c65223a2253494d30303138227d2c7b2277656c6c223a22423037222c2278223a302e393638362c2279223a302e393131382c2273616d706c65223a2253494d30303139227d2c7b2277656c6c223a22423038222c2278223a302e393735322c2279223a302e393233352c2273616d706c65223a2253494d30303230227d2c7b2277656c6c223a22423039222c2278223a302e393033322c2279223a302e383730312c2273616d706c65223a2253494d30303231227d2c7b2277656c6c223a22423130222c2278223a302e393731332c2279223a302e393933312c2273616d706c65223a2253494d30303232222c22726f6c65223a22636f6e74726f6c222c2265787065637465645f646f73616765223a317d2c7b2277656c6c223a22423131222c2278223a302e323338372c2279223a302e323236322c22726f6c65223a226e7463227d2c7b2277656c6c223a22423132222c2278223a302e323434342c2279223a302e3231312c22726f6c65223a226e7463227d5d2c22696e737472756d656e74223a2251756265222c2272656164223a312c22726561645f6174223a22323032362d30332d3032227d2c7b22706c6174655f6964223a2273696d756c617465642d32222c226173736179223a22736e7032222c22616c6c656c6573223a7b2278223a2241222c2279223a2247227d2c226d65746164617461223a7b2273696d756c61746564223a747275657d2c2277656c6c73223a5b7b2277656c6c223a22413031222c2278223a312e323433322c2279223a302e323637342c2273616d706c65223a2253494d30303031227d2c7b2277656c6c223a22413032222c2278223a312e333031362c2279223a302e323437392c2273616d706c65223a2253494d30303032227d2c7b2277656c6c223a22413033222c2278223a312e343137342c2279223a302e323839382c2273616d706c65223a2253494d30303033227d2c7b2277656c6c223a22413034222c2278223a302e383132352c2279223a302e37382c2273616d706c65223a2253494d30303034227d2c7b2277656c6c223a22413035222c2278223a302e393933332c2279223a302e393231352c2273616d706c65223a2253494d30303035227d2c7b2277656c6c223a22413036222c2278223a302e393031392c2279223a302e383434322c2273616d706c65223a2253494d30303036227d2c7b2277656c6c223a22413037222c2278223a312e333231322c2279223a302e323930382c2273616d706c65223a2253494d30303037227d2c7b2277656c6c223a22413038222c2278223a302e3837352c2279223a302e383430332c2273616d706c65223a2253494d30303038227d2c7b2277656c6c223a22413039222c2278223a302e3931322c2279223a302e393137352c2273616d706c65223a2253494d30303039227d2c7b2277656c6c223a22413130222c2278223a312e323837362c2279223a302e3236372c2273616d706c65223a2253494d30303130227d2c7b2277656c6c223a22413131222c2278223a312e303130352c2279223a302e393638322c2273616d706c65223a2253494d30303131227d2c7b2277656c6c223a22413132222c2278223a312e323533372c2279223a302e323532312c2273616d706c65223a2253494d30303132227d2c7b2277656c6c223a22423031222c2278223a312e313733322c2279223a302e3233352c2273616d706c65223a2253494d30303133227d2c7b2277656c6c223a22423032222c2278223a312e323131332c2279223a302e323437372c2273616d706c65223a2253494d30303134227d2c7b2277656c6c223a22423033222c2278223a312e303434382c2279223a312e303032322c2273616d706c65223a2253494d30303135227d2c7b2277656c6c223a22423034222c2278223a302e393735392c2279223a302e393237352c2273616d706c65223a2253494d30303136227d2c7b2277656c6c223a22423035222c2278223a302e323835382c2279223a312e303631382c2273616d706c65223a2253494d30303137227d2c7b2277656c6c223a22423036222c2278223a312e333431342c2279223a302e3233322c2273616d706c65223a2253494d30303138227d2c7b2277656c6c223a22423037222c2278223a312e3239312c2279223a302e323531392c2273616d706c65223a2253494d30303139227d2c7b2277656c6c223a22423038222c2278223a312e303132382c2279223a312e303132322c2273616d706c65223a2253494d30303230227d2c7b2277656c6c223a22423039222c2278223a312e323039372c2279223a302e323630352c2273616d706c65223a2253494d30303231227d2c7b2277656c6c223a22423130222c2278223a312e333234332c2279223a302e323632362c2273616d706c65223a2253494d30303232222c22726f6c65223a22636f6e74726f6c222c2265787065637465645f646f73616765223a307d2c7b2277656c6c223a22423131222c2278223a302e3235352c2279223a302e323231332c22726f6c65223a226e7463227d2c7b2277656c6c223a22423132222c2278223a302e323532332c2279223a302e323234372c22726f6c65223a226e7463227d5d2c22696e737472756d656e74223a2251756265222c2272656164223a312c22726561645f6174223a22323032362d30332d3032227d5d2c226f7074696f6e73223a7b22706c6f696479223a327d2c226d65746164617461223a7b2273696d756c61746564223a747275652c2273656564223a317d2c2265787465726e616c5f6964223a226f726465722d31227d');
INSERT INTO public.job_inputs VALUES ('c92da18f-d174-408b-8316-3a4caa2aa2ca', 'batch', 0, '\x7b22706c61746573223a5b7b22706c6174655f6964223a2273696d756c617465642d32222c226173736179223a22736e7032222c22616c6c656c6573223a7b2278223a2241222c2279223a2247227d2c226d65746164617461223a7b2273696d756c61746564223a747275657d2c2277656c6c73223a5b7b2277656c6c223a22413031222c2278223a312e323433322c2279223a302e323637342c2273616d706c65223a2253494d30303031227d2c7b2277656c6c223a22413032222c2278223a312e333031362c2279223a302e323437392c2273616d706c65223a2253494d30303032227d2c7b2277656c6c223a22413033222c2278223a312e343137342c2279223a302e323839382c2273616d706c65223a2253494d30303033227d2c7b2277656c6c223a22413034222c2278223a302e383132352c2279223a302e37382c2273616d706c65223a2253494d30303034227d2c7b2277656c6c223a22413035222c2278223a302e393933332c2279223a302e393231352c2273616d706c65223a2253494d30303035227d2c7b2277656c6c223a22413036222c2278223a302e393031392c2279223a302e383434322c2273616d706c65223a2253494d30303036227d2c7b2277656c6c223a22413037222c2278223a312e333231322c2279223a302e323930382c2273616d706c65223a2253494d30303037227d2c7b2277656c6c223a22413038222c2278223a302e3837352c2279223a302e383430332c2273616d706c65223a2253494d30303038227d2c7b2277656c6c223a22413039222c2278223a302e3931322c2279223a302e393137352c2273616d706c65223a2253494d30303039227d2c7b2277656c6c223a22413130222c2278223a312e323837362c2279223a302e3236372c2273616d706c65223a2253494d30303130227d2c7b2277656c6c223a22413131222c2278223a312e303130352c2279223a302e393638322c2273616d706c65223a2253494d30303131227d2c7b2277656c6c223a22413132222c2278223a312e323533372c2279223a302e323532312c2273616d706c65223a2253494d30303132227d2c7b2277656c6c223a22423031222c2278223a312e313733322c2279223a302e3233352c2273616d706c65223a2253494d30303133227d2c7b2277656c6c223a22423032222c2278223a312e323131332c2279223a302e323437372c2273616d706c65223a2253494d30303134227d2c7b2277656c6c223a22423033222c2278223a312e303434382c2279223a312e303032322c2273616d706c65223a2253494d30303135227d2c7b2277656c6c223a22423034222c2278223a302e393735392c2279223a302e393237352c2273616d706c65223a2253494d30303136227d2c7b2277656c6c223a22423035222c2278223a302e323835382c2279223a312e303631382c2273616d706c65223a2253494d30303137227d2c7b2277656c6c223a22423036222c2278223a312e333431342c2279223a302e3233322c2273616d706c65223a2253494d30303138227d2c7b2277656c6c223a22423037222c2278223a312e3239312c2279223a302e323531392c2273616d706c65223a2253494d30303139227d2c7b2277656c6c223a22423038222c2278223a312e303132382c2279223a312e303132322c2273616d706c65223a2253494d30303230227d2c7b2277656c6c223a22423039222c2278223a312e323039372c2279223a302e323630352c2273616d706c65223a2253494d30303231227d2c7b2277656c6c223a22423130222c2278223a312e333234332c2279223a302e323632362c2273616d706c65223a2253494d30303232222c22726f6c65223a22636f6e74726f6c222c2265787065637465645f646f73616765223a307d2c7b2277656c6c223a22423131222c2278223a302e3235352c2279223a302e323231332c22726f6c65223a226e7463227d2c7b2277656c6c223a22423132222c2278223a302e323532332c2279223a302e323234372c22726f6c65223a226e7463227d5d2c22696e737472756d656e74223a2251756265222c2272656164223a322c22726561645f6174223a22323032362d30332d3032227d2c7b22706c6174655f6964223a2273696d756c617465642d726570656174222c226173736179223a22736e7031222c22616c6c656c6573223a7b2278223a2241222c2279223a2247227d2c226d65746164617461223a7b2273696d756c61746564223a747275657d2c2277656c6c73223a5b7b2277656c6c223a22413031222c2278223a312e323432332c2279223a302e323839362c2273616d706c65223a223d4f274e65696c2c205c22c3a95c22222c226d65746164617461223a7b2274756265223a22303037227d2c2276656e646f725f63616c6c223a22413a41227d2c7b2277656c6c223a22413032222c2278223a302e323835322c2279223a312e323230362c2273616d706c65223a2253494d30303032227d2c7b2277656c6c223a22413033222c2278223a312e313236362c2279223a302e323531352c2273616d706c65223a2253494d30303033227d2c7b2277656c6c223a22413034222c2278223a6e756c6c2c2279223a6e756c6c2c2273616d706c65223a2253494d30303034227d2c7b2277656c6c223a22413035222c2278223a302e393334312c2279223a302e393037382c2273616d706c65223a2253494d30303035227d2c7b2277656c6c223a22413036222c2278223a312e333332322c2279223a302e323630342c2273616d706c65223a2253494d30303036227d2c7b2277656c6c223a22413037222c2278223a302e3934362c2279223a302e393331342c2273616d706c65223a2253494d30303037227d2c7b2277656c6c223a22413038222c2278223a302e393831352c2279223a312e303232332c2273616d706c65223a2253494d30303038227d2c7b2277656c6c223a22413039222c2278223a302e323736392c2279223a312e333537372c2273616d706c65223a2253494d30303039227d2c7b2277656c6c223a22413130222c2278223a302e393837352c2279223a302e393637352c2273616d706c65223a2253494d30303130227d2c7b2277656c6c223a22413131222c2278223a302e383838342c2279223a302e383836372c2273616d706c65223a2253494d30303131227d2c7b2277656c6c223a22413132222c2278223a302e383639342c2279223a302e383231322c2273616d706c65223a2253494d30303132227d2c7b2277656c6c223a22423031222c2278223a312e3433392c2279223a302e323534382c2273616d706c65223a2253494d30303133227d2c7b2277656c6c223a22423032222c2278223a302e393439382c2279223a302e393332392c2273616d706c65223a2253494d30303134227d2c7b2277656c6c223a22423033222c2278223a302e393136392c2279223a302e383932392c2273616d706c65223a2253494d30303135227d2c7b2277656c6c223a22423034222c2278223a302e323831352c2279223a312e323433372c2273616d706c65223a2253494d30303136227d2c7b2277656c6c223a22423035222c2278223a302e393438342c2279223a302e393135382c2273616d706c65223a2253494d30303137227d2c7b2277656c6c223a22423036222c2278223a302e323831352c2279223a312e333233322c2273616d706c65223a2253494d30303138227d2c7b2277656c6c223a22423037222c2278223a302e393638362c2279223a302e393231382c2273616d706c65223a2253494d30303139227d2c7b2277656c6c223a22423038222c2278223a302e393735322c2279223a302e393333352c2273616d706c65223a2253494d30303230227d2c7b2277656c6c223a22423039222c2278223a302e393033322c2279223a302e383830312c2273616d706c65223a2253494d30303231227d2c7b2277656c6c223a22423130222c2278223a302e393731332c2279223a312e303033312c2273616d706c65223a2253494d30303232222c22726f6c65223a22636f6e74726f6c222c2265787065637465645f646f73616765223a317d2c7b2277656c6c223a22423131222c2278223a302e323338372c2279223a302e323336322c22726f6c65223a226e7463227d2c7b2277656c6c223a22423132222c2278223a302e323434342c2279223a302e3232312c22726f6c65223a226e7463227d5d2c22696e737472756d656e74223a2251756265222c2272656164223a312c22726561645f6174223a22323032362d30332d3039227d5d7d');
INSERT INTO public.job_inputs VALUES ('9ae26d75-16ca-4fae-926f-a4981050ac45', 'batch', 0, '\x7b22706c61746573223a5b7b22706c6174655f6964223a2273696d756c617465642d31222c226173736179223a22736e7031222c22616c6c656c6573223a7b2278223a2241222c2279223a2247227d2c2277656c6c73223a5b7b2277656c6c223a22413031222c2278223a312e323630362c2279223a302e323230392c2273616d706c65223a2253494d30303031222c2276656e646f725f63616c6c223a2230227d2c7b2277656c6c223a22413032222c2278223a312e303232342c2279223a312e3034352c2273616d706c65223a2253494d30303032222c2276656e646f725f63616c6c223a2231227d2c7b2277656c6c223a22413033222c2278223a302e393436322c2279223a302e393233332c2273616d706c65223a2253494d30303033222c2276656e646f725f63616c6c223a2231227d2c7b2277656c6c223a22413034222c2278223a312e313630342c2279223a302e3232342c2273616d706c65223a2253494d30303034222c2276656e646f725f63616c6c223a2230227d2c7b2277656c6c223a22413035222c2278223a312e333037392c2279223a302e323735372c2273616d706c65223a2253494d30303035222c2276656e646f725f63616c6c223a2230227d2c7b2277656c6c223a22413036222c2278223a312e303039342c2279223a302e393631322c2273616d706c65223a2253494d30303036222c2276656e646f725f63616c6c223a2231227d2c7b2277656c6c223a22413037222c2278223a312e3232372c2279223a302e323835352c2273616d706c65223a2253494d30303037222c2276656e646f725f63616c6c223a2230227d2c7b2277656c6c223a22413038222c2278223a302e393230322c2279223a302e383835372c2273616d706c65223a2253494d30303038222c2276656e646f725f63616c6c223a2231227d2c7b2277656c6c223a22413039222c2278223a312e323834382c2279223a302e323831392c2273616d706c65223a2253494d30303039222c2276656e646f725f63616c6c223a2230227d2c7b2277656c6c223a22413130222c2278223a312e303133342c2279223a302e323338312c2273616d706c65223a2253494d30303130222c2276656e646f725f63616c6c223a2230227d2c7b2277656c6c223a22413131222c2278223a302e323435312c2279223a302e323234332c22726f6c65223a226e7463227d2c7b2277656c6c223a22413132222c2278223a302e323331382c2279223a302e323239342c22726f6c65223a226e7463227d5d7d5d2c227374756479223a22547269616c227d');
INSERT INTO public.job_inputs VALUES ('9ae26d75-16ca-4fae-926f-a4981050ac45', 'upload', 0, '\x706c6174652c61737361792c77656c6c2c73616d706c652c726f6c652c782c792c63616c6c2c616c6c656c6520782c616c6c656c6520790a73696d756c617465642d312c736e70312c4130312c53494d303030312c2c312e323630362c302e323230392c302c412c470a73696d756c617465642d312c736e70312c4130322c53494d303030322c2c312e303232342c312e3034352c312c412c470a73696d756c617465642d312c736e70312c4130332c53494d303030332c2c302e393436322c302e393233332c312c412c470a73696d756c617465642d312c736e70312c4130342c53494d303030342c2c312e313630342c302e3232342c302c412c470a73696d756c617465642d312c736e70312c4130352c53494d303030352c2c312e333037392c302e323735372c302c412c470a73696d756c617465642d312c736e70312c4130362c53494d303030362c2c312e303039342c302e393631322c312c412c470a73696d756c617465642d312c736e70312c4130372c53494d303030372c2c312e3232372c302e323835352c302c412c470a73696d756c617465642d312c736e70312c4130382c53494d303030382c2c302e393230322c302e383835372c312c412c470a73696d756c617465642d312c736e70312c4130392c53494d303030392c2c312e323834382c302e323831392c302c412c470a73696d756c617465642d312c736e70312c4131302c53494d303031302c2c312e303133342c302e323338312c302c412c470a73696d756c617465642d312c736e70312c4131312c2c6e74632c302e323435312c302e323234332c2c412c470a73696d756c617465642d312c736e70312c4131322c2c6e74632c302e323331382c302e323239342c2c412c470a');
INSERT INTO public.job_inputs VALUES ('68ab1eac-f3e0-4630-8fb8-36e1e1f2bfd1', 'batch', 0, '\x7b22706c61746573223a5b7b22706c6174655f6964223a2273696d756c617465642d31222c226173736179223a22736e7031222c22616c6c656c6573223a7b2278223a2241222c2279223a2247227d2c226d65746164617461223a7b2273696d756c61746564223a747275657d2c2277656c6c73223a5b7b2277656c6c223a22413031222c2278223a312e303538352c2279223a312e303036392c2273616d706c65223a2253494d30303031227d2c7b2277656c6c223a22413032222c2278223a312e323233382c2279223a302e333132342c2273616d706c65223a2253494d30303032227d2c7b2277656c6c223a22413033222c2278223a302e323432322c2279223a302e323133362c22726f6c65223a226e7463227d2c7b2277656c6c223a22413034222c2278223a302e323438342c2279223a302e3232362c22726f6c65223a226e7463227d5d7d5d2c226f7074696f6e73223a7b22706c6f696479223a327d2c226d65746164617461223a7b2273696d756c61746564223a747275652c2273656564223a347d7d');
INSERT INTO public.job_inputs VALUES ('a4c4b0dd-49d2-4ddc-b655-af41c3d01ec0', 'batch', 0, '\x7b22706c61746573223a5b7b22706c6174655f6964223a2273696d756c617465642d31222c226173736179223a22736e7031222c22616c6c656c6573223a7b2278223a2241222c2279223a2247227d2c226d65746164617461223a7b2273696d756c61746564223a747275657d2c2277656c6c73223a5b7b2277656c6c223a22413031222c2278223a302e393936352c2279223a302e393338342c2273616d706c65223a2253494d30303031227d2c7b2277656c6c223a22413032222c2278223a302e393539342c2279223a302e383831372c2273616d706c65223a2253494d30303032227d2c7b2277656c6c223a22413033222c2278223a302e373039372c2279223a312e303437312c2273616d706c65223a2253494d30303033227d2c7b2277656c6c223a22413034222c2278223a302e3238392c2279223a312e313436352c2273616d706c65223a2253494d30303034227d2c7b2277656c6c223a22413035222c2278223a302e373033322c2279223a312e303436352c2273616d706c65223a2253494d30303035227d2c7b2277656c6c223a22413036222c2278223a302e373530332c2279223a312e313230382c2273616d706c65223a2253494d30303036227d2c7b2277656c6c223a22413037222c2278223a302e323936312c2279223a312e313837342c2273616d706c65223a2253494d30303037227d2c7b2277656c6c223a22413038222c2278223a302e323930312c2279223a312e323234382c2273616d706c65223a2253494d30303038227d2c7b2277656c6c223a22413039222c2278223a312e343538362c2279223a302e323635352c2273616d706c65223a2253494d30303039227d2c7b2277656c6c223a22413130222c2278223a312e303137362c2279223a302e393633342c2273616d706c65223a2253494d30303130227d2c7b2277656c6c223a22413131222c2278223a302e373034392c2279223a302e393630312c2273616d706c65223a2253494d30303131227d2c7b2277656c6c223a22413132222c2278223a302e383130312c2279223a312e323736332c2273616d706c65223a2253494d30303132227d2c7b2277656c6c223a22423031222c2278223a312e313438392c2279223a302e373333392c2273616d706c65223a2253494d30303133227d2c7b2277656c6c223a22423032222c2278223a312e303432312c2279223a302e363939392c2273616d706c65223a2253494d30303134227d2c7b2277656c6c223a22423033222c2278223a312e303433342c2279223a302e393930382c2273616d706c65223a2253494d30303135227d2c7b2277656c6c223a22423034222c2278223a302e373734322c2279223a312e303835342c2273616d706c65223a2253494d30303136227d2c7b2277656c6c223a22423035222c2278223a302e373130352c2279223a312e303334322c2273616d706c65223a2253494d30303137227d2c7b2277656c6c223a22423036222c2278223a302e393130382c2279223a302e393030332c2273616d706c65223a2253494d30303138227d2c7b2277656c6c223a22423037222c2278223a302e3237362c2279223a312e313135382c2273616d706c65223a2253494d30303139227d2c7b2277656c6c223a22423038222c2278223a302e393733372c2279223a302e393330322c2273616d706c65223a2253494d30303230227d2c7b2277656c6c223a22423039222c2278223a302e373831382c2279223a312e313937322c2273616d706c65223a2253494d30303231227d2c7b2277656c6c223a22423130222c2278223a312e303933382c2279223a302e3730342c2273616d706c65223a2253494d30303232227d2c7b2277656c6c223a22423131222c2278223a302e323533362c2279223a302e323137382c22726f6c65223a226e7463227d2c7b2277656c6c223a22423132222c2278223a302e323434372c2279223a302e323139362c22726f6c65223a226e7463227d5d7d5d2c226f7074696f6e73223a7b22706c6f696479223a342c2264657461696c73223a747275657d2c226d65746164617461223a7b2273696d756c61746564223a747275652c2273656564223a357d7d');
INSERT INTO public.job_labels VALUES (2, 'metadata', 'seed:1', '2027-01-02 15:48:00.941904+00', 1);
INSERT INTO public.job_labels VALUES (2, 'metadata', 'simulated:true', '2027-01-02 15:48:00.941904+00', 1);
INSERT INTO public.job_labels VALUES (2, 'metadata', 'tube:007', '2027-01-02 15:48:00.941904+00', 1);
INSERT INTO public.job_labels VALUES (2, 'plate_id', 'simulated-1', '2027-01-02 15:48:00.941904+00', 1);
INSERT INTO public.job_labels VALUES (2, 'plate_id', 'simulated-2', '2027-01-02 15:48:00.941904+00', 1);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp1","Qube"]', '2027-01-02 15:48:00.941904+00', 1);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp1",null]', '2027-01-02 15:48:00.941904+00', 1);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp2","Qube"]', '2027-01-02 15:48:00.941904+00', 1);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp2",null]', '2027-01-02 15:48:00.941904+00', 1);
INSERT INTO public.job_labels VALUES (2, 'setup', '[null,"Qube"]', '2027-01-02 15:48:00.941904+00', 1);
INSERT INTO public.job_labels VALUES (2, 'metadata', 'simulated:true', '2027-01-02 15:48:03.621819+00', 2);
INSERT INTO public.job_labels VALUES (2, 'metadata', 'tube:007', '2027-01-02 15:48:03.621819+00', 2);
INSERT INTO public.job_labels VALUES (2, 'plate_id', 'simulated-2', '2027-01-02 15:48:03.621819+00', 2);
INSERT INTO public.job_labels VALUES (2, 'plate_id', 'simulated-repeat', '2027-01-02 15:48:03.621819+00', 2);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp1","Qube"]', '2027-01-02 15:48:03.621819+00', 2);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp1",null]', '2027-01-02 15:48:03.621819+00', 2);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp2","Qube"]', '2027-01-02 15:48:03.621819+00', 2);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp2",null]', '2027-01-02 15:48:03.621819+00', 2);
INSERT INTO public.job_labels VALUES (2, 'setup', '[null,"Qube"]', '2027-01-02 15:48:03.621819+00', 2);
INSERT INTO public.job_labels VALUES (2, 'plate_id', 'simulated-1', '2027-01-02 15:48:14.323184+00', 3);
INSERT INTO public.job_labels VALUES (2, 'setup', '["snp1",null]', '2027-01-02 15:48:14.323184+00', 3);
INSERT INTO public.job_labels VALUES (2, 'metadata', 'seed:4', '2027-01-02 15:48:16.829554+00', 4);
INSERT INTO public.job_labels VALUES (2, 'metadata', 'simulated:true', '2027-01-02 15:48:16.829554+00', 4);
INSERT INTO public.job_labels VALUES (3, 'metadata', 'seed:5', '2027-01-02 15:48:17.325143+00', 6);
INSERT INTO public.job_labels VALUES (3, 'metadata', 'simulated:true', '2027-01-02 15:48:17.325143+00', 6);
INSERT INTO public.job_labels VALUES (3, 'plate_id', 'simulated-1', '2027-01-02 15:48:17.325143+00', 6);
INSERT INTO public.job_labels VALUES (3, 'setup', '["snp1",null]', '2027-01-02 15:48:17.325143+00', 6);
INSERT INTO public.jobs VALUES (1, '11bc4b3a-a20d-401f-b6f3-5caea50b6bc0', 2, 'done', 1, 1, false, 2, 48, '2027-01-02 15:48:00.941904+00', '2027-01-02 15:48:00.941904+00', '2027-01-02 15:48:01.549904+00', '2027-01-02 15:48:00.941904+00', 'wheat', 'order-1', '53a3bdae36b2121c56650417cbf772b5cd86bbe8740f2fdda8002ac9d17ac5f3', 'order-1', NULL, NULL, '{"pass":2,"review":0,"fail":0}', '[]', '{"simulated":true,"seed":1}', '{"engine_version":"0.1.0","options":{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":"latest","details":false,"ploidy":2},"external_id":"order-1","metadata":{"simulated":true,"seed":1},"qc":{"samples":[{"sample":"=O''Neil, \"é\"","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0001","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0002","wells":2,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0003","wells":2,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0004","wells":2,"call_rate":0.5,"heterozygosity":1.0},{"sample":"SIM0005","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0006","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0007","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0008","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0009","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0010","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0011","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0012","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0013","wells":2,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0014","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0015","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0016","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0017","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0018","wells":2,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0019","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0020","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0021","wells":2,"call_rate":1.0,"heterozygosity":0.5}],"replicate_conflicts":[]}}', NULL, '53a3bdae36b2121c56650417cbf772b5cd86bbe8740f2fdda8002ac9d17ac5f3', NULL, '[]', 0, NULL, NULL);
INSERT INTO public.jobs VALUES (2, 'c92da18f-d174-408b-8316-3a4caa2aa2ca', 2, 'done', 1, 1, false, 2, 48, '2027-01-02 15:48:03.621819+00', '2027-01-02 15:48:03.621819+00', '2027-01-02 15:48:03.884111+00', '2027-01-02 15:48:03.621819+00', 'wheat', NULL, NULL, NULL, NULL, NULL, '{"pass":2,"review":0,"fail":0}', '[]', NULL, '{"engine_version":"0.1.0","options":{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":1,"details":false},"qc":{"samples":[{"sample":"=O''Neil, \"é\"","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0001","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0002","wells":2,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0003","wells":2,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0004","wells":2,"call_rate":0.5,"heterozygosity":1.0},{"sample":"SIM0005","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0006","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0007","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0008","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0009","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0010","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0011","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0012","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0013","wells":2,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0014","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0015","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0016","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0017","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0018","wells":2,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0019","wells":2,"call_rate":1.0,"heterozygosity":0.5},{"sample":"SIM0020","wells":2,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0021","wells":2,"call_rate":1.0,"heterozygosity":0.5}],"replicate_conflicts":[]}}', NULL, '9e648cceea2294749ab2ede083205c2c042139ca23dd8870237592f666e9bb8c', NULL, '["11bc4b3a-a20d-401f-b6f3-5caea50b6bc0"]', 0, NULL, NULL);
INSERT INTO public.jobs VALUES (3, '9ae26d75-16ca-4fae-926f-a4981050ac45', 2, 'done', 1, 1, false, 1, 12, '2027-01-02 15:48:14.323184+00', '2027-01-02 15:48:14.323184+00', '2027-01-02 15:48:14.708096+00', '2027-01-02 15:48:14.323184+00', 'wheat', NULL, NULL, NULL, 'simulated.csv', NULL, '{"pass":1,"review":0,"fail":0}', '[]', NULL, '{"engine_version":"0.1.0","options":{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":"latest","details":false},"qc":{"samples":[{"sample":"SIM0001","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0002","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0003","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0004","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0005","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0006","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0007","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0008","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0009","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0010","wells":1,"call_rate":1.0,"heterozygosity":0.0}],"replicate_conflicts":[]}}', 'Trial', 'e91204598f0ab36f95bf15b8b8c3e5989da8794d21f47079fdce2bd626ff4335', '{}', '[]', 0, NULL, NULL);
INSERT INTO public.jobs VALUES (4, '68ab1eac-f3e0-4630-8fb8-36e1e1f2bfd1', 2, 'cancelled', 1, 0, false, 1, 4, '2027-01-02 15:48:16.829554+00', NULL, '2027-01-02 15:48:17.001144+00', '2027-01-02 15:48:16.829554+00', 'wheat', NULL, NULL, NULL, NULL, NULL, NULL, '[]', '{"simulated":true,"seed":4}', NULL, NULL, '53dc90d342596805b55addcd630c6ff589b6f6a37683c06717923ed5bc72d83d', NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.jobs VALUES (6, 'a4c4b0dd-49d2-4ddc-b655-af41c3d01ec0', 3, 'done', 1, 1, false, 1, 24, '2027-01-02 15:48:17.325143+00', '2027-01-02 15:48:17.325143+00', '2027-01-02 15:48:17.427194+00', '2027-01-02 15:48:17.325143+00', 'potato', NULL, NULL, NULL, NULL, NULL, '{"pass":1,"review":0,"fail":0}', '[]', '{"simulated":true,"seed":5}', '{"engine_version":"0.1.0","options":{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":"latest","details":true,"ploidy":4},"metadata":{"simulated":true,"seed":5},"qc":{"samples":[{"sample":"SIM0001","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0002","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0003","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0004","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0005","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0006","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0007","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0008","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0009","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0010","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0011","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0012","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0013","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0014","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0015","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0016","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0017","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0018","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0019","wells":1,"call_rate":1.0,"heterozygosity":0.0},{"sample":"SIM0020","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0021","wells":1,"call_rate":1.0,"heterozygosity":1.0},{"sample":"SIM0022","wells":1,"call_rate":1.0,"heterozygosity":1.0}],"replicate_conflicts":[]}}', NULL, '983eed91427483e7786db5d46e669267328a116b5ddaf9a1b1960b6107def39d', NULL, '[]', 0, NULL, NULL);
INSERT INTO public.keys VALUES (1, 1, 'ORTHOCALL_API_KEY', 'admin', NULL, '0f268fd03c3d0b0b5f6620f95068800a7a8eb6ffab061f7e7530eb162065c554', '2027-01-02 15:47:59.33964+00', 'the operator', NULL, NULL, NULL);
INSERT INTO public.keys VALUES (2, 2, 'wheat', 'admin', 'kept-databa', 'feff57f9147f4a6f110fb0e688f1b74f230cbb4fa9bd5203cf058ac9857478c6', '2027-01-02 15:47:59.801376+00', 'the operator', NULL, NULL, NULL);
INSERT INTO public.keys VALUES (3, 3, 'potato', 'admin', 'kept-databa', '994979768ce395c62cd66994fb2bd01c126959e72b8d30208360fcb475e82e36', '2027-01-02 15:47:59.818462+00', 'the operator', NULL, NULL, NULL);
INSERT INTO public.keys VALUES (4, 2, 'reviewer', 'review', 'kept-databa', 'fbf397652467a2ea1074544d276c6ad8a990fc90b2536978bcdbfaac2e76d357', '2027-01-02 15:47:59.82731+00', 'the operator', NULL, NULL, NULL);
INSERT INTO public.keys VALUES (5, 2, 'revoked', 'read', 'kept-databa', 'c6eb34bc347d908ce06ef3ab2d8f91bc091a2ee48bf967dfea208bf6bcf3715b', '2027-01-02 15:47:59.83709+00', 'the operator', NULL, '2027-01-02 15:48:00.711438+00', 'wheat');
INSERT INTO public.layouts VALUES (10000000, 1, '{"origin":{"x":0.23632800299674273,"y":0.2136939847841859},"genotypes":[{"dosage":0,"x":1.0958719970032573,"y":0.036706015215814125,"scatter":0.029388063062493072,"variation":0.0,"wells":3},{"dosage":1,"x":0.7120719970032573,"y":0.7077060152158141,"scatter":0.021728095103951153,"variation":0.0,"wells":13},{"dosage":2,"x":0.04517199700325725,"y":1.099506015215814,"scatter":0.028481376465506452,"variation":0.0,"wells":3}]}', '2027-01-02 15:48:03.497158+00');
INSERT INTO public.memories VALUES (1, 2, 'snp1', 'A', 'G', 2, 'Qube', 1);
INSERT INTO public.mends VALUES (1, 2, '9ae26d75-16ca-4fae-926f-a4981050ac45', NULL, 'rename', 'SIM0003', 'Renamed', NULL, '[[30000000,2,"SIM0003"]]', NULL, NULL, 'reviewer', '2027-01-02 15:48:16.400129+00', NULL, NULL, NULL);
INSERT INTO public.mends VALUES (2, 2, '9ae26d75-16ca-4fae-926f-a4981050ac45', NULL, 'exclude', 'Renamed', NULL, NULL, NULL, NULL, NULL, 'reviewer', '2027-01-02 15:48:16.705912+00', NULL, NULL, NULL);
INSERT INTO public.overrides VALUES (10000000, 1, 1);
INSERT INTO public.overrides VALUES (10000000, 2, NULL);
INSERT INTO public.projects VALUES (1, 'default', '2027-01-02 15:47:59.296965+00');
INSERT INTO public.projects VALUES (2, 'wheat', '2027-01-02 15:47:59.791033+00');
INSERT INTO public.projects VALUES (3, 'potato', '2027-01-02 15:47:59.815975+00');
INSERT INTO public.recounts VALUES (10000000, '{"clusters":[{"dosage":0,"angle":2.317223474984115,"spread":0.018258106196299195,"weight":0.15789473684210525,"count":3,"centre":{"x":1.3378333346918225,"y":0.2582666666712612}},{"dosage":1,"angle":47.88023329515758,"spread":0.18331793136894703,"weight":0.6842105263157895,"count":13,"centre":{"x":0.8916461551561952,"y":0.9384461538866162}},{"dosage":2,"angle":87.69575908841989,"spread":0.0038047496345825493,"weight":0.15789473684210525,"count":3,"centre":{"x":0.2799666665960103,"y":1.2981999972835183}}],"qc":{"samples":20,"called":18,"call_rate":0.9,"genotype_counts":[3,12,3],"allele_frequency":0.5,"separation":34.2365,"mean_silhouette":0.9819,"proportion_test":{"kind":"hardy_weinberg","p_value":0.4912971242158932},"drift":null},"vendor":{"compared":1,"disagreeing_wells":[],"only_vendor_called":0,"only_we_called":0,"not_compared":0,"unread_calls":[]}}');
INSERT INTO public.reference_versions VALUES (1, 1, '{"assay":"snp1","alleles":{"x":"A","y":"G"},"ploidy":2,"instrument":"Qube","version":1,"plates":1,"origin":{"x":0.23632800299674273,"y":0.2136939847841859},"genotypes":[{"dosage":0,"x":1.0958719970032573,"y":0.036706015215814125,"scatter":0.029388063062493072,"variation":0.04805141740990205,"wells":3},{"dosage":1,"x":0.7120719970032573,"y":0.7077060152158141,"scatter":0.021728095103951153,"variation":0.04242147414879383,"wells":13},{"dosage":2,"x":0.04517199700325725,"y":1.099506015215814,"scatter":0.028481376465506452,"variation":0.04786908083549947,"wells":3}]}', '2027-01-02 15:48:03.532381+00', 'reviewer', 'Plate 0 of job 11bc4b3a-a20d-401f-b6f3-5caea50b6bc0 was approved.');
INSERT INTO public.revisions VALUES (2, 'sheets', 2577745532414759468);
INSERT INTO public.revisions VALUES (3, 'reads', 6292042511838106858);
INSERT INTO public.revisions VALUES (2, 'reads', 7563929747496475796);
INSERT INTO public.runs VALUES (10000000, 1, '2027-01-02 15:48:01.244421+00', '0.1.0', '{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":"latest","details":false,"ploidy":2}', '{"plate_id":"simulated-1","assay":"snp1","read":1,"alleles":{"x":"A","y":"G"},"instrument":"Qube","read_at":"2026-03-02","metadata":{"simulated":true},"ploidy":2,"ploidy_source":"options","status":"pass","reason":null,"flags":[],"origin":{"x":0.23631995264440775,"y":0.2136747632175684},"clusters":[{"dosage":0,"angle":2.2061674784530676,"spread":0.01612460461910814,"weight":0.19047619047619047,"count":4,"centre":{"x":1.2850250015035272,"y":0.2540750000625849}},{"dosage":1,"angle":44.81532198924304,"spread":0.018569379928521812,"weight":0.6190476190476191,"count":13,"centre":{"x":0.941561539657414,"y":0.9143846165388823}},{"dosage":2,"angle":87.57750956567605,"spread":0.005132043472258374,"weight":0.19047619047619047,"count":4,"centre":{"x":0.2812749999575317,"y":1.276300000026822}}],"qc":{"samples":21,"called":20,"call_rate":0.9523809523809523,"genotype_counts":[4,12,4],"allele_frequency":0.5,"separation":34.7811,"mean_silhouette":0.9824,"proportion_test":{"kind":"hardy_weinberg","p_value":0.37109336952269756},"drift":null},"reference_version":null,"current_read":true,"best_read":true,"released":true,"alleles_source":"entry","vendor":{"compared":1,"disagreeing_wells":[],"only_vendor_called":0,"only_we_called":0,"not_compared":0,"unread_calls":[]}}');
INSERT INTO public.runs VALUES (10000001, 1, '2027-01-02 15:48:01.244421+00', '0.1.0', '{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":"latest","details":false,"ploidy":2}', '{"plate_id":"simulated-2","assay":"snp2","read":1,"alleles":{"x":"A","y":"G"},"instrument":"Qube","read_at":"2026-03-02","metadata":{"simulated":true},"ploidy":2,"ploidy_source":"options","status":"pass","reason":null,"flags":[],"origin":{"x":0.2478499487042427,"y":0.217523698695004},"clusters":[{"dosage":0,"angle":2.2830432495542046,"spread":0.016550473868846893,"weight":0.5454545454545454,"count":12,"centre":{"x":1.281300000846386,"y":0.2587250000797212}},{"dosage":1,"angle":44.76211703663565,"spread":0.016656457795761526,"weight":0.4090909090909091,"count":9,"centre":{"x":0.9487444460391998,"y":0.9126222217455506}},{"dosage":2,"angle":87.42629858799867,"spread":0.0,"weight":0.045454545454545456,"count":1,"centre":{"x":0.28579999995417893,"y":1.06180000025779}}],"qc":{"samples":21,"called":21,"call_rate":1.0,"genotype_counts":[11,9,1],"allele_frequency":0.2619047619047619,"separation":26.2705,"mean_silhouette":0.9809,"proportion_test":{"kind":"hardy_weinberg","p_value":0.6190271355030819},"drift":null},"reference_version":null,"current_read":true,"best_read":true,"released":true,"alleles_source":"entry"}');
INSERT INTO public.runs VALUES (10000000, 2, '2027-01-02 15:48:02.230642+00', '0.1.0', '{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":"none","details":false,"ploidy":2}', '{"plate_id":"simulated-1","assay":"snp1","read":1,"alleles":{"x":"A","y":"G"},"instrument":"Qube","read_at":"2026-03-02","metadata":{"simulated":true},"ploidy":2,"ploidy_source":"options","status":"pass","reason":null,"flags":[],"origin":{"x":0.23632800299674273,"y":0.2136939847841859},"clusters":[{"dosage":0,"angle":2.20513578647638,"spread":0.01612385199405253,"weight":0.2,"count":4,"centre":{"x":1.2850249977782369,"y":0.2540750000625849}},{"dosage":1,"angle":44.846065237024206,"spread":0.019209361635148525,"weight":0.6,"count":12,"centre":{"x":0.9421833315864205,"y":0.9157666685059667}},{"dosage":2,"angle":87.57789909521637,"spread":0.005131679237820208,"weight":0.2,"count":4,"centre":{"x":0.2812749999575317,"y":1.2762999990954995}}],"qc":{"samples":20,"called":19,"call_rate":0.95,"genotype_counts":[4,11,4],"allele_frequency":0.5,"separation":34.2365,"mean_silhouette":0.9819,"proportion_test":{"kind":"hardy_weinberg","p_value":0.4912971242158932},"drift":null},"reference_version":null,"current_read":true,"best_read":true,"released":true,"alleles_source":"entry","vendor":{"compared":1,"disagreeing_wells":[],"only_vendor_called":0,"only_we_called":0,"not_compared":0,"unread_calls":[]}}');
INSERT INTO public.runs VALUES (20000000, 1, '2027-01-02 15:48:03.680022+00', '0.1.0', '{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":1,"details":false}', '{"plate_id":"simulated-2","assay":"snp2","read":2,"alleles":{"x":"A","y":"G"},"instrument":"Qube","read_at":"2026-03-02","metadata":{"simulated":true},"ploidy":2,"ploidy_source":"default","status":"pass","reason":null,"flags":[],"origin":{"x":0.2478499487042427,"y":0.217523698695004},"clusters":[{"dosage":0,"angle":2.2830432495542046,"spread":0.016550473868846893,"weight":0.5454545454545454,"count":12,"centre":{"x":1.281300000846386,"y":0.2587250000797212}},{"dosage":1,"angle":44.76211703663565,"spread":0.016656457795761526,"weight":0.4090909090909091,"count":9,"centre":{"x":0.9487444460391998,"y":0.9126222217455506}},{"dosage":2,"angle":87.42629858799867,"spread":0.0,"weight":0.045454545454545456,"count":1,"centre":{"x":0.28579999995417893,"y":1.06180000025779}}],"qc":{"samples":21,"called":21,"call_rate":1.0,"genotype_counts":[11,9,1],"allele_frequency":0.2619047619047619,"separation":26.2705,"mean_silhouette":0.9809,"proportion_test":{"kind":"hardy_weinberg","p_value":0.6190271355030819},"drift":null},"reference_version":null,"current_read":true,"best_read":true,"released":true,"alleles_source":"entry"}');
INSERT INTO public.runs VALUES (20000001, 1, '2027-01-02 15:48:03.680022+00', '0.1.0', '{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":1,"details":false}', '{"plate_id":"simulated-repeat","assay":"snp1","read":1,"alleles":{"x":"A","y":"G"},"instrument":"Qube","read_at":"2026-03-09","metadata":{"simulated":true},"ploidy":2,"ploidy_source":"default","status":"pass","reason":null,"flags":[],"origin":{"x":0.24088724795728922,"y":0.22717279382050037},"clusters":[{"dosage":0,"angle":2.024120859957062,"spread":0.015995318884961307,"weight":0.19047619047619047,"count":4,"centre":{"x":1.2850250015035272,"y":0.2640750000718981}},{"dosage":1,"angle":44.85808244933693,"spread":0.018543546204455197,"weight":0.6190476190476191,"count":13,"centre":{"x":0.941561539657414,"y":0.9243846144527197}},{"dosage":2,"angle":87.81619520255887,"spread":0.004909286246402189,"weight":0.19047619047619047,"count":4,"centre":{"x":0.2812749999575317,"y":1.2862999979406595}}],"qc":{"samples":21,"called":20,"call_rate":0.9523809523809523,"genotype_counts":[4,12,4],"allele_frequency":0.5,"separation":34.547,"mean_silhouette":0.9825,"proportion_test":{"kind":"hardy_weinberg","p_value":0.37109336952269756},"drift":0.2939},"reference_version":1,"current_read":true,"best_read":true,"released":true,"alleles_source":"entry","vendor":{"compared":1,"disagreeing_wells":[],"only_vendor_called":0,"only_we_called":0,"not_compared":0,"unread_calls":[]}}');
INSERT INTO public.runs VALUES (30000000, 1, '2027-01-02 15:48:14.609465+00', '0.1.0', '{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":"latest","details":false}', '{"plate_id":"simulated-1","assay":"snp1","alleles":{"x":"A","y":"G"},"ploidy":2,"ploidy_source":"default","status":"pass","reason":null,"flags":[],"origin":{"x":0.23154467530548573,"y":0.21989986393600702},"clusters":[{"dosage":0,"angle":2.0185036068247064,"spread":0.025870793382637203,"weight":0.6,"count":6,"centre":{"x":1.2090166676789522,"y":0.25435000006109476}},{"dosage":1,"angle":44.646773482822546,"spread":0.019072713796049356,"weight":0.4,"count":4,"centre":{"x":0.974549999460578,"y":0.9538000011816621}}],"qc":{"samples":10,"called":10,"call_rate":1.0,"genotype_counts":[6,4,0],"allele_frequency":0.2,"separation":27.3328,"mean_silhouette":0.9702,"proportion_test":{"kind":"hardy_weinberg","p_value":0.42919530044034926},"drift":null},"reference_version":null,"current_read":true,"best_read":true,"released":true,"alleles_source":"entry","vendor":{"compared":10,"disagreeing_wells":[],"only_vendor_called":0,"only_we_called":0,"not_compared":0,"unread_calls":[]}}');
INSERT INTO public.runs VALUES (60000000, 1, '2027-01-02 15:48:17.392288+00', '0.1.0', '{"method":"robust","min_confidence":0.65,"population":{"kind":"none"},"reference":"latest","details":true,"ploidy":4}', '{"plate_id":"simulated-1","assay":"snp1","alleles":{"x":"A","y":"G"},"metadata":{"simulated":true},"ploidy":4,"ploidy_source":"options","status":"pass","reason":null,"flags":[],"origin":{"x":0.24611887242645025,"y":0.21730093471705914},"clusters":[{"dosage":0,"angle":2.2764475708728615,"spread":0.0,"weight":0.045454545454545456,"count":1,"centre":{"x":1.4585999986156821,"y":0.2654999999795109}},{"dosage":1,"angle":30.26435850351049,"spread":0.011100587202236056,"weight":0.13636363636363635,"count":3,"centre":{"x":1.0949333338066936,"y":0.7126000002026558}},{"dosage":2,"angle":44.18784837256026,"spread":0.014090915210545063,"weight":0.2727272727272727,"count":6,"centre":{"x":0.9835666669532657,"y":0.9341333340853453}},{"dosage":3,"angle":60.50726666403862,"spread":0.021019090549089015,"weight":0.36363636363636365,"count":8,"centre":{"x":0.7430874994024634,"y":1.0959500018507242}},{"dosage":4,"angle":87.49125833493174,"spread":0.006130466208560392,"weight":0.18181818181818182,"count":4,"centre":{"x":0.28780000004917383,"y":1.1686249990016222}}],"qc":{"samples":22,"called":22,"call_rate":1.0,"genotype_counts":[1,3,6,8,4],"allele_frequency":0.625,"separation":12.2235,"mean_silhouette":0.9576,"proportion_test":{"kind":"hardy_weinberg","p_value":0.7827663515843943},"drift":null},"reference_version":null,"current_read":true,"best_read":true,"released":true,"alleles_source":"entry"}');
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
INSERT INTO public.totals VALUES (2, 'snp1', 'Qube', 2, 0, 0, 42, 40, 1, 0.2939);
INSERT INTO public.totals VALUES (2, '', 'Qube', 3, 0, 0, 63, 61, 1, 0.2939);
INSERT INTO public.totals VALUES (2, 'snp2', '', 1, 0, 0, 21, 21, 0, 0);
INSERT INTO public.totals VALUES (2, 'snp2', 'Qube', 1, 0, 0, 21, 21, 0, 0);
INSERT INTO public.totals VALUES (2, '', '', 4, 0, 0, 73, 71, 1, 0.2939);
INSERT INTO public.totals VALUES (2, 'snp1', '', 3, 0, 0, 52, 50, 1, 0.2939);
INSERT INTO public.totals VALUES (3, '', '', 1, 0, 0, 22, 22, 0, 0);
INSERT INTO public.totals VALUES (3, 'snp1', '', 1, 0, 0, 22, 22, 0, 0);
INSERT INTO public.webhooks VALUES (1, 2, 'http://127.0.0.1:45597/hook', '["job.finished"]', 'whsec_bWFkZSB1cCBmb3IgdGhlIGtlcHQgZGF0YWJhc2U=', '2027-01-02 15:48:00.013195+00', 'wheat', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 0, 2, 1.2423, 0.2796, 0.9997, 0, 'A01', '=O''Neil, "é"', 'sample', NULL, '{"vendor_call":"A:A","metadata":{"tube":"007"}}');
INSERT INTO public.wells VALUES (10000000, 1, 1, 2, 0.2852, 1.2106, 0.9999, 2, 'A02', 'SIM0002', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 2, 2, 1.1266, 0.2415, 0.9996, 0, 'A03', 'SIM0003', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 3, 2, NULL, NULL, NULL, NULL, 'A04', 'SIM0004', 'sample', 'failed_read', NULL);
INSERT INTO public.wells VALUES (10000000, 1, 4, 2, 0.9341, 0.8978, 1, 1, 'A05', 'SIM0005', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 5, 2, 1.3322, 0.2504, 0.9999, 0, 'A06', 'SIM0006', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 6, 2, 0.946, 0.9214, 1, 1, 'A07', 'SIM0007', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 7, 2, 0.9815, 1.0123, 0.9998, 1, 'A08', 'SIM0008', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 8, 2, 0.2769, 1.3477, 0.9999, 2, 'A09', 'SIM0009', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 9, 2, 0.9875, 0.9575, 1, 1, 'A10', 'SIM0010', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 10, 2, 0.8884, 0.8767, 0.9999, 1, 'A11', 'SIM0011', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 11, 2, 0.8694, 0.8112, 0.9999, 1, 'A12', 'SIM0012', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 1, 12, 2, 1.439, 0.2448, 0.9997, 0, 'B01', 'SIM0013', 'sample', NULL, NULL);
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
INSERT INTO public.wells VALUES (10000001, 1, 2, 2, 1.4174, 0.2898, 0.9996, 0, 'A03', 'SIM0003', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 3, 2, 0.8125, 0.78, 0.9986, 1, 'A04', 'SIM0004', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 4, 2, 0.9933, 0.9215, 0.9991, 1, 'A05', 'SIM0005', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 5, 2, 0.9019, 0.8442, 0.9991, 1, 'A06', 'SIM0006', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 6, 2, 1.3212, 0.2908, 0.9998, 0, 'A07', 'SIM0007', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 7, 2, 0.875, 0.8403, 0.9991, 1, 'A08', 'SIM0008', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 8, 2, 0.912, 0.9175, 0.9991, 1, 'A09', 'SIM0009', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 9, 2, 1.2876, 0.267, 1, 0, 'A10', 'SIM0010', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 10, 2, 1.0105, 0.9682, 0.9991, 1, 'A11', 'SIM0011', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 11, 2, 1.2537, 0.2521, 1, 0, 'A12', 'SIM0012', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 12, 2, 1.1732, 0.235, 0.9999, 0, 'B01', 'SIM0013', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 13, 2, 1.2113, 0.2477, 1, 0, 'B02', 'SIM0014', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 14, 2, 1.0448, 1.0022, 0.999, 1, 'B03', 'SIM0015', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 15, 2, 0.9759, 0.9275, 0.9992, 1, 'B04', 'SIM0016', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 16, 2, 0.2858, 1.0618, 0.968, 2, 'B05', 'SIM0017', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 17, 2, 1.3414, 0.232, 0.9998, 0, 'B06', 'SIM0018', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 18, 2, 1.291, 0.2519, 1, 0, 'B07', 'SIM0019', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 19, 2, 1.0128, 1.0122, 0.999, 1, 'B08', 'SIM0020', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 20, 2, 1.2097, 0.2605, 1, 0, 'B09', 'SIM0021', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000001, 1, 21, 2, 1.3243, 0.2626, 1, 0, 'B10', 'SIM0022', 'control', NULL, '{"expected_dosage":0}');
INSERT INTO public.wells VALUES (10000001, 1, 22, 2, 0.255, 0.2213, NULL, NULL, 'B11', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (10000001, 1, 23, 2, 0.2523, 0.2247, NULL, NULL, 'B12', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (10000000, 2, 0, 2, 1.2423, 0.2796, 0.9997, 0, 'A01', '=O''Neil, "é"', 'sample', NULL, '{"vendor_call":"A:A","metadata":{"tube":"007"}}');
INSERT INTO public.wells VALUES (10000000, 2, 1, 2, 0.2852, 1.2106, 0.9999, 2, 'A02', 'SIM0002', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 2, 2, 1.1266, 0.2415, 0.9996, 0, 'A03', 'SIM0003', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 3, 2, NULL, NULL, NULL, NULL, 'A04', 'SIM0004', 'sample', 'failed_read', NULL);
INSERT INTO public.wells VALUES (10000000, 2, 4, 2, 0.9341, 0.8978, NULL, NULL, 'A05', 'SIM0005', 'omit', 'omitted', NULL);
INSERT INTO public.wells VALUES (10000000, 2, 5, 2, 1.3322, 0.2504, 0.9999, 0, 'A06', 'SIM0006', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 6, 2, 0.946, 0.9214, 1, 1, 'A07', 'SIM0007', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 7, 2, 0.9815, 1.0123, 0.9998, 1, 'A08', 'SIM0008', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 8, 2, 0.2769, 1.3477, 0.9999, 2, 'A09', 'SIM0009', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 9, 2, 0.9875, 0.9575, 1, 1, 'A10', 'SIM0010', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 10, 2, 0.8884, 0.8767, 0.9999, 1, 'A11', 'SIM0011', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 11, 2, 0.8694, 0.8112, 0.9998, 1, 'A12', 'SIM0012', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (10000000, 2, 12, 2, 1.439, 0.2448, 0.9997, 0, 'B01', 'SIM0013', 'sample', NULL, NULL);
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
INSERT INTO public.wells VALUES (20000000, 1, 2, 2, 1.4174, 0.2898, 0.9996, 0, 'A03', 'SIM0003', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 3, 2, 0.8125, 0.78, 0.9986, 1, 'A04', 'SIM0004', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 4, 2, 0.9933, 0.9215, 0.9991, 1, 'A05', 'SIM0005', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 5, 2, 0.9019, 0.8442, 0.9991, 1, 'A06', 'SIM0006', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 6, 2, 1.3212, 0.2908, 0.9998, 0, 'A07', 'SIM0007', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 7, 2, 0.875, 0.8403, 0.9991, 1, 'A08', 'SIM0008', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 8, 2, 0.912, 0.9175, 0.9991, 1, 'A09', 'SIM0009', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 9, 2, 1.2876, 0.267, 1, 0, 'A10', 'SIM0010', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 10, 2, 1.0105, 0.9682, 0.9991, 1, 'A11', 'SIM0011', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 11, 2, 1.2537, 0.2521, 1, 0, 'A12', 'SIM0012', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 12, 2, 1.1732, 0.235, 0.9999, 0, 'B01', 'SIM0013', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 13, 2, 1.2113, 0.2477, 1, 0, 'B02', 'SIM0014', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 14, 2, 1.0448, 1.0022, 0.999, 1, 'B03', 'SIM0015', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 15, 2, 0.9759, 0.9275, 0.9992, 1, 'B04', 'SIM0016', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 16, 2, 0.2858, 1.0618, 0.968, 2, 'B05', 'SIM0017', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 17, 2, 1.3414, 0.232, 0.9998, 0, 'B06', 'SIM0018', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 18, 2, 1.291, 0.2519, 1, 0, 'B07', 'SIM0019', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 19, 2, 1.0128, 1.0122, 0.999, 1, 'B08', 'SIM0020', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 20, 2, 1.2097, 0.2605, 1, 0, 'B09', 'SIM0021', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000000, 1, 21, 2, 1.3243, 0.2626, 1, 0, 'B10', 'SIM0022', 'control', NULL, '{"expected_dosage":0}');
INSERT INTO public.wells VALUES (20000000, 1, 22, 2, 0.255, 0.2213, NULL, NULL, 'B11', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (20000000, 1, 23, 2, 0.2523, 0.2247, NULL, NULL, 'B12', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (20000001, 1, 0, 2, 1.2423, 0.2896, 0.9997, 0, 'A01', '=O''Neil, "é"', 'sample', NULL, '{"vendor_call":"A:A","metadata":{"tube":"007"}}');
INSERT INTO public.wells VALUES (20000001, 1, 1, 2, 0.2852, 1.2206, 0.9999, 2, 'A02', 'SIM0002', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 2, 2, 1.1266, 0.2515, 0.9996, 0, 'A03', 'SIM0003', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 3, 2, NULL, NULL, NULL, NULL, 'A04', 'SIM0004', 'sample', 'failed_read', NULL);
INSERT INTO public.wells VALUES (20000001, 1, 4, 2, 0.9341, 0.9078, 1, 1, 'A05', 'SIM0005', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 5, 2, 1.3322, 0.2604, 0.9999, 0, 'A06', 'SIM0006', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 6, 2, 0.946, 0.9314, 1, 1, 'A07', 'SIM0007', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 7, 2, 0.9815, 1.0223, 0.9998, 1, 'A08', 'SIM0008', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 8, 2, 0.2769, 1.3577, 0.9999, 2, 'A09', 'SIM0009', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 9, 2, 0.9875, 0.9675, 1, 1, 'A10', 'SIM0010', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 10, 2, 0.8884, 0.8867, 0.9999, 1, 'A11', 'SIM0011', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 11, 2, 0.8694, 0.8212, 0.9999, 1, 'A12', 'SIM0012', 'sample', NULL, NULL);
INSERT INTO public.wells VALUES (20000001, 1, 12, 2, 1.439, 0.2548, 0.9997, 0, 'B01', 'SIM0013', 'sample', NULL, NULL);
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
INSERT INTO public.wells VALUES (30000000, 1, 0, 2, 1.2606, 0.2209, 0.9992, 0, 'A01', 'SIM0001', 'sample', NULL, '{"vendor_call":"0"}');
INSERT INTO public.wells VALUES (30000000, 1, 1, 2, 1.0224, 1.045, 0.9827, 1, 'A02', 'SIM0002', 'sample', NULL, '{"vendor_call":"1"}');
INSERT INTO public.wells VALUES (30000000, 1, 3, 2, 1.1604, 0.224, 0.9993, 0, 'A04', 'SIM0004', 'sample', NULL, '{"vendor_call":"0"}');
INSERT INTO public.wells VALUES (30000000, 1, 4, 2, 1.3079, 0.2757, 0.9993, 0, 'A05', 'SIM0005', 'sample', NULL, '{"vendor_call":"0"}');
INSERT INTO public.wells VALUES (30000000, 1, 5, 2, 1.0094, 0.9612, 0.9831, 1, 'A06', 'SIM0006', 'sample', NULL, '{"vendor_call":"1"}');
INSERT INTO public.wells VALUES (30000000, 1, 6, 2, 1.227, 0.2855, 0.9993, 0, 'A07', 'SIM0007', 'sample', NULL, '{"vendor_call":"0"}');
INSERT INTO public.wells VALUES (30000000, 1, 7, 2, 0.9202, 0.8857, 0.983, 1, 'A08', 'SIM0008', 'sample', NULL, '{"vendor_call":"1"}');
INSERT INTO public.wells VALUES (30000000, 1, 8, 2, 1.2848, 0.2819, 0.9993, 0, 'A09', 'SIM0009', 'sample', NULL, '{"vendor_call":"0"}');
INSERT INTO public.wells VALUES (30000000, 1, 9, 2, 1.0134, 0.2381, 0.999, 0, 'A10', 'SIM0010', 'sample', NULL, '{"vendor_call":"0"}');
INSERT INTO public.wells VALUES (30000000, 1, 10, 2, 0.2451, 0.2243, NULL, NULL, 'A11', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (30000000, 1, 11, 2, 0.2318, 0.2294, NULL, NULL, 'A12', NULL, 'ntc', 'ntc', NULL);
INSERT INTO public.wells VALUES (30000000, 1, 2, 2, 0.9462, 0.9233, 0.9831, 1, 'A03', 'Renamed', 'sample', NULL, '{"vendor_call":"1"}');
INSERT INTO public.wells VALUES (60000000, 1, 0, 3, 0.9965, 0.9384, 0.9997, 2, 'A01', 'SIM0001', 'sample', NULL, '{"probabilities":[0.0,0.000196,0.999689,0.000022,0.0],"projection":{"x":0.992349111039729,"y":0.9426702644464386},"silhouette":0.9762}');
INSERT INTO public.wells VALUES (60000000, 1, 1, 3, 0.9594, 0.8817, 0.9995, 2, 'A02', 'SIM0002', 'sample', NULL, '{"probabilities":[0.0,0.000257,0.999469,0.000065,0.0],"projection":{"x":0.9449346909220699,"y":0.8965813171475915},"silhouette":0.9055}');
INSERT INTO public.wells VALUES (60000000, 1, 2, 3, 0.7097, 1.0471, 0.9998, 3, 'A03', 'SIM0003', 'sample', NULL, '{"probabilities":[0.0,1e-6,0.000101,0.999842,2e-6],"projection":{"x":0.7140621752442431,"y":1.044632730275544},"silhouette":0.9821}');
INSERT INTO public.wells VALUES (60000000, 1, 3, 3, 0.289, 1.1465, 0.9999, 4, 'A04', 'SIM0004', 'sample', NULL, '{"probabilities":[0.0,0.0,1e-6,0.000056,0.999896],"projection":{"x":0.28683477611492314,"y":1.1465948666983985},"silhouette":0.995}');
INSERT INTO public.wells VALUES (60000000, 1, 4, 3, 0.7032, 1.0465, 0.9998, 3, 'A05', 'SIM0005', 'sample', NULL, '{"probabilities":[0.0,2e-6,0.000109,0.999813,3e-6],"projection":{"x":0.7122296445733216,"y":1.041392784578576},"silhouette":0.9634}');
INSERT INTO public.wells VALUES (60000000, 1, 5, 3, 0.7503, 1.1208, 0.9999, 3, 'A06', 'SIM0006', 'sample', NULL, '{"probabilities":[0.0,1e-6,0.00009,0.999864,2e-6],"projection":{"x":0.7554842888156792,"y":1.1178677384282896},"silhouette":0.9804}');
INSERT INTO public.wells VALUES (60000000, 1, 6, 3, 0.2961, 1.1874, 0.9999, 4, 'A07', 'SIM0007', 'sample', NULL, '{"probabilities":[0.0,0.0,1e-6,0.000057,0.999882],"projection":{"x":0.2886369307707817,"y":1.1877269854644477},"silhouette":0.9832}');
INSERT INTO public.wells VALUES (60000000, 1, 7, 3, 0.2901, 1.2248, 0.9999, 4, 'A08', 'SIM0008', 'sample', NULL, '{"probabilities":[0.0,0.0,1e-6,0.000056,0.999882],"projection":{"x":0.2902609316904937,"y":1.2247929489701967},"silhouette":0.9997}');
INSERT INTO public.wells VALUES (60000000, 1, 8, 3, 1.4586, 0.2655, 0.9748, 0, 'A09', 'SIM0009', 'sample', NULL, '{"probabilities":[0.974804,0.000296,0.000159,0.00008,9e-6],"projection":{"x":1.4585999999986288,"y":0.26550000003448637},"silhouette":1.0}');
INSERT INTO public.wells VALUES (60000000, 1, 9, 3, 1.0176, 0.9634, 0.9997, 2, 'A10', 'SIM0010', 'sample', NULL, '{"probabilities":[0.0,0.000198,0.999673,0.000027,0.0],"projection":{"x":1.0156931348388372,"y":0.9653617047287468},"silhouette":0.9896}');
INSERT INTO public.wells VALUES (60000000, 1, 10, 3, 0.7049, 0.9601, 0.9991, 3, 'A11', 'SIM0011', 'sample', NULL, '{"probabilities":[0.0,0.000013,0.000533,0.999114,9e-6],"projection":{"x":0.675617694934852,"y":0.9766622288661755},"silhouette":0.8462}');
INSERT INTO public.wells VALUES (60000000, 1, 11, 3, 0.8101, 1.2763, 0.9993, 3, 'A12', 'SIM0012', 'sample', NULL, '{"probabilities":[0.0,5e-6,0.00017,0.999274,0.000011],"projection":{"x":0.8366127479799061,"y":1.2613042474819691},"silhouette":0.9191}');
INSERT INTO public.wells VALUES (60000000, 1, 12, 3, 1.1489, 0.7339, 0.9986, 1, 'B01', 'SIM0013', 'sample', NULL, '{"probabilities":[0.000113,0.998591,0.000979,6e-6,0.0],"projection":{"x":1.1444640386933322,"y":0.7415020900696253},"silhouette":0.9652}');
INSERT INTO public.wells VALUES (60000000, 1, 13, 3, 1.0421, 0.6999, 0.9985, 1, 'B02', 'SIM0014', 'sample', NULL, '{"probabilities":[0.000113,0.998459,0.001066,0.000011,0.0],"projection":{"x":1.0499916777780247,"y":0.6863757059132078},"silhouette":0.9231}');
INSERT INTO public.wells VALUES (60000000, 1, 14, 3, 1.0434, 0.9908, 0.9996, 2, 'B03', 'SIM0015', 'sample', NULL, '{"probabilities":[0.0,0.000212,0.999592,0.000051,0.0],"projection":{"x":1.0426532887159943,"y":0.9915681859665154},"silhouette":0.9961}');
INSERT INTO public.wells VALUES (60000000, 1, 15, 3, 0.7742, 1.0854, 0.9994, 3, 'B04', 'SIM0016', 'sample', NULL, '{"probabilities":[0.0,8e-6,0.000304,0.999418,7e-6],"projection":{"x":0.7461074374218839,"y":1.1012893041316576},"silhouette":0.8765}');
INSERT INTO public.wells VALUES (60000000, 1, 16, 3, 0.7105, 1.0342, 0.9998, 3, 'B05', 'SIM0017', 'sample', NULL, '{"probabilities":[0.0,1e-6,0.000102,0.999844,2e-6],"projection":{"x":0.7087281867784024,"y":1.0352021470652302},"silhouette":0.9924}');
INSERT INTO public.wells VALUES (60000000, 1, 17, 3, 0.9108, 0.9003, 0.9991, 2, 'B06', 'SIM0018', 'sample', NULL, '{"probabilities":[0.0,0.000252,0.999136,0.000274,1e-6],"projection":{"x":0.9292421548943285,"y":0.8813274668595761},"silhouette":0.8878}');
INSERT INTO public.wells VALUES (60000000, 1, 18, 3, 0.276, 1.1158, 0.9998, 4, 'B07', 'SIM0019', 'sample', NULL, '{"probabilities":[0.0,0.0,2e-6,0.000062,0.999839],"projection":{"x":0.28546736179475574,"y":1.1153851988507044},"silhouette":0.9778}');
INSERT INTO public.wells VALUES (60000000, 1, 19, 3, 0.9737, 0.9302, 0.9997, 2, 'B08', 'SIM0020', 'sample', NULL, '{"probabilities":[0.0,0.000195,0.999685,0.000025,0.0],"projection":{"x":0.9765276181693378,"y":0.9272910623116652},"silhouette":0.9841}');
INSERT INTO public.wells VALUES (60000000, 1, 20, 3, 0.7818, 1.1972, 0.9998, 3, 'B09', 'SIM0021', 'sample', NULL, '{"probabilities":[0.0,2e-6,0.000107,0.999768,3e-6],"projection":{"x":0.7958578142854753,"y":1.1892488248095145},"silhouette":0.9523}');
INSERT INTO public.wells VALUES (60000000, 1, 21, 3, 1.0938, 0.704, 0.9987, 1, 'B10', 'SIM0022', 'sample', NULL, '{"probabilities":[0.000113,0.998656,0.000954,4e-6,0.0],"projection":{"x":1.0903442836247035,"y":0.7099222038525439},"silhouette":0.9709}');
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
ALTER TABLE ONLY public.unscreened_studies
    ADD CONSTRAINT pk_unscreened_studies PRIMARY KEY (project_id, study);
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
ALTER TABLE ONLY public.unscreened_studies
    ADD CONSTRAINT fk_unscreened_studies_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT fk_webhooks_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
