/** A player's figures and past games, with each feature's part. Without `?name=`, one's own. */

import { api } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { features } from "../../../web/core/features.js";
import { gameName, games } from "../../../web/core/games.js";
import { date, number, percent, signed, t } from "../../../web/core/i18n.js";
import { ensurePlayer, player } from "../../../web/core/session.js";
import { isDealt } from "../../../web/table/kinds.js";
import { avatar, translated } from "../../../web/ui/avatar.js";
import { button, buttonLink } from "../../../web/ui/controls.js";
import { icon } from "../../../web/ui/icons.js";
import { dotted, listingRow, section, smallPrint, termList, twoColumns } from "../../../web/ui/layout.js";
import { gameSign, kindName, scoreLine, sitters } from "../../../web/ui/listing.js";
import { aboutPerson } from "../../../web/ui/person.js";

/** @import { PastGame as Past } from "../../../hall/listing.py" */
/** @import { ProfileParts } from "../../../server/feature.py" */
/** @import { Profile } from "../routes/profiles.py" */

const GAMES_AT_A_TIME = 10;
const GAMES_IN_A_REPLY = 50;

/** @type {Record<string, string>} */
const OUTCOME_LOOKS = { won: "good", void: "muted", lost: "bad", left: "bad" };

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ query, signal }) {
  const name = query.get("name");
  const own = !name || (name === player?.name && !player.guest);
  if (own) await ensurePlayer();
  const [profile, ...modules] = await Promise.all([
    own ? api("GET /api/me/profile", {}, signal) : api("GET /api/players/{name}", { name }, signal),
    ...features.flatMap((feature) => feature.profile?.() ?? []),
  ]);
  const parts = modules.map(({ profilePart }) =>
    profilePart(/** @type {Profile & ProfileParts} */ (profile)),
  );
  const { played, won, lost } = profile;
  const beside = parts.flatMap((part) => part.beside || []);
  const content = h(
    "div",
    { class: "page" },
    heading(profile, own),
    profile.id !== player?.id && player && h("section", { class: "panel stack" }, await aboutPerson(profile)),
    termList("figures", [
      ...parts.flatMap(({ figures }) => figures ?? []),
      [t("board.played"), number(played)],
      [t("board.won"), won + lost ? percent(won / (won + lost)) : "–"],
    ]),
    beside.length > 0 ? twoColumns(beside, pastGames(profile, own)) : pastGames(profile, own),
    parts.map(({ below }) => below),
  );
  return { title: translated(profile).name, content, listsGames: true };
}

/**
 * @param {Profile} profile
 * @param {boolean} own
 */
function heading(profile, own) {
  const { name, guest, joined_at } = translated(profile);
  const since = smallPrint(guest ? t("ui.guest") : t("profile.joined", { date: date(joined_at) }));
  const account = buttonLink(
    [icon("person"), t(guest ? "account.register" : "account.title")],
    guest ? "/account?register" : "/account",
    { class: "small" },
  );
  return h(
    "div",
    { class: "player-head large" },
    avatar(name, profile),
    h("div", {}, h("h1", { class: "clip" }, name), since),
    own && account,
  );
}

/**
 * @param {Profile} profile
 * @param {boolean} own
 */
function pastGames({ games }, own) {
  const kind = own ? "games" : "rated_games";
  if (games.length === 0)
    return section(t(`profile.${kind}`), h("p", { class: "muted" }, t(`profile.no_${kind}`)));
  const list = h("ul", { class: "listing" });
  const unshown = [...games];
  let olderOnServer = own && games.length === GAMES_IN_A_REPLY;

  async function showMore() {
    const batch = unshown.splice(0, GAMES_AT_A_TIME);
    list.append(...batch.map((game) => pastGame(game, own)));
    if (unshown.length === 0 && olderOnServer) {
      const older = (await api("GET /api/me/games", { before: batch.at(-1)?.ended_at })).games;
      unshown.push(...older);
      olderOnServer = older.length === GAMES_IN_A_REPLY;
    }
    more.hidden = unshown.length === 0;
  }

  const more = button(t("profile.more"), showMore, { class: "small" });
  showMore();
  return section(t(`profile.${kind}`), list, more);
}

/**
 * @param {Past} past
 * @param {boolean} own
 */
function pastGame(past, own) {
  const { id, game, ended_at, seat, outcome, seats, rating_change } = past;
  const reviewPath = games.get(game)?.reviewPath;
  const score = past.own_score === null ? scoreLine(past, seat) : number(past.own_score);
  // A set of deals is played against the standings, whoever won at its table.
  const ending = (isDealt(past.kind) && outcome !== "left") || outcome === "shared" ? "finished" : outcome;
  const result = h("b", { class: OUTCOME_LOOKS[ending] }, t(`profile.${ending}`));
  const change = rating_change !== null && h("span", { class: "tag" }, signed(rating_change, 2));
  const about = dotted([gameName(game), kindName(past), date(ended_at).replaceAll(" ", "\u00a0")]);
  const details = [about, sitters(seats)].map((line) => smallPrint(line));
  const link =
    own &&
    games.has(game) &&
    // A game that was given up has no table to open, and a review only if a part of it was finished.
    (reviewPath ? past.status === "over" || (past.step ?? 0) > 1 : past.status !== "closed") &&
    buttonLink(t(reviewPath ? "ui.review" : "profile.open"), reviewPath?.(id) ?? `/t/${id}`, {
      class: "small",
    });
  const headline = h("span", { class: "row" }, result, score && h("span", {}, score), change);
  return listingRow(gameSign(game), [headline, details], link);
}
