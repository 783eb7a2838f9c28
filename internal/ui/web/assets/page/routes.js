// Which screen an address shows. Routes live in the fragment, which browsers
// never send, so that an invite reaches no log on its way.

import { arenaScreen } from "../arena/screen.js";
import { explorerScreen } from "../chess/explorer.js";
import { loadScreen } from "../chess/load.js";
import { Match as ChessMatch } from "../chess/match.js";
import { profileScreen } from "../chess/profile.js";
import { puzzleScreen } from "../chess/puzzles.js";
import { chessScreen } from "../chess/screen.js";
import { tournamentScreen } from "../chess/tournament.js";
import { codenamesScreen } from "../codenames/screen.js";
import { Seats } from "../codenames/seats.js";
import { Table } from "../codenames/table.js";
import { dominionScreen } from "../dominion/screen.js";
import { Match as DominionMatch } from "../dominion/match.js";
import { notify } from "../lib/messages.js";
import { Place, SEAT_LOST } from "../lib/place.js";
import { remembered } from "../lib/storage.js";
import { plainLobby } from "../plain/lobby.js";
import { plainScreen } from "../plain/screen.js";
import { Chronicle } from "../wod/chronicle.js";
import { Player, playerScreen } from "../wod/player.js";
import { chronicleScreen } from "../wod/screen.js";
import { claimScreen } from "./claim.js";
import { homeScreen, newTableScreen } from "./home.js";
import { lobbies } from "./lobbies.js";

/** @import { Screen, Stage } from "../lib/stage.js" */

/**
 * @typedef {object} Route
 * @property {string} [title]
 * @property {(stage: Stage, left: AbortSignal) => Screen} open
 * @property {Guest} [guest]
 */

/**
 * A visitor whose credential is good for one table alone.
 * @typedef {object} Guest
 * @property {string} credential "" if this browser has none left.
 * @property {() => boolean} fallBack Drops a refused credential, and tells whether there is another to try.
 */

/**
 * @param {string} fragment
 * @param {() => void} reopen Connects anew to the same address.
 * @returns {Route}
 */
export function routeOf(fragment, reopen) {
  const [path, search] = fragment.replace(/^#\/?/, "").split("?");
  const query = new URLSearchParams(search);
  const [game, id, tournamentId] = path.split("/").map(decoded);
  if (game === "arena") return { title: "Arena", open: (stage, left) => arenaScreen(stage, left, id) };
  if (!id) return { open: homeScreen };
  const wanted = game === "new" ? id : game;
  const lobby = lobbies.find(({ name }) => name === wanted) ?? plainLobby(wanted);
  const { title } = lobby;
  if (game === "new") return { title, open: (stage) => newTableScreen(stage, lobby) };
  const link = query.get("link");
  if (link) return { title, ...linkRoute(game, id, link, reopen) ?? routeOf(location.hash, reopen) };
  switch (lobby.name) {
    case "codenames":
      return { title, ...codenamesRoute(id, query, reopen) };
    case "chess":
      if (id === "puzzles") return { title, open: (stage) => puzzleScreen(stage, query.get("theme")) };
      if (id === "profile") return { title, open: profileScreen };
      if (id === "explorer") return { title, open: (stage) => explorerScreen(stage, query) };
      if (id === "load") return { title, open: loadScreen };
      if (tournamentId) return { title, open: (stage) => tournamentScreen(stage, tournamentId) };
      return { title, ...placeRoute("chess", id, query, reopen, (stage, place) => chessScreen(new ChessMatch(stage, place))) };
    case "dominion":
      return { title, ...placeRoute("dominion", id, query, reopen, (stage, place) => dominionScreen(new DominionMatch(stage, place))) };
    case "wod":
      return { title, ...chronicleRoute(id, query) };
    default:
      return { title, ...placeRoute(game, id, query, reopen, plainScreen) };
  }
}

/**
 * A seat link works once, so this browser remembers at which table it has used it.
 * @param {string} game
 * @param {string} id
 * @param {string} link
 * @param {() => void} reopen
 * @returns {Route | undefined} Nothing if the seat has been taken here, and the address now says so.
 */
function linkRoute(game, id, link, reopen) {
  const usedAt = remembered(link, "");
  if (usedAt.get()) return void history.replaceState(null, "", `#/${game}/${usedAt.get()}?guest`);
  /** @param {string} token */
  const seated = (token) => {
    if (game === "codenames") new Seats(id).take(token, undefined, true);
    else new Place(game, id, () => {}).take({ playerToken: token });
    usedAt.set(id);
    reopen();
  };
  /** @param {string} rematch */
  const movedOn = (rematch) => location.replace(`#/${game}/${rematch}?link=${link}`);
  // Another tab may use the link while this one shows it.
  return { guest: { credential: link, fallBack: () => usedAt.get() !== "" }, open: (stage) => claimScreen(stage, id, seated, movedOn) };
}

/**
 * @param {string} gameID
 * @param {URLSearchParams} query
 * @param {() => void} reopen
 * @returns {Route}
 */
function codenamesRoute(gameID, query, reopen) {
  const [invite, token] = [query.get("invite") ?? "", query.get("seat")];
  const seats = new Seats(gameID, invite !== "");
  if (token) {
    seats.take(token, undefined, true);
    // The address may be copied to a friend; the seat must not go with it.
    history.replaceState(null, "", `#/codenames/${gameID}`);
  }
  const asGuest = query.has("guest");
  const anyHeld = seats.all().find((seat) => seat.guest);
  if (asGuest && anyHeld && !seats.current()?.guest) seats.choose(anyHeld.token);
  const seat = seats.current();
  if (!invite && !asGuest && !seat?.guest) return { open: (stage) => codenamesScreen(new Table(stage, gameID, seats)) };
  const fallBack = () => {
    if (!seat && anyHeld) {
      seats.choose(anyHeld.token);
      notify("The host has changed the invite. To add a player, ask for the new link.");
      return true;
    }
    if (!seat) return false;
    seats.forget(seat.token);
    if (invite) notify(SEAT_LOST);
    return invite !== "" || asGuest;
  };
  return { guest: { credential: seat?.token ?? invite, fallBack }, open: (stage) => codenamesScreen(new Table(stage, gameID, seats, reopen)) };
}

/**
 * @param {string} game
 * @param {string} id
 * @param {URLSearchParams} query
 * @param {() => void} reopen
 * @param {(stage: Stage, place: Place) => Screen} show
 * @returns {Route}
 */
function placeRoute(game, id, query, reopen, show) {
  const [invite, token] = [query.get("invite") ?? "", query.get("seat")];
  if (token) {
    new Place(game, id, () => {}).take({ playerToken: token });
    // The address may be copied to a friend; the seat must not go with it.
    history.replaceState(null, "", `#/${game}/${id}?guest`);
  }
  if (!invite && !token && !query.has("guest")) return { open: (stage) => show(stage, new Place(game, id)) };
  const place = new Place(game, id, reopen);
  const credential = place.token ?? invite;
  const fallBack = () => {
    if (!place.token || place.token !== credential) return credential !== (place.token ?? invite);
    place.leave();
    if (invite) notify(SEAT_LOST);
    return invite !== "";
  };
  return { guest: { credential, fallBack }, open: (stage) => show(stage, place) };
}

/**
 * A player's token stays in the address, which is their way back to the sheet.
 * @param {string} name
 * @param {URLSearchParams} query
 * @returns {Route}
 */
function chronicleRoute(name, query) {
  const credential = query.get("player");
  if (credential) return { guest: { credential, fallBack: () => false }, open: (stage) => playerScreen(new Player(stage)) };
  return { open: (stage) => chronicleScreen(new Chronicle(stage, name, query.get("sheet"))) };
}

/** @param {string} segment */
function decoded(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment; // the server will say that there is no such game
  }
}
