/** The way into a rated game. */

import { api } from "../core/api.js";
import { fill, h, refill, stylesheets } from "../core/dom.js";
import { dailyGames, gameName, games, ratedTitle } from "../core/games.js";
import { duration, number, t } from "../core/i18n.js";
import { every } from "../core/motion.js";
import { checkQueue, joinQueue, leaveQueue, serverTime, ticket, watchQueue } from "../core/queue.js";
import { hall, loadHall, player } from "../core/session.js";
import { playDaily } from "../deals/start.js";
import { avatar } from "../ui/avatar.js";
import { button } from "../ui/controls.js";
import { othersWaiting } from "../ui/hall-notices.js";
import { icon } from "../ui/icons.js";
import { inviteForm } from "../ui/invite-form.js";
import { narrowPage, section, termList } from "../ui/layout.js";

/** @import { QueueStatus } from "../wire.js" */

stylesheets(import.meta.url, "players.css");

const IDLE_POLL_MS = 2000;
const TICK_MS = 500;

const STAKES = { win: "+0.90", loss: "−1.00", leave: "−2.00" };

/** @param {import("../core/router.js").Visit} visit */
export async function page({ signal }) {
  await loadHall();
  const stakes = Object.entries(STAKES).map(([key, change]) => [t(`queue.stake.${key}`), change]);
  return narrowPage(
    ratedTitle(),
    player && !player.guest ? await queuePanel(player, signal) : await signUpPanel(signal),
    section(t("queue.how"), termList("figures small", stakes), h("p", { class: "muted" }, t("queue.how.text", hall.rated))),
  );
}

/** @param {AbortSignal} signal */
async function signUpPanel(signal) {
  const { waiting } = await api.get("/api/lobby", signal);
  return h(
    "section",
    { class: "panel stack empty" },
    h("p", {}, t("queue.account_needed")),
    h("a", { class: "button primary big", href: "/account?register&next=/rated" }, t("account.register")),
    h("a", { href: "/account?next=/rated" }, t("nav.sign_in")),
    h("small", { class: "muted" }, othersWaiting(waiting)),
  );
}

/**
 * @param {import("../core/session.js").Player} me
 * @param {AbortSignal} signal
 */
async function queuePanel(me, signal) {
  const [{ daily }] = await Promise.all([api.get("/api/me", signal), checkQueue()]);
  const unplayed = dailyGames().find((game) => ["none", "playing"].includes(daily[game].state));
  const [controls, invitations] = [
    h("div", { class: "stack" }),
    h("div", { class: "stack", role: "status" }),
  ];
  const [count, timer] = [
    h("p", { class: "muted queue-count" }),
    h("p", { class: "queue-timer", role: "timer" }),
  ];

  const spinner = h("span", { class: "spinner" });

  function draw() {
    if (!ticket) return;
    const { state, partner, partner_ready, table, since, blocked_until, partner_blocked_until } = ticket;
    const now = serverTime();
    const blocked = blocked_until !== null && blocked_until > now;
    const focused = controls.contains(document.activeElement);
    const changed = refill(
      controls,
      [
        state,
        partner,
        partner_ready,
        table,
        blocked,
        partner_blocked_until && minutesUntil(partner_blocked_until),
      ],
      () => ticket && stateControls(ticket, blocked, unplayed),
    );
    if (changed && focused) controls.querySelector("button")?.focus();
    const inviters = blocked || table ? [] : ticket.invitations.filter((name) => name !== partner);
    refill(invitations, inviters, () => inviters.map(invitation));
    invitations.hidden = inviters.length === 0;
    refill(count, ticket.others, () => ticket && othersWaiting(ticket.others));
    const seconds = blocked ? blocked_until - now : state === "waiting" && since ? now - since : null;
    fill(timer, spinner, seconds !== null && duration(seconds)).hidden = seconds === null;
  }

  watchQueue(draw, signal);
  every(TICK_MS, draw, signal);
  // While waiting, the queue polls by itself.
  every(IDLE_POLL_MS, () => ticket?.state === "waiting" || checkQueue(), signal);

  const who = h(
    "div",
    { class: "player-head" },
    avatar(me.name),
    h("b", { class: "clip" }, me.name),
    h("span", { class: "player-rating" }, number(me.rating ?? 0, 2)),
  );
  return h("section", { class: "panel stack" }, who, timer, invitations, controls, count);
}

/**
 * @param {QueueStatus} status
 * @param {boolean} blocked
 * @param {string} [unplayed] a game whose daily deal this player has yet to finish
 */
function stateControls(status, blocked, unplayed) {
  const { state, table } = status;
  if (table) return h("a", { class: "button primary big", href: `/t/${table}` }, t("queue.return"));
  if (blocked) return h("p", { class: "queue-count" }, t("queue.blocked"));
  if (state === "waiting") {
    const warmUp = games.get(hall.rated_game)?.warmUp;
    return [
      h("p", { class: "queue-count", role: "status" }, searchWords(status)),
      h(
        "div",
        { class: "row centred" },
        unplayed &&
          button([icon("calendar"), t("queue.daily", { game: gameName(unplayed) })], () =>
            playDaily(unplayed),
          ),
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
  const accept = button(t("queue.accept"), () => joinQueue(name), { class: "primary small" });
  return h(
    "div",
    { class: "row spread queue-invitation" },
    h("span", {}, t("queue.invited", { name })),
    accept,
  );
}
