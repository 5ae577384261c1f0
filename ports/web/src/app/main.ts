// The site: the machine, and the three tabs beside it.
import { Stage, DEFAULTS, type Host } from "../stage/stage";
import "../styles/app.css";

import { games, isListing, start, type Zeddy } from "../core";
import { attempt, closable, report } from "../dialogs";
import { byId, type Icon, icon, iconButton, roam } from "../dom";
import type { Editor } from "../editor/editor";
import { acceptDrops, addFile, chooseFile, forgetRom, offerRoms, onChosen, readText, romsAmong, takeRom } from "./files";
import { listGames, showCard } from "./games";
import { showSaved } from "./saved";
import { showSettings } from "./settings";
import { showShare } from "./share";
import * as store from "./store";
import { offerTapes, saveTape } from "./tapes";

const TABS = ["play", "write", "saved"] as const;
type Tab = (typeof TABS)[number];

/** A command, so that it leaves no program behind. */
const GREETING = [
  'PRINT AT 6,6;"▀▀▜ ▛▀▀ ▛▀▖ ▛▀▖ ▌ ▐"',
  'TAB 6;" ▞▘ ▛▀  ▌ ▐ ▌ ▐ ▝▄▘"',
  'TAB 6;"▟▄▄ ▙▄▄ ▙▄▘ ▙▄▘  █"',
  'AT 12,3;"TYPE BASIC, OR PICK A GAME"',
].join(";");
/** The rest of the site is stored for offline use only once the machine is running. */
const OFFLINE_DELAY = 4000;
/** A longer text is refused as a listing, so it is not brought into the editor. */
const MAX_LISTING = 2 ** 20;

class App {
  private readonly stage: Stage;
  private readonly games = games();
  private readonly help = closable(byId<HTMLDialogElement>("help-dialog"));
  private readonly files = onChosen(byId<HTMLInputElement>("files"), (files) => this.openFiles(files));
  private editor?: Promise<Editor>;
  private tab: Tab = "play";
  private program = { id: "", file: undefined as string | undefined };

  constructor(private readonly zeddy: Zeddy) {
    offerRoms(zeddy);
    offerTapes(zeddy);
    this.stage = new Stage(zeddy, this.host(), { ...DEFAULTS, ...store.get("settings", "player") });
    byId("machine").append(this.stage.root);

    const tabs = TABS.map((tab) => byId(`${tab}-tab`));
    roam(tabs);
    TABS.forEach((tab) => (byId(`${tab}-tab`).onclick = () => this.showTab(tab)));
    this.showTab(TABS.find((tab) => tab === history.state) ?? "play");
    store.onChange(() => this.tab === "saved" && this.showTab("saved"));
    listGames(this.games, (name) => attempt(() => this.open(name, { fragment: name })));

    for (const button of document.querySelectorAll<HTMLElement>("[data-icon]")) button.prepend(icon(button.dataset.icon as Icon));
    byId("open").onclick = byId("choose").onclick = () => this.files.click();
    byId("help").onclick = () => this.help.showModal();
    byId("share").onclick = () => attempt(() => this.share());
    acceptDrops((files) => this.openFiles(files));

    zeddy.switchOn([GREETING]);
    this.stage.screen.glass.focus({ preventScroll: true });
    addEventListener("hashchange", () => attempt(() => this.openLink()));
    attempt(() => this.openLink());
  }

  private host(): Host {
    const { zeddy } = this;
    const visit = store.newId();
    const showTape = (): void => zeddy.act("tape");
    const showMachine = (): void => showSettings(this.stage);
    return {
      shortcuts: {
        F1: () => this.help.showModal(),
        F2: () => {
          this.showTab("play");
          byId("games").querySelector("a")?.focus();
        },
        F3: showTape,
        F4: showMachine,
        "Ctrl+O": () => this.files.click(),
      },
      tools: [iconButton("tape", "Tape", showTape), iconButton("machine", "Machine", showMachine)],
      carryOut(request) {
        if (request.kind === "keep") store.put("typed", `${visit}-${request.number}`, store.toFile(request.name, request.bytes, request.summary));
        else if (request.kind === "save") saveTape(zeddy, request.name, request.bytes);
        else if (request.kind === "choose-rom") chooseFile((file) => takeRom(zeddy, file));
        else if (request.kind === "forget-rom") forgetRom(zeddy, request.family);
        else chooseFile(async (file) => zeddy.insert(await addFile(zeddy, file)));
      },
      keepSettings: (settings) => store.put("settings", "player", settings),
      follow: () => this.follow(),
    };
  }

  /** Gives a program its keys and its card, however it came to be in the machine. */
  private follow(linkedKeys?: string): void {
    const [id, { file }] = [this.zeddy.programId(), this.zeddy.state()];
    if (id === this.program.id && file === this.program.file && !linkedKeys) return;
    this.program = { id, file };
    this.zeddy.arrows = store.get("keys", id) ?? linkedKeys ?? "";
    const game = this.games.find(({ name }) => name === file);
    showCard(game);
    document.title = file ? `${game?.title ?? file} · Zeddy` : "Zeddy: a ZX81 in your browser";
  }

  private showTab(shown: Tab): void {
    this.tab = shown;
    // A reload comes back to this tab.
    if (history.state !== shown) history.replaceState(shown, "");
    for (const tab of TABS) {
      byId(tab).hidden = tab !== shown;
      Object.assign(byId(`${tab}-tab`), { ariaSelected: String(tab === shown), tabIndex: tab === shown ? 0 : -1 });
    }
    if (shown === "write") this.loadEditor().catch(report);
    if (shown !== "saved") return;
    showSaved({
      edit: async (id) => (await this.write()).open(id),
      load: (file, starts) => {
        this.zeddy.addFile(file.name, store.bytesOf(file));
        this.open(file.name, { starts });
      },
    });
  }

  private loadEditor(): Promise<Editor> {
    const run = (name: string, text: string): void => {
      this.zeddy.addFile(name, new TextEncoder().encode(text));
      this.open(name);
    };
    return (this.editor ??= import("../editor/editor").then(({ Editor }) => new Editor(byId("write"), this.zeddy, run)));
  }

  private write(): Promise<Editor> {
    this.showTab("write");
    return this.loadEditor();
  }

  /** The address names only what a reload can open again. */
  private open(name: string, { starts = true, fragment = "" } = {}): void {
    this.zeddy.open(name, starts);
    history.replaceState(this.tab, "", location.pathname + location.search + (fragment && `#${fragment}`));
    this.follow();
    this.stage.focus();
  }

  private openLink(): void {
    if (location.hash.length <= 1) return;
    this.follow(this.zeddy.openLink(location.hash.slice(1)));
    this.stage.focus();
  }

  /** Of several files the first that opens is started, and LOAD can find the others. */
  private async openFiles(files: File[]): Promise<void> {
    const roms = romsAmong(files);
    for (const rom of roms) await takeRom(this.zeddy, rom);
    const others = files.filter((file) => !roms.includes(file));
    others.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    const [names, failures]: [string[], unknown[]] = [[], []];
    for (const file of others) await addFile(this.zeddy, file).then((name) => names.push(name), (failure) => failures.push(failure));
    const refusals: unknown[] = [];
    const opens = (name: string): boolean => {
      try {
        this.open(name);
        return true;
      } catch (refusal) {
        refusals.push(refusal);
        return false;
      }
    };
    // Beside a program that opens, a file that does not may be its data or its instructions.
    if (!names.some(opens)) failures.push(...refusals);
    if (failures.length === 0) return;
    report(failures[0]);
    // A listing with mistakes is best mended in the editor.
    const [only] = others;
    if (only && others.length === 1 && isListing(only.name) && only.size > 0 && only.size <= MAX_LISTING) {
      (await this.write()).begin(only.name.replace(/\.\w+$/, ""), await readText(only));
    }
  }

  private async share(): Promise<void> {
    if (this.tab === "write") {
      const { name, text } = (await this.loadEditor()).checked("be shared");
      showShare(name, this.zeddy.listingLink(`${name}.bas`, text));
    } else {
      showShare(this.zeddy.state().file?.replace(/\.\w+$/, "") ?? "program", this.zeddy.link());
    }
  }
}

attempt(async () => {
  new App(await start());
  // Without it the site still works, but only online.
  setTimeout(() => void navigator.serviceWorker?.register("sw.js").catch(() => undefined), OFFLINE_DELAY);
});
