/** A designer's playtests: people beside best play, and what they said. */

import { api } from "../../../web/core/api.js";
import { fill, h, render, stylesheets } from "../../../web/core/dom.js";
import { date, dateAndTime, t } from "../../../web/core/i18n.js";
import { loadHall, player } from "../../../web/core/session.js";
import { button, buttonLink, downloadLink, iconButton, toggle } from "../../../web/ui/controls.js";
import { confirmed } from "../../../web/ui/dialog.js";
import { dotted, emptyPanel, listingRow, narrowPage, section, smallPrint } from "../../../web/ui/layout.js";
import { complain } from "../../../web/ui/notices.js";
import { signUpButtons } from "../../../web/ui/sign-up.js";
import { rulesName } from "../words.js";

/** @import { GameLine, Version } from "../../hosting/playtests.py" */

stylesheets(import.meta.url, "../workshop.css", "/api/burst/report.css");

const MOST_COMPARED = 4;

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ signal }) {
  const title = t("burst.playtest.results");
  await loadHall();
  if (player?.guest !== false)
    return narrowPage(title, h("p", {}, t("burst.playtest.accounts")), signUpButtons());
  const load = async () => (await api("GET /api/burst/playtests", {}, signal)).versions;
  let versions = await load();
  const workshop = buttonLink(t("burst.workshop"), "/burst/workshop");
  if (versions.length === 0)
    return narrowPage(
      title,
      emptyPanel("chart", t("burst.playtest.none"), t("burst.playtest.none.text"), workshop),
    );
  let compared = versions
    .filter(({ games }) => games.length > 0)
    .slice(-2)
    .map(({ id }) => id);
  const [list, report] = [h("div", { class: "columns" }), h("div", { class: "burst-report" })];

  async function draw() {
    render(list, () => versions.map(versionPanel).reverse());
    const asked = compared;
    fill(report, h("span", { class: "spinner" }));
    const { fragment } = await api("POST /api/burst/playtest-report", { versions: asked }, signal).catch(
      (error) => {
        fill(report);
        throw error;
      },
    );
    if (asked !== compared) return;
    // The server builds this from elements and text, never by joining strings.
    const parsed = fragment && [...new DOMParser().parseFromString(fragment, "text/html").body.children];
    fill(report, parsed ?? h("p", { class: "muted" }, t("burst.playtest.nothing")));
  }

  /** @param {Promise<unknown>} change */
  async function after(change) {
    await change;
    versions = await load();
    await draw();
  }

  /** @type {(key: string, act: () => Promise<unknown>) => () => Promise<unknown>} */
  const ifSure = (key, act) => async () =>
    (await confirmed(t(key), t("burst.playtest.for_good"), t("burst.versions.delete.verb"))) && after(act());

  /**
   * @param {Version} version
   * @param {number} index
   */
  function versionPanel({ id, name, closed, created_at, games }, index) {
    const own = { playtest_id: id };
    const compare = (/** @type {boolean} */ on) => {
      compared = [...compared.filter((other) => other !== id), ...(on ? [id] : [])].slice(-MOST_COMPARED);
      draw().catch(complain);
    };
    const setClosed = () =>
      after(api("POST /api/burst/playtests/{playtest_id}", { ...own, closed: !closed }));
    const remove = ifSure("burst.playtest.delete", () =>
      api("DELETE /api/burst/playtests/{playtest_id}", own),
    );
    const line = (/** @type {GameLine} */ game) =>
      gameLine(
        game,
        ifSure("burst.playtest.delete_game", () =>
          api("DELETE /api/burst/playtests/{playtest_id}/games/{game_id}", { ...own, game_id: game.id }),
        ),
      );
    const small = { class: "small" };
    return section(
      `${index + 1}. ${rulesName({ name })}`,
      smallPrint(dotted([date(created_at), closed && t("burst.playtest.is_closed")])),
      toggle(t("burst.playtest.compare"), compared.includes(id), compare),
      h(
        "details",
        {},
        h("summary", {}, t("burst.playtest.games", { count: games.length })),
        h("ul", { class: "listing" }, games.map(line).reverse()),
      ),
      h(
        "div",
        { class: "row tight" },
        buttonLink(t("burst.playtest.link"), `/burst/playtests/${id}`, small),
        button(t(closed ? "burst.playtest.reopen" : "burst.playtest.close"), setClosed, small),
        button(t("burst.versions.delete.verb"), remove, small),
      ),
    );
  }

  draw().catch(complain);
  const actions = h(
    "div",
    { class: "row" },
    downloadLink(t("burst.playtest.csv"), "/api/burst/playtests.csv"),
    workshop,
  );
  return { title, content: h("div", { class: "page" }, h("h1", {}, title), actions, list, report) };
}

/**
 * @param {GameLine} game
 * @param {() => unknown} remove
 */
function gameLine({ at, on_paper, assisted, scores, remarks }, remove) {
  const about = [
    dateAndTime(at),
    on_paper && t("burst.playtest.on_paper"),
    assisted && t("burst.playtest.assisted"),
  ];
  const said = remarks.map(({ fun, comment }) =>
    h("p", {}, fun && h("b", {}, `${fun}/5 `), h("bdi", {}, comment)),
  );
  const words = [h("b", {}, scores.map((score) => `★${score}`).join(" ")), smallPrint(dotted(about)), said];
  return listingRow(null, words, iconButton("close", t("burst.playtest.remove_game"), remove));
}
