// Reads one recording or archive, off the page's thread.
import init, { decode } from "../../pkg/decoder";
import module_or_path from "../../pkg/decoder_bg.wasm?url";

export type Answer = { name: string; bytes: Uint8Array; warnings: string[] } | { failure: string };

async function answer(file: File): Promise<Answer> {
  await init({ module_or_path });
  const { name, bytes, warnings } = decode(file.name, new Uint8Array(await file.arrayBuffer()));
  return { name, bytes, warnings };
}

/** The decoder's refusals name the file. The browser's failures, as for want of memory, do not. */
function explain(file: File, { name, message }: Error): Answer {
  return { failure: name === "Error" ? message : `${file.name}: this browser could not decode it (${message})` };
}

onmessage = ({ data }: MessageEvent<File>) => answer(data).then(postMessage, (failure: Error) => postMessage(explain(data, failure)));
