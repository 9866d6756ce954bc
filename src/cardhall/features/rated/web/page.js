/** The way into a rated game. */

import { api } from "../../../web/core/api.js";
import { h, render, stylesheets } from "../../../web/core/dom.js";
import { features } from "../../../web/core/features.js";
import { games } from "../../../web/core/games.js";
import { duration, number, t } from "../../../web/core/i18n.js";
import { every } from "../../../web/core/motion.js";
import { checkQueue, joinQueue, leaveQueue, serverTime, ticket } from "./queue.js";
import { hall, loadFront, loadHall, player } from "../../../web/core/session.js";
import { avatar } from "../../../web/ui/avatar.js";
import { button, buttonLink } from "../../../web/ui/controls.js";
import { watchNotices } from "../../../web/ui/hall-notices.js";
import { icon } from "../../../web/ui/icons.js";
import { inviteForm } from "../../../web/ui/invite-form.js";
import { narrowPage, section, smallPrint, termList } from "../../../web/ui/layout.js";
import { othersWaiting, ratedTitle } from "./notices.js";
import { callSwitch } from "./waiting.js";

/** @import { QueueStatus } from "../storage/queue.py" */

stylesheets(import.meta.url, "rated.css");

const IDLE_POLL_MS = 2000;
const TICK_MS = 500;

const STAKES = { win: "+0.90", loss: "−1.00", leave: "−2.00" };

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  await loadHall();
  const stakes = Object.entries(STAKES).map(([key, change]) => [t(`queue.stake.${key}`), change]);
  return narrowPage(
    ratedTitle(),
    player && !player.guest ? await queuePanel(player, signal) : await signUpPanel(signal),
    player?.guest === false && h("div", { class: "panel" }, callSwitch()),
    section(
      t("queue.how"),
      termList("figures small", stakes),
      h("p", { class: "muted" }, t("queue.how.text", hall.rated)),
    ),
  );
}

/** @param {AbortSignal} signal */
async function signUpPanel(signal) {
  const { waiting } = await api("GET /api/queue/size", {}, signal);
  return h(
    "section",
    { class: "panel stack empty" },
    h("p", {}, t("queue.account_needed")),
    buttonLink(t("account.register"), "/account?register&next=/rated", { class: "primary big" }),
    h("a", { href: "/account?next=/rated" }, t("nav.sign_in")),
    smallPrint(othersWaiting(waiting)),
  );
}

/**
 * @param {import("../../../hall/players.py").Who} me
 * @param {AbortSignal} signal
 */
async function queuePanel(me, signal) {
  const [front] = await Promise.all([loadFront(signal), checkQueue()]);
  const element = h("section", { class: "panel stack" });
  const who = h(
    "div",
    { class: "player-head" },
    avatar(me.name, me),
    h("b", { class: "clip" }, me.name),
    me.has_rating &&
      h("span", { class: "player-rating" }, smallPrint(t("board.rating")), " ", number(me.rating ?? 0, 2)),
  );

  /** @param {QueueStatus} status */
  function build(status) {
    const { state, partner, table, since, blocked_until, invitations, others } = status;
    const now = serverTime();
    const blocked = blocked_until !== null && blocked_until > now;
    const inviters = blocked || table ? [] : invitations.filter((name) => name !== partner);
    const seconds = blocked ? blocked_until - now : state === "waiting" && since ? now - since : null;
    return [
      seconds !== null &&
        h("p", { class: "queue-timer", role: "timer" }, h("span", { class: "spinner" }), duration(seconds)),
      h("div", { class: "stack", role: "status", hidden: inviters.length === 0 }, inviters.map(invitation)),
      h("div", { class: "stack queue-controls" }, stateControls(status, blocked, front)),
      h("p", { class: "muted queue-count" }, othersWaiting(others)),
    ];
  }

  function draw() {
    const focused = element.contains(document.activeElement);
    render(element, () => [who, ...(ticket ? build(ticket) : [])]);
    if (focused && !element.contains(document.activeElement))
      /** @type {HTMLElement | null} */ (element.querySelector(".queue-controls button"))?.focus();
  }

  watchNotices(draw, signal);
  every(TICK_MS, draw, signal);
  // While waiting, the queue polls by itself.
  every(IDLE_POLL_MS, () => ticket?.state === "waiting" || checkQueue(), signal);
  return element;
}

/**
 * @param {QueueStatus} status
 * @param {boolean} blocked
 * @param {import("../../../web/core/features.js").Front} front
 */
function stateControls(status, blocked, front) {
  const { state, table } = status;
  if (table) return buttonLink(t("queue.return"), `/t/${table}`, { class: "primary big" });
  if (blocked) return h("p", { class: "queue-count" }, t("queue.blocked"));
  if (state === "waiting") {
    const warmUp = games.get(hall.rated.game)?.warmUp;
    return [
      h("p", { class: "queue-count", role: "status" }, searchWords(status)),
      h(
        "div",
        { class: "row centred" },
        features.map((feature) => feature.meanwhile?.(front)),
        warmUp && button([icon("bot"), t("queue.meanwhile")], warmUp),
        button(t("queue.stop"), leaveQueue),
      ),
    ];
  }
  return [
    button([icon("star"), t("queue.alone")], () => joinQueue(), { class: "primary big" }),
    inviteForm(t("queue.partner"), joinQueue),
  ];
}

/** @param {QueueStatus} status */
function searchWords({ partner: name, partner_ready, partner_blocked_until }) {
  if (!name) return t("queue.searching");
  if (partner_blocked_until)
    return t("queue.partner_blocked", { name, count: minutesUntil(partner_blocked_until) });
  return t(partner_ready ? "queue.searching_with" : "queue.awaiting", { name });
}

/** @param {number} time on the server's clock */
function minutesUntil(time) {
  return Math.max(1, Math.ceil((time - serverTime()) / 60));
}

/** @param {string} name */
function invitation(name) {
  const accept = button(t("ui.accept"), () => joinQueue(name), { class: "primary small" });
  return h(
    "div",
    { class: "row spread queue-invitation", "data-key": name },
    h("span", {}, t("queue.invited", { name })),
    accept,
  );
}
