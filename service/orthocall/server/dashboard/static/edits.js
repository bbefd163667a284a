// What each of the plate page's buttons asks of the review API. An edit with nothing to do throws, to say why.

const names = (wells) => wells.map((well) => well.name);
const plain = (path) => () => ({ method: "POST", path, body: {} });

export const areAllOmitted = (wells) => wells.length > 0 && wells.every((well) => well.role === "omit");

function recall(selected, button) {
  const dosage = JSON.parse(button.dataset.dosage);
  const callable = selected.filter(
    (well) => ["sample", "control"].includes(well.role) && (well.plot || dosage === null),
  );
  const rule = "NTCs, empty or omitted wells and failed reads take no call.";
  if (!callable.length) throw new Error(`Nothing was changed: ${rule}`);
  const left = selected.length - callable.length;
  const wells = names(callable).map((well) => ({ well, dosage }));
  return {
    method: "PATCH",
    path: "calls",
    body: { wells },
    remark: left && `${left} of the wells did not change: ${rule}`,
  };
}

function omit(selected) {
  const wells = names(selected).map((well) => ({ well, omit: !areAllOmitted(selected) }));
  return { method: "PATCH", path: "wells", body: { wells } };
}

function rename(_selected, button) {
  const clusters = [...button.form.querySelectorAll("select")]
    .map((choice) => ({ dosage: JSON.parse(choice.dataset.dosage), new_dosage: JSON.parse(choice.value) }))
    .filter((cluster) => cluster.dosage !== cluster.new_dosage);
  if (!clusters.length) throw new Error("Choose a new name for a cluster first.");
  return { method: "PATCH", path: "clusters", body: { clusters } };
}

function alleles(_selected, button) {
  const [x, y] = [...button.form.querySelectorAll("input")].map((box) => box.value.trim());
  if (!x || !y) throw new Error("Give both alleles.");
  return { method: "PATCH", path: "alleles", body: { alleles: { x, y } } };
}

/** By a button's `data-action`. Each takes the selected wells and the button. */
export const EDITS = {
  recall,
  omit,
  rename,
  alleles,
  "registry-alleles": () => ({ method: "PATCH", path: "alleles", body: { alleles: null } }),
  revert: (selected) => ({ method: "POST", path: "revert", body: { wells: names(selected) } }),
  undo: plain("undo"),
  rescore: plain("rescore"),
  choose: plain("choose"),
  reopen: plain("reopen"),
  reject: () => ({ ...plain("reject")(), movesOn: true }),
  approve: () => ({ ...plain("approve")(), movesOn: true }),
};
