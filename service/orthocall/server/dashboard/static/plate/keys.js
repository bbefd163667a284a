// A key presses the button or link that names it in `data-key`, so a key can do only what the page offers.

import { say } from "./messages.js";

const TYPING_MILLISECONDS = 700;

export function watchKeys(onEscape) {
  let typedAt = -Infinity;
  let usesPointer = false;
  let question = null;

  /** Ends the question that a decision's key asked, and gives its button. */
  function withdraw() {
    const control = question?.control;
    question?.notice.remove();
    question = null;
    return control;
  }

  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    usesPointer = false;
    if (event.repeat && question) return event.preventDefault();
    const asked = withdraw();
    if (event.isComposing || document.querySelector("dialog[open]")) return;
    if (event.target.matches("input, select")) {
      const endsText = key === "enter" && event.target.matches("#plate input");
      if (endsText) event.target.form?.querySelector("[data-action]").click();
      if (endsText || key === "escape") event.target.blur();
      return;
    }
    if (key === "escape") return onEscape();
    if (asked && key === "enter") {
      event.preventDefault();
      return document.getElementById(asked.id)?.click();
    }
    if (event.altKey || ((event.ctrlKey || event.metaKey) && (key !== "z" || event.shiftKey))) return;
    const control = document.querySelector(`[data-key~="${CSS.escape(key)}"]`);
    // A letter that means nothing here is part of a word that missed its box, and so is what follows it.
    const isTyping = key.length === 1 && (asked || event.timeStamp - typedAt < TYPING_MILLISECONDS);
    if (isTyping || (!control && /^\p{L}$/u.test(key))) typedAt = event.timeStamp;
    if (isTyping) {
      event.preventDefault();
      return say(
        "note",
        "That looks like typing, and no box is open, so those keys did nothing. E opens Reason, and F opens Find.",
      );
    }
    if (!control) return;
    event.preventDefault();
    // A key held down must not approve plates that no one has seen.
    if (event.repeat && !("repeats" in control.dataset)) return;
    if (control.matches("input")) {
      control.focus();
      control.select();
    } else if ("asks" in control.dataset) {
      // The key may be the first letter of a word.
      question = { control, notice: say("review asks", control.dataset.asks) };
    } else control.click();
  });

  document.addEventListener("pointerdown", withdraw);
  // A list that kept the focus would take the next key as the start of a genotype.
  document.addEventListener("pointerdown", () => (usesPointer = true));
  document.addEventListener("change", ({ target }) => usesPointer && target.matches("select") && target.blur());
}
