import { loadLanguage } from "./core/i18n.js";
import { checkQueue } from "./core/queue.js";
import { redraw, startRouter } from "./core/router.js";
import { loadHall, onPlayer, player } from "./core/session.js";
import { onSetting, PACES, settings } from "./core/settings.js";
import { routes } from "./routes.js";
import { drawMasthead } from "./ui/masthead.js";

function applyLook() {
  document.documentElement.classList.toggle("four-colour", settings.fourColour);
  document.documentElement.style.setProperty("--pace", String(PACES[/** @type {keyof typeof PACES} */ (settings.pace)]));
}

onSetting(async (name) => {
  applyLook();
  if (name !== "language") return;
  await loadLanguage();
  await redraw();
});
onPlayer(drawMasthead);

applyLook();
await Promise.all([loadLanguage(), loadHall()]);
startRouter(routes, drawMasthead);
// A reload must not cost a place in the queue.
if (player && !player.guest) checkQueue();
