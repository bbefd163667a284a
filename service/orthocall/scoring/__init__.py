"""Batch in, result out. The routes, the worker and the command line all score through here."""

from orthocall.scoring.batches import ScoredBatch, rescore_plate, score_batch
from orthocall.scoring.flags import DRIFT
from orthocall.scoring.settings import reference_key

__all__ = ["DRIFT", "ScoredBatch", "reference_key", "rescore_plate", "score_batch"]
