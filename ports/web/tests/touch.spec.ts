import { expect, type Page } from "@playwright/test";

import { KEY_WATCHER, test, Visitor } from "./visitor";

/** Returns a function that puts a finger on each of some buttons, or with none lifts them all. */
async function fingers(page: Page): Promise<(type: "touchStart" | "touchMove" | "touchEnd", ...names: string[]) => Promise<void>> {
  const devtools = await page.context().newCDPSession(page);
  return async (type, ...names) => {
    const boxes = await Promise.all(names.map((name) => new Visitor(page).button(name).boundingBox()));
    const touchPoints = boxes.flatMap((box, id) => (box ? [{ id, x: box.x + box.width / 2, y: box.y + box.height / 2 }] : []));
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
}

test("the drawn keyboard types by touch, with SHIFT tapped or held", async ({ visitor, page }) => {
  await visitor.arrives();
  const touch = await fingers(page);
  for (const name of ["P", "6", "SHIFT", "B", "7"]) await visitor.button(name).tap();
  await touch("touchStart", "SHIFT");
  await touch("touchStart", "SHIFT", "K");
  await touch("touchEnd");
  for (const name of ["1", "NEWLINE"]) await visitor.button(name).tap();
  await visitor.sees(/^43/);
  await expect(visitor.button("A")).toHaveText("NEWASTOPARCSIN");
});

test("two keys are held at once, and a thumb slides across the pad", async ({ visitor, page }) => {
  await visitor.arrives();
  await visitor.opens("keys.bas", KEY_WATCHER);
  await visitor.sees("ROWS 255");
  const touch = await fingers(page);
  await touch("touchStart", "A", "P");
  await visitor.sees(`ROWS ${255 - 2 - 32}`);
  await touch("touchEnd");
  await visitor.sees("ROWS 255");

  await visitor.button("Show the touch pad").tap();
  await expect(visitor.button("Fire")).toBeInViewport();
  await touch("touchStart", "Left");
  await visitor.sees("KEY (5)");
  await touch("touchMove", "Up");
  await visitor.sees("KEY (7)");
  await touch("touchMove", "Left");
  await touch("touchStart", "Left", "Fire");
  await visitor.sees(`ROWS ${255 - 8 - 16}`);
  await touch("touchEnd");
  await visitor.sees("ROWS 255");
  await visitor.button("Break").tap();
  await visitor.sees("D/");
});

test("a game is picked below the machine, and played on it", async ({ visitor, page }) => {
  await visitor.arrives();
  await page.getByRole("link", { name: /I Ching/ }).first().tap();
  await visitor.sees("NEWLINE");
  await expect(page.getByRole("application")).toBeInViewport({ ratio: 1 });
  await visitor.button("NEWLINE").tap();
  await visitor.sees("YOUR HEXAGRAM");
});

test("Help explains the game that is being played, and the drawn keys", async ({ visitor, page }) => {
  await visitor.arrives("#rabbit");
  await visitor.sees("DISTANCE");
  await visitor.button("Help").tap();
  await expect(page.getByRole("dialog").getByText("Pass within 20 units")).toBeInViewport();
  await expect(page.getByRole("dialog")).toContainText("0 rubs out");
});
