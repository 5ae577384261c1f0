// A person at an editor, played by VS Code's own test client.

import { ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { TestContext } from "node:test";

import { DebugClient } from "@vscode/debugadapter-testsupport";
import { DebugProtocol as Dap } from "@vscode/debugprotocol";

export const THREAD = { threadId: 1 };

export function sample(name: string): string {
  return path.resolve(__dirname, "../../../../tests/debugging", name);
}

export class Editor extends DebugClient {
  /** All that the debug console has shown. */
  said = "";
  readonly folder = mkdtempSync(path.join(tmpdir(), "zeddy-"));
  readonly adapter: ChildProcess;

  constructor(test: TestContext) {
    super("", "", "zeddy");
    this.defaultTimeout = 120_000;
    const env = { XDG_CONFIG_HOME: this.folder };
    const adapter = spawn(process.env.ZEDDY ?? "zeddy", ["dap"], { cwd: this.folder, env: { ...env, PATH: process.env.PATH } });
    this.connect(adapter.stdout, adapter.stdin);
    this.adapter = adapter;
    this.on("output", (event: Dap.OutputEvent) => (this.said += event.body.output));
    test.after(() => {
      adapter.kill();
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
    });
  }

  write(name: string, text: string): string {
    writeFileSync(path.join(this.folder, name), text);
    return path.join(this.folder, name);
  }

  /** The client's own waits leave their timers running, which would hold the test up. */
  event<T extends Dap.Event>(name: string): Promise<T> {
    return new Promise((resolve) => this.once(name, resolve));
  }

  async open(program: string, settings: object = {}): Promise<void> {
    await this.initializeRequest({ adapterID: "zeddy", supportsInvalidatedEvent: true });
    const launch = { type: "zeddy", program, noWindow: true, ...settings } as Dap.LaunchRequestArguments;
    await Promise.all([this.event("initialized"), this.launchRequest(launch)]);
  }

  async mark(file: string, ...breakpoints: Dap.SourceBreakpoint[]): Promise<Dap.Breakpoint[]> {
    return (await this.setBreakpointsRequest({ source: { path: file }, breakpoints })).body.breakpoints;
  }

  /** Sends a request that runs the machine. Gives the reason for the stop, and each frame's place. */
  async go(command: string, more: object = {}): Promise<string> {
    const [stop] = await Promise.all([this.event<Dap.StoppedEvent>("stopped"), this.send(command, { ...THREAD, ...more })]);
    const places = (await this.frames()).map((it) => (it.source ? `${it.source.name}:${it.line}` : it.name));
    return `${stop.body.reason} ${places.join(" ")}`;
  }

  async frames(): Promise<Dap.StackFrame[]> {
    return (await this.stackTraceRequest(THREAD)).body.stackFrames;
  }

  async scope(name: string): Promise<number> {
    const { scopes } = (await this.scopesRequest({ frameId: 1 })).body;
    return scopes.find((scope) => scope.name === name)!.variablesReference;
  }

  async variable(variablesReference: number, name: string): Promise<Dap.Variable> {
    const { variables } = (await this.variablesRequest({ variablesReference })).body;
    return variables.find((variable) => variable.name === name)!;
  }

  async value(expression: string, frameId = 1): Promise<string> {
    return (await this.evaluateRequest({ expression, frameId, context: "repl" })).body.result;
  }

  async watch(variablesReference: number, name: string): Promise<void> {
    const { dataId } = (await this.dataBreakpointInfoRequest({ variablesReference, name })).body;
    await this.setDataBreakpointsRequest({ breakpoints: [{ dataId: dataId! }] });
  }
}
