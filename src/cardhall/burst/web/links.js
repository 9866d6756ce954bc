/** Rulesets in addresses. They travel after the `#`, so the hall stores nothing and a link never expires. */

import { brokenLink, packed } from "../../web/core/packing.js";
import { addressOf, here } from "../../web/core/router.js";

/** @import { Rules } from "../hosting/wire.py" */

/** @param {Rules | string} rules or a preset's name */
export function rulesLink(rules) {
  return `/burst/rules#${encodeURIComponent(JSON.stringify(rules))}`;
}

/** @returns {unknown} what `rulesLink` put into this page's address, if anything */
export function linkedRules() {
  const { hash } = here();
  try {
    return hash ? JSON.parse(decodeURIComponent(hash.slice(1))) : undefined;
  } catch {
    throw brokenLink();
  }
}

/** @param {Rules} rules */
export async function shareLink(rules) {
  return addressOf(`/burst/workshop#${await packed(rules)}`);
}
