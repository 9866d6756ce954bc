import { transport } from "./core/api.js";
import { fill, part } from "./core/dom.js";
import { games, loadGames } from "./core/games.js";
import { loadLanguage } from "./core/i18n.js";
import { sleep } from "./core/motion.js";
import { resetQueue } from "../features/rated/web/queue.js";
import { startRouter } from "./core/router.js";
import { loadHall, onPlayer } from "./core/session.js";
import { onSetting, PACES, recall, settings } from "./core/settings.js";
import { routes } from "./routes.js";
import { hallNotices } from "./ui/hall-notices.js";
import { drawMasthead } from "./ui/masthead.js";

const RETRY_MS = 3000;

function applyLook() {
  document.documentElement.classList.toggle("four-colour", settings.fourColour);
  document.documentElement.style.setProperty(
    "--pace",
    String(PACES[/** @type {keyof typeof PACES} */ (settings.pace)]),
  );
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
await loadGames();
const pages = Object.assign({}, routes, ...[...games.values()].map((game) => game.routes));
startRouter(transport.pages?.(pages) ?? pages, drawSurround);
onPlayer(drawMasthead);
if (!transport.onDevice) {
  onPlayer(resetQueue);
  resetQueue();
  // A browser may refuse it, as in a private window. The pages work as well without.
  navigator.serviceWorker?.register("/sw.js").catch(() => {});
  addEventListener("online", handInOfflineGames);
  handInOfflineGames();
}
