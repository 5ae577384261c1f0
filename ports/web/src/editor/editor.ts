// The Write tab. It is fetched when it is first shown.
import "@fontsource/ibm-plex-mono/latin-400.css";
import "@fontsource/ibm-plex-mono/latin-600.css";
import "../styles/editor.css";

import { acceptCompletion, moveCompletionSelection, selectedCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, forEachDiagnostic, setDiagnosticsEffect } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, placeholder, type ViewUpdate } from "@codemirror/view";

import { graphics, type Zeddy } from "../core";
import { attempt } from "../dialogs";
import { button, element, iconButton, roam, shape } from "../dom";
import { showDownloads } from "./downloads";
import { Draft, freeName } from "./draft";
import { basic, findings } from "./language";

const MAX_LISTED = 20;

/** Tab takes the first suggestion. With none, it moves the focus as usual. */
function takeSuggestion(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export class Editor {
  private draft = Draft.last();
  private readonly view = new EditorView();
  private readonly name = element("input", { ariaLabel: "Name of the program", maxLength: 60, spellcheck: false });
  private readonly palette = element("div", { className: "palette", role: "group", ariaLabel: "Graphics" });
  private readonly problems = element("ul", { className: "problems", ariaLabel: "Mistakes", ariaLive: "polite" });
  private readonly meter = element("meter", { max: 1024, ariaLabel: "Bytes used of 1K" });
  private readonly room = element("span");
  private isZx80?: boolean;

  constructor(
    panel: HTMLElement,
    zeddy: Zeddy,
    private readonly start: (name: string, text: string) => void,
  ) {
    const run = button("Run", () => this.run(), "play", "primary");
    run.title = "Run (Ctrl+Enter)";
    const fetchProgram = (): void => this.begin(zeddy.state().file?.replace(/\.\w+$/, "") ?? "program", zeddy.listing());
    const downloads = (): void => showDownloads(this.draft.name, this.draft.text, this.view.state.field(findings).isZx80);
    this.name.oninput = () => {
      // The name becomes a file's, in which a slash would start another.
      this.draft.name = this.name.value.replace(/[/\\]/g, "-").trim() || "program";
      this.save();
    };
    panel.append(
      element("div", { className: "editor-bar" }, this.name, iconButton("new", "New listing", () => this.begin("program", "")), iconButton("download", "Download", downloads), run),
      element("div", { className: "sheet" }, this.view.dom, this.problems, this.palette),
      element(
        "div",
        { className: "editor-foot" },
        element("p", { className: "room" }, this.meter, this.room),
        button("From the machine", () => attempt(fetchProgram), "import", "quiet"),
      ),
    );
    // It works with the focus on the machine too, which is where running leaves it.
    const runKey = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || panel.hidden) return;
      event.preventDefault();
      event.stopPropagation();
      this.run();
    };
    addEventListener("keydown", runKey, { capture: true });
    this.show(this.draft);
  }

  /** The listing. If it has a mistake, goes there and throws a message that it cannot do `deed`. */
  checked(deed: string): { name: string; text: string } {
    const error = this.view.state.field(findings).problems.find(({ severity }) => severity === "error");
    if (!error) return this.draft;
    this.goTo(error);
    throw new Error(`it cannot ${deed} yet. ${this.placeOf(error)}: ${error.message}`);
  }

  open(id: string): void {
    this.show(Draft.stored(id) ?? this.draft);
    this.draft.remember();
  }

  /** Starts another listing. The one that was open stays in the store. */
  begin(name: string, text: string): void {
    this.show(new Draft(freeName(name), text));
    if (text) this.save();
    this.view.focus();
  }

  private show(draft: Draft): void {
    this.draft = draft;
    this.name.value = draft.name;
    const extensions = [
      basic,
      history(),
      highlightActiveLine(),
      placeholder('10 PRINT "HELLO"'),
      keymap.of([{ key: "Tab", run: takeSuggestion }, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Listing", autocapitalize: "characters", tabindex: "0" }),
      EditorView.updateListener.of((update) => this.follow(update)),
    ];
    this.view.setState(EditorState.create({ doc: draft.text, extensions }));
    this.problems.replaceChildren();
    this.showFindings();
  }

  private save(): void {
    const { name } = this.draft;
    this.draft.save();
    if (this.draft.name !== name) this.name.value = this.draft.name;
  }

  private follow({ docChanged, state, transactions }: ViewUpdate): void {
    if (docChanged) {
      this.draft.text = state.doc.toString();
      this.save();
      this.showFindings();
    }
    if (transactions.some(({ effects }) => effects.some((effect) => effect.is(setDiagnosticsEffect)))) this.listProblems();
  }

  private run(): void {
    attempt(() => {
      const { name, text } = this.checked("run");
      this.start(`${name}.bas`, text);
    });
  }

  private goTo({ from, to }: Diagnostic): void {
    this.view.dispatch({ selection: { anchor: to, head: from }, scrollIntoView: true });
    this.view.focus();
  }

  private placeOf({ from }: Diagnostic): string {
    const row = this.view.state.doc.lineAt(from);
    const number = /^\s*(\d+)/.exec(row.text)?.[1];
    return number ? `Line ${number}` : `Row ${row.number}`;
  }

  private listProblems(): void {
    const problems: Diagnostic[] = [];
    forEachDiagnostic(this.view.state, (problem) => problems.push(problem));
    const items = problems.slice(0, MAX_LISTED).map((problem) => {
      const words = [element("strong", {}, this.placeOf(problem)), ` ${problem.message}`];
      return element("li", { className: problem.severity }, element("button", { onclick: () => this.goTo(problem) }, ...words));
    });
    this.problems.replaceChildren(...items);
  }

  private showFindings(): void {
    const { roomIn1k: room, isZx80 } = this.view.state.field(findings);
    this.meter.value = Math.min(1024, 1024 - room);
    this.meter.style.setProperty("--used", `${this.meter.value / 10.24}%`);
    this.meter.classList.toggle("over", room < 0);
    const over = Number.isFinite(room) ? `${(-room).toLocaleString()} bytes over 1K` : "Far over 1K";
    this.room.textContent = room < 0 ? over : `${room} bytes left in 1K`;
    if (isZx80 === this.isZx80) return;
    this.isZx80 = isZx80;
    const buttons = graphics(isZx80).map(({ text, rows }) => {
      const onclick = (): void => {
        this.view.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true });
        this.view.focus();
      };
      return element("button", { ariaLabel: `Insert ${text}`, title: text, onclick }, shape(rows));
    });
    roam(buttons);
    this.palette.replaceChildren(...buttons);
  }
}
