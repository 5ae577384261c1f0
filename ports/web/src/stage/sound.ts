// The page's end of the sound. A browser allows it only after a key or a tap.
import type { Zeddy } from "../core";
import worklet from "../worklet/speaker.js?raw";

/** The most by which the rate is bent, to keep the queue level: too little to hear. */
const MAX_BEND = 0.003;

export class Sound {
  private context?: AudioContext;
  private speaker?: AudioWorkletNode;
  private isWanted = true;

  constructor(private readonly zeddy: Zeddy) {
    for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, () => this.wake(), { capture: true });
  }

  set isOn(isOn: boolean) {
    this.isWanted = isOn;
    if (!isOn) void this.context?.suspend();
    else if (this.context || navigator.userActivation?.isActive) this.wake();
  }

  /** Passes on the samples of the frame that has just been run. */
  play(): void {
    const samples = this.zeddy.takeSamples();
    if (samples.length > 0) this.speaker?.port.postMessage(samples, [samples.buffer]);
  }

  private wake(): void {
    if (!this.isWanted) return;
    if (!this.context) {
      this.context = new AudioContext();
      this.connect(this.context).catch(() => this.zeddy.say("this browser gives the page no sound"));
    }
    if (this.context.state !== "running") void this.context.resume();
  }

  private async connect(context: AudioContext): Promise<void> {
    // A data address works from a file on disk too.
    await context.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(worklet)}`);
    this.speaker = new AudioWorkletNode(context, "speaker", { numberOfInputs: 0, outputChannelCount: [1] });
    this.speaker.port.onmessage = ({ data }: MessageEvent<{ surplus: number }>) =>
      this.zeddy.bendSampleRate(1 - Math.max(-MAX_BEND, Math.min(MAX_BEND, data.surplus / 10)));
    this.speaker.connect(context.destination);
    const follow = (): void => this.zeddy.setSampleRate(context.state === "running" ? context.sampleRate : undefined);
    context.addEventListener("statechange", follow);
    follow();
  }
}
