// The cases that each rule of merging is for.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fill, lessons, names, newDevice, on, pictures } from "./browser.mjs";
import { keepProfile } from "../../../cardgames_site/web/children/children.js";
import * as progress from "../../../cardgames_site/web/children/progress.js";
import { fromBackup, toBackup } from "../../../cardgames_site/web/class/backup.js";
import * as codes from "../../../cardgames_site/web/class/carrying.js";
import { entriesToShare, undo } from "../../../cardgames_site/web/class/changes.js";
import * as editing from "../../../cardgames_site/web/class/editing.js";
import { planBackup } from "../../../cardgames_site/web/class/merging.js";
import * as school from "./school.mjs";

const { answer, as, childCalled, childrenOn, codeOf, edit, fresh, planOf, scan } = school;
const { joinChildren, planClass, removeChild, resetLesson, splitChild, withdrawLicence } = editing;
const [[LESSON, OTHER], [EMMA, NOAH]] = [lessons, names];
school.seeded(1);

const who = (picture, name) => JSON.stringify({ picture, name });
const boardOf = (device) => on(device, () => codes.boardCode("hearts"));
const handIn = (device) => on(device, codes.handInCode);
const backupOf = (device) => fromBackup(toBackup(on(device, entriesToShare)));
const open = (device, file, ...ticks) =>
  edit(device, (entries) => planBackup(entries, file, new Set(ticks)).after);
const kinds = (device, code) => planOf(device, code).notes.map(({ kind }) => kind);
const play = (device, name, stars, lesson = LESSON) =>
  school.play(device, childCalled(device, name), lesson, stars);
const correct = (device, change, name, detail) =>
  edit(device, change, childCalled(device, name), detail);
const starsOf = (device, name, lesson = LESSON) =>
  on(device, () => progress.stars(lesson, childCalled(device, name) ?? null));

/** Emma has earned three stars on the tablet, and the teacher has them. */
function teacherAndTablet() {
  const teacher = school.typedClass(2);
  const tablet = scan(fresh(), boardOf(teacher));
  play(tablet, EMMA, 3);
  return [scan(teacher, handIn(tablet)), tablet];
}

test("a reset takes what it has seen, whatever the clocks say", () => {
  for (const days of [-1, 3650]) {
    const [teacher, tablet] = teacherAndTablet();
    tablet.clock = days * 86_400_000;
    correct(teacher, resetLesson, EMMA, LESSON);
    assert.deepEqual(kinds(teacher, handIn(tablet)), ["stays_reset", "keep"]);
    assert.equal(planOf(teacher, handIn(tablet)).mustAsk, false);
    play(tablet, EMMA, 2);
    assert.equal(starsOf(scan(teacher, handIn(tablet)), EMMA), 2);
    assert.equal(starsOf(scan(tablet, boardOf(teacher)), EMMA), 2);
  }
});

test("a removal leaves no name, and spares what was played since", () => {
  const [teacher, tablet] = teacherAndTablet();
  const idle = scan(fresh(), boardOf(teacher));
  idle.entries.set(`${childCalled(idle, EMMA)}code/nb/workshop-cards`, '{"a":"1"}');
  correct(teacher, removeChild, EMMA);
  assert.deepEqual(kinds(teacher, handIn(tablet)), ["stays_removed", "keep"]);
  for (const device of [teacher, scan(idle, boardOf(teacher))]) {
    assert.ok(![...device.entries].join().includes(EMMA));
  }
  play(tablet, EMMA, 1, OTHER);
  scan(tablet, boardOf(teacher));
  assert.deepEqual(
    [kinds(teacher, handIn(tablet)), planOf(teacher, handIn(tablet)).mustAsk],
    [["returned"], true],
  );
  scan(idle, boardOf(scan(teacher, handIn(tablet))));
  assert.deepEqual([starsOf(idle, EMMA), starsOf(idle, EMMA, OTHER)], [0, 1]);
  assert.equal(idle.entries.get(`${childCalled(idle, EMMA)}code/nb/workshop-cards`), '{"a":"1"}');
});

test("a classmate who is removed on a tablet stays in the class", () => {
  const [teacher] = teacherAndTablet();
  const tablet = scan(fresh(), boardOf(teacher));
  correct(tablet, removeChild, EMMA);
  assert.equal(planOf(teacher, handIn(tablet)).mustAsk, false);
  assert.equal(starsOf(scan(tablet, boardOf(scan(teacher, handIn(tablet)))), EMMA), 3);
});

test("the teacher is asked before a tablet's reset, and can keep the stars for good", () => {
  const [teacher, tablet] = teacherAndTablet();
  correct(tablet, resetLesson, EMMA, LESSON);
  assert.equal(planOf(teacher, handIn(tablet)).mustAsk, true);
  scan(teacher, handIn(tablet), "keep");
  assert.equal(planOf(teacher, handIn(tablet)).mustAsk, false);
  assert.equal(starsOf(scan(tablet, boardOf(teacher)), EMMA), 3);
});

test("a licence is taken back on every device, and can be passed again the same day", () => {
  const [teacher, tablet] = teacherAndTablet();
  const child = childCalled(tablet, EMMA);
  const pass = () => as(tablet, child, () => progress.keepEarned({ passed: "hearts" }, ""));
  const passedOn = () => on(tablet, () => progress.passedOn("hearts", child));
  pass();
  correct(scan(teacher, handIn(tablet)), withdrawLicence, EMMA, "hearts");
  scan(tablet, boardOf(scan(teacher, handIn(tablet))));
  assert.equal(passedOn(), "");
  pass();
  scan(tablet, boardOf(scan(teacher, handIn(tablet))));
  assert.equal(passedOn(), "4. januar 2027");
  assert.equal(school.summaryOn(teacher, EMMA).licences.size, 1);
});

test("a wrong join is split after it has spread, and each has her own stars", () => {
  const [teacher, tablet] = teacherAndTablet();
  const home = scan(
    fresh(),
    on(teacher, () => codes.passCode(childCalled(teacher, NOAH))),
  );
  correct(teacher, joinChildren, EMMA, childCalled(teacher, NOAH));
  for (const device of [tablet, home]) {
    assert.deepEqual(
      childrenOn(scan(device, boardOf(teacher))).map(({ name }) => name),
      [EMMA],
    );
  }
  play(home, EMMA, 2, OTHER);
  correct(teacher, splitChild, EMMA);
  scan(tablet, boardOf(scan(teacher, handIn(home))));
  for (const device of [teacher, tablet]) {
    const stars = [EMMA, NOAH].map((name) => [...school.summaryOn(device, name).stars]);
    assert.deepEqual(stars, [[[LESSON, 3]], [[OTHER, 2]]]);
  }
});

test("namesakes are two until they are joined, and then keep the code of both", () => {
  const [a, b] = ["a", "b"].map((it) =>
    fresh({ who: who("cat", EMMA), "activity/hearts": it, "code/nb/x": `{"${it}":"1"}` }),
  );
  open(a, backupOf(b));
  const [first, second] = on(a, codes.classHere).keys();
  edit(a, joinChildren, first, second);
  assert.deepEqual(JSON.parse(a.entries.get("code/nb/x")), { a: "1", b: "1" });
  const games = [...a.entries].filter(([name]) => name.endsWith("activity/hearts"));
  assert.deepEqual([childrenOn(a).length, games.map(([, text]) => text).sort()], [1, ["a", "b"]]);
  on(a, undo);
  assert.equal(a.entries.get(`${second}code/nb/x`), '{"b":"1"}');
});

test("answers, practice, steps and animals add up exactly, however often they are handed in", () => {
  const [teacher, tablet] = teacherAndTablet();
  const home = scan(
    fresh(),
    on(teacher, () => codes.passCode(childCalled(teacher, EMMA))),
  );
  const route = `${LESSON},lesson:1-nb-Ab_c-0a1b2c3d:Stigen`;
  answer(tablet, childCalled(tablet, EMMA), LESSON, "-----+++++");
  answer(home, "", LESSON, "+++++");
  as(home, "", () => [progress.keepStep("", route, 1), progress.keepBeaten("hearts", 2, 2)]);
  for (const device of [home, tablet, home]) {
    assert.equal(planOf(teacher, handIn(device)).mustAsk, false);
    scan(teacher, handIn(device));
  }
  const { practised, answers, routes } = school.summaryOn(teacher, EMMA);
  assert.deepEqual([practised, answers.get(LESSON)], [10, { wrong: 5, all: 15 }]);
  assert.deepEqual([...routes], [[`${LESSON},lesson:0a1b2c3d:Stigen`, [1]]]);
  scan(tablet, boardOf(teacher));
  assert.equal(
    on(tablet, () => progress.beaten("hearts", 2, childCalled(tablet, EMMA))),
    2,
  );
  assert.deepEqual(planOf(teacher, handIn(tablet)).children, [childCalled(teacher, EMMA)]);
});

test("a new picture and name spread", () => {
  const [teacher, tablet] = teacherAndTablet();
  on(tablet, () => keepProfile(childCalled(tablet, EMMA), { picture: "bee", name: "Em" }));
  assert.equal(starsOf(scan(teacher, handIn(tablet)), "Em"), 3);
});

test("undo takes back only the change itself", () => {
  const [teacher] = teacherAndTablet();
  const tablet = scan(fresh(), codeOf(teacher));
  play(tablet, EMMA, 1, OTHER);
  on(tablet, undo);
  assert.deepEqual(
    childrenOn(tablet).map(({ name, stars }) => [name, [...stars]]),
    [[EMMA, [[OTHER, 1]]]],
  );

  correct(teacher, resetLesson, EMMA, LESSON);
  play(teacher, EMMA, 1);
  on(teacher, undo);
  assert.equal(starsOf(teacher, EMMA), 3);

  correct(teacher, removeChild, EMMA);
  const board = boardOf(teacher);
  on(teacher, undo);
  assert.equal(starsOf(scan(scan(fresh(), boardOf(teacher)), board), EMMA), 3);
});

test("undo does not mix a removed child with a newcomer", () => {
  const device = fresh({ who: who("cat", "Ada"), "stars/a": "3", "code/nb/x": "{}" });
  edit(device, removeChild, "");
  device.entries.set("who", who("dog", "Bo"));
  on(device, undo);
  assert.deepEqual([starsOf(device, "Ada", "a"), starsOf(device, "Bo", "a")], [3, 0]);
  assert.equal(device.entries.get(`${childCalled(device, "Ada")}code/nb/x`), "{}");
});

test("a full device shows the same child each time, in every tab", () => {
  const [teacher, full] = [fresh(), newDevice({ who: who("cat", "Åse"), "stars/a": "2" })];
  fill(full);
  for (const _ of [1, 2, 3]) {
    full.tab.clear();
    scan(teacher, codeOf(full));
  }
  assert.deepEqual(
    childrenOn(teacher).map(({ name }) => name),
    ["Åse"],
  );
});

test("a backup restores a device, and replaces a game only when told to", () => {
  for (const sample of JSON.parse(process.env.SAMPLES)) {
    const [device, other] = [fresh(sample), fresh()];
    const file = backupOf(device);
    open(other, file);
    assert.deepEqual(
      new Map(other.entries).set("device/id", file.get("device/id")).set("device/unshared", ""),
      new Map(file).set("device/unshared", ""),
    );
    assert.notEqual(other.entries.get("device/id"), file.get("device/id"));
    assert.equal(open(device, file), false);

    const game = [...file.keys()].find((name) => /activity\/(hearts|practice)$/.test(name));
    device.entries.set(game, "later");
    assert.equal(open(device, file), false);
    open(device, file, "replace");
    assert.equal(device.entries.get(game), file.get(game));
    assert.ok([...device.entries.values()].includes("later"));
  }
});

test("a backup brings back a child who was removed by mistake, if the adult says so", () => {
  const [teacher] = teacherAndTablet();
  const file = backupOf(teacher);
  correct(teacher, removeChild, EMMA);
  assert.equal(open(teacher, file), false);
  open(teacher, file, "keep");
  assert.equal(starsOf(teacher, EMMA), 3);
});

test("another class on a tablet can be left out, and too many children are refused", () => {
  const [teacher, tablet] = teacherAndTablet();
  scan(tablet, codeOf(school.typedClass(40)));
  assert.equal(planOf(teacher, codeOf(tablet)).mustAsk, true);
  assert.equal(childrenOn(scan(teacher, codeOf(tablet), "known_only")).length, 2);
  assert.throws(() => scan(tablet, codeOf(school.typedClass(39))), { message: "too_many" });

  const crowd = new Map(Array.from({ length: 2000 }, (_, n) => [`child/${n}/who`, "{}"]));
  crowd.get = () => assert.fail("No child is read before they are counted.");
  assert.throws(() => planBackup(new Map(), crowd), { message: "too_many" });
});

test("a list that is pasted again adds only who is new, and a namesake is a child of her own", () => {
  const { entries } = school.typedClass(5);
  const added = (list, ticks) =>
    planClass(entries, list, pictures, ticks).notes.filter(({ kind }) => kind === "new").length;
  assert.equal(added(names.slice(0, 6)), 1);
  assert.equal(added([EMMA], new Set(["add 0"])), 1);
  assert.equal(added([EMMA, "Bo", "Bo"]), 3);
  assert.throws(() => added(Array(36).fill("Bo")), { message: "too_many_names" });
});

test("names with #, spaces or å are reset, and no other lesson is", () => {
  const parts = ["stars/på #1", "place/på #1", "place/på #1#2", "stars/på #12", "place/på #12"];
  const device = fresh(Object.fromEntries(parts.map((name) => [name, "1"])));
  edit(device, resetLesson, "", "på #1");
  assert.deepEqual(
    parts.filter((name) => device.entries.has(name)),
    parts.slice(3),
  );
});

test("a teacher who has played without a picture can keep it out of the class", () => {
  const own = { "stars/a": "3", "code/nb/workshop-lessons": "{}" };
  const device = fresh(own);
  edit(device, (entries) => planClass(entries, ["Bo"], pictures, new Set(["guest"])).after);
  assert.deepEqual(
    childrenOn(scan(fresh(), codeOf(device))).map(({ name }) => name),
    ["Bo"],
  );
  for (const name in own) assert.equal(device.entries.get(`device/guest/${name}`), own[name]);
});
