// Asks the service, and chooses the moment at which an answer may change the page.

const { h, fill, link, pressable, isSelected, zonedTime } = ibscope;
const element = (id) => document.getElementById(id);
const sleep = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

/** The name of the subnet that is shown, once the service has told of several. */
let shownSubnet = null;

async function get(path) {
  // The page's own address may hold a password, which fetch refuses.
  const address = new URL(path, location.origin + location.pathname);
  if (shownSubnet) address.searchParams.set("subnet", shownSubnet);
  const response = await fetch(address, { signal: AbortSignal.timeout(30000) }).catch(() => {
    throw new Error("The service does not answer.");
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

let pressedAt = 0;
addEventListener("pointerdown", () => (pressedAt = Date.now()), true);
// The click follows the release within the same task.
for (const type of ["pointerup", "pointercancel"])
  addEventListener(type, () => setTimeout(() => (pressedAt = 0)), true);

/** Waits while a button is down, since a click is lost if its target moves away. A release may never be heard, so not for long. */
async function untilReleased() {
  while (Date.now() - pressedAt < 3000) await sleep(30);
}
