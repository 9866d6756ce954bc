import { Refusal, transport } from "./core/api.js";
import { answerCalls } from "./core/calls.js";
import { diagnosed } from "./core/connection.js";
import { fill, part, update } from "./core/dom.js";
import { features, loadFeatures } from "./core/features.js";
import { loadLanguage } from "./core/i18n.js";
import { sleep } from "./core/motion.js";
import { onNews, startNews } from "./core/news.js";
import { redraw, startRouter } from "./core/router.js";
import { loadHall, onPlayer, player } from "./core/session.js";
import { onSetting, PACES, recall, settings } from "./core/settings.js";
import { hallNotices, redrawNotices } from "./ui/hall-notices.js";
import { drawMasthead } from "./ui/masthead.js";
import { complain } from "./ui/notices.js";

const RETRY_MS = 3000;

/** @type {import("./core/router.js").Routes} */
const ROUTES = {
  "/": () => import(/* preload */ "./home/page.js"),
  "/t/:id": () => import(/* prefetch */ "./table/page.js"),
  "/device": () => import("../offline/web/page.js"),
};

let showsGames = false;

function applyLook() {
  update(document.documentElement, {
    class: [settings.fourColour && "four-colour", settings.largeIndex && "large-index"],
    "data-felt": settings.felt,
    "data-back": settings.back,
    vars: { pace: PACES[settings.pace] },
  });
}

/** No page can be drawn without these, so the notice in index.html stands until they come. */
async function reachServer() {
  for (;;) {
    try {
      return await loadLanguage(settings.language).then(loadHall);
    } catch (error) {
      // A device has no server to wait for, and its refusal says what is wrong.
      if (transport.onDevice && error instanceof Refusal) fill(part("unreachable"), error.message);
      part("unreachable").hidden = false;
      await sleep(RETRY_MS);
    }
  }
}

/**
 * @param {import("./core/router.js").Page} page
 * @param {AbortSignal} signal
 */
function drawSurround({ immersive, listsGames = false }, signal) {
  showsGames = listsGames;
  drawMasthead();
  fill(part("notices"), !immersive && hallNotices(signal));
}

async function handInOfflineGames() {
  if (!recall("device", false)) return;
  const { uploadFinished } = await import("../offline/web/upload.js");
  if (!(await uploadFinished())) return;
  await loadHall();
  // A page that is still being built may have asked for its games too early.
  if (showsGames || part("page").ariaBusy === "true") await redraw();
}

// So that no failure goes untold, whatever started it.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  complain(event.reason);
});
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
  answerCalls();
  onNews(redrawNotices);
  startNews();
  const handIn = () => handInOfflineGames().catch(diagnosed);
  addEventListener("online", handIn);
  onPlayer(() => player && handIn());
  handIn();
}
