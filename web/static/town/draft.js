// Keeps the editor's map on the box at every tap, and on the phone until the box has it.

import { get, post, put } from "../api.js";
import { shrunk } from "../camera/shrink.js";
import { say } from "../words.js";

const DRAFT = "/api/town/draft";
const UNSENT = "shambler-town-draft";
const RETRY_MS = 4000;

/** Storage may be switched off. The draft then waits in the page alone. */
function stored(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

export class Draft {
  /** The box's last word on the map. `sheet` is ahead of it while `unsent`. */
  review = null;
  sheet = null;
  unsent = false;
  problem = "";
  /** What the last change took with it. */
  notice = "";
  /** The territories as the rulebook tells of them. */
  rulebook = [];
  past = [];
  #sending = false;
  /** Why the last tap was refused. It stays up while an earlier change is still being saved. */
  #refusal = "";

  constructor(onChange) {
    this.onChange = onChange;
  }

  async open() {
    const left = stored((storage) => JSON.parse(storage.getItem(UNSENT)));
    await this.#ask(async () => {
      this.rulebook = (await get("/api/town/known")).sheet.territory;
      return get(DRAFT);
    });
    if (!left || !this.review) return;
    this.review.version = left.version;
    this.#show(left.sheet);
  }

  /** `change` alters a copy of the sheet. */
  edit(change, notice = "") {
    const sheet = structuredClone(this.sheet);
    change(sheet);
    this.past.push(this.sheet);
    this.#show(sheet, notice);
  }

  undo = () => this.#show(this.past.pop());
  putToUse = () => this.#ask(() => post(`${DRAFT}/use`));
  takeIn = (file) => this.#ask(() => put(`${DRAFT}/file`, file), true);
  startAgain = () => this.#ask(() => post(`${DRAFT}/again`), true);
  bringBack = () => this.#ask(() => post(`${DRAFT}/back`), true);
  takePhoto = (file) => this.#ask(async () => put(`${DRAFT}/photo`, await shrunk(file)), true);
  turnPhoto = () => this.#ask(() => post(`${DRAFT}/photo/turn`), true);

  refuse(problem) {
    this.problem = this.#refusal = problem;
    this.onChange();
  }

  async #ask(request, replaces = false) {
    try {
      this.review = await request();
      if (replaces && this.sheet) this.past.push(this.sheet);
      Object.assign(this, { sheet: this.review.sheet, unsent: false, problem: "", notice: "" });
    } catch (error) {
      this.problem = error.message;
    }
    this.onChange();
  }

  #show(sheet, notice = "") {
    this.#refusal = "";
    Object.assign(this, { sheet, notice, unsent: true, problem: "" });
    this.#note();
    this.#send();
  }

  #note() {
    const unsent = JSON.stringify({ sheet: this.sheet, version: this.review.version });
    stored((storage) => (this.unsent ? storage.setItem(UNSENT, unsent) : storage.removeItem(UNSENT)));
    this.onChange();
  }

  async #send() {
    if (this.#sending || !this.unsent) return;
    this.#sending = true;
    const sheet = this.sheet;
    let wait = 0;
    try {
      this.review = await put(DRAFT, { sheet, version: this.review.version });
      if (sheet === this.sheet) Object.assign(this, { sheet: this.review.sheet, unsent: false, problem: this.#refusal });
    } catch (error) {
      await this.#recover(error);
      wait = error.status === 401 ? null : RETRY_MS; // Whoever will not join is not asked again.
    }
    this.#sending = false;
    this.#note();
    if (this.unsent && wait !== null) setTimeout(() => this.#send(), wait);
  }

  /** A change that is still unsent after this is sent again. */
  async #recover({ status, message }) {
    if (status === 409) {
      await this.#ask(() => get(DRAFT), true);
      this.problem = say("The map was changed on another phone, and this is how it stands. Undo brings back yours.");
    } else if (status === 400 || status === 422) {
      Object.assign(this, { sheet: this.review.sheet, unsent: false, problem: message });
    } else {
      this.problem = `${status ? message : say("The box did not answer.")} ${say("Your changes are kept on this phone until it takes them.")}`;
    }
  }
}
