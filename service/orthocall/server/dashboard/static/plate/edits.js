// What each of the plate page's buttons asks of the review API.
//
// Each takes the names of the selected wells and the button, as they were when it was pressed. It gives a label, and a
// `plan` of the request, which is made from the plate as the steps before it have left it. A plan with nothing to do throws.

import { areAllOmitted, wellsNamed } from "./selection.js";
import { counted, plate } from "./state.js";

const NO_CALL_RULE = "NTCs, empty or omitted wells and failed reads take no call.";

const spell = (names) => (names.size > 3 ? counted(names.size, "well") : [...names].join(", "));
const plain = (label, path, traits) => () => ({ label, ...traits, plan: () => ({ method: "POST", path }) });

function recall(names, button) {
  const dosage = JSON.parse(button.dataset.dosage);
  return {
    label: `${plate.labels[dosage] ?? "No call"} on ${spell(names)}`,
    plan() {
      const callable = wellsNamed(names).filter(
        (well) => ["sample", "control"].includes(well.role) && (well.signal || dosage === null),
      );
      if (!callable.length) throw new Error(NO_CALL_RULE);
      const left = names.size - callable.length;
      const wells = callable.map((well) => ({ well: well.name, dosage }));
      return {
        method: "PATCH",
        path: "calls",
        body: { wells },
        remark: left && `${left} of the wells did not change: ${NO_CALL_RULE}`,
      };
    },
  };
}

function omit(names) {
  return {
    label: `${areAllOmitted(wellsNamed(names)) ? "Including" : "Omitting"} ${spell(names)}`,
    plan() {
      const omit = !areAllOmitted(wellsNamed(names));
      return { method: "PATCH", path: "wells", body: { wells: [...names].map((well) => ({ well, omit })) } };
    },
  };
}

export const rename = (clusters) => ({
  label: "Renaming clusters",
  plan: () => ({ method: "PATCH", path: "clusters", body: { clusters } }),
});

const acceptNaming = () => ({
  label: "Taking the other naming",
  plan() {
    if (!plate.renaming) throw new Error("These clusters have been renamed already.");
    return rename(plate.renaming).plan();
  },
});

export const correctAlleles = (alleles) => ({
  label: "Correcting the alleles",
  plan() {
    if (alleles && !(alleles.x && alleles.y)) throw new Error("Give both alleles.");
    return { method: "PATCH", path: "alleles", body: { alleles } };
  },
});

const DECISION = { isNoEdit: true, decides: true, movesOn: true };

/** By a button's `data-action`. */
export const EDITS = {
  recall,
  omit,
  "accept-naming": acceptNaming,
  "registry-alleles": () => correctAlleles(null),
  revert: (names) => ({
    label: `Automatic call on ${spell(names)}`,
    plan: () => ({ method: "POST", path: "revert", body: { wells: [...names] } }),
  }),
  undo: plain("Undoing an edit", "undo"),
  rescore: plain("Scoring again", "rescore"),
  choose: plain("Choosing this read", "choose", { isNoEdit: true }),
  reopen: plain("Reopening", "reopen", { isNoEdit: true }),
  reject: plain("Rejecting the plate", "reject", DECISION),
  approve: plain("Approving the plate", "approve", DECISION),
};
