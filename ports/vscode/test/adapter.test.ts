import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { copyFileSync, readdirSync } from "node:fs";
import * as path from "node:path";
import { test } from "node:test";

import { DebugProtocol as Dap } from "@vscode/debugprotocol";

import { Editor, sample, THREAD } from "./editor";

const STARS = sample("stars.bas");
const COUNT = sample("sjasmplus/count.asm");

void test("BASIC is stepped into, over, out and back", async (t) => {
  const editor = new Editor(t);
  await editor.open(STARS, { stopOnEntry: true });
  equal((await editor.mark(STARS, { line: 4 }))[0].line, 5);
  equal(await editor.go("configurationDone"), "entry stars.bas:2");
  equal(await editor.go("continue"), "breakpoint stars.bas:5");
  equal(await editor.go("next"), "step stars.bas:6");
  equal(await editor.go("next"), "step stars.bas:7");
  equal(await editor.go("stepBack"), "step stars.bas:6");
  equal(await editor.go("stepIn"), "step stars.bas:11 stars.bas:6");
  equal(await editor.go("stepOut"), "step stars.bas:7");
  equal(await editor.go("continue"), "pause stars.bas:8");
  match(editor.said, /Report 9\/60/);
  equal(await editor.go("reverseContinue"), "breakpoint stars.bas:5");
});

void test("conditions, logpoints and watches use BASIC's variables, which can be changed", async (t) => {
  const editor = new Editor(t);
  await editor.open(STARS);
  const logpoint = { line: 12, logMessage: "row {l} has {M(2,L)}" };
  const marks = await editor.mark(STARS, { line: 11, condition: "L=2" }, logpoint, { line: 7, condition: "Q=1" });
  deepEqual(marks.map((it) => it.message), [undefined, undefined, "there is no symbol `Q`"]);
  equal(await editor.go("configurationDone"), "breakpoint stars.bas:11 stars.bas:6");
  deepEqual([await editor.value("l"), await editor.value("A$")], ["2", '"***"']);

  const variables = await editor.scope("BASIC variables");
  const array = (await editor.variable(variables, "M()")).variablesReference;
  equal((await editor.variable(array, "M(2,1)")).value, "1");
  await editor.setVariableRequest({ variablesReference: variables, name: "A$", value: '"ABC"' });
  await rejects(editor.setVariableRequest({ variablesReference: variables, name: "A$", value: "7" }), /cannot hold 7/);
  await editor.watch(array, "M(2,3)");
  equal(await editor.go("continue"), "data breakpoint stars.bas:12 stars.bas:6");
  match(editor.said, /row 1 has 1\nrow 2 has 4\n/);
  equal(await editor.value("screen"), "*\nAB");
  equal((await editor.variable(await editor.scope("System variables"), "PPC")).value, "110  $006E");
});

void test("a ZX80 has GOSUBs too, an INPUT is answered in the console, and an error stops at its line", async (t) => {
  const editor = new Editor(t);
  const listing = editor.write("a.bas", "10 GO SUB 30\r\n20 PRINT 1/A\r\n30 INPUT A\r\n40 RETURN\r\n");
  await editor.open(listing, { model: "zx80", ram: "16k" });
  equal(await editor.go("configurationDone"), "pause a.bas:3 a.bas:1");
  await editor.value("type 0");
  equal(await editor.go("continue"), "exception a.bas:2");
});

void test("a running program takes a breakpoint, and a pause", async (t) => {
  const editor = new Editor(t);
  const listing = editor.write("a.bas", "10 LET N=0\n20 LET N=N+1\n30 GOTO 20\n");
  await editor.open(listing);
  await editor.mark(listing, { line: 3, condition: "N=40" });
  equal(await editor.go("configurationDone"), "breakpoint a.bas:3");
  await editor.continueRequest(THREAD);
  match(await editor.go("pause"), /^pause a.bas:[23]$/);
  await editor.continueRequest(THREAD);
  equal(await editor.go("setBreakpoints", { source: { path: listing }, breakpoints: [{ line: 2 }] }), "breakpoint a.bas:2");
});

for (const lines of ["count.sld", "count.lst"]) {
  void test(`assembly is stepped through by sjasmplus's ${lines}`, async (t) => {
    const editor = new Editor(t);
    await editor.open(sample("sjasmplus/count.p"), { symbols: [sample(`sjasmplus/${lines}`)], stopOnEntry: true });
    await editor.mark(COUNT, { line: 21, condition: "b == 2" });
    equal(await editor.go("configurationDone"), "entry count.asm:10 program.bas:2");
    equal((await editor.frames())[0].source?.path, COUNT);
    equal(await editor.go("continue"), "breakpoint count.asm:21 count.asm:12 program.bas:2");
    equal(await editor.value("a"), "5  $0005");
    equal(await editor.go("stepOut"), "step count.asm:13 program.bas:2");
    equal(await editor.go("stepBack"), "step count.asm:12 program.bas:2");
    equal(await editor.go("stepIn"), "step count.asm:19 count.asm:12 program.bas:2");
    await editor.mark(COUNT, { line: 14 });
    equal(await editor.go("continue"), "breakpoint count.asm:14 program.bas:2");
    equal(await editor.go("next"), "step count.asm:15 program.bas:2");
    match((await editor.sourceRequest({ sourceReference: 1 })).body.content, /2 PRINT USR/);
  });
}

void test("registers and memory are seen, changed, watched and disassembled", async (t) => {
  const editor = new Editor(t);
  await editor.open(sample("sjasmplus/count.p"));
  await editor.setFunctionBreakpointsRequest({ breakpoints: [{ name: "add_up" }] });
  match(await editor.go("configurationDone"), /^breakpoint count.asm:19/);
  await editor.setFunctionBreakpointsRequest({ breakpoints: [] });
  await editor.setVariableRequest({ variablesReference: await editor.scope("Registers"), name: "A", value: "$10" });
  await editor.send("writeMemory", { memoryReference: "0x4097", offset: 1, data: "AQ==" });
  await rejects(editor.send("writeMemory", { memoryReference: "0x0000", data: "AQ==" }), /not all in RAM/);
  await editor.watch(await editor.scope("Labels"), "total");
  match(await editor.go("continue"), /^data breakpoint count.asm:22/);
  equal(await editor.value("peekw(total)"), "272  $0110");
  const read = await editor.send("readMemory", { memoryReference: "0x4097", count: 2 });
  deepEqual(read.body, { address: "0x4097", data: "EAE=" });

  const rows = async (memoryReference: string): Promise<Dap.DisassembledInstruction[]> =>
    (await editor.disassembleRequest({ memoryReference, instructionOffset: -2, instructionCount: 4 })).body!.instructions;
  deepEqual((await rows("0x4091")).map((it) => it.instruction), ["ld bc,(total)", "ret", "ld hl,total", "add a,(hl)"]);
  deepEqual((await rows("0x0000")).slice(1, 3).map((it) => it.address), ["-1", "0x0000"]);
  match(await editor.go("stepBack", { granularity: "instruction" }), /^step count.asm:21/);
});

for (const lines of ["sum.map", "debug.map"]) {
  void test(`C is stepped through by z88dk's ${lines}`, async (t) => {
    const editor = new Editor(t);
    // The first has its list files beside it, and the second has none.
    copyFileSync(sample("z88dk/debug.map"), path.join(editor.folder, "debug.map"));
    const map = lines === "sum.map" ? sample("z88dk/sum.map") : path.join(editor.folder, lines);
    await editor.open(sample("z88dk/sum.p"), { symbols: [map], cwd: sample("z88dk") });
    await editor.mark(sample("z88dk/sum.c"), { line: 14, condition: "peekw(left) == 2" });
    equal(await editor.go("configurationDone"), "breakpoint sum.c:14 start.asm:6 program.bas:2");
    match(await editor.go("stepIn"), /^step sum.c:7 sum.c:14 /);
    match(await editor.go("next"), /^step sum.c:15 /);
    match(await editor.go("stepBack"), /^step sum.c:14 /);
    match(await editor.go("stepBack"), /^step sum.c:13 /);
    match(await editor.value("total"), /which holds 3/);
  });
}

void test("a bad launch says why, and no bad message ends the adapter", async (t) => {
  const editor = new Editor(t);
  await rejects(editor.initializeRequest({ adapterID: "zeddy", pathFormat: "uri" }), /not as URIs/);
  await rejects(editor.open("missing.p"), /missing\.p/);
  await rejects(editor.open(STARS, { ram: "3k" }), /invalid value '3k'/);
  await rejects(editor.open(editor.write("bad.bas", "10 A=1")), /LET is missing/);
  await rejects(editor.stackTraceRequest(THREAD), /no program has been launched/);
  editor.adapter.stdin?.write("noise\r\nContent-Length: 5\r\n\r\n{oopsContent-Length: 2\r\n\r\n[]Content-Length: -1\r\n\r\n");
  await editor.open(STARS, { stopOnEntry: true });
  match(editor.said, /not understood/);
  await editor.go("configurationDone");

  const names = "frameId variablesReference name value expression memoryReference count instructionCount data source";
  const commands = "scopes variables setVariable setExpression readMemory writeMemory disassemble setBreakpoints frob";
  for (const command of commands.split(" ")) {
    for (const value of [null, -1, 1e30, "£", [{}]]) {
      await rejects(editor.send(command, Object.fromEntries(names.split(" ").map((name) => [name, value]))));
    }
  }
  ok(!(await editor.mark(editor.write("stars.bas", "10 CLS"), { line: 1 }))[0].verified);
  equal(await editor.go("next"), "step stars.bas:3");
  const ended = new Promise((resolve) => editor.adapter.once("exit", resolve));
  await editor.disconnectRequest();
  equal(await ended, 0);
});

void test("a run without debugging passes its breakpoints, and shows the screen", async (t) => {
  const editor = new Editor(t);
  await editor.open(STARS, { noDebug: true });
  await editor.mark(STARS, { line: 5 });
  await Promise.all([editor.event("terminated"), editor.configurationDoneRequest()]);
  match(editor.said, /\*\*\n\*\*\*/);
});

void test("after a change the editor is told to look again, and at the stack if that has moved", async (t) => {
  const editor = new Editor(t);
  await editor.open(sample("sjasmplus/count.p"), { stopOnEntry: true });
  await editor.go("configurationDone");
  const variablesReference = await editor.scope("Registers");
  for (const [name, value, area] of [["H", "1", "variables"], ["PC", "add_up", "all"]]) {
    const told = editor.event<Dap.InvalidatedEvent>("invalidated");
    await editor.setVariableRequest({ variablesReference, name, value });
    deepEqual((await told).body.areas, [area]);
  }
});

void test("the printer's paper is kept though the adapter is killed once it has disconnected", async (t) => {
  const editor = new Editor(t);
  await editor.open(editor.write("a.bas", '10 LPRINT "KEEP THIS"'));
  await editor.go("configurationDone");
  await editor.disconnectRequest();
  editor.adapter.kill("SIGKILL");
  equal(readdirSync(editor.folder).filter((name) => name.endsWith(".png")).length, 1);
});
