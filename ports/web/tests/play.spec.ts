import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { expect } from "@playwright/test";
import { PNG } from "pngjs";

import { KEY_WATCHER, ROOT, test, zeddy } from "./visitor";

test("the I Ching asks for NEWLINE within 800 kB, and casts", async ({ visitor, page }) => {
  const bodies: Promise<Buffer>[] = [];
  page.on("response", (response) => bodies.push(response.body()));
  await visitor.arrives("#iching");
  await visitor.sees("NEWLINE");
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  console.log(`fetched ${bytes} bytes, gzipped`);
  expect(bytes).toBeLessThan(800_000);
  await expect(page.getByLabel("How to play")).toContainText("Aim");
  await page.keyboard.press("Enter");
  await visitor.sees("YOUR HEXAGRAM");
});

test("BASIC is typed naturally or authentically, and a game is a click away", async ({ visitor, page }) => {
  await visitor.arrives();
  await visitor.types("print 6*7");
  await visitor.sees(/^42/);
  await visitor.sets({ Typing: "Authentic" });
  await visitor.types("p81");
  await visitor.sees(/^81/);
  await page.getByRole("link", { name: /Logarithm/ }).click();
  await visitor.sees("LOGARITHM");
  expect(page.url()).toMatch(/#logarithm$/);
});

for (const model of ["zx81", "zx80"]) {
  test(`a ${model} gives the same pixels as zeddy run`, async ({ visitor, page }, { outputDir }) => {
    const text =
      model === "zx81"
        ? '10 INPUT N\n20 RAND N\n30 FOR I=1 TO 40\n40 PLOT RND*63,RND*40\n50 NEXT I\n60 PRINT AT 0,0;"▚\\!:%A";SQR N\n'
        : '# model: zx80\n10 INPUT N\n20 RANDOMISE N\n30 FOR I=1 TO 40\n40 PRINT "▚";RND(999),\n50 NEXT I\n';
    const [listing, shot] = [`${outputDir}.bas`, `${outputDir}.png`];
    writeFileSync(listing, text);
    zeddy("run", listing, "--type", "7", "--seed", "5", "--screenshot", shot);
    const expected = PNG.sync.read(readFileSync(shot));

    await visitor.arrives("?seed=5");
    await visitor.opens("dots.bas", text);
    await expect(visitor.status).toContainText("wants a number");
    await visitor.types("7");
    await expect(visitor.status).toContainText("finished");
    const wrongPixels = async (): Promise<number> => {
      const url = await page.getByRole("application").locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
      const shown = PNG.sync.read(Buffer.from(url.split(",")[1] ?? "", "base64"));
      const scale = shown.width / expected.width;
      const at = (image: PNG, x: number, y: number): number => image.data.readUInt32BE(4 * (y * image.width + x));
      const places = Array.from({ length: shown.width * shown.height }, (_, n) => [n % shown.width, Math.floor(n / shown.width)] as const);
      return places.filter(([x, y]) => at(shown, x, y) !== at(expected, Math.floor(x / scale), Math.floor(y / scale))).length;
    };
    await expect.poll(wrongPixels).toBe(0);
    const saved = await visitor.downloads(visitor.button("Screenshot"));
    expect(PNG.sync.read(saved.bytes).data.equals(expected.data)).toBe(true);
    await visitor.sets({ Picture: "Television" });
    await expect.poll(wrongPixels).toBeGreaterThan(10_000);
  });
}

test("each kind of file opens, by the chooser or by a drop", async ({ visitor, page }, { outputDir }) => {
  await visitor.arrives();
  for (const extension of ["p", "p81", "t81", "tzx", "zip", "wav", "flac"]) {
    const [listing, file] = [`${outputDir}.bas`, `${outputDir}.${extension}`];
    writeFileSync(listing, `10 PRINT "FROM ${extension}."`);
    zeddy("convert", listing, file);
    await visitor.opens(`GAME.${extension.toUpperCase()}`, readFileSync(file));
    await visitor.sees(`FROM ${extension.toUpperCase()}.`);
  }
  await visitor.opens("wide.txt", Buffer.from('\ufeff10 PRINT "£▚"\r\n', "utf16le"));
  await visitor.sees("£▚");
  await visitor.button("Tape").click();
  const snapshot = await visitor.downloads(page.getByRole("button", { name: /Save the whole machine/ }));
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(['10 PRINT "SECOND PART"'], "part2.bas"));
    dropped.items.add(new File(['\ufeff10 load "part2"\r\n'], "part1.bas"));
    return dropped;
  });
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await visitor.sees("0/");
  await visitor.types("run");
  await visitor.sees("SECOND PART");
  await visitor.opens(snapshot.name, snapshot.bytes);
  await visitor.sees("£▚");
});

test("a bad file is named with its fault, and the machine goes on", async ({ visitor }) => {
  await visitor.arrives();
  await visitor.types("10 print 6*7");
  for (const [name, contents, cause] of [
    ["<img src=x>.p", "", "empty"],
    ["notes.doc", "\x01\x02\x03", "not a tape"],
    ["side.wav", "RIFF....", "side.wav"],
    ["old.zeddy", "nonsense", "not a Zeddy snapshot"],
    ["short.rom", "1234", "is no ROM"],
    ["typo.bas", "10 A=1", "LET is missing"],
  ] as const) {
    await visitor.opens(name, contents);
    await expect(visitor.alert).toContainText(name);
    await expect(visitor.alert).toContainText(cause);
  }
  await expect(visitor.listing).toHaveText("10 A=1");
  await visitor.types("run");
  await visitor.sees(/^42/);
});

test("pause stops time, rewind turns it back, and a reset can be undone", async ({ visitor, page }) => {
  await visitor.arrives();
  await visitor.opens("count.bas", "10 FOR I=1 TO 1E6\n20 PRINT AT 0,0;I\n30 NEXT I");
  await visitor.sees(/^\d\d/);
  await visitor.button("Pause").click();
  await expect(visitor.status).toContainText("paused");
  const count = async (): Promise<number> => parseInt((await visitor.screen.textContent()) ?? "");
  await page.waitForTimeout(500);
  const paused = await count();
  await page.waitForTimeout(500);
  expect(await count()).toBe(paused);
  await visitor.button("Rewind").hover();
  await page.mouse.down();
  await expect.poll(async () => (await count()) || 0).toBeLessThan(paused);
  await page.mouse.up();
  await visitor.opens("one.bas", "10 PRINT 1");
  await visitor.sees("0/10");
  await visitor.button("Reset").click();
  await visitor.sees(/^\s*%K$/);
  await visitor.button("Ctrl+Z").click();
  await visitor.sees("0/10");
});

test("the tape's programs are listed, and any of them loads", async ({ visitor, page }) => {
  const named = (code: number, game: string): Buffer[] => [Buffer.from([code | 0x80]), readFileSync(join(ROOT, `tapes/${game}.p`))];
  await visitor.arrives();
  await visitor.opens("two.p81", Buffer.concat([...named(0x36, "iching"), ...named(0x3d, "logarithm")]));
  await visitor.sees("I CHING");
  await visitor.button("Tape").click();
  await page.getByRole("dialog").getByRole("button", { name: /\bX\b/ }).click();
  await visitor.sees("LOGARITHM");
});

test("the model and the RAM change under a typed program", async ({ visitor }) => {
  await visitor.arrives();
  await visitor.types('10 print "top ";peek 16389', "run");
  await visitor.sees("TOP 68");
  await visitor.sets({ Model: "Timex Sinclair 1000", RAM: "16K" });
  await visitor.types("run");
  await visitor.sees("TOP 128");
  await expect(visitor.page.getByText("TS1000 16K", { exact: true })).toBeVisible();
});

test("a gamepad presses the game's keys", async ({ visitor, page }) => {
  await visitor.arrives();
  await visitor.opens("keys.bas", KEY_WATCHER);
  await visitor.sees("KEY ()");
  for (const [axes, button, key] of [[[-1, 0], -1, "5"], [[0, 0], 12, "7"], [[0, 0], 0, "0"], [[0, 0], -1, ""]] as const) {
    await page.evaluate(([axes, down]) => {
      const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === down }));
      navigator.getGamepads = () => [null, { axes, buttons } as unknown as Gamepad];
      dispatchEvent(new Event("gamepadconnected"));
    }, [axes, button] as const);
    await visitor.sees(`KEY (${key})`);
  }
});

test("a sound board's tone reaches the speaker", async ({ visitor, page }) => {
  await page.addInitScript(() => {
    window.AudioWorkletNode = class extends AudioWorkletNode {
      constructor(context: BaseAudioContext, name: string, options?: AudioWorkletNodeOptions) {
        super(context, name, options);
        const [analyser, samples] = [context.createAnalyser(), new Float32Array(2048)];
        this.connect(analyser);
        setInterval(() => {
          analyser.getFloatTimeDomainData(samples);
          if (Math.max(...samples) - Math.min(...samples) > 0.05) document.body.dataset.heard = "yes";
        }, 20);
      }
    };
  });
  await visitor.arrives();
  await page.keyboard.press("Shift");
  await visitor.button("Pause").dblclick();
  await page.waitForTimeout(500);
  await expect(page.locator("body")).not.toHaveAttribute("data-heard");
  await page.getByLabel("Files to open").setInputFiles(join(import.meta.dirname, "tone.bas"));
  await expect(page.locator("body")).toHaveAttribute("data-heard");
});

test("the machine fills the screen", async ({ visitor, page }) => {
  await visitor.arrives();
  await visitor.button("Full screen").click();
  await expect.poll(() => page.evaluate(() => document.fullscreenElement?.ariaLabel)).toBe("Machine");
  await visitor.button("Full screen").click();
  await expect.poll(() => page.evaluate(() => document.fullscreenElement)).toBeNull();
});

test("a listing in UTF-16 with a mistake opens whole in the editor", async ({ visitor }) => {
  await visitor.arrives();
  await visitor.opens("wide.bas", Buffer.from('\uFEFF10 PRINT "£"+', "utf16le"));
  await expect(visitor.listing).toHaveText('10 PRINT "£"+');
});

test("a fault in a frame is reported, in full screen too", async ({ visitor, page }) => {
  await visitor.arrives();
  await visitor.button("Full screen").click();
  await page.waitForFunction(() => document.fullscreenElement);
  await page.evaluate(() => {
    Date.now = () => {
      throw new Error("no clock");
    };
  });
  await expect(page.locator(":fullscreen").getByRole("alert")).toContainText("load the page again");
});

test("the machine's name is whole on a small laptop", async ({ visitor, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await visitor.arrives();
  await visitor.sets({ Model: "Timex Sinclair 1000", RAM: "16K" });
  const name = page.getByText("TS1000 16K", { exact: true });
  expect(await name.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});
