// One end of a JSON-RPC conversation, whatever carries it.

/**
 * @typedef {{code: number, message: string, data?: Record<string, unknown>}} Fault
 * @typedef {{jsonrpc: "2.0", id?: number | string, method?: string, params?: object, result?: unknown, error?: Fault}} Message
 */

export const REFUSAL_KEY = "gametable/error";

/** The server said no, and changed nothing. The message may be meant for a model: a person reads the fact. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {unknown} [details] What the server sent under REFUSAL_KEY.
   */
  constructor(message, details) {
    super(message);
    const { name = "REFUSED", fact = "", data } = /** @type {{name?: string, fact?: string, data?: Record<string, unknown>}} */ (details ?? {});
    this.name = name;
    this.fact = fact;
    this.data = data ?? {};
  }
}

/** The connection ended before the answer came. */
export class Dropped extends Error {}

export class Peer {
  #send;
  #lastID = 0;
  /** @type {Map<number | string, {resolve: (result: unknown) => void, reject: (reason: Error) => void}>} */
  #waiting = new Map();
  /** @type {Map<string, (params: unknown) => void>} */
  #handlers = new Map([["ping", () => {}]]);

  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {string} method
   * @param {object} params
   * @returns {Promise<unknown>}
   */
  request(method, params) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastID;
      this.#waiting.set(id, { resolve, reject });
      this.#send({ jsonrpc: "2.0", id, method, params });
    });
  }

  /**
   * @param {string} method
   * @param {object} [params]
   */
  notify(method, params = {}) {
    this.#send({ jsonrpc: "2.0", method, params });
  }

  /**
   * Handles a notification, or a request whose result is empty.
   * @template Params
   * @param {string} method
   * @param {(params: Params) => void} handler
   */
  on(method, handler) {
    this.#handlers.set(method, (params) => handler(/** @type {Params} */ (params)));
  }

  /** @param {Message} message */
  receive({ id, method, params, result, error }) {
    if (method) {
      const handler = this.#handlers.get(method);
      handler?.(params ?? {});
      if (id === undefined) return;
      this.#send({ jsonrpc: "2.0", id, ...(handler ? { result: {} } : { error: { code: -32601, message: "Method not found" } }) });
    } else if (id !== undefined) {
      const caller = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (error) caller?.reject(new Refusal(error.message, error.data?.[REFUSAL_KEY]));
      else caller?.resolve(result);
    }
  }

  /** Fails every request that is still waiting. */
  drop() {
    for (const caller of this.#waiting.values()) caller.reject(new Dropped("The connection was lost."));
    this.#waiting.clear();
  }
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
