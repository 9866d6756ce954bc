/** What a player can do about someone else, wherever they meet: each feature adds its part. */

import { h, stylesLoaded } from "../core/dom.js";
import { features } from "../core/features.js";
import { t } from "../core/i18n.js";
import { markedName } from "./avatar.js";
import { profilePath } from "./board.js";
import { buttonLink, iconButton } from "./controls.js";
import { openDialog } from "./dialog.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Person } from "../core/features.js" */

/** @param {Person} person */
export async function aboutPerson(person) {
  const modules = await Promise.all(features.flatMap((feature) => feature.person?.() ?? []));
  await stylesLoaded();
  return Promise.all(modules.map((module) => module.aboutPerson(person)));
}

/**
 * @param {Person} person
 * @param {(close: () => void) => Child} [more] what the place where they were met adds
 */
export async function openPerson(person, more) {
  const profile =
    !person.guest && buttonLink(t("person.profile"), profilePath(person.name), { target: "_blank" });
  const content = h(
    "div",
    { class: "stack" },
    await aboutPerson(person),
    more?.(() => dialog.close()),
  );
  const dialog = openDialog(markedName(person), content, { actions: profile });
}

/** @type {(...given: Parameters<typeof openPerson>) => HTMLElement} */
export function personButton(person, more) {
  return iconButton("more", t("person.about", { name: person.name }), () => openPerson(person, more));
}
