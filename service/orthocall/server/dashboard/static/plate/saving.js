// Does what the reviewer asks, in the order asked, one step at a time. A step that is not done is always named.

import { element } from "../notices.js";
import { say } from "./messages.js";
import { counted, page } from "./state.js";

const steps = [];
let tryAgain;

export const isBusy = () => steps.length > 0;
export const isDeciding = () => steps.some((step) => step.decides);
export const hasUnsaved = () => steps.some((step) => !step.isDone);

/** A step has a `label` and a `run`. One that `movesOn` leaves the page, and `onDropped` hears if it is not done. */
export function inTurn(step) {
  steps.push(step);
  showProgress();
  if (steps.length === 1) work();
  else tryAgain?.();
}

/** Gives up the waiting steps that pass a test, and returns a line for each. */
export function dropSteps(test = () => true) {
  const dropped = steps.slice(1).filter(test);
  steps.splice(1, Infinity, ...steps.slice(1).filter((step) => !dropped.includes(step)));
  return dropped.map(drop);
}

function drop(step) {
  step.onDropped?.();
  return `Not done: ${step.label}.`;
}

async function work() {
  for (; steps.length; steps.shift()) {
    const [step] = steps;
    showProgress();
    try {
      await step.run();
      if (step.decides) return; // The page is on its way out.
    } catch (problem) {
      const faults = (problem.faults ?? [])
        .map((fault) => fault.message)
        .filter((text) => !problem.message.includes(text));
      // Later edits stand alone, unless the plate is not what they were meant for. Nobody moves on from a failure.
      const later = dropSteps((other) => problem.endsAll || other.movesOn);
      say("fail", problem.message, [...faults, ...(step.isDone ? [] : [drop(step)]), ...later]);
    }
  }
  showProgress();
}

function showProgress() {
  page.ariaBusy = steps.length ? "true" : null;
  const status = document.getElementById("saving");
  status.hidden = !steps.length;
  status.textContent = steps.length > 1 ? `Saving ${counted(steps.length, "change")}…` : "Saving…";
}

/** While the service is out of reach, the request and every step behind it are kept until the reviewer gives them up. */
export async function persist(request) {
  for (;;) {
    try {
      return await request();
    } catch (problem) {
      if (!([0, 401, 429].includes(problem.status) || problem.status >= 500)) throw problem;
      if (!(await offerRetry(problem)))
        throw Object.assign(new Error("Given up. Reload the page to see the plate as it stands."), { endsAll: true });
    }
  }
}

function offerRetry(problem) {
  const notice = say(
    "fail asks",
    problem.message,
    steps.filter((step) => !step.isDone).map((step) => `Kept for now: ${step.label}.`),
  );
  const [again, giveUp] = ["Try again", "Give up"].map((label) => element("button", label));
  notice.append(Object.assign(element("div", again, giveUp), { className: "row actions" }));
  return new Promise((resolve) => {
    again.onclick = tryAgain = () => resolve(true);
    giveUp.onclick = () => resolve(false);
  }).finally(() => {
    tryAgain = null;
    notice.remove();
  });
}

page.addEventListener("loaded", showProgress);
