/** A game's replay and review. The address always names the position on show. */

import { api } from "../../../web/core/api.js";
import { t } from "../../../web/core/i18n.js";
import { addressOf, here, replacePath } from "../../../web/core/router.js";
import { ensurePlayer } from "../../../web/core/session.js";
import { buttonLink, dropdown, iconButton } from "../../../web/ui/controls.js";
import { copyText } from "../../../web/ui/copy.js";
import { icon } from "../../../web/ui/icons.js";
import { plainSection, smallPrint } from "../../../web/ui/layout.js";
import { complain } from "../../../web/ui/notices.js";
import { analyse } from "./analysis.js";
import { board } from "./board.js";
import { comparisonTable, fetchComparison } from "./comparison.js";
import { decisionPanel, handPanel } from "./details.js";
import { luckPanel } from "./luck.js";
import { overview } from "./overview.js";
import { practiceButtons } from "./practice.js";
import { Replay } from "./replay.js";
import { reveal, studyPage } from "./study.js";

/** Browsers limit how often a page may rewrite its address, and a held key steps faster than that. */
const ADDRESS_MS = 350;

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params: { id }, query, signal }) {
  await ensurePlayer();
  const study = await api("GET /api/coach/games/{game_id}", { game_id: id }, signal);
  const compared = study.practice ? await fetchComparison(id, signal) : null;
  const replay = new Replay(study, query, signal);
  await replay.go(Number(query.get("hand")), Number(query.get("move")));

  const stage = board(replay, signal);
  /** @type {import("./replay.js").Jump} */
  async function visit(hand, move, anchor = stage.element) {
    const { top } = anchor.getBoundingClientRect();
    await replay.go(hand, move).catch(complain);
    scrollBy(0, anchor.getBoundingClientRect().top - top);
    reveal(stage.element);
  }
  const side = [
    decisionPanel(replay),
    practiceButtons(replay),
    study.running && buttonLink([icon("cards"), t("coach.to_table")], `/t/${id}`),
    compared &&
      plainSection(
        t("coach.compare"),
        comparisonTable(compared, { ...replay.scene, bottom: study.first_seat }),
      ),
    luckPanel(replay, signal),
    handPanel(replay, visit),
    plainSection(t("coach.tracker"), stage.tracker),
    smallPrint(t("coach.keys")),
  ];
  const copyLink = () => copyText(addressOf(here().pathname + replay.query), t("coach.link.copied"));
  const tools = [seatPicker(replay), iconButton("copy", t("coach.link"), copyLink)];
  const title = t("coach.review");
  const content = studyPage({ title, tools, lead: overview(replay, visit), stage: stage.element, side });
  keepReviewing(replay, signal);
  keepAddress(replay, signal);
  return { title, content, immersive: true, shown: () => query.has("move") && reveal(stage.element) };
}

/** @param {Replay} replay */
function seatPicker(replay) {
  return dropdown(
    replay.players.map(({ name }, seat) => [seat, name]),
    replay.seat,
    (seat) => replay.set({ seat, review: null }),
    { "aria-label": t("coach.seat"), title: t("coach.seat") },
  );
}

/**
 * Reviews whichever seat the replay is seen from.
 * @param {Replay} replay
 * @param {AbortSignal} signal
 */
function keepReviewing(replay, signal) {
  let current = { seat: -1, work: new AbortController() };
  signal.addEventListener("abort", () => current.work.abort());
  replay.watch(() => {
    if (replay.seat === current.seat || signal.aborted) return;
    current.work.abort();
    const { seat, work } = (current = { seat: replay.seat, work: new AbortController() });
    const onProgress = (/** @type {import("../../coach/study/wire.py").Review} */ review) =>
      work.signal.aborted || replay.set({ review });
    const first = () => replay.hand;
    analyse(replay.study.id, { seat, signal: work.signal, onProgress, first }).catch(complain);
  });
}

/**
 * @param {Replay} replay
 * @param {AbortSignal} signal
 */
function keepAddress(replay, signal) {
  const path = here().pathname;
  let written = replay.query;
  let timer = 0;
  const write = () => {
    timer = 0;
    if (!signal.aborted && here().pathname === path) replacePath(path + (written = replay.query));
  };
  replay.watch(() => {
    if (replay.query !== written) timer ||= setTimeout(write, ADDRESS_MS);
  });
}
