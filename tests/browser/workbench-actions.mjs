// What a user does in the workbench.
import { field, press, region } from "./actions.mjs";

export async function openBench(t, playground, task, method, options) {
  const page = await playground.open(t, { hash: "#workbench", ...options });
  await field(page, "Task").selectOption(task);
  await field(page, "Method").selectOption(method);
  return page;
}

export async function pasteReplies(page, ...texts) {
  for (const [index, text] of texts.entries()) {
    if (index > 0) await press(page, "Add a reply");
    await field(page, `Reply ${index + 1}`).fill(text);
  }
}

/** Pastes the replies, and carries on all that they give. */
export async function reply(page, ...texts) {
  await pasteReplies(page, ...texts);
  await page
    .getByRole("button", { name: /^Carry (all )?on$/ })
    .first()
    .click();
}

export const cards = (page) => page.locator(".card h4").allTextContents();
export const ticked = (page) => page.locator(".chip:has(:checked) strong").allTextContents();

export const chip = (page, name) =>
  region(page, "Tray")
    .getByRole("listitem")
    .filter({ has: page.getByText(name, { exact: true }) })
    .locator("input");
