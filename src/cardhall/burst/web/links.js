/** Rulesets in addresses. They travel after the `#`, so the hall stores nothing and a link never expires. */

import { Refusal } from "../../web/core/api.js";
import { t } from "../../web/core/i18n.js";

/** @import { Rules } from "../hosting/wire.py" */

/** Far more than any ruleset that fits a table needs, and it bounds what a link can unpack to. */
const MOST_PACKED = 12_000;

/** @param {Rules | string} rules or a preset's name */
export function rulesLink(rules) {
  return `/burst/rules#${encodeURIComponent(JSON.stringify(rules))}`;
}

/** @returns {unknown} what `rulesLink` put into this page's address, if anything */
export function linkedRules() {
  try {
    return location.hash ? JSON.parse(decodeURIComponent(location.hash.slice(1))) : undefined;
  } catch {
    throw broken();
  }
}

/** @param {Rules} rules compressed, since chat apps cut long links short */
export async function shareLink(rules) {
  const packing = new Blob([JSON.stringify(rules)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packing).arrayBuffer());
  const packed = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  if (packed.length > MOST_PACKED) throw new Refusal("too_long", t("burst.share.too_long"), 400);
  return `${location.origin}/burst/workshop#${packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * @param {string} packed what follows the `#` of a `shareLink`
 * @returns {Promise<unknown>}
 */
export async function sharedRules(packed) {
  if (packed.length > MOST_PACKED) throw broken();
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
      byte.charCodeAt(0),
    );
    return await new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")),
    ).json();
  } catch {
    throw broken();
  }
}

function broken() {
  return new Refusal("broken_link", t("burst.share.broken"), 400);
}
