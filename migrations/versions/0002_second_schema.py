"""The second schema. Each feature has a function of its own."""

import hashlib
import re
import secrets
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime
from functools import cache
from itertools import product
from typing import Any

import numpy as np
import orjson
import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
TIME = sa.DateTime(timezone=True)
JSON = sa.JSON()

DOSAGE = "CASE WHEN o.entry_id IS NULL THEN w.dosage ELSE o.dosage END"
# For BI tools: see docs/queries.md. Add columns only at the end, since users build views of their own on it.
FINAL_CALLS = f"""
VIEW final_calls AS
SELECT project, job_id, external_id, n, plate_id, assay, assay_made_up, inlet, read, instrument, date, ploidy,
    allele_x, allele_y, plate_status, review, current_read, released, well, sample, role, x, y,
    CASE WHEN released THEN dosage END AS dosage,
    CASE WHEN released THEN substr('XXXXXXXX', 1, ploidy - dosage) || substr('YYYYYYYY', 1, dosage) END AS call,
    CASE WHEN released THEN substr(
        replace(substr('XXXXXXXX', 1, ploidy - dosage), 'X', '/' || allele_x)
            || replace(substr('YYYYYYYY', 1, dosage), 'Y', '/' || allele_y),
        2
    ) END AS genotype,
    CASE WHEN released THEN dosage END AS released_dosage,
    CASE WHEN NOT (manual OR is_impossible) THEN confidence END AS confidence,
    coalesce(
        held, CASE WHEN is_impossible THEN 'outlier' WHEN NOT manual THEN reason WHEN dosage IS NULL THEN 'manual' END
    ) AS reason,
    auto_dosage, manual,
    CASE WHEN NOT released THEN substr('XXXXXXXX', 1, ploidy - dosage) || substr('YYYYYYYY', 1, dosage) END
        AS provisional_call
FROM (
    SELECT p.name AS project, e.job_id, j.external_id, e.position AS n, e.plate_id, e.assay, e.assay_made_up, e.inlet,
        e.read, e.instrument, e.dated_at AS date, e.allele_x, e.allele_y,
        CAST(CASE WHEN h.one_copy THEN 1 ELSE e.ploidy END AS SMALLINT) AS ploidy,
        e.status AS plate_status, e.review, e.current_read,
        e.current_read AND (e.review = 'approved' OR (e.review = 'none' AND e.status = 'pass')) AND h.held IS NULL
            AS released,
        h.held,
        w.well, w.sample, w.role, w.x, w.y,
        CASE WHEN h.one_copy THEN CAST(nullif({DOSAGE}, 1) / 2 AS SMALLINT) ELSE {DOSAGE} END AS dosage,
        coalesce(h.one_copy AND {DOSAGE} = 1, false) AS is_impossible,
        w.confidence, w.reason, w.dosage AS auto_dosage, o.entry_id IS NOT NULL AS manual
    FROM projects p
    JOIN entries e ON e.project_id = p.id
    JOIN jobs j ON j.id = e.job_id
    JOIN wells w ON w.project_id = p.id AND w.entry_id = e.id AND w.run = e.run
    LEFT JOIN overrides o ON o.entry_id = w.entry_id AND o.position = w.position
    LEFT JOIN holds h ON h.entry_id = w.entry_id AND h.position = w.position
) AS stored
"""


def upgrade() -> None:
    _keep_studies()
    _announce_withdrawals()
    _start_the_change_feed()
    _hold_back_unreleased_calls()
    _know_copies()
    _keep_provenance()
    _know_whose_alleles()
    _count_only_current_reads()
    _keep_rules_and_registry_history()
    _keep_anchors_and_aliases()
    _match_wells_however_spelt()
    _let_receivers_stop_webhooks()
    _unquote_idempotency_keys()
    _total_samples()
    _describe_contents()


def _is_postgres() -> bool:
    return op.get_bind().dialect.name == "postgresql"


def _run(statement: str, **parameters: object) -> sa.CursorResult[*tuple[Any, ...]]:
    return op.get_bind().execute(sa.text(statement), parameters)


def _keep_studies() -> None:
    op.add_column("jobs", sa.Column("study", TEXT))
    op.create_index(
        "ix_jobs_project_id_study_created_at_number", "jobs", ["project_id", "study", "created_at", "number"]
    )
    for column in ("inheritance", "trait", "favourable_allele"):
        op.add_column("assays", sa.Column(column, TEXT))
    op.create_table(
        "holds",
        sa.Column("entry_id", ID, sa.ForeignKey("entries.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("is_mixed", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("held", TEXT),
        sa.Column("one_copy", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.create_table(
        "mends",
        sa.Column("id", ID, primary_key=True),
        sa.Column("project_id", ID, sa.ForeignKey("projects.id"), nullable=False),
        sa.Column("job_id", TEXT, sa.ForeignKey("jobs.id", ondelete="CASCADE")),
        sa.Column("study", TEXT),
        sa.Column("action", TEXT, nullable=False),
        sa.Column("sample", TEXT, nullable=False),
        sa.Column("other", TEXT),
        sa.Column("finding", TEXT),
        sa.Column("wells", JSON),
        sa.Column("key", TEXT),
        sa.Column("reason", TEXT),
        sa.Column("actor", TEXT, nullable=False),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("undone_at", TIME),
        sa.Column("undone_by", TEXT),
        sa.Column("undo_reason", TEXT),
        sa.UniqueConstraint("project_id", "key", name="uq_mends_project_id_key"),
        sa.Index("ix_mends_job_id", "job_id"),
        sa.Index("ix_mends_project_id_study_id", "project_id", "study", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "sample_records",
        sa.Column("project_id", ID, sa.ForeignKey("projects.id"), primary_key=True),
        sa.Column("study", TEXT, primary_key=True),
        sa.Column("sample", TEXT, primary_key=True),
        sa.Column("record", JSON, nullable=False),
    )
    op.create_table(
        "unscreened",
        sa.Column("project_id", ID, sa.ForeignKey("projects.id"), primary_key=True),
        sa.Column("study", TEXT, primary_key=True),
        sa.Column("job_id", TEXT, primary_key=True),
        sa.Column("mark", sa.BigInteger, nullable=False),
    )
    # The worker then holds back the mixed DNA of old jobs, which takes three assays to see.
    op.execute(
        "INSERT INTO unscreened SELECT project_id, '', id, 0 FROM jobs WHERE status = 'done' AND plate_count > 2"
    )
    # A well's sample can now be renamed. Nothing else of it can change.
    kept = "entry_id, run, position, project_id, x, y, confidence, dosage, well, role, reason, extras"
    refuse = "BEGIN SELECT RAISE(ABORT, 'wells can only be added to'); END"
    action = "FOR EACH ROW EXECUTE FUNCTION refuse_change()" if _is_postgres() else refuse
    op.execute("DROP TRIGGER wells_kept" + " ON wells" * _is_postgres())
    op.execute(f"CREATE TRIGGER wells_kept BEFORE UPDATE OF {kept} ON wells {action}")


def _announce_withdrawals() -> None:
    """A plate that waits is released no longer. Each gets a version, a line of history and its webhooks' messages."""
    withdrawn = _run(
        "UPDATE entries SET version = version + 1 WHERE released AND review = 'pending'"
        " RETURNING project_id, job_id, position, plate_id, assay, version"
    ).all()
    tables, moment = sa.MetaData(), datetime.now(UTC)
    history, jobs, webhooks, deliveries = (
        sa.Table(name, tables, autoload_with=op.get_bind()) for name in ("history", "jobs", "webhooks", "deliveries")
    )
    why = "Orthocall was upgraded. A plate that has waited for a person is now released only by an approval."
    line = {"action": "hold", "actor": "Orthocall", "created_at": moment, "reason": why}
    line |= {"before": {"released": True}, "after": {"released": False}}
    listeners = [hook for hook in op.get_bind().execute(webhooks.select()) if "calls.changed" in hook.events]
    for project, job, n, plate_id, assay, version in withdrawn:
        about = {"project_id": project, "job_id": job}
        op.bulk_insert(history, [line | about | {"plate": n, "version": version}])
        external_id = op.get_bind().scalar(sa.select(jobs.c.external_id).where(jobs.c.id == job))
        plate = {"n": n, "plate_id": plate_id, "assay": assay, "version": version, "released": False}
        data = {"job_id": job, "external_id": external_id, "deleted": False, "plates": [plate]}
        payload = {"type": "calls.changed", "timestamp": f"{moment:%Y-%m-%dT%H:%M:%S.%fZ}", "data": data}
        message = about | {"message_id": f"msg_{secrets.token_hex(16)}", "event": "calls.changed", "payload": payload}
        message |= {"status": "pending", "attempt": 0, "log": [], "created_at": moment, "due_at": moment}
        op.bulk_insert(
            deliveries, [message | {"webhook_id": hook.id} for hook in listeners if hook.project_id == project]
        )


def _start_the_change_feed() -> None:
    """It starts with every entry that is released, and withdraws those that the new rule for release holds back."""
    op.create_table(
        "changes",
        sa.Column("project_id", ID, primary_key=True),
        sa.Column("number", ID, primary_key=True),
        sa.Column("mark", sa.BigInteger, nullable=False),
        sa.Column("job_id", TEXT, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("released", sa.Boolean, nullable=False),
        sa.Column("deleted", sa.Boolean, nullable=False),
        sa.Column("changed_at", TIME, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "revisions",
        sa.Column("project_id", ID, primary_key=True),
        sa.Column("subject", TEXT, primary_key=True),
        sa.Column("mark", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    is_released = "current_read AND (review = 'approved' OR (review = 'none' AND status = 'pass'))"
    fill = sa.text(
        "INSERT INTO changes SELECT project_id, row_number() OVER (PARTITION BY project_id ORDER BY id), :mark,"
        f" job_id, position, version, {is_released}, false, :moment FROM entries WHERE released OR ({is_released})"
    )
    op.execute(fill.bindparams(sa.bindparam("moment", datetime.now(UTC), TIME), mark=secrets.randbits(63)))


def _hold_back_unreleased_calls() -> None:
    if _is_postgres():  # Dropping it would drop users' own views, and their grants.
        op.execute(f"CREATE OR REPLACE {FINAL_CALLS}")
    else:
        op.execute("DROP VIEW final_calls")
        op.execute(f"CREATE {FINAL_CALLS}")
    op.execute("ALTER TABLE entries DROP COLUMN released")


def _know_copies() -> None:
    """The digests are those of `scoring/reads.py`."""
    op.add_column("entries", sa.Column("signals", TEXT))
    op.add_column("entries", sa.Column("samples", TEXT))
    for entry, project in _run("SELECT id, project_id FROM entries").all():
        wells = _run(
            "SELECT x, y, sample FROM wells WHERE entry_id = :id AND run = 1 ORDER BY position", id=entry
        ).all()
        read = sorted((well for well in wells if None not in well[:2]), key=lambda well: well[:2])
        points = np.array([well[:2] for well in read], dtype="<f8") + 0.0
        _run(
            "UPDATE entries SET signals = :signals, samples = :samples WHERE id = :id",
            id=entry,
            signals=hashlib.sha256(b"%d %d " % (project, len(wells)) + points.T.tobytes()).hexdigest()[:32],
            samples=hashlib.sha256(orjson.dumps([well.sample or "" for well in read])).hexdigest()[:32],
        )
    op.create_index("ix_entries_signals", "entries", ["signals"])


def _input_parts(job: str, kind: str) -> Iterator[bytes]:
    yield from _run(
        "SELECT data FROM job_inputs WHERE job_id = :job AND kind = :kind ORDER BY part", job=job, kind=kind
    ).scalars()


def _keep_provenance() -> None:
    op.add_column("jobs", sa.Column("checksum", TEXT))
    op.add_column("jobs", sa.Column("reading", JSON))
    op.add_column("jobs", sa.Column("repeats", JSON, nullable=False, server_default="[]"))
    op.add_column("jobs", sa.Column("conflict_count", sa.Integer))
    op.add_column("jobs", sa.Column("replaces", TEXT))
    op.add_column("jobs", sa.Column("replaced_by", TEXT))
    counted = "summary -> 'qc' -> 'replicate_conflicts'" if _is_postgres() else "summary, '$.qc.replicate_conflicts'"
    op.execute(f"UPDATE jobs SET conflict_count = json_array_length({counted})")
    op.create_index("ix_jobs_replaced_by", "jobs", ["replaced_by"])
    op.create_index("ix_deliveries_job_id", "deliveries", ["job_id"])
    for job in _run("SELECT id FROM jobs").scalars().all():
        sent = b"".join(_input_parts(job, "upload")) or b"".join(_input_parts(job, "batch"))
        _run("UPDATE jobs SET checksum = :checksum WHERE id = :job", job=job, checksum=hashlib.sha256(sent).hexdigest())


def _know_whose_alleles() -> None:
    """An entry that has alleles, and was sent with none, took them from the registry."""
    op.add_column("entries", sa.Column("alleles_source", TEXT))
    op.add_column("entries", sa.Column("findings", JSON))
    op.add_column("assays", sa.Column("dye_x", TEXT))
    op.add_column("assays", sa.Column("dye_y", TEXT))
    op.execute("UPDATE entries SET alleles_source = 'entry' WHERE allele_x IS NOT NULL")
    for job in _run("SELECT DISTINCT job_id FROM entries WHERE allele_x IS NOT NULL").scalars().all():
        plates = orjson.loads(b"".join(_input_parts(job, "batch")).removeprefix(b"\xef\xbb\xbf"))["plates"]
        for position in (position for position, plate in enumerate(plates) if not plate.get("alleles")):
            _run(
                "UPDATE entries SET alleles_source = 'registry'"
                " WHERE job_id = :job AND position = :position AND allele_x IS NOT NULL",
                job=job,
                position=position,
            )


def _count_only_current_reads() -> None:
    """Sum the trends afresh. They counted the reads that were current in their own job."""
    counted = sa.text(
        "SELECT project_id, assay, assay_made_up, instrument, dated_at, summary"
        " FROM entries JOIN runs ON entry_id = id AND number = 1 WHERE current_read"
    ).columns(dated_at=TIME, summary=JSON)
    sums: defaultdict[tuple[int, str, str, date | None], Any] = defaultdict(int)
    for entry in op.get_bind().execute(counted):
        status, qc = entry.summary["status"], entry.summary["qc"]
        counts = 1, status == "review", status == "fail", qc["samples"], qc["called"], qc["drift"] is not None
        assays, instruments = {"", "" if entry.assay_made_up else entry.assay}, {"", entry.instrument or ""}
        for key in product([entry.project_id], assays, instruments, [None, entry.dated_at.date()]):
            sums[key] += np.array([*counts, qc["drift"] or 0.0])
    names = "plates", "review_plates", "failed_plates", "sample_wells", "called_wells", "drift_plates"
    for name, is_daily in (("totals", False), ("daily_totals", True)):
        table = sa.Table(name, sa.MetaData(), autoload_with=op.get_bind())
        rows = [
            {"project_id": project, "assay": assay, "instrument": instrument, "drift_sum": float(figures[-1])}
            | dict(zip(names, map(int, figures), strict=False))
            | ({"day": day} if day else {})
            for (project, assay, instrument, day), figures in sums.items()
            if bool(day) == is_daily
        ]
        op.execute(table.delete())
        op.bulk_insert(table, rows)


def _total_samples() -> None:
    """The sums of `store/sample_totals.py`."""
    op.create_table(
        "sample_totals",
        sa.Column("project_id", ID, primary_key=True),
        sa.Column("sample", TEXT, primary_key=True),
        sa.Column("tested", sa.Integer, nullable=False),
        sa.Column("called", sa.Integer, nullable=False),
        sa.Column("call_rate", sa.Double, sa.Computed("CAST(called AS DOUBLE PRECISION) / nullif(tested, 0)", True)),
        sa.Index("ix_sample_totals_project_id_call_rate_sample", "project_id", "call_rate", "sample"),
        sqlite_with_rowid=False,
    )
    tested = "current_read AND role = 'sample' AND coalesce(reason, '') <> 'plate_failed'"
    op.execute(
        "INSERT INTO sample_totals (project_id, sample, tested, called)"
        f" SELECT e.project_id, sample, count(*) FILTER (WHERE {tested}),"
        f" count(*) FILTER (WHERE {tested} AND (dosage IS NOT NULL OR reason = 'absent'))"
        " FROM entries e JOIN wells w ON w.entry_id = e.id AND w.run = 1"
        " WHERE sample <> '' GROUP BY e.project_id, sample"
    )


def _keep_rules_and_registry_history() -> None:
    op.create_table(
        "sign_offs",
        sa.Column("id", ID, primary_key=True),
        sa.Column("project_id", ID, sa.ForeignKey("projects.id"), nullable=False),
        sa.Column("require_approval", sa.Boolean, nullable=False),
        sa.Column("require_reason", sa.Boolean, nullable=False),
        sa.Column("require_second_person", sa.Boolean, nullable=False),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("created_by", TEXT, nullable=False),
        sa.Index("ix_sign_offs_project_id_id", "project_id", "id"),
    )
    op.create_table(
        "assay_history",
        sa.Column("id", ID, primary_key=True),
        sa.Column("project_id", ID, sa.ForeignKey("projects.id"), nullable=False),
        sa.Column("assay", TEXT, nullable=False),
        sa.Column("actor", TEXT, nullable=False),
        sa.Column("key_id", ID, sa.ForeignKey("keys.id")),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("reason", TEXT),
        sa.Column("before", JSON),
        sa.Column("after", JSON),
        sa.Index("ix_assay_history_project_id_id", "project_id", "id"),
        sa.Index("ix_assay_history_project_id_assay_id", "project_id", "assay", "id"),
    )
    for table in ("sign_offs", "assay_history"):
        refuse = f"BEGIN SELECT RAISE(ABORT, '{table} can only be added to'); END"
        action = "FOR EACH ROW EXECUTE FUNCTION refuse_change()" if _is_postgres() else refuse
        op.execute(f"CREATE TRIGGER {table}_kept BEFORE UPDATE ON {table} {action}")


def _keep_anchors_and_aliases() -> None:
    op.add_column("assays", sa.Column("anchor_base", TEXT))
    op.create_table(
        "sample_aliases",
        sa.Column("job_id", TEXT, sa.ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("sample", TEXT, primary_key=True),
        sa.Column("alias", TEXT, primary_key=True),
        sa.Column("project_id", ID, nullable=False),
        sa.Index("ix_sample_aliases_project_id_sample", "project_id", "sample"),
    )


def _match_wells_however_spelt() -> None:
    """The keys of `scoring/reads.py`, which told A1 from A01."""
    position = re.compile(r"(?<![^\W_])([A-Za-z]{1,2}) ?0*([0-9]+)(?![^\W_])|^0*([0-9]+)$")

    @cache
    def well_key(well: str) -> str:
        return position.sub(lambda match: f"{match[1].upper()}{match[2]}" if match[1] else match[3], well)

    update = sa.text("UPDATE entries SET read_key = :key WHERE job_id = :job AND position = :n")
    for job, project in _run("SELECT DISTINCT job_id, project_id FROM entries").all():
        plates = orjson.loads(b"".join(_input_parts(job, "batch")).removeprefix(b"\xef\xbb\xbf"))["plates"]
        names = [(plate["plate_id"], plate["assay"], plate.get("inlet")) for plate in plates]
        in_order = sorted(
            zip(names, plates, strict=True), key=lambda one: -1 if one[1].get("read") is None else one[1]["read"]
        )
        keys = {}
        for name, plate in dict(in_order).items():
            layout = sorted(f"{well_key(w['well'])}\0{w['sample']}" for w in plate["wells"] if w.get("sample"))
            if layout and not plate.get("made_up"):
                keys[name] = hashlib.sha256(orjson.dumps([project, name, layout])).hexdigest()[:32]
        if rows := [{"key": keys[name], "job": job, "n": n} for n, name in enumerate(names) if name in keys]:
            op.get_bind().execute(update, rows)


def _let_receivers_stop_webhooks() -> None:
    for column in ("disabled_at", "paused_until"):
        op.add_column("webhooks", sa.Column(column, TIME))


def _unquote_idempotency_keys() -> None:
    """So that a retry across the upgrade still finds its job. Where both spellings were used, the bare one stands."""
    for job_id, key in _run("SELECT id, idempotency_key FROM jobs WHERE idempotency_key LIKE :like", like='"%"').all():
        if quoted := re.fullmatch(r'"((?:[^"\\]|\\["\\])+)"', key):
            _run(
                "UPDATE jobs SET idempotency_key = :bare WHERE id = :id AND NOT EXISTS (SELECT 1 FROM jobs other"
                " WHERE other.project_id = jobs.project_id AND other.idempotency_key = :bare)",
                id=job_id,
                bare=re.sub(r"\\(.)", r"\1", quoted[1]),
            )


def _describe_contents() -> None:
    """The words of `schemas/contents.py`."""
    op.add_column("jobs", sa.Column("contents", TEXT, nullable=False, server_default=""))

    def counted(number: int, noun: str) -> str:
        return f"{number:,} {noun}{'s' * (number != 1)}"

    for job, plates, assays, names, well in _run(
        "SELECT j.id, j.plate_count, count(DISTINCT assay), count(DISTINCT plate_id),"
        " (SELECT well FROM wells WHERE entry_id = j.number * 10000000 AND run = 1 AND wells.position = 0)"
        " FROM jobs j LEFT JOIN entries ON job_id = j.id GROUP BY j.number"
    ).all():
        is_chip = bool(re.fullmatch(r"S\d+-A\d+", well or ""))
        shared = f"{counted(assays, 'assay')} on {counted(names, 'chip' if is_chip else 'plate')}"
        contents = shared if is_chip or (assays > 1 and names < plates) else counted(plates, "plate")
        _run("UPDATE jobs SET contents = :contents WHERE id = :job", job=job, contents=contents)
