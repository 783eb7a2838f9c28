// The MCP client that screens use, typed from the generated declarations.

import { REFUSAL_KEY, Refusal, sleep } from "./rpc.js";

/** @import * as arena from "gen/arenaapi" */
/** @import * as chess from "gen/chessapi" */
/** @import * as codenames from "gen/codenamesapi" */
/** @import * as dominion from "gen/dominionapi" */
/** @import * as table from "gen/tableapi" */
/** @import * as wod from "gen/wodapi" */

/**
 * @typedef {arena.ToolsByName & chess.ToolsByName & codenames.ToolsByName & dominion.ToolsByName & table.ToolsByName & wod.ToolsByName} Tools
 * @typedef {arena.ResourcesByURI & chess.ResourcesByURI & codenames.ResourcesByURI & dominion.ResourcesByURI & table.ResourcesByURI & wod.ResourcesByURI} Resources
 * @typedef {{content?: {text?: string}[], structuredContent?: unknown, isError?: boolean, _meta?: Record<string, unknown>}} ToolResult
 */

/**
 * The way to the server: a WebSocket for the page, the chat's host for a frame.
 * @typedef {object} Channel
 * @property {(method: string, params: object) => Promise<unknown>} request
 * @property {(uri: string, changed: () => void) => void} follow Calls changed once it is following, and whenever the resource may have changed.
 */

/** Has the server word its replies for a person. */
const AUDIENCE = { "gametable/audience": "person" };

/** At the default limit a call is earned every 600 ms. */
const RATE_PAUSE_MS = 700;
const LONGEST_RATE_PAUSE_MS = 5000;
const RATE_RETRIES = 6;

export class Client {
  #noticed;

  /**
   * @param {Channel} channel
   * @param {(notice: string) => void} noticed Hears the notice of any result that has one.
   */
  constructor(channel, noticed) {
    this.channel = channel;
    this.#noticed = noticed;
  }

  /**
   * Calls a tool, or throws a Refusal. The request id makes it safe for the
   * channel to send the call again after a lost connection.
   * @template {keyof Tools} Name
   * @param {Name} name
   * @param {Tools[Name]["input"]} input
   * @param {{quiet?: boolean}} [manner] Quiet is for a call whose notice the screen tells in another way.
   * @returns {Promise<Tools[Name]["output"]>}
   */
  call(name, input, { quiet = false } = {}) {
    const params = { name, arguments: input, _meta: { ...AUDIENCE, "gametable/request_id": randomID() } };
    return patiently(async () => {
      const result = /** @type {ToolResult} */ (await this.channel.request("tools/call", params));
      if (result.isError) throw refusalOf(result);
      const { notice } = /** @type {{notice?: string}} */ (result.structuredContent ?? {});
      if (notice && !quiet) this.#noticed(notice);
      return /** @type {Tools[Name]["output"]} */ (result.structuredContent);
    });
  }

  /**
   * Reads a JSON resource.
   * @template {keyof Resources} Template
   * @param {Template} template
   * @param {Record<string, string | number>} [variables]
   * @returns {Promise<Resources[Template]>}
   */
  read(template, variables = {}) {
    return patiently(async () => JSON.parse(await readText(this.channel, expand(template, variables))));
  }
}

/**
 * @param {Pick<Channel, "request">} channel
 * @param {string} uri
 */
export async function readText(channel, uri) {
  const result = /** @type {{contents: {text: string}[]}} */ (await channel.request("resources/read", { uri, _meta: AUDIENCE }));
  return result.contents[0].text;
}

/** @param {ToolResult} result */
export function refusalOf(result) {
  return new Refusal(result.content?.[0]?.text ?? "The server refused.", result._meta?.[REFUSAL_KEY]);
}

/**
 * Fills in a URI template, escaping as RFC 6570 does.
 * @param {keyof Resources} template
 * @param {Record<string, string | number>} variables
 */
export function expand(template, variables) {
  return template.replace(/\{(\w+)\}/g, (_, name) =>
    encodeURIComponent(variables[name]).replace(/[!'()*]/g, (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`));
}

/**
 * Waits out a short rate limit, which quick clicking can reach.
 * @template T
 * @param {() => Promise<T>} work
 */
async function patiently(work) {
  for (let retries = 0; ; retries++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Refusal) || error.name !== "RATE_LIMITED" || retries === RATE_RETRIES) throw error;
      const wait = Math.max(RATE_PAUSE_MS, 1000 * Number(error.data.retry_after_seconds ?? 0));
      if (wait > LONGEST_RATE_PAUSE_MS || String(error.data.limit).endsWith("_games")) throw error;
      await sleep(wait);
    }
  }
}

/** crypto.randomUUID is missing on plain HTTP, which is how phones reach a home server. */
function randomID() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("-");
}
