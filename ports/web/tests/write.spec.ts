import { writeFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { test, zeddy } from "./visitor";

test("the editor colours, marks, completes and counts, and one key runs it", async ({ visitor, page }) => {
  await visitor.arrives();
  await visitor.writes('10 print "▚ to"\n20 A=1\n');
  await expect(page.locator(".basic-keyword")).toHaveText(["print"]);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("A");
  await expect(page.getByLabel("Mistakes")).toContainText("Line 20 LET is missing");
  await page.keyboard.press("Control+Enter");
  await expect(visitor.alert).toContainText("Line 20");

  await visitor.listing.fill("");
  await expect(page.getByText("809 bytes left in 1K")).toBeVisible();
  await page.keyboard.type("10 pri");
  await expect(page.getByRole("option")).toHaveText(/^PRINT.{20}/);
  // An unfinished line is no mistake. The editor also takes no suggestion in its first moments.
  await page.waitForTimeout(600);
  await expect(page.getByLabel("Mistakes")).toBeEmpty();
  await page.keyboard.press("Tab");
  await page.keyboard.type(' "');
  await visitor.button("Insert ▞").click();
  await page.keyboard.type('"');
  await expect(visitor.listing).toHaveText('10 PRINT "▞"');
  await expect(page.getByText("800 bytes left in 1K")).toBeVisible();
  await page.keyboard.press("Control+Enter");
  await visitor.sees(/^▞/);
});

test("a program typed on the machine comes into the editor, beside the one that was there", async ({ visitor, page }) => {
  await visitor.arrives();
  await visitor.writes("10 REM MINE");
  await visitor.types('10 print "typed"', "run");
  await visitor.sees("0/10");
  await visitor.button("From the machine").click();
  await expect(visitor.listing).toContainText('10 PRINT "TYPED"');
  await visitor.turnsTo("Saved");
  await page.getByRole("button", { name: /^waves/ }).click();
  await expect(visitor.listing).toHaveText("10 REM MINE");
});

test("each download is a file that the command line reads", async ({ visitor, page }, { outputDir }) => {
  await visitor.arrives();
  await visitor.writes("10 PRINT 6*7");
  for (const extension of ["bas", "p", "tzx", "wav"]) {
    await visitor.button("Download").click();
    const { name, bytes } = await visitor.downloads(page.getByRole("button", { name: new RegExp(`\\.${extension}$`) }));
    expect(name).toBe(`waves.${extension}`);
    writeFileSync(`${outputDir}.${extension}`, bytes);
    expect(zeddy("list", `${outputDir}.${extension}`)).toContain("10 PRINT 6*7");
  }
  await visitor.button("Download").click();
  await page.getByRole("button", { name: /real ZX81/ }).click();
  await expect.poll(() => page.locator("audio").evaluate((audio: HTMLAudioElement) => audio.duration)).toBeGreaterThan(10);
});

test("a mistake stops a share in plain words, and a reload comes back to the listing", async ({ visitor, page }) => {
  await visitor.arrives();
  await visitor.writes("10 X=5");
  await visitor.button("Share").click();
  await expect(visitor.alert).toContainText("it cannot be shared yet. Line 10: LET is missing");
  await page.reload();
  await expect(visitor.listing).toHaveText("10 X=5");
});
