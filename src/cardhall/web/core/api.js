/** Requests to the server. Whatever goes wrong becomes a `Refusal` whose message a player can read. */

import { t } from "./i18n.js";
import { settings } from "./settings.js";

/** @import { Routes } from "../../api/routes.py" */

/** The way to the hall. The offline site replaces it with the way to its worker, before any page is drawn. */
export const transport = {
  onDevice: false,
  /** @type {string | null} the hall's address, if there is one. A device's site may be on any static host */
  hall: location.origin,
  /** @type {(path: string, options: RequestInit) => Promise<Response>} */
  fetch: (path, options) => fetch(path, options),
  /** @param {string} table */
  socket: (table) =>
    new WebSocket(
      `${location.origin.replace("http", "ws")}/api/tables/${table}/socket?lang=${settings.language}`,
    ),
  /** @type {(() => import("./dom.js").Child) | undefined} drawn above each page, in place of the hall's own notices */
  notices: undefined,
  /** @type {(() => Node) | undefined} drawn at the foot of the front page */
  footer: undefined,
  /** @type {((all: import("./router.js").Routes) => import("./router.js").Routes) | undefined} */
  pages: undefined,
  /** @type {((address: string, reply: Promise<unknown>) => void) | undefined} told of each request as it is sent */
  onRequest: undefined,
};

export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {number} status 0 if the server was not reached
   */
  constructor(code, message, status) {
    super(message);
    this.code = code;
    this.status = status;
  }

  /** Whether the same request might succeed a moment later. */
  get passing() {
    return this.status === 0 || this.status >= 500;
  }
}

/** What a proxy answers for a hall that it cannot reach. */
const GATEWAY_FAULTS = [502, 503, 504];

export const unreachable = () => new Refusal("unreachable", t("ui.unreachable"), 0);

/**
 * Asks a route, as in `api("POST /api/tables/{table_id}/join", { table_id, seat })`.
 * @template {keyof Routes} Line
 * @param {Line} line
 * @param {Routes[Line]["asks"]} values each goes where the route takes it: the path, the query or the body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Routes[Line]["reply"]>}
 */
export async function api(line, values, signal) {
  const [method, pattern, inQuery = ""] = line.split(/[ ?]/);
  /** @type {Record<string, any>} */
  const { file, ...rest } = values;
  const take = (/** @type {string} */ name) => {
    const value = rest[name];
    delete rest[name];
    return value;
  };
  const path = pattern.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(take(name)));
  const asked = (method === "GET" ? Object.keys(rest) : inQuery.split("&")).map((name) => [name, take(name)]);
  const query = `${new URLSearchParams(asked.filter(([, value]) => value !== undefined && value !== null))}`;
  const body = method === "GET" ? undefined : (file ?? JSON.stringify(rest));
  const response = await request(method, query ? `${path}?${query}` : path, body, signal);
  return response.headers.get("content-type") === "application/json" ? response.json() : response.blob();
}

/**
 * @param {string} method
 * @param {string} address
 * @param {string | Blob} [body] JSON, or a file
 * @param {AbortSignal} [signal]
 */
export async function request(method, address, body, signal) {
  const kind = body instanceof Blob ? "application/octet-stream" : "application/json";
  const headers = { "Accept-Language": settings.language, "Content-Type": kind };
  const reply = transport.fetch(address, { method, headers, body, signal });
  transport.onRequest?.(address, reply);
  const response = await reply.catch((error) => {
    if (error.name === "AbortError" || error instanceof Refusal) throw error;
    throw unreachable();
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  if (!refusal.error && GATEWAY_FAULTS.includes(response.status)) throw unreachable();
  throw new Refusal(refusal.error ?? "failed", refusal.message ?? t("ui.failed"), response.status);
}
