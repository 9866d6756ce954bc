/** Tells someone whose request waits in the hall's queue how many people are ahead of them. */

import { api, transport } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { sleep } from "../core/motion.js";

const ASK_MS = 2000;
const ADDRESS = "/api/place";

let [late, ahead, asking] = [0, 0, false];

/** @param {() => void} changed */
export function watchRequests(changed) {
  const set = (/** @type {number} */ count) => count !== ahead && ((ahead = count), changed());

  async function keepAsking() {
    for (asking = true; late > 0; await sleep(ASK_MS)) {
      const place = await api("GET /api/place", {}).catch(() => null);
      set(late > 0 && place ? place.ahead : 0);
    }
    asking = false;
  }

  transport.onRequest = (address, reply) => {
    if (transport.onDevice || address === ADDRESS) return;
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      if (++late && !asking) keepAsking();
    }, ASK_MS);
    const ended = () => {
      clearTimeout(timer);
      if (isLate && --late === 0) set(0);
    };
    reply.then(ended, ended);
  };
}

/** @param {number} [count] a table gives that of its own bots */
export function placeNotice(count = ahead) {
  return count > 0 && h("p", { class: "notice" }, h("span", { class: "spinner" }), t("ui.ahead", { count }));
}
