// What is kept in the browser. This is a stored format, which docs/browser.md describes.
//
// It is in localStorage, whose writes are done before a tab can close. Each item has a key of its
// own, so two tabs never write over each other's.
import { dismiss, report } from "../dialogs";
import type { Settings } from "../stage/stage";

const PREFIX = "zeddy/1/";

export interface Listing {
  name: string;
  text: string;
  /** Milliseconds since 1970. */
  time: number;
}

export interface StoredFile {
  name: string;
  base64: string;
  time: number;
  /** The first line of a program that has no name of its own. */
  summary?: string;
}

interface Kinds {
  listing: Listing;
  /** What SAVE recorded. */
  tape: StoredFile;
  /** A program as it stood after it was edited on the machine. */
  typed: StoredFile;
  /** By its size, which says which models it fits. */
  rom: StoredFile;
  /** The arrows' keys, by the program's id. */
  keys: string;
  settings: Partial<Settings>;
}

/** What the browser would not take. It lasts as long as the page, so it can still be downloaded. */
const unstored = new Map<string, string>();
const listeners = new Set<() => void>();
/** The keys of what the user has made. */
const WORK = /\/(listing|tape|typed)\//;
let hasAskedToPersist = false;

function keys(): string[] {
  try {
    return [...new Set([...Object.keys(localStorage), ...unstored.keys()])];
  } catch {
    return [...unstored.keys()];
  }
}

export function get<Kind extends keyof Kinds>(kind: Kind, id: string): Kinds[Kind] | undefined {
  const key = `${PREFIX}${kind}/${id}`;
  try {
    return (JSON.parse(unstored.get(key) ?? localStorage.getItem(key) ?? "null") as Kinds[Kind] | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Every item of a kind, with its id, the latest first. */
export function all<Kind extends "listing" | "tape" | "typed" | "rom">(kind: Kind): [string, Kinds[Kind]][] {
  const start = `${PREFIX}${kind}/`;
  const ids = keys().flatMap((key) => (key.startsWith(start) ? [key.slice(start.length)] : []));
  const items = ids.flatMap((id): [string, Kinds[Kind]][] => {
    const item = get(kind, id);
    return item ? [[id, item]] : [];
  });
  return items.sort(([, a], [, b]) => b.time - a.time);
}

/** Returns whether it has been stored. If not, the user has been told. */
export function put<Kind extends keyof Kinds>(kind: Kind, id: string, item: Kinds[Kind]): boolean {
  const key = `${PREFIX}${kind}/${id}`;
  unstored.set(key, JSON.stringify(item));
  flush();
  if (WORK.test(key)) askToPersist();
  return !unstored.has(key);
}

/** Unless it agrees to this, a browser may clear the storage when it is short of room or the site is not visited. */
function askToPersist(): void {
  if (!hasAskedToPersist) void navigator.storage?.persist?.().catch(() => undefined);
  hasAskedToPersist = true;
}

export function remove(kind: keyof Kinds, id: string): void {
  const key = `${PREFIX}${kind}/${id}`;
  unstored.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // Where storage is forbidden, nothing was stored.
  }
  flush();
}

function flush(): void {
  let isFull = false;
  for (const [key, value] of unstored) {
    try {
      localStorage.setItem(key, value);
      unstored.delete(key);
    } catch (failure) {
      isFull = (failure as Error).name === "QuotaExceededError";
    }
  }
  const cause = isFull ? "This browser's storage is full" : "This browser does not let Zeddy use its storage";
  const advice = isFull ? "Download it, or delete something, under Saved." : "Download it under Saved.";
  const message = `${cause}, so your latest work is not kept. ${advice}`;
  if (unstored.size === 0) dismiss("storage");
  else if (document.querySelector("[data-topic=storage]")?.textContent !== message) report(message, "storage");
  listeners.forEach((listener) => listener());
}

/** Calls `listener` after each change, in this tab or another. */
export function onChange(listener: () => void): void {
  listeners.add(listener);
  addEventListener("storage", listener);
}

addEventListener("beforeunload", (event) => {
  if ([...unstored.keys()].some((key) => WORK.test(key))) event.preventDefault();
});

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

export function toFile(name: string, bytes: Uint8Array, summary?: string): StoredFile {
  return { name, base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")), time: Date.now(), summary };
}

export function bytesOf({ base64 }: StoredFile): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}
