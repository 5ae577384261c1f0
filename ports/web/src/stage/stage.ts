// The machine as it stands on the page: screen, status line, controls and keys, and its frame loop.
import "../styles/base.css";
import "../styles/stage.css";

import type { Request, State, Zeddy } from "../core";
import { report } from "../dialogs";
import { button, download, element, icon, iconButton, setPressed } from "../dom";
import { holdable, newKeyId } from "./hold";
import { type Shortcuts, takeKeys } from "./host-keys";
import { Keyboard } from "./keyboard";
import { gamepads, TouchPad } from "./pad";
import { panels } from "./panel";
import { Screen, toCanvas } from "./screen";
import { Sound } from "./sound";
import { StatusLine } from "./status";

/** After a longer stall, as in a hidden tab, the lost time is not made up. All in milliseconds. */
const MAX_STEP = 200;
/** How much of a frame the machine may take when it is in a hurry. */
const BUDGET = 10;
const TEXT_INTERVAL = 150;

export interface Settings {
  sound: boolean;
  typing: "natural" | "authentic";
  look: "clean" | "television" | "inverse";
  controls: "keyboard" | "pad" | "none";
}

export const DEFAULTS: Settings = { sound: true, typing: "natural", look: "clean", controls: "keyboard" };

/** What the page round the machine does for it. */
export interface Host {
  shortcuts: Shortcuts;
  /** More buttons for the toolbar. */
  tools: HTMLElement[];
  carryOut(request: Exclude<Request, { kind: "file" | "picture" | "copy" }>): void;
  keepSettings?(settings: Settings): void;
  /** Called a few times a second. */
  follow?(state: State): void;
}

export class Stage {
  readonly root = element("section", { className: "stage", ariaLabel: "Machine" });
  readonly screen = new Screen();
  settings = DEFAULTS;
  private readonly sound: Sound;
  /** Each shows its part of the state, for every frame. */
  private readonly parts: ((state: State) => void)[] = [];

  constructor(
    readonly zeddy: Zeddy,
    private readonly host: Host,
    settings: Settings,
  ) {
    this.sound = new Sound(zeddy);
    const shortcuts: Shortcuts = {
      F6: () => zeddy.act("pause"),
      F8: () => zeddy.act("speed"),
      F9: () => this.change({ controls: this.settings.controls === "keyboard" ? "pad" : "keyboard" }),
      F10: () => this.change({ typing: this.settings.typing === "natural" ? "authentic" : "natural" }),
      "Ctrl+S": () => zeddy.act("save"),
      "Ctrl+Z": () => zeddy.act("undo"),
      ...host.shortcuts,
    };
    takeKeys(zeddy, this.screen.glass, shortcuts);
    const status = new StatusLine({ ...shortcuts, Esc: () => this.tap("Escape"), Enter: () => this.tap("Enter") });
    const [keyboard, pad] = [new Keyboard(zeddy), new TouchPad(zeddy)];
    for (const part of [status, keyboard, pad]) this.parts.push((state) => part.show(state));
    // A file chooser opens only in the course of a click, so a menu's request cannot wait for a frame.
    this.parts.push(gamepads(zeddy), panels(zeddy, () => this.serve()));
    this.root.append(this.screen.root, status.root, this.toolbar(), this.nameplate(), keyboard.root, pad.root);
    // A click on a control leaves the keys with the machine.
    this.root.addEventListener("mousedown", (event) => {
      if (!(event.target as Element).closest("button")) return;
      event.preventDefault();
      this.screen.glass.focus({ preventScroll: true });
    });
    document.addEventListener("fullscreenchange", () => this.root.classList.toggle("full", !!document.fullscreenElement));
    this.apply(settings);
    this.run();
  }

  change(changes: Partial<Settings>): void {
    this.apply({ ...this.settings, ...changes });
    this.host.keepSettings?.(this.settings);
  }

  /** Brings the machine into view, and gives it the keys. */
  focus(): void {
    this.screen.glass.focus({ preventScroll: true });
    const { top, bottom } = this.screen.root.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) this.root.scrollIntoView();
  }

  /** Carries out the player's requests. */
  serve(): void {
    try {
      for (let request; (request = this.zeddy.nextRequest()); ) {
        if (request.kind === "file") {
          download(request.name, request.bytes);
        } else if (request.kind === "picture") {
          const { name, picture } = request;
          toCanvas(picture).toBlob((png) => png && download(name, png));
        } else if (request.kind === "copy") {
          navigator.clipboard.writeText(request.text).then(() => this.zeddy.say("that has been copied"), report);
        } else {
          this.host.carryOut(request);
        }
      }
    } catch (failure) {
      report(failure);
    }
  }

  private apply(settings: Settings): void {
    this.settings = settings;
    this.sound.isOn = settings.sound;
    if (this.zeddy.state().isNatural !== (settings.typing === "natural")) this.zeddy.act("typing");
    this.zeddy.setLook(settings.look === "television", settings.look === "inverse");
    this.root.dataset.controls = settings.controls;
  }

  private tap(key: string): void {
    const id = newKeyId();
    this.zeddy.keyDown(id, key, key, false, false);
    this.zeddy.release(id);
  }

  private toggle(control: HTMLElement, isOn: (state: State) => boolean): HTMLElement {
    this.parts.push((state) => setPressed(control, isOn(state)));
    return control;
  }

  private toolbar(): HTMLElement {
    const { zeddy } = this;
    const [rewind, id] = [iconButton("rewind", "Rewind"), newKeyId()];
    holdable(rewind, () => zeddy.rewind(id), () => zeddy.release(id));
    const mute = iconButton("sound", "Mute", () => this.change({ sound: !this.settings.sound }));
    mute.classList.add("mute");
    mute.append(icon("muted"));
    const isFull = (): boolean => this.root.classList.contains("full");
    const full = iconButton("full", "Full screen", () => {
      // Where a browser has no full screen, as on an iPhone, the machine still fills its window.
      if (this.root.classList.toggle("full")) this.root.requestFullscreen?.().catch(() => undefined);
      else if (document.fullscreenElement) void document.exitFullscreen();
    });
    return element(
      "div",
      { className: "toolbar", role: "group", ariaLabel: "Controls" },
      this.toggle(iconButton("pause", "Pause", () => zeddy.act("pause")), (state) => state.isPaused),
      rewind,
      this.toggle(iconButton("speed", "Full speed", () => zeddy.act("speed")), (state) => state.isFast),
      iconButton("reset", "Reset", () => zeddy.act("reset")),
      element("span", { className: "gap" }),
      ...this.host.tools,
      iconButton("screenshot", "Screenshot", () => zeddy.act("screenshot")),
      this.toggle(mute, () => !this.settings.sound),
      this.toggle(full, isFull),
    );
  }

  private nameplate(): HTMLElement {
    const name = element("p", { className: "model" });
    this.parts.push(({ machine }) => name.textContent !== machine && (name.textContent = machine));
    const choice = (controls: "keyboard" | "pad", label: string): HTMLElement => {
      const isShown = (): boolean => this.settings.controls === controls;
      const control = iconButton(controls, label, () => this.change({ controls: isShown() ? "none" : controls }));
      return this.toggle(control, isShown);
    };
    const stop = button("Break", () => this.tap("Escape"), undefined, "break");
    return element("div", { className: "nameplate" }, name, stop, choice("keyboard", "Show the keyboard"), choice("pad", "Show the touch pad"));
  }

  private run(): void {
    let [last, textDue] = [performance.now(), 0];
    const frame = (now: number): void => {
      this.zeddy.advance(Math.max(0, Math.min(MAX_STEP, now - last)), BUDGET);
      last = now;
      this.sound.play();
      this.serve();
      const [picture, state] = [this.zeddy.newPicture(), this.zeddy.state()];
      if (picture) this.screen.show(picture);
      for (const part of this.parts) part(state);
      if (now >= textDue) {
        textDue = now + TEXT_INTERVAL;
        this.screen.showText(this.zeddy.screenText(), state.isWaiting);
        this.host.follow?.(state);
      }
    };
    const loop = (now: number): void => {
      try {
        frame(now);
        requestAnimationFrame(loop);
      } catch (fault) {
        // A module that has panicked cannot be used again.
        report(`Zeddy has stopped, through a fault of its own: load the page again\n${String(fault)}`, "stopped");
      }
    };
    requestAnimationFrame(loop);
  }
}
