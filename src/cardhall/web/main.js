import { transport } from "./core/api.js";
import { fill, part } from "./core/dom.js";
import { features, loadFeatures } from "./core/features.js";
import { loadLanguage } from "./core/i18n.js";
import { sleep } from "./core/motion.js";
import { startRouter } from "./core/router.js";
import { loadHall, onPlayer } from "./core/session.js";
import { onSetting, PACES, recall, settings } from "./core/settings.js";
import { hallNotices } from "./ui/hall-notices.js";
import { drawMasthead } from "./ui/masthead.js";

const RETRY_MS = 3000;

/** @type {import("./core/router.js").Routes} */
const ROUTES = {
  "/": () => import("./home/page.js"),
  "/t/:id": () => import("./table/page.js"),
  "/device": () => import("../offline/web/page.js"),
};

function applyLook() {
  document.documentElement.classList.toggle("four-colour", settings.fourColour);
  document.documentElement.style.setProperty("--pace", String(PACES[settings.pace]));
}

/** No page can be drawn without these, so the notice in index.html stands until they come. */
async function reachServer() {
  for (;;) {
    try {
      return await loadLanguage(settings.language).then(loadHall);
    } catch {
      part("unreachable").hidden = false;
      await sleep(RETRY_MS);
    }
  }
}

/**
 * @param {import("./core/router.js").Page} page
 * @param {AbortSignal} signal
 */
function drawSurround({ immersive }, signal) {
  drawMasthead();
  fill(part("notices"), !immersive && hallNotices(signal));
}

async function handInOfflineGames() {
  if (!recall("device", false)) return;
  const { uploadFinished } = await import("../offline/web/upload.js");
  if (await uploadFinished()) await loadHall();
}

onSetting(applyLook);
applyLook();
await reachServer();
await loadFeatures();
const pages = Object.assign({}, ROUTES, ...features.map((feature) => feature.routes));
startRouter(transport.pages?.(pages) ?? pages, drawSurround);
onPlayer(drawMasthead);
for (const feature of features) feature.start?.();
if (!transport.onDevice) {
  // A browser may refuse it, as in a private window. The pages work as well without.
  navigator.serviceWorker?.register("/sw.js").catch(() => {});
  addEventListener("online", handInOfflineGames);
  handInOfflineGames();
}
