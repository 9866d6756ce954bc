/** What Spades adds to the browser's shell. */

import { cardFace, suitSign } from "../../web/cards/card.js";
import { transport } from "../../web/core/api.js";
import { t } from "../../web/core/i18n.js";
import { FACES } from "./faces.js";
import { allRules, loadPresets, presetOf, presets } from "./presets.js";

/**
 * The game's modules read the presets without waiting, so none is handed out before they have come.
 * @template Module
 * @param {Promise<Module>} importing
 */
async function withPresets(importing) {
  return (await Promise.all([importing, loadPresets()]))[0];
}

/**
 * With no server, the lessons are all of the coach that has a page.
 * @type {import("../../web/core/features.js").Link}
 */
const COACH = transport.onDevice
  ? { path: "/coach/lessons", key: "home.lessons", icon: "hint" }
  : { path: "/coach", key: "nav.coach", icon: "hint" };

/** @type {import("../../web/core/games.js").Game} */
export default {
  routes: {
    "/spades/new": () => withPresets(import("./setup.js")),
    "/spades/rules": () => withPresets(import("./howto.js")),
    "/spades/scorepad": () => withPresets(import("./scorepad/page.js")),
    "/spades/scorepad/shared": () => withPresets(import("./scorepad/shared.js")),
    "/coach": () => withPresets(import("./coach/home.js")),
    "/coach/review/:id": () => withPresets(import("./coach/review.js")),
    "/coach/import": () => withPresets(import("./coach/import.js")),
    "/coach/puzzles": () => withPresets(import("./coach/puzzles.js")),
    "/coach/lessons": () => withPresets(import("./coach/courses.js")),
    "/coach/lessons/:course": () => withPresets(import("./coach/courses.js")),
    "/coach/lessons/:course/:number": () => withPresets(import("./coach/lesson.js")),
    "/coach/stats": () => withPresets(import("./coach/stats.js")),
  },
  onDevice: [
    "/spades/new",
    "/spades/rules",
    "/spades/scorepad",
    "/spades/scorepad/shared",
    "/coach/lessons",
    "/coach/lessons/:course",
    "/coach/lessons/:course/:number",
  ],
  sections: [COACH],
  doors: () => [{ path: "/spades/scorepad", key: "home.scorepad", icon: "sheet" }],
  errands: (front) => {
    const count = front?.puzzles_due;
    return count
      ? [{ place: 3, icon: "hint", title: t("home.puzzles", { count }), to: "/coach/puzzles" }]
      : [];
  },
  faces: FACES,
  sign: () => suitSign("S"),
  screen: () => withPresets(import(/* prefetch */ "./screen.js")),
  contest: () => withPresets(import("./contest.js")),
  reviewPath: (table) => `/coach/review/${table}`,

  async front() {
    const [{ quickStart, usualTable }, { howToPath }] = await withPresets(
      Promise.all([import(/* preload */ "./usual.js"), import(/* preload */ "./summary.js")]),
    );
    const { level, rules } = usualTable();
    return {
      cards: ["TS", "JS", "QS", "KS", "AS"].map(cardFace),
      terms: t("home.spades.terms", {
        level: t(`level.${level}`),
        rules: t(`spades.preset.${presetOf(rules)}`),
      }),
      start: () => quickStart(),
      howTo: howToPath(rules),
      rulesName: (listed) =>
        t("home.spades.rules", { name: t(`spades.preset.${presetOf(allRules(listed))}`) }),
    };
  },

  async friendsTable() {
    const { rules } = (await withPresets(import("./usual.js"))).usualTable();
    return { rules, seats: Array.from({ length: rules.players }, (_, seat) => (seat ? "open" : "me")) };
  },

  async warmUp() {
    const { quickStart, usualTable } = await withPresets(import("./usual.js"));
    await quickStart({ ...usualTable(), rules: presets.standard });
  },
};
