// The web table's shell. Each screen gets a connection of its own, so leaving
// it ends its subscriptions.

import { h, render } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { Stage } from "../lib/stage.js";
import { remembered } from "../lib/storage.js";
import { field, form, guarded, iconButton } from "../lib/widgets.js";
import { routeOf } from "./routes.js";
import { Socket } from "./socket.js";

const key = remembered("key", "");
const theme = remembered("theme", "");
const NO_CREDENTIAL = "none";
let visit = new AbortController();
let visits = 0;

function open() {
  visit.abort();
  visit = new AbortController();
  const left = visit.signal;
  const number = ++visits;
  const { title, guest, open: openScreen } = routeOf(location.hash, open);
  // With no credential a guest would be let in as the host, where the server has no keys.
  const credential = guest ? guest.credential || NO_CREDENTIAL : key.get();

  const socket = new Socket(credential, () => {
    if (socket.state === "refused" && guest?.fallBack()) open();
    else stage.redraw();
  });
  left.addEventListener("abort", () => socket.close());
  const refusal = guest ? deadLink : () => keyForm(credential !== "");
  const draw = () => {
    if (left.aborted) return;
    render(document.body, [
      masthead(title, guest !== undefined, socket.state === "lost"),
      stage.view(socket.state === "refused" ? refusal : screen, { key: number }),
      !guest && !title && key.get() && socket.state !== "refused" && h("footer", null,
        guarded([icon("key"), "Forget my key"], "You will need the key to come in again, and the server can’t show it to you.", "Forget it", () => useKey(""))),
    ]);
    nameTab(title);
  };
  const stage = new Stage({ channel: socket, draw, download, offline: () => socket.state !== "open" && socket.hasFailed });
  const screen = openScreen(stage, left);
  draw();
}

/**
 * Marks the tab while the screen shows that the person is due.
 * @param {string | undefined} title
 */
function nameTab(title) {
  const due = document.querySelector(".status.due, [data-due]") !== null;
  const name = [due && "● Your move", title, "gametable"].filter(Boolean).join(" · ");
  if (document.title !== name) document.title = name;
}

/**
 * @param {string | undefined} title
 * @param {boolean} asGuest
 * @param {boolean} lost
 */
function masthead(title, asGuest, lost) {
  const brand = [h("img", { src: "icon.svg", alt: "", width: 28, height: 28 }), "gametable"];
  return h("header.masthead", null,
    asGuest ? h("span.brand", null, brand) : h("a.brand", { href: "#/" }, brand),
    h("span.place", null, !lost && title),
    h("span", { role: "status" }, lost && h("span.badge.warn", null, "Reconnecting…")),
    iconButton("theme", "Switch between light and dark", switchTheme));
}

/** @param {boolean} wrong */
function keyForm(wrong) {
  return form({ class: "panel narrow" }, (fields) => useKey(fields.text("key")),
    h("h1", null, "This table needs a key"),
    h("p.muted", null, "Whoever runs the server makes one with ", h("code", null, "gametable keys add NAME"), ". It stays in this browser."),
    field("Key", h("input", { name: "key", type: "password", required: true, autocomplete: "current-password", mounted: (element) => element.focus() })),
    wrong && h("p.note", { role: "alert" }, "The server does not know that key. It may have been revoked."),
    h("button.button.primary", null, icon("key"), "Come in"));
}

function deadLink() {
  return h("section.panel.narrow", null,
    h("h1", null, "This link no longer works"),
    h("p.muted", null, "It may be incomplete, used up or withdrawn, or the host may have given your seat to another player. Ask the host for a new link."));
}

/** @param {string} text */
function useKey(text) {
  key.set(text);
  open();
}

function switchTheme() {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (theme.get() || preferred) === "dark" ? "light" : "dark";
  // Choosing the system's own theme goes back to following the system.
  theme.set(next === preferred ? "" : next);
  document.documentElement.dataset.theme = theme.get();
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
async function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

document.documentElement.dataset.theme = theme.get();
document.body.replaceChildren();
addEventListener("hashchange", () => {
  scrollTo(0, 0);
  open();
});
open();
