/** What Do Not Burst adds to the browser's shell. */

import { cardBack, cardFace } from "../../web/cards/card.js";
import { t } from "../../web/core/i18n.js";
import { icon } from "../../web/ui/icons.js";
import { FACES } from "./faces.js";

/** @type {import("../../web/core/games.js").Game} */
export default {
  routes: {
    "/burst/new": () => import("./setup.js"),
    "/burst/rules": () => import("./rules.js"),
    "/burst/workshop": () => import("./workshop.js"),
    "/burst/playtests": () => import("./playtest/results.js"),
    "/burst/playtests/:id": () => import("./playtest/page.js"),
  },
  onDevice: ["/burst/new", "/burst/rules"],
  doors: () => [{ path: "/burst/workshop", key: "home.workshop", icon: "pencil" }],
  faces: FACES,
  friendsTable: async () => (await import("./setup.js")).friendsTable(),
  sign: () => icon("pencil"),
  screen: () => import("./screen.js"),
  contest: () => import("./contest.js"),

  async front() {
    const { rulesName } = await import(/* preload */ "./words.js");
    return {
      cards: [...["4H", "2H", "AH"].map(cardFace), cardBack()],
      felt: "radial-gradient(ellipse at 50% 42%, #2c5f94, #1d4370 45%, #112845)",
      terms: t("home.burst.terms"),
      rulesName,
      start: async () => (await import("./setup.js")).quickStart(),
    };
  },
};
