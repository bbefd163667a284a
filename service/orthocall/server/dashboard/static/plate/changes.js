// Makes one change to the plate: sends it with the version on show, shows the plate again, and says what else it did.

import { send } from "../api.js";
import { rememberDecision } from "../decided.js";
import { say } from "./messages.js";
import { askReason, giveReasonBack, offerReason } from "./reason.js";
import { dropSteps, inTurn, persist } from "./saving.js";
import { loadPlate, plate } from "./state.js";

const CHANGED = "This plate has changed since it was shown to you. It is now shown as it stands, and its history says who changed what.";
// Less time than it takes to look at a plot, and more than lies between two taps.
const LOOKING_MILLISECONDS = 800;

let unseenSince = -Infinity;
let effectsSaid = [];

/** The plot now shows something that the reviewer did not expect. */
export function markUnseen() {
  unseenSince = performance.now();
}

export const isUnseen = () => performance.now() - unseenSince < LOOKING_MILLISECONDS;

export function forgetEffects() {
  effectsSaid = [];
}

function changedByAnother() {
  markUnseen();
  return Object.assign(new Error(CHANGED), { endsAll: true });
}

async function showAgain(expected, change) {
  await persist(() => loadPlate(change));
  if (plate.version !== expected) throw changedByAnother();
}

/** `edit` is one of edits.js. */
export function makeChange(edit, reason) {
  let lateReason, version;
  const change = { ...edit, run, explain, onDropped: () => giveReasonBack(change, reason ?? lateReason) };

  async function save({ method, path, body }) {
    try {
      const response = await persist(() => send(method, `${plate.api}/${path}`, { ...body, version: plate.version, reason }));
      return await response.json();
    } catch (problem) {
      if (problem.faults?.[0]?.field === "reason" && !reason) {
        const notice = say("review asks", "This project needs a reason for every edit. Type one and press Enter, or Esc to leave it undone.");
        reason = lateReason ?? (await askReason(edit.label));
        notice.remove();
        if (reason) return save({ method, path, body });
      }
      await persist(loadPlate);
      throw problem.status === 409 ? changedByAnother() : problem;
    }
  }

  async function run() {
    const [before, request] = [plate, edit.plan()];
    const after = await save(request);
    change.isDone = true;
    if (after.version !== before.version) ({ version } = after);
    if (edit.decides) {
      rememberDecision(request.path, [{ before, after }], { reason, notes: effectsSaid });
      return location.assign(before.next);
    }
    await showAgain(after.version, version);
    if (request.remark) say("note", request.remark);
    if (!version) {
      giveReasonBack(change, reason);
      return say("note", `${edit.label} changed nothing.`);
    }
    const { said, recalled } = plate.effects;
    effectsSaid.push(...said);
    if (recalled) markUnseen();
    const stopped = recalled ? dropSteps((step) => step.movesOn) : [];
    if (said.length) say("review", `${edit.label} did more:`, [...said, ...stopped]);
  }

  function explain(text) {
    lateReason = text;
    const step = {
      label: `The reason for ${edit.label}`,
      onDropped: () => giveReasonBack(null, text),
      async run() {
        if (reason === text) return;
        if (!version) throw new Error(`${edit.label} was not recorded, so it takes no reason.`);
        await persist(() => send("POST", `${plate.api}/explain`, { version, reason: text }));
        step.isDone = true;
        await showAgain(plate.version);
        say("pass", `Reason recorded for ${edit.label}.`);
      },
    };
    inTurn(step);
  }

  if (!reason && !edit.decides) offerReason(change);
  inTurn(change);
}
