// What a person has typed and not yet saved. It outlasts a redraw and a reload, in its own tab.

import { remembered } from "./storage.js";

export class Draft {
  #memory;

  /** @param {...(string | undefined)} place Names the field, and whatever it belongs to. */
  constructor(...place) {
    this.#memory = remembered(`draft.${place.join(".")}`, /** @type {string | null} */ (null), "sessionStorage");
  }

  /** Null if nothing is waiting to be saved. */
  get text() {
    return this.#memory.get();
  }

  set text(text) {
    this.#memory.set(text);
  }

  /**
   * The props that tie a field to the draft.
   * @param {string} [saved] What it shows while there is none.
   */
  props(saved = "") {
    /** @param {Event} event */
    const input = ({ target }) => {
      const { value } = /** @type {HTMLInputElement} */ (target);
      this.text = value === saved ? null : value;
    };
    return { value: this.text ?? saved, on: { input } };
  }
}
