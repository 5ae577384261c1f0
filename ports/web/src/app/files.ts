// Files from the user: chosen, or dropped on the page.
import { needsDecoder, type Zeddy } from "../core";
import { attempt, report } from "../dialogs";
import { element } from "../dom";
import type { Answer } from "./decoder.worker";
import * as store from "./store";

/** Enough to tell what kind of file it is. */
const HEAD = 1024;
/** A file is read whole. No snapshot is over the first of these, and the second is a C120. */
const MAX_MEGABYTES = { file: 160, recording: 1300 };
export const ROMS = [
  { family: "ZX81", size: 8192 },
  { family: "ZX80", size: 4096 },
];

/** Beside other files, a `.bin` is a program's data. */
export function romsAmong(files: File[]): File[] {
  const extension = files.length === 1 ? /\.(rom|bin)$/i : /\.rom$/i;
  return files.filter(({ name }) => extension.test(name));
}

export function offerRoms(zeddy: Zeddy): void {
  zeddy.setRoms(store.all("rom").map(([, rom]) => store.bytesOf(rom)));
}

/** Keeps the user's ROM in this browser, and starts the program again on it. */
export async function takeRom(zeddy: Zeddy, file: File): Promise<void> {
  if (!ROMS.some(({ size }) => size === file.size)) {
    throw new Error(`${file.name} is no ROM: it has ${file.size} bytes, not the ZX81's 8192 or the ZX80's 4096`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  // It throws if the image makes no picture, and then the ROM that is stored must stay.
  zeddy.useRom(file.name, bytes);
  store.put("rom", String(file.size), store.toFile(file.name, bytes));
  offerRoms(zeddy);
}

export function forgetRom(zeddy: Zeddy, family: string): void {
  store.remove("rom", String(ROMS.find((rom) => rom.family === family)?.size));
  offerRoms(zeddy);
}

async function decode(file: File): Promise<Exclude<Answer, { failure: string }>> {
  const worker = new Worker(new URL("./decoder.worker.ts", import.meta.url), { type: "module" });
  const answer = await new Promise<Answer>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Answer>) => resolve(data);
    worker.onerror = () => resolve({ failure: `${file.name}: the decoder for it could not be loaded` });
    worker.postMessage(file);
  });
  worker.terminate();
  if ("failure" in answer) throw new Error(answer.failure);
  return answer;
}

/** Gives the machine a file, as a tape image if it is a recording or an archive. Returns its name there. */
export async function addFile(zeddy: Zeddy, file: File): Promise<string> {
  const read = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());
  const head = await read(file.slice(0, HEAD)).catch(() => Promise.reject(new Error(`${file.name}: it cannot be read`)));
  const isEncoded = needsDecoder(file.name, head);
  const most = isEncoded ? MAX_MEGABYTES.recording : MAX_MEGABYTES.file;
  if (file.size > most * 2 ** 20) throw new Error(`${file.name}: it is over ${most} MB, which is too big to open here`);
  if (!isEncoded) {
    zeddy.addFile(file.name, await read(file));
    return file.name;
  }
  const sayBusy = (): void => zeddy.say(`reading ${file.name}…`);
  const saying = setInterval(sayBusy, 1000);
  sayBusy();
  const { name, bytes, warnings } = await decode(file).finally(() => clearInterval(saying));
  if (warnings.length > 0) report(`${file.name}: ${warnings.join("\n")}`);
  zeddy.addFile(name, bytes);
  return name;
}

/** Unlike `File.text`, this heeds a byte order mark, and so reads UTF-16 too. */
export function readText(file: File): Promise<string> {
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name}: it cannot be read`));
    reader.readAsText(file);
  });
}

/** Calls `take` with each choice that is made in a file input. */
export function onChosen(input: HTMLInputElement, take: (files: File[]) => Promise<void>): HTMLInputElement {
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    // Choosing the same file again must count as a change.
    input.value = "";
    attempt(() => take(files));
  });
  return input;
}

/** Opens the browser's file chooser, for one file. */
export function chooseFile(take: (file: File) => Promise<void>): void {
  onChosen(element("input", { type: "file" }), async ([file]) => file && take(file)).click();
}

export function acceptDrops(take: (files: File[]) => Promise<void>): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  const mark = (isOver: boolean): boolean => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => mark(hasFiles(event)) && event.preventDefault());
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget ?? mark(false));
  const drop = (event: DragEvent): void => {
    mark(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    // The editor would otherwise put the file's text in the middle of the user's own.
    event.stopPropagation();
    const files = [...(event.dataTransfer?.files ?? [])];
    attempt(() => take(files));
  };
  addEventListener("drop", drop, { capture: true });
}
