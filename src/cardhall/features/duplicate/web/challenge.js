/** A challenge: a private set of deals, for whoever has its link. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { gameName, screenOf } from "../../../web/core/games.js";
import { dateAndTime, t } from "../../../web/core/i18n.js";
import { ensurePlayer } from "../../../web/core/session.js";
import { invitation, loopbackAdvice, termTags } from "../../../web/table/invitation.js";
import { button, buttonLink, downloadLink } from "../../../web/ui/controls.js";
import { confirmed } from "../../../web/ui/dialog.js";
import { icon } from "../../../web/ui/icons.js";
import { dotted, section, smallPrint, twoColumns } from "../../../web/ui/layout.js";
import { renameForm } from "../../../web/ui/rename.js";
import { SetFeed, STANDINGS_SHOWN } from "./feed.js";
import { setPanels } from "./panels.js";
import { playChallenge, titleOf } from "./start.js";

/** @import { DealSet } from "../rules/comparison.py" */

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params: { id }, signal }) {
  const feed = new SetFeed(() =>
    api("GET /api/challenges/{set_id}", { set_id: id, top: STANDINGS_SHOWN }, signal),
  );
  const set = await feed.load();
  // The standings are read by friends, who would not know "Guest 1234".
  const naming = (await ensurePlayer()).guest ? renameForm() : null;
  const game = await screenOf(set.game);
  const terms = () => [
    h("p", {}, t("challenge.terms")),
    termTags(set, game),
    smallPrint(t(`game.${set.game}.scoring`)),
    naming?.element,
  ];
  const panels = setPanels(feed, signal, terms, async () => {
    await naming?.save();
    await playChallenge(id);
  });

  async function close() {
    if (!(await confirmed(t("challenge.close.ask"), t("challenge.close.cost"), t("challenge.close")))) return;
    await api("POST /api/challenges/{set_id}/close", { set_id: id });
    await feed.load();
  }

  const about = feed.show(h("p", { class: "muted" }), challengeLine);
  const closing = h("div", {}, button([icon("lock"), t("challenge.close")], close, { class: "small" }));
  feed.watch(({ own, open }) => (closing.hidden = !(own && open)));
  const advice = loopbackAdvice(set);
  const tools = section(
    t("table.invite"),
    invitation(set, t("challenge.link")),
    advice && smallPrint(advice),
    h(
      "div",
      { class: "row deals-actions" },
      buttonLink([icon("screen"), t("challenge.screen")], `/c/${id}/screen`),
      downloadLink(t("challenge.csv"), `/api/challenges/${id}/results.csv`),
    ),
    closing,
  );
  const content = h(
    "div",
    { class: "page" },
    h("div", { class: "stack tight" }, h("h1", {}, titleOf(set)), about),
    twoColumns([panels.own, panels.parts], [panels.standings, tools]),
  );
  return { title: titleOf(set), content };
}

/**
 * The game, its length, its maker and its closing time, in one line.
 * @param {DealSet} set
 */
export function challengeLine({ game, parts, owner, open, closes_at }) {
  const words = [
    gameName(game),
    t(`game.${game}.parts`, { count: parts }),
    owner && t("challenge.from", { name: owner }),
    open ? closes_at && t("challenge.until", { time: dateAndTime(closes_at) }) : t("challenge.closed"),
  ];
  return dotted(words);
}
