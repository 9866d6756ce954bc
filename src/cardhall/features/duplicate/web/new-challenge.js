import { api, Refusal } from "../../../web/core/api.js";
import { h } from "../../../web/core/dom.js";
import { gameName, games } from "../../../web/core/games.js";
import { t } from "../../../web/core/i18n.js";
import { go } from "../../../web/core/router.js";
import { ensurePlayer } from "../../../web/core/session.js";
import { choice, field, form, submitButton } from "../../../web/ui/controls.js";
import { narrowPage, smallPrint } from "../../../web/ui/layout.js";
import { dailyGames } from "./start.js";

const TITLE_LENGTH = 60;
const HOURS = { evening: 4, day: 24, week: 168, open: null };

/** @param {import("../../../web/core/router.js").Visit} visit */
export async function page({ params: { game }, query }) {
  if (!dailyGames().includes(game)) throw new Refusal("no_page", t("ui.no_page"), 404);
  const club = query.get("club");
  const load = games.get(game)?.contest;
  const own = load && (await load()).challengeOptions();
  const name = h("input", {
    required: true,
    maxlength: TITLE_LENGTH,
    placeholder: t("challenge.name.example"),
  });
  /** @type {number | null} */
  let hours = null;
  const spans = Object.entries(HOURS).map(([key, value]) => ({ value, label: t(`challenge.span.${key}`) }));

  async function submit() {
    await ensurePlayer();
    const { id } = await api("POST /api/challenges", {
      game,
      title: name.value,
      hours,
      club,
      ...own?.chosen(),
    });
    await go(`/c/${id}`, { replace: true });
  }

  const controls = form(
    submit,
    h(
      "section",
      { class: "panel stack" },
      field(t("challenge.name"), name),
      choice(t("challenge.span"), spans, /** @type {number | null} */ (hours), (value) => (hours = value)),
      own?.length,
      club && smallPrint(t("challenge.for_members")),
    ),
    own?.rules,
    submitButton(t("challenge.make"), "primary big"),
  );
  return narrowPage(t("challenge.new", { game: gameName(game) }), controls);
}
