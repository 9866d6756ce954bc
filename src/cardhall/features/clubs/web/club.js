/** A club's page: the way in for a stranger, and for a member what is coming, what is past, and who is who. */

import { api } from "../../../web/core/api.js";
import { h, render } from "../../../web/core/dom.js";
import { features } from "../../../web/core/features.js";
import { gameName, games } from "../../../web/core/games.js";
import { t } from "../../../web/core/i18n.js";
import { every } from "../../../web/core/motion.js";
import { go } from "../../../web/core/router.js";
import { loadHall, player } from "../../../web/core/session.js";
import { invitation } from "../../../web/table/invitation.js";
import { button, buttonLink } from "../../../web/ui/controls.js";
import { confirmed } from "../../../web/ui/dialog.js";
import { dotted, listingRow, section, smallPrint, twoColumns } from "../../../web/ui/layout.js";
import { gameSign, sitters } from "../../../web/ui/listing.js";
import { signUpButtons } from "../../../web/ui/sign-up.js";
import { membersPanel, openSettings, requestsPanel } from "./organising.js";

/** @import { Child } from "../../../web/core/dom.js" */
/** @import { ClubPage, Inside } from "../routes.py" */

const POLL_MS = 10_000;

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params: { id }, query, signal }) {
  const [, ...modules] = await Promise.all([
    loadHall(),
    ...features.flatMap((feature) => feature.club?.() ?? []),
  ]);
  const content = h("div", { class: "page" });

  async function refresh() {
    const club = await api("GET /api/clubs/{club_id}", { club_id: id }, signal);
    const view = /** @type {Inside & import("../../../web/core/features.js").ClubView} */ ({
      ...club.inside,
      id,
      organises: club.role === "organiser",
    });
    render(content, () => [
      h(
        "div",
        { class: "stack tight" },
        h("h1", {}, club.name),
        h("p", { class: "muted" }, t("club.size", { count: club.size })),
      ),
      club.inside
        ? inside(
            club,
            view,
            modules.map(({ clubPart }) => clubPart(view)),
            refresh,
          )
        : wayIn(club, query.get("key"), refresh),
    ]);
    return club;
  }

  const { name } = await refresh();
  setTimeout(() => every(POLL_MS, () => document.hidden || refresh().catch(() => {}), signal), POLL_MS);
  return { title: name, content };
}

/**
 * @param {ClubPage} club
 * @param {string | null} key
 * @param {() => unknown} refresh
 */
function wayIn({ id: club_id, role, by_approval }, key, refresh) {
  const atOnce = key !== null && !by_approval;
  const join = () => api("POST /api/clubs/{club_id}/join", { club_id, key }).then(refresh);
  const takeBack = () => api("POST /api/clubs/{club_id}/leave", { club_id }).then(refresh);
  const action = role
    ? button(t("club.take_back"), takeBack)
    : button(t(atOnce ? "club.join" : "club.ask"), join, { class: "primary big" });
  return h(
    "section",
    { class: "panel stack" },
    h("p", { role: "status" }, t(role ? "club.asked" : atOnce ? "club.invited" : "club.by_approval")),
    player && !player.guest ? h("div", {}, action) : signUpButtons(),
  );
}

/**
 * @param {ClubPage} club
 * @param {Inside} view
 * @param {{actions?: Child, coming?: Child, past?: Child}[]} parts
 * @param {() => unknown} refresh
 */
function inside(club, view, parts, refresh) {
  const { id, role, size } = club;
  const makeTable = (/** @type {string} */ game) =>
    buttonLink(t("club.table", { game: gameName(game) }), `/${game}/new?friends&club=${id}`, {
      class: "small",
    });

  /** @type {(key: string, rows: Child[]) => Node} */
  function list(key, rows) {
    const shown = /** @type {unknown[]} */ (rows).flat(Infinity).some(Boolean);
    return section(
      t(key),
      shown ? h("ul", { class: "listing" }, rows) : h("p", { class: "muted" }, t(`${key}.none`)),
    );
  }

  async function leave() {
    if (
      !(await confirmed(
        t("club.leave.ask"),
        t(size > 1 ? "club.leave.means" : "club.leave.last"),
        t("club.leave"),
      ))
    )
      return;
    await api("POST /api/clubs/{club_id}/leave", { club_id: id });
    await go("/clubs");
  }

  const actions = [parts.map((part) => part.actions).reverse(), [...games.keys()].map(makeTable)];
  const code = h("img", {
    src: `/api/clubs/${id}/qr.svg?${new URL(view.share_url).searchParams}`,
    alt: t("table.qr"),
    width: 160,
    height: 160,
  });
  return [
    view.notice && h("p", { class: "panel" }, h("bdi", {}, view.notice)),
    requestsPanel(id, view.members, refresh),
    twoColumns(
      [
        list("club.coming", [parts.map((part) => part.coming).reverse(), view.tables.map(tableRow)]),
        h("div", { class: "row" }, actions),
        list("club.past", parts.map((part) => part.past).reverse()),
      ],
      [
        membersPanel(club, view.members, refresh),
        section(
          t("club.invite"),
          invitation(view, t("club.link")),
          code,
          smallPrint(t(club.by_approval ? "club.link.approval" : "club.link.open")),
        ),
        h(
          "div",
          { class: "row" },
          role === "organiser" && button(t("club.settings"), () => openSettings(club, view, refresh)),
          button(t("club.leave"), leave, { class: "quiet" }),
        ),
      ],
    ),
  ];
}

/** @param {Inside["tables"][number]} table */
function tableRow({ id, title, game, status, seats }) {
  const heading = dotted([title, gameName(game), t(`club.table.${status}`)]);
  const join =
    status === "waiting" && buttonLink(t("club.table.join"), `/t/${id}`, { class: "small primary" });
  return listingRow(gameSign(game), [h("b", {}, heading), smallPrint(sitters(seats))], join);
}
