// Says on the next page what was just approved or rejected, and offers to take it back.

import { pageUrl, send } from "./api.js";
import { element, showNotice, showProblem } from "./notices.js";

const STORE = "decided";
const DONE = { approve: "Approved", reject: "Rejected" };

const nameOf = (plates) => (plates.length === 1 ? plates[0].name : `${plates.length} plates`);

function keep(decision) {
  sessionStorage.setItem(STORE, JSON.stringify(decision));
  scrollTo(0, 0); // Where it will be shown, if the next page is this one again.
}

/** Decides on plates, a job at a time. Returns each with its answer as `after`, and a line for each job that refused. */
export async function decide(action, plates, reason) {
  const [decided, refusals] = [[], []];
  for (const [job, own] of Map.groupBy(plates, (plate) => plate.job)) {
    try {
      const body = { plates: own.map(({ n, version }) => ({ n, version })), reason };
      const { items } = await (await send("POST", pageUrl(`/v1/jobs/${job}/${action}`), body)).json();
      decided.push(...own.map((before, n) => ({ before, after: items[n] })));
    } catch (problem) {
      const why =
        problem.status === 409 ? "A plate has changed since it was shown to you. Look again." : problem.message;
      refusals.push(`Not done for ${nameOf(own)}. ${why}`);
    }
  }
  return { decided, refusals };
}

/** Each of `decided` has the plate `before` and `after`. The `notes` are shown too. */
export function rememberDecision(action, decided, { reason, notes, tone = "pass" }) {
  const changed = decided.filter(({ before, after }) => after.version !== before.version);
  const effects = [
    [decided.filter((one) => !changed.includes(one)), `Already ${DONE[action].toLowerCase()}`],
    [changed.filter(({ before }) => before.review === "approved"), "Its approval was withdrawn"],
    [changed.filter(({ before }) => before.review === "rejected"), "Its rejection was withdrawn"],
    [
      changed.filter(({ before, after }) => before.released && !after.released),
      "Calls that were released are now held back",
    ],
    [
      changed.filter(({ after }) => action === "approve" && !after.released),
      "Not released, since another read is the current one",
    ],
  ].filter(([some]) => some.length);
  const plates = changed.map(({ before: { job, n, name }, after: { version } }) => ({ job, n, name, version }));
  keep({
    tone,
    plates,
    hasReason: Boolean(reason),
    message: plates.length ? `${DONE[action]} ${nameOf(plates)}.` : "Nothing was changed.",
    notes: [
      ...notes,
      ...effects.map(([some, text]) =>
        decided.length > 1 ? `${text}: ${nameOf(some.map((one) => one.before))}.` : `${text}.`,
      ),
    ],
  });
}

async function takeBack(plates) {
  const { decided, refusals } = await decide("reopen", plates, "The decision was taken back.");
  const back = decided.map((one) => one.before);
  const message = back.length
    ? `Taken back. Waiting for review, with no call released: ${nameOf(back)}.`
    : "Nothing was taken back.";
  keep({ tone: refusals.length ? "fail" : "note", plates: [], message, notes: refusals });
  if (plates.length > 1) return location.reload();
  const source = location.pathname === pageUrl("/review") || location.search.includes("source=queue");
  location.assign(pageUrl(`/jobs/${plates[0].job}/plates/${plates[0].n}${source ? "?source=queue" : ""}`));
}

function explain(plates, button) {
  const reason = prompt(`The reason for your decision on ${nameOf(plates)}`)?.trim();
  if (!reason) return;
  const requests = plates.map(({ job, n, version }) =>
    send("POST", pageUrl(`/v1/jobs/${job}/plates/${n}/explain`), { version, reason }),
  );
  Promise.all(requests).then(
    () => button.replaceWith("Reason recorded."),
    (problem) => showProblem(button.parentElement.appendChild(element("div")), problem),
  );
}

/** Returns whether there was a decision to show. */
export function showDecision() {
  const decision = JSON.parse(sessionStorage.getItem(STORE));
  sessionStorage.removeItem(STORE);
  if (!decision) return false;
  const { tone, plates, message, notes, hasReason } = decision;
  const box = document.getElementById("decided");
  showNotice(box, tone, message, notes);
  if (!plates.length) return true;
  const [back, why] = [element("button", "Take it back", element("kbd", "U")), element("button", "Add a reason")];
  back.className = why.className = "slim";
  back.dataset.key = "u";
  back.addEventListener("click", () => takeBack(plates), { once: true });
  why.addEventListener("click", () => explain(plates, why));
  box.firstChild.after(" ", back, " ", hasReason ? "" : why);
  return true;
}

// Going back must show plates as they are now, and not as the browser kept them.
addEventListener("pageshow", (event) => event.persisted && location.reload());
