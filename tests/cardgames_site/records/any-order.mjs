// A seeded month on thirteen devices, against a model that remembers each event and who has seen it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fill, lessons, on, pictures } from "./browser.mjs";
import { keepProfile } from "../../../cardgames_site/web/children/children.js";
import { keepEarned } from "../../../cardgames_site/web/children/progress.js";
import * as codes from "../../../cardgames_site/web/class/carrying.js";
import { storedEntries, undo } from "../../../cardgames_site/web/class/changes.js";
import * as editing from "../../../cardgames_site/web/class/editing.js";
import { readClass } from "../../../cardgames_site/web/class/entries.js";
import * as records from "../../../cardgames_site/web/class/record.js";
import { summaryOf } from "../../../cardgames_site/web/class/summary.js";
import { as, childrenOn, edit, fresh, play, scan, seeded, typedClass } from "./school.mjs";

const DAY_MS = 86_400_000;
const CLOCKS = [0, -DAY_MS, 3650 * DAY_MS, -20_000 * DAY_MS];
const classOn = (device) => on(device, () => readClass(storedEntries()));
const factsIn = (ledger) =>
  records
    .talliesIn(ledger)
    .filter(({ id, result, tally }) => records.timesLeft(ledger.get(id), result, tally))
    .map(({ id, result, tally }) => `${id} ${result} ${tally.level}`);

class School {
  /** Each is an id, a result and a level, with the corrections that had seen it. */
  events = [];
  codes = [];
  done = new Set();

  constructor(random) {
    this.random = random;
    this.devices = [typedClass(8), ...Array.from({ length: 12 }, () => fresh())];
    for (const device of this.devices) {
      Object.assign(device, { seen: new Set(), clock: random.pick(CLOCKS) });
    }
    for (const { ids } of childrenOn(this.devices[0])) this.add(this.devices[0], ids[0], "here", 1);
  }

  add(device, id, result, level) {
    const event = { id, result, level, corrections: new Set() };
    this.events.push(event);
    device.seen.add(event);
    return event;
  }

  pickChild(device) {
    return this.random.pick([...on(device, codes.classHere)]) ?? [];
  }

  play(device) {
    const { below, pick } = this.random;
    const [child] = this.pickChild(device);
    if (child === undefined) return;
    const before = new Map(device.entries);
    const isKept = below(5)
      ? play(device, child, pick(lessons.slice(0, 3)), 1 + below(3))
      : as(device, child, () => keepEarned({ passed: "hearts" }, ""));
    const [key] =
      [...device.entries].find(([it, n]) => /new\//.test(it) && before.get(it) !== n) ?? [];
    assert.ok(key || !isKept);
    if (!key) return;
    const [, level, result] = key.match(/new\/(\d+)\/(.+)/);
    const id = classOn(device).idOf.get(child);
    this.add(device, id, result, Number(level));
    this.add(device, id, "here", 1);
  }

  show(device, kind = this.random.pick(["handInCode", "classCode", "passCode"])) {
    const [child] = this.pickChild(device);
    if (kind === "passCode" && child === undefined) return this.show(device, "classCode");
    const text = on(device, () => codes[kind]({ passCode: child, boardCode: "hearts" }[kind]));
    const { ledger } = codes.readCode(text);
    // The board has copies. Its readers have not seen the events, and cannot correct them.
    const seen = [...device.seen].filter(({ id }) => kind !== "boardCode" && ledger.has(id));
    this.codes.push({ text, seen });
    return this.codes.at(-1);
  }

  /** Returns what undoes the change in the model, or nothing if it did not fit or change anything. */
  change(device, work, update) {
    const [before, step] = [new Map(device.entries), device.tab.get("last-change")];
    try {
      work();
    } catch (error) {
      assert.deepEqual([error.message, device.entries], ["full", before]);
      this.done.add("full");
    }
    return device.tab.get("last-change") === step ? undefined : update();
  }

  take(device, { text, seen }) {
    return this.change(
      device,
      () => scan(device, text),
      () => {
        const news = seen.filter((event) => !device.seen.has(event));
        for (const event of news) device.seen.add(event);
        return () => news.map((event) => device.seen.delete(event));
      },
    );
  }

  correct(device) {
    const [[child, summary], [other, double]] = [this.pickChild(device), this.pickChild(device)];
    if (child === undefined) return undefined;
    const lesson = this.random.pick(lessons.slice(0, 3));
    if (child !== other && !this.random.below(4)) {
      return this.change(
        device,
        () => edit(device, editing.joinChildren, child, other),
        () => {
          const join = this.add(device, double.ids[0], "same", summary.ids[0]);
          return () => join.corrections.add("undone");
        },
      );
    }
    const [name, detail, cleared] = this.random.pick([
      ["resetLesson", lesson, new RegExp(`^stars/${lesson}`)],
      ["resetLesson", lesson, new RegExp(`^stars/${lesson}`)],
      ["withdrawLicence", "hearts", /^licence/],
      ["splitChild", "", /^same/],
      ["removeChild", "", /^(?!same)/],
    ]);
    const had = factsIn(classOn(device).ledger);
    return this.change(
      device,
      () => edit(device, editing[name], child, detail),
      () => {
        const correction = {};
        const has = factsIn(classOn(device).ledger);
        const hit = [...device.seen].filter(
          (it) => summary.ids.includes(it.id) && cleared.test(it.result),
        );
        for (const event of hit) event.corrections.add(correction);
        if (hit.length) this.done.add(name);
        return (hasSpread) => {
          if (!hasSpread) return hit.map((event) => event.corrections.delete(correction));
          // Once others may have heard of it, what it took is given back as new.
          for (const [id, result, level] of had
            .filter((it) => !has.includes(it))
            .map((it) => it.split(" "))) {
            this.add(device, Number(id), result, Number(level));
          }
        };
      },
    );
  }

  maybeUndo(device, undoInModel) {
    if (!undoInModel || device.room !== Infinity || this.random.below(3)) return;
    this.play(device);
    const hasSpread = !this.random.below(2);
    if (hasSpread) this.show(device);
    on(device, undo);
    undoInModel(hasSpread);
    this.done.add(`undo ${hasSpread}`);
  }

  week(number) {
    const { below, pick } = this.random;
    const [teacher, ...tablets] = this.devices;
    const board = this.show(teacher, "boardCode");
    for (const tablet of tablets) {
      if (below(2)) tablet.room = Infinity;
      this.maybeUndo(tablet, this.take(tablet, below(3) ? board : pick(this.codes)));
      if (!below(12) && tablet.room === Infinity) {
        on(tablet, () => keepProfile(`child/w${number}/`, { picture: pick(pictures), name: "Bo" }));
        play(tablet, `child/w${number}/`, lessons[3], 1);
        const id = classOn(tablet).idOf.get(`child/w${number}/`);
        for (const result of ["here", `stars/${lessons[3]}`]) this.add(tablet, id, result, 1);
      }
      if (!below(6)) fill(tablet);
      for (let turn = 0; turn < 3; turn++) this.play(tablet);
      const editor = below(2) ? teacher : tablet;
      this.maybeUndo(editor, this.correct(editor));
      const code = this.show(tablet);
      if (below(5)) this.maybeUndo(teacher, this.take(teacher, code));
    }
  }
}

function merged(texts) {
  const ledger = new Map();
  for (const text of texts) records.mergeInto(ledger, codes.readCode(text).ledger);
  return ledger;
}

const classIn = (ledger) =>
  records
    .groupsIn(ledger)
    .filter((group) => records.isPresent(ledger, group))
    .map((group) => summaryOf(ledger, group))
    .sort((a, b) => a.ids[0] - b.ids[0]);

/** A removed child's name is forgotten, so one who comes back is named by the code that brings it. */
const unnamed = (children) =>
  children
    .map(({ ids, stars, licences }) => ({ ids: [...ids].sort(), stars, licences }))
    .sort((a, b) => a.ids[0] - b.ids[0]);

const done = new Set();
for (let seed = 1; seed <= Number(process.env.SEEDS ?? 4); seed++) {
  test(`any order gives the same class, with all that nobody corrected and no more (${seed})`, () => {
    const school = new School(seeded(seed));
    for (let week = 0; week < 4; week++) school.week(week);
    for (const device of school.devices) school.show(device, "classCode");
    for (const each of school.done) done.add(each);
    const texts = school.codes.map(({ text }) => text);
    const { shuffled, pick } = school.random;

    const lasting = school.events.filter(({ corrections }) => !corrections.size);
    const expected = new Set(lasting.map(({ id, result, level }) => `${id} ${result} ${level}`));
    assert.deepEqual(new Set(factsIn(merged(texts))), expected);
    assert.deepEqual(classIn(merged(shuffled([...texts, ...texts]))), classIn(merged(texts)));

    // The same through a device's storage, where children come and go on the way.
    const some = shuffled(texts).slice(0, 12);
    const device = shuffled([...some, pick(some)]).reduce((it, text) => scan(it, text), fresh());
    assert.deepEqual(unnamed(childrenOn(device)), unnamed(classIn(merged(some))));
  });
}

test("the months had every kind of change", () => {
  const kinds = ["full", "removeChild", "resetLesson", "splitChild", "withdrawLicence"];
  assert.deepEqual(done, new Set([...kinds, "undo false", "undo true"]));
});
