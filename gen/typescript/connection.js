import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

/** @import { Transport } from "@modelcontextprotocol/client" */
/** @import { CallOptions } from "./connection.js" */
/** @typedef {{name: string, code: number, data: unknown, fact?: string}} Refused */

/** The classes of refusals, by "game/NAME". @type {Map<string, typeof Refusal>} */
const refusals = new Map();

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {Refused} refused
   */
  constructor(message, { name, code, data, fact }) {
    super(message);
    Object.assign(this, { name, code, data, fact });
  }

  /**
   * @param {string} game
   * @param {string} name
   */
  static register(game, name) {
    refusals.set(`${game}/${name}`, this);
  }
}

/** @param {Transport} transport */
async function clientOver(transport) {
  const client = new Client({ name: "gametable-typescript", version: "1" });
  await client.connect(transport);
  return client;
}

export class Connection {
  /** @param {Client} client */
  constructor(client) {
    this.client = client;
  }

  /** @param {string[]} flags */
  static async start(flags = [], command = "gametable") {
    // Imported here, so that a browser can use the rest.
    const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
    const env = /** @type {Record<string, string>} */ ({ ...process.env });
    try {
      return new this(await clientOver(new StdioClientTransport({ command, args: ["serve", ...flags], env })));
    } catch (cause) {
      throw new Error(`${command} did not start. Put it on the PATH or give its path, and check its flags.`, { cause });
    }
  }

  /**
   * @param {string | URL} url
   * @param {string} [credential]
   */
  static async connect(url, credential) {
    const requestInit = credential ? { headers: { Authorization: `Bearer ${credential}` } } : {};
    return new this(await clientOver(new StreamableHTTPClientTransport(new URL(url), { requestInit })));
  }

  /**
   * @param {string} game
   * @param {string} tool
   * @param {Record<string, unknown>} input
   * @param {CallOptions} options
   * @returns {Promise<unknown>}
   */
  async call(game, tool, input = {}, { requestId, ...options } = {}) {
    const _meta = requestId === undefined ? {} : { "gametable/request_id": requestId };
    // Without progress, the SDK gives up on a wait after a minute.
    const patient = { onprogress: () => {}, resetTimeoutOnProgress: true, ...options };
    const result = await this.client.callTool({ name: tool, arguments: input, _meta }, patient);
    if (!result.isError) {
      return result.structuredContent;
    }
    const message = result.content.map((part) => (part.type === "text" ? part.text : "")).join("");
    const refused = /** @type {Refused} */ (result._meta?.["gametable/error"]);
    const Class = refusals.get(`${game}/${refused.name}`) ?? refusals.get(`core/${refused.name}`) ?? Refusal;
    throw new Class(message, refused);
  }

  close() {
    return this.client.close();
  }
}
