/** JSON made small enough for a link, since chat apps cut long ones short. */

import { Refusal } from "./api.js";
import { t } from "./i18n.js";

/** It also bounds what a link can unpack to. */
const MOST_PACKED = 12_000;

/** @param {unknown} value */
export async function packed(value) {
  const packing = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packing).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  if (text.length > MOST_PACKED) throw new Refusal("too_long", t("ui.link_too_long"), 400);
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} text
 * @returns {Promise<any>}
 */
export async function unpacked(text) {
  if (text.length > MOST_PACKED) throw brokenLink();
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
      byte.charCodeAt(0),
    );
    return await new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")),
    ).json();
  } catch {
    throw brokenLink();
  }
}

export function brokenLink() {
  return new Refusal("broken_link", t("ui.broken_link"), 400);
}
