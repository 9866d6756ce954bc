/** What the offline site says above its pages: whether it is kept, and the way back to its hall. */

import { transport } from "../../web/core/api.js";
import { fill, h } from "../../web/core/dom.js";
import { t } from "../../web/core/i18n.js";
import { here } from "../../web/core/router.js";
import { remember } from "../../web/core/settings.js";
import { button } from "../../web/ui/controls.js";
import { finishedGames } from "./finished.js";
import { canKeep, keep, register } from "./keep.js";
import { notHandedIn, uploadFinished } from "./upload.js";

const SITE = new URL("../../../", import.meta.url);
const FROM_HALL = SITE.pathname === "/offline/";

const element = h("p", { class: "notice" });
const bar = /** @type {HTMLProgressElement} */ (h("progress"));
/** The key of the text that says how keeping the site stands. */
let state = "";

function draw() {
  bar.ariaLabel = t("device.keeping");
  const failed = state.startsWith("device.keep.");
  fill(
    element,
    h("span", {}, t(state)),
    state === "device.keeping" && bar,
    failed && button(t("ui.again"), startKeeping, { class: "small" }),
    FROM_HALL && h("a", { class: "button small quiet", href: `${location.origin}/` }, t("device.to_hall")),
  );
}

async function startKeeping() {
  state = canKeep ? "device.keeping" : "device.needs_https";
  draw();
  if (!canKeep) return;
  state = await keep(SITE, (fraction) => (bar.value = fraction)).then(
    () => "device.kept",
    (error) => error.message,
  );
  draw();
}

// If this fails, `keep` tries again and says so.
if (canKeep) register(SITE).catch(() => {});

transport.notices = () => {
  // The notices are being built, and these parts must outlive that.
  queueMicrotask(() => (state ? draw() : startKeeping()));
  if (FROM_HALL) uploadFinished().then(drawFinished);
  else queueMicrotask(drawFinished);
  return here().pathname === "/" && element;
};

const finished = h("div", { class: "stack" });
const licences = h("a", { href: new URL("licences.txt", SITE).href });
const footer = h("div", { class: "stack" }, finished, h("small", {}, licences));

async function drawFinished() {
  fill(licences, t("device.licences"));
  // Storage that is refused has been reported by the page itself.
  fill(finished, finishedGames(await notHandedIn().catch(() => [])));
}

transport.footer = () => footer;
if (!FROM_HALL) transport.hall = null;

if (FROM_HALL) {
  remember("device", true);
  addEventListener("online", uploadFinished);
}
