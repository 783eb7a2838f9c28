// Runs a screen as an MCP App: inside a chat, where the host relays its calls.

import { readText, refusalOf } from "./client.js";
import { h, render } from "./dom.js";
import { worded } from "./refusals.js";
import { Peer, sleep } from "./rpc.js";
import { Stage } from "./stage.js";

/** @import { ToolResult } from "./client.js" */
/** @import { Screen, Venue } from "./stage.js" */

/**
 * @typedef {{theme?: string, containerDimensions?: {height?: number}}} HostContext
 * @typedef {{downloadFile?: object, updateModelContext?: object, message?: object}} HostCapabilities
 */

const APPS_REVISION = "2026-01-26";
/** How many of the person's latest doings the model is told of. */
const REMEMBERED = 30;
/** Hosts relay no subscriptions, so a frame polls: briskly after a change, then ever less. */
const POLL_MS = { shortest: 1500, longest: 10000, growth: 1.15 };

/**
 * Shakes hands with the host, and shows the screen that open makes of the call
 * that brought the frame up.
 * @template Input, Output
 * @param {(stage: Stage, input: Input, output: Output) => Screen | undefined} open Returns nothing if there is nothing to draw.
 */
export async function runFrame(open) {
  const peer = new Peer((message) => parent.postMessage(message, "*"));
  addEventListener("message", (event) => {
    if (event.source === parent && event.data?.jsonrpc === "2.0") peer.receive(event.data);
  });
  const { hostCapabilities, hostContext } = /** @type {{hostCapabilities: HostCapabilities, hostContext?: HostContext}} */ (
    await peer.request("ui/initialize", {
      protocolVersion: APPS_REVISION,
      appInfo: { name: "gametable", version: "1" },
      appCapabilities: { availableDisplayModes: ["inline"] },
    }));

  const poller = new Poller(peer);
  /** @type {Screen | undefined} */
  let screen = () => stage.placeholder();
  const stage = new Stage({
    channel: { request: (method, params) => peer.request(method, params), follow: (uri, changed) => void poller.follow(uri, changed) },
    draw: () => render(document.body, screen && stage.view(screen)),
    ...services(peer, hostCapabilities),
  });

  let input = /** @type {Input} */ ({});
  peer.on("ui/notifications/tool-input", (/** @type {{arguments?: Input}} */ params) => (input = params.arguments ?? input));
  let opened = false;
  peer.on("ui/notifications/tool-result", (/** @type {ToolResult} */ result) => {
    // Some hosts also send the results of the frame's own calls. Each would open another screen, which polls and calls in turn.
    if (opened) return;
    opened = !result.isError && Boolean(result.structuredContent);
    screen = result.isError || !result.structuredContent
      ? () => h("p.muted", null, worded(refusalOf(result)))
      : open(stage, input, /** @type {Output} */ (result.structuredContent));
    stage.redraw();
  });
  peer.on("ui/notifications/tool-cancelled", () => {
    if (opened) return;
    screen = undefined;
    stage.redraw();
  });
  peer.on("ui/notifications/host-context-changed", adopt);
  peer.on("ui/resource-teardown", () => (poller.stopped = true));

  adopt(hostContext ?? {});
  peer.notify("ui/notifications/initialized");
  new ResizeObserver(() => {
    peer.notify("ui/notifications/size-changed", { height: Math.ceil(document.body.getBoundingClientRect().height) });
  }).observe(document.body);
  stage.redraw();
}

/** @param {HostContext} context */
function adopt({ theme }) {
  if (theme) document.documentElement.dataset.theme = theme;
}

/**
 * What the host does for a screen, as far as it offers to.
 * @param {Peer} peer
 * @param {HostCapabilities} offered
 * @returns {Pick<Venue, "download" | "chat">}
 */
function services(peer, offered) {
  /** @type {(method: string, params: object) => Promise<void>} */
  const ask = async (method, params) => {
    const { isError } = /** @type {{isError?: boolean}} */ (await peer.request(method, params));
    if (isError) throw new Error("The chat did not allow that.");
  };
  /** @type {string[]} */
  let doings = [];
  return {
    download: offered.downloadFile && ((name, mimeType, text) =>
      ask("ui/download-file", { contents: [{ type: "resource", resource: { uri: `file:///${name}`, mimeType, text } }] })),
    chat: {
      inform(text) {
        // Each update replaces the one before, so it repeats them.
        doings = [...doings, text].slice(-REMEMBERED);
        // The move stands either way, and the model can read the game itself.
        if (offered.updateModelContext) ask("ui/update-model-context", { content: [{ type: "text", text: doings.join("\n") }] }).catch(() => {});
      },
      say: offered.message && ((text) => ask("ui/message", { role: "user", content: [{ type: "text", text }] })),
    },
  };
}

/** Follows resources by reading them, while the frame is in sight. */
class Poller {
  stopped = false;
  #peer;
  #inSight = true;

  /** @param {Peer} peer */
  constructor(peer) {
    this.#peer = peer;
    new IntersectionObserver((entries) => (this.#inSight = entries.some((entry) => entry.isIntersecting))).observe(document.body);
  }

  /**
   * @param {string} uri
   * @param {() => void} changed
   */
  async follow(uri, changed) {
    /** @type {string | undefined} */
    let seen;
    for (let pause = POLL_MS.shortest; !this.stopped; await sleep(pause)) {
      if (seen !== undefined && (!this.#inSight || document.hidden)) {
        pause = POLL_MS.shortest;
        continue;
      }
      // Where the host relays no reads, every poll counts as a change.
      const text = await readText(this.#peer, uri).catch(() => "");
      if (text !== seen || !text) changed();
      pause = text === seen ? Math.min(POLL_MS.longest, pause * POLL_MS.growth) : POLL_MS.shortest;
      seen = text;
    }
  }
}
