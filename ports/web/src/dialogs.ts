// Dialogs, and messages that stay until they are dismissed.
import { element, iconButton } from "./dom";

const alerts = element("div", { className: "alerts" });
document.body.append(alerts);
// Nothing outside the element that fills the screen is shown.
document.addEventListener("fullscreenchange", () => (document.fullscreenElement ?? document.body).append(alerts));

/** Gives a dialog that has a header its close button, and closes it on a click outside. */
export function closable(dialog: HTMLDialogElement): HTMLDialogElement {
  dialog.querySelector("header")?.append(iconButton("close", "Close", () => dialog.close()));
  dialog.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
    const box = dialog.getBoundingClientRect();
    if (target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom)) dialog.close();
  });
  return dialog;
}

export function showDialog(title: string, ...contents: Node[]): HTMLDialogElement {
  const header = element("header", {}, element("h2", {}, title));
  const dialog = closable(element("dialog", { ariaLabel: title }, header, ...contents));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Shows a failure, in place of the last one of its topic. */
export function report(failure: unknown, topic = "general"): void {
  const text = failure instanceof Error ? failure.message : String(failure);
  // A listing's mistakes follow the first line, with carets that must stay in their columns.
  const [first = "", ...rest] = text.split("\n");
  const details = rest.length > 0 && element("pre", { tabIndex: 0 }, rest.join("\n").trim());
  const alert = element("div", { className: "alert", role: "alert" }, element("div", {}, element("p", {}, first), details));
  alert.append(iconButton("close", "Dismiss", () => alert.remove()));
  alert.dataset.topic = topic;
  dismiss(topic);
  // A modal dialog would hide anything outside it.
  (document.querySelector("dialog[open]") ?? alerts).append(alert);
}

export function dismiss(topic = "general"): void {
  document.querySelector(`.alert[data-topic="${topic}"]`)?.remove();
}

/** Does a job for the user, and reports its failure. */
export function attempt(job: () => unknown): void {
  dismiss();
  (async () => await job())().catch(report);
}
