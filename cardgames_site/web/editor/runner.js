// Runs live cells in the worker, one at a time. The worker decides what each needs from above.

import { language } from "../page/page.js";
import { Python, WorkerDied } from "../python/python.js";
import { button } from "./cell.js";
import { element, words } from "./outputs.js";
import { straightened } from "./quotes.js";
import { Staleness } from "./staleness.js";

/**
 * @import { Cell } from "./cell.js"
 * @import { Output } from "./outputs.js"
 * @typedef {{outputs: Output[], why?: string, note?: string, cell?: number, line?: number}} Ending
 * @typedef {Output & {begins?: number, basis?: string, ends?: Ending}} Message
 * @typedef {{cell: Cell, code?: string, isStopped?: boolean}} Job
 */

const SLOW_MS = 8000;

export class Runner {
  /** @type {Cell[]} */
  cells = [];
  staleness = new Staleness(this.cells);
  /** The first is under way. @type {Job[]} */
  #jobs = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #python = Python.current();
  /** How many requests with the child's code the worker has yet to answer. */
  #unanswered = 0;
  /** @type {Promise<import("./completion.js").Names | undefined> | undefined} */
  #names;

  /** Asked for before any of the child's code runs, so that an endless loop cannot hold it up. */
  names() {
    this.#names ??= this.#python
      .ask({ names: this.cells.map((cell) => cell.shipped) })
      .catch(() => {
        this.#names = undefined;
      });
    return this.#names;
  }

  /** @param {Cell} cell */
  run(cell) {
    for (const { code, editor } of this.cells) {
      if (straightened(code) !== code) editor?.replace(straightened(code));
    }
    const own = this.#jobs.find((job) => job.cell === cell);
    if (own?.code === cell.code) return;
    if (own) this.stop(); // the child has mended the code that is still running
    const job = { cell, code: cell.code };
    cell.tell("running", this.#unanswered ? words.waiting : words.running);
    this.#jobs.push(job);
    this.#showBusy();
    this.#queue = this.#queue.then(() => this.#carryOut(job));
  }

  stop() {
    for (const job of this.#jobs.splice(0)) {
      job.isStopped = true;
      job.cell.tell("stopped", words.stopped);
    }
    if (this.#unanswered) this.#renew();
    this.#showBusy();
  }

  /** A tap at a table that a cell made. The child's bot answers it, so Stop must work here too.
   * @param {Cell} cell @param {string} name @param {object} action */
  async act(cell, name, action) {
    const slow = setTimeout(() => cell.outputs.tellAtTables(words.slow), SLOW_MS);
    try {
      return await this.#ask({ name, action }, (output) => cell.outputs.show(output));
    } catch (error) {
      if (!(error instanceof WorkerDied)) throw error;
      if (this.#python.isDead) this.#renew();
      return new Promise(() => {}); // the table is gone
    } finally {
      clearTimeout(slow);
      cell.outputs.tellAtTables("");
    }
  }

  #renew() {
    this.#python.stop();
    this.#python = Python.current();
    for (const cell of this.cells) cell.outputs.endTables();
  }

  #showBusy() {
    document.body.toggleAttribute("data-running", this.#jobs.length + this.#unanswered > 0);
  }

  /** @param {object} request @param {(message: Message) => void} show */
  async #ask(request, show) {
    this.#unanswered += 1;
    this.#showBusy();
    try {
      return await this.#python.ask(request, show);
    } finally {
      this.#unanswered -= 1;
      this.#showBusy();
      for (const cell of this.cells) cell.outputs.finish();
    }
  }

  /** @param {Job} job */
  async #carryOut(job) {
    const { cell } = job;
    if (job.isStopped) return;
    /** @param {string} text */
    const tell = (text) => job.isStopped || cell.tell("running", text);
    let [failure, slow] = [words.cannot_load, 0];
    try {
      if (this.#python.isDead) this.#renew();
      await this.#python.started((part) => tell(`${words.loading} ${Math.round(100 * part)} %`));
      failure = words.crashed;
      slow = setTimeout(() => tell(words.slow), SLOW_MS);
      const succeeded = await this.#runWithChecks(job, tell);
      if (!job.isStopped) cell.tell(succeeded ? "done" : "failed", succeeded ? words.done : "");
      cell.revealResult();
    } catch (error) {
      if (job.isStopped) return;
      console.warn(error);
      if (failure === words.crashed) this.#renew();
      cell.beginOutput(cell.code);
      cell.warn(failure);
      cell.tell("failed");
    } finally {
      clearTimeout(slow);
      this.#jobs = this.#jobs.filter((other) => other !== job);
      this.#showBusy();
      this.staleness.check();
    }
  }

  /** @param {Job} job @param {(text: string) => void} tell */
  async #runWithChecks(job, tell) {
    for (const each of this.cells) each.editor?.mark(0);
    for (const cell of job.cell.withChecks(this.cells)) {
      if (job.isStopped) return false;
      const place = this.cells.indexOf(cell);
      const run = this.cells.slice(0, place + 1).map(({ code, raises }) => ({ code, raises }));
      let current = cell;
      const { failed, spent, basis } = await this.#ask({ run, language }, (message) => {
        if (message.ends) return this.#end(current, message.ends);
        if (message.begins === undefined) return current.outputs.show(message);
        current = this.cells[message.begins];
        current.beginOutput(run[message.begins].code, message.basis);
        tell(current === job.cell || current.isHidden ? words.running : words.preparing);
      });
      if (spent) this.#renew(); // only a new worker gives the memory back
      if (failed === null) continue;
      if (failed < place) this.#pointUp(cell, this.cells[failed], basis);
      return false;
    }
    return true;
  }

  /** @param {Cell} cell @param {Ending} ending */
  #end(cell, { outputs, note, why = note, cell: place = -1, line = 0 }) {
    const culprit = this.cells[place];
    culprit?.editor?.mark(line);
    if (why) cell.warn(...errorIn(cell, culprit, line, why));
    for (const output of outputs) cell.outputs.show(output);
    cell.outputs.finish();
  }

  /** @param {Cell} cell @param {Cell} broken @param {string} basis */
  #pointUp(cell, broken, basis) {
    cell.beginOutput(cell.code, basis);
    cell.warn(element("p", "", words.fix_first), wayTo(broken));
  }
}

/** @param {Cell} cell @param {Cell | undefined} culprit @param {number} line @param {string} why */
function errorIn(cell, culprit, line, why) {
  const pieces = why.split(/`([^`]+)`/); // every other one is code
  const sentence = element(
    "p",
    "",
    ...pieces.map((text, n) => (n % 2 ? element("code", "", text) : text)),
  );
  if (!culprit?.editor) return [sentence];
  const where = (culprit === cell ? words.line : words.line_elsewhere).replace("{line}", `${line}`);
  const quoted = element("code", "", culprit.code.split("\n")[line - 1]?.trim() ?? "");
  return [element("b", "", where), " ", quoted, sentence, culprit === cell ? "" : wayTo(culprit)];
}

/** @param {Cell} cell */
const wayTo = (cell) =>
  button("go-there", words.go_there, () => {
    cell.editor?.focus();
    cell.root.scrollIntoView({ block: "start" });
  });
