// Makes one change to the plate: sends it with the version on show, shows the plate again, and says what else it did.

import { send } from "../api.js";
import { rememberDecision } from "../decided.js";
import { say } from "./messages.js";
import { askReason, giveReasonBack, offerReason } from "./reason.js";
import { dropSteps, inTurn, persist } from "./saving.js";
import { loadPlate, plate } from "./state.js";

const CHANGED =
  "This plate has changed since it was shown to you. It is now shown as it stands, and its history says who changed what.";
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
  const change = { ...edit, run, explain, onDropped };

  function onDropped() {
    edit.onDropped?.();
    giveReasonBack(change, reason ?? lateReason);
  }

  async function requireReason() {
    const notice = say(
      "review asks",
      "This project needs a reason for every edit. Type one and press Enter, or press Esc.",
    );
    reason = lateReason ?? (await askReason(edit.label));
    notice.remove();
    if (!reason) throw new Error("No reason was given.");
  }

  /** Gives the plate as the change left it. */
  async function save({ method, path, body }) {
    if (plate.needs_reason && !edit.isNoEdit && !reason) await requireReason();
    const sent = { ...body, version: plate.version, reason };
    let tries = 0;
    try {
      const response = await persist(() => {
        tries += 1;
        return send(method, `${plate.api}/${path}`, sent);
      });
      return await response.json();
    } catch (problem) {
      if (problem.endsAll) throw problem;
      await persist(loadPlate);
      // An earlier try arrived, and only its answer was lost.
      if (tries > 1 && plate.version === sent.version + 1 && plate.last_change_is_own) return plate;
      throw plate.version !== sent.version ? changedByAnother() : problem;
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
    effectsSaid.push(...said.map((effect) => `Before that: ${effect}`));
    if (recalled.length) markUnseen();
    if (!said.length) return;
    // A decision takes these words to the next page, and a link would lose them.
    const stopped = dropSteps((step) => step.movesOn && (recalled.length || !step.decides));
    say("review", `${edit.label} did more:`, [...said, ...stopped]);
  }

  function explain(text) {
    lateReason = text;
    const step = {
      label: `The reason for: ${edit.label}`,
      onDropped: () => giveReasonBack(null, text),
      async run() {
        if (reason === text) return;
        if (!version) throw new Error(`${edit.label} was not recorded, so it takes no reason.`);
        await persist(() => send("POST", `${plate.api}/explain`, { version, reason: text }));
        step.isDone = true;
        await showAgain(plate.version);
        say("pass", `Reason recorded for: ${edit.label}.`);
      },
    };
    inTurn(step);
  }

  if (!reason && !edit.decides) offerReason(change);
  inTurn(change);
}
