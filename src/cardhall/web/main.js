import { loadLanguage } from "./core/i18n.js";
import { redraw, startRouter } from "./core/router.js";
import { loadHall, onPlayer } from "./core/session.js";
import { onSetting, settings } from "./core/settings.js";
import { routes } from "./routes.js";
import { drawMasthead } from "./ui/masthead.js";

function applyLook() {
  document.documentElement.classList.toggle("four-colour", settings.fourColour);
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
