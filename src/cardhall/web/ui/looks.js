/** The settings that are chosen by their picture. */

import { cardBack } from "../cards/card.js";
import { api, transport } from "../core/api.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { ensurePlayer, player, setPlayer } from "../core/session.js";
import { changeSetting, settings } from "../core/settings.js";
import { avatar } from "./avatar.js";
import { choice } from "./controls.js";
import { AVATARS } from "./faces.js";
import { complain } from "./notices.js";

const FELTS = ["green", "blue", "wine", "slate"];
const BACKS = ["lattice", "waves", "rays", "blossom"];

/**
 * @template {string | null} T
 * @param {string} name of the setting
 * @param {T[]} values
 * @param {(value: T) => HTMLElement} picture
 * @param {T} chosen
 * @param {(value: T) => void} changed
 */
function samples(name, values, picture, chosen, changed) {
  const options = values.map((value) => ({
    value,
    label: [picture(value), h("span", { class: "sr-only" }, t(`settings.${name}.${value ?? "none"}`))],
  }));
  return update(choice(t(`settings.${name}`), options, chosen, changed), { class: "choice samples" });
}

/** It is kept by the server, since others see it. */
function avatarChoice() {
  const faces = [null, .../** @type {(keyof typeof AVATARS)[]} */ (Object.keys(AVATARS))];
  /** @param {(typeof faces)[number]} face */
  async function save(face) {
    try {
      await ensurePlayer();
      setPlayer(await api("POST /api/me/avatar", { avatar: face }));
    } catch (error) {
      element.querySelectorAll("input")[faces.indexOf(player?.avatar ?? null)].checked = true;
      complain(error);
    }
  }
  const picture = (/** @type {(typeof faces)[number]} */ face) =>
    avatar(player?.name ?? t("ui.guest"), { avatar: face });
  const element = samples("avatar", faces, picture, player?.avatar ?? null, save);
  return element;
}

export function lookChoices() {
  const felt = (/** @type {string} */ name) => h("span", { class: "felt", "data-felt": name });
  const back = (/** @type {string} */ name) => update(cardBack(), { "data-back": name });
  return [
    samples("felt", FELTS, felt, settings.felt, (name) => changeSetting("felt", name)),
    samples("back", BACKS, back, settings.back, (name) => changeSetting("back", name)),
    !transport.onDevice && avatarChoice(),
  ];
}
