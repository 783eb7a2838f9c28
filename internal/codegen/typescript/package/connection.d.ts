import type { CallToolRequestOptions, Client } from "@modelcontextprotocol/client";

export interface CallOptions extends CallToolRequestOptions {
  /** Repeating a call with the same id changes nothing, and returns the first outcome. */
  requestId?: string;
}

/** A call that changed nothing. Its message says why, and what is allowed. */
export declare class Refusal<Name extends string = string, Data = unknown> extends Error {
  readonly name: Name;
  readonly code: number;
  readonly data: Data;
  /** Why, in words for a person. */
  readonly fact?: string;
}

export declare class Connection {
  /** Takes an SDK client that is connected, by any transport. */
  constructor(client: Client);
  /** The SDK's client, for resources, prompts, and the text and pictures of a result. */
  readonly client: Client;
  /** Starts the gametable command with the flags of `gametable serve`. */
  static start<T>(this: new (client: Client) => T, flags?: string[], command?: string): Promise<T>;
  /** Connects to a server's /mcp, with a key, an invite or a token. */
  static connect<T>(this: new (client: Client) => T, url: string | URL, credential?: string): Promise<T>;
  close(): Promise<void>;
}
