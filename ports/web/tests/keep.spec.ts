import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect } from "@playwright/test";

import { KEY_WATCHER, test, Visitor } from "./visitor";

test("a listing, a SAVE, a typed program and a game's keys outlive the tab", async ({ visitor, page, context }) => {
  await visitor.arrives();
  await visitor.types('10 print "first"', 'save "mine"', '10 print "second"', 'save "mine"', "20 rem unsaved", "run");
  await visitor.sees("0/20");
  await visitor.opens("keys.bas", KEY_WATCHER);
  await visitor.sees("KEY ()");
  await visitor.sets({ Left: "O" });
  await visitor.writes("10 REM LAST WORD");
  await page.close();

  const again = await new Visitor(await context.newPage()).arrives();
  await again.types('load "mine"', "run");
  await again.sees(/^SECOND\s+0\/10/);
  await again.turnsTo("Saved");
  await again.page.getByRole("button", { name: /^mine\.p/ }).click();
  await again.sees(/^FIRST/);
  await again.page.getByRole("button", { name: /^10 PRINT "SECOND"/ }).click();
  await again.types("run");
  await again.sees("0/20");
  await again.opens("renamed.bas", KEY_WATCHER);
  await again.sees("KEY ()");
  await again.page.keyboard.down("ArrowLeft");
  await again.sees("KEY (O)");
  await again.turnsTo("Write");
  await expect(again.listing).toHaveText("10 REM LAST WORD");
});

test("the tape's menu saves the program, and the machine goes on", async ({ visitor, page }) => {
  await visitor.arrives();
  await visitor.opens("sum.bas", "10 PRINT 6*7");
  await visitor.sees(/^42/);
  await visitor.button("Tape").click();
  await page.getByRole("button", { name: /^Save the program/ }).click();
  await visitor.turnsTo("Saved");
  await expect(visitor.button("Download sum.p")).toBeVisible();
  await visitor.types("print 9*9");
  await visitor.sees(/^81/);
});

test("a program reads the data that came with it, and its files on the card outlive the tab", async ({ visitor, page }) => {
  const opensWithData = (...lines: string[]): Promise<void> =>
    page.getByLabel("Files to open").setInputFiles([
      { name: "game.bas", mimeType: "", buffer: Buffer.from(lines.map((line, index) => `${index + 1} ${line}`).join("\n")) },
      { name: "level.bin", mimeType: "", buffer: Buffer.from([11, 22]) },
    ]);
  await visitor.arrives();
  await opensWithData('LOAD "LEVEL.BIN;8192"', 'SAVE "BEST.ONE;8192,1"', 'SAVE "BEST.TWO;8193,1"', 'PRINT "WRITTEN"');
  await visitor.sees("WRITTEN");
  await page.reload();
  await visitor.sees("PICK A GAME");
  await opensWithData('LOAD "BEST.ONE;8193"', 'LOAD "BEST.TWO;8192"', 'PRINT PEEK 8192;" AND ";PEEK 8193');
  await visitor.sees("22 AND 11");
});

test("two tabs that edit one listing keep both versions, and share their tapes", async ({ visitor, page, context }) => {
  await visitor.arrives();
  await visitor.writes("10 REM START");
  const other = await new Visitor(await context.newPage()).arrives();
  await other.writes("10 REM THEIRS");
  await other.types('10 print "shared"', 'save "both"');
  await expect(other.status).toContainText("both.p");
  await page.bringToFront();
  await visitor.writes("10 REM OURS");
  await visitor.types('load "both"', "run");
  await visitor.sees(/^SHARED/);
  await page.reload();
  await visitor.turnsTo("Write");
  await expect(visitor.listing).toHaveText("10 REM OURS");
  await other.page.reload();
  await other.turnsTo("Write");
  await expect(other.listing).toHaveText("10 REM THEIRS");
});

test("a full store is reported, and the work is stored once there is room", async ({ visitor, page }) => {
  await visitor.arrives();
  await page.evaluate(() => {
    for (let [size, filler] = [1 << 23, ""]; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {
        // Half as much may fit.
      }
    }
  });
  await visitor.writes("10 REM PRECIOUS");
  await expect(visitor.alert).toContainText("storage is full");
  await visitor.turnsTo("Saved");
  expect(String((await visitor.downloads(visitor.button("Download waves"))).bytes)).toBe("10 REM PRECIOUS");
  await page.evaluate(() => localStorage.removeItem("filler"));
  await visitor.writes("10 REM STILL PRECIOUS");
  await expect(visitor.alert).toBeHidden();
});

test("the browser is asked to keep the store once there is work in it", async ({ visitor, page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = () => Promise.resolve(Boolean((document.body.dataset.asked = "yes")));
  });
  await visitor.arrives();
  await visitor.button("Mute").click();
  await expect(page.locator("body")).not.toHaveAttribute("data-asked");
  await visitor.writes("10 REM PRECIOUS");
  await expect(page.locator("body")).toHaveAttribute("data-asked");
});

test("a forbidden store is reported, and SAVE and LOAD still work in the visit", async ({ visitor, page }) => {
  await page.addInitScript(() => {
    const get = (): never => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await visitor.arrives();
  await visitor.types('10 print "here"', 'save "x"');
  await expect(visitor.alert).toContainText("does not let Zeddy use its storage");
  await visitor.turnsTo("Saved");
  await expect(visitor.button("Download x.p")).toBeVisible();
  await visitor.types("10", 'load "x"', "run");
  await visitor.sees(/^HERE/);
});

test("a store of version 1 opens whole", async ({ visitor, page }) => {
  const stored = JSON.parse(readFileSync(join(import.meta.dirname, "stored/storage-1.json"), "utf8")) as Record<string, unknown>;
  await page.addInitScript((items) => Object.entries(items).forEach(([key, item]) => localStorage.setItem(key, JSON.stringify(item))), stored);
  await visitor.arrives();
  await expect(visitor.button("Mute")).toHaveAttribute("aria-pressed", "true");
  await visitor.types('load "kept"', "run");
  await visitor.sees("KEPT TAPE");
  await visitor.turnsTo("Saved");
  await page.getByRole("button", { name: /^10 PRINT "KEPT TAPE"/ }).click();
  await expect(visitor.button("Left")).toHaveText("O");
  await visitor.turnsTo("Write");
  await expect(visitor.listing).toHaveText('10 PRINT "▚"');
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("it can be installed, and works offline, editor and all", async ({ visitor, page, context }) => {
    await visitor.arrives();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const devtools = await context.newCDPSession(page);
    const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
    await context.setOffline(true);
    await page.reload();
    await visitor.writes("10 PRINT 6*7");
    await visitor.button("Run").click();
    await visitor.sees(/^42/);
    await visitor.shares();
    expect((await visitor.downloads(visitor.button("Download HTML"))).name).toBe("waves.html");
  });
});
