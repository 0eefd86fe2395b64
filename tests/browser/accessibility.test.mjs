import { test } from "node:test";
import { button, choose, field, paste, press, region, see, statusIs, visit } from "./actions.mjs";
import { assertAccessible, sharedPlayground } from "./harness.mjs";
import { until } from "./waiting.mjs";

const playground = await sharedPlayground();

for (const width of [1440, 390]) {
  test(`every view is accessible in light and dark, and fits ${width} px`, async (t) => {
    const page = await playground.open(t, { viewport: { width, height: 900 }, reducedMotion: "reduce" });
    await see(page, "With no mistakes");
    await assertAccessible(page, "The welcome");
    await press(page, "Share");
    await field(page, "Link").waitFor();
    await assertAccessible(page, "The share dialog");
    await press(page, "Close");

    await choose(page, "Paste");
    await press(page, "Start run");
    await statusIs(page, "Waiting for you");
    await until(async () => (await region(page, "Run").boundingBox()).y < 100);
    await paste(page, "I cannot say.");
    await see(field(page, "Last reply"), "Rejected");
    await button(page, "Fit").waitFor();
    await assertAccessible(page, "The paste queue");
    await choose(page, "Demo");
    await press(page, "Resume with Demo (simulated)");
    await statusIs(page, "Done");
    await see(region(page, "Answer"), "Training starts");
    await press(page, "More");
    await assertAccessible(page, "A finished run");
    await page.keyboard.press("Escape");

    for (const [view, landmark] of [
      ["Saved", "Simulated"],
      ["Workbench", "Replies"],
      ["Compare", /method/i],
    ]) {
      await visit(page, view);
      await see(page, landmark);
      await assertAccessible(page, view);
    }
  });
}
