// Codes, backup files and class lists: what is read, and what is refused.
import assert from "node:assert/strict";
import { test } from "node:test";
import { lessons, on } from "./browser.mjs";
import { keepBeaten, keepEarned } from "../../../cardgames_site/web/children/progress.js";
import { fromBackup, toBackup } from "../../../cardgames_site/web/class/backup.js";
import { boardCode, classHere, handInCode } from "../../../cardgames_site/web/class/carrying.js";
import { readCode, toCode } from "../../../cardgames_site/web/class/code.js";
import { removeChild, resetLesson, splitChild } from "../../../cardgames_site/web/class/editing.js";
import { planBackup } from "../../../cardgames_site/web/class/merging.js";
import { readingsOf } from "../../../cardgames_site/web/class/names.js";
import { Refusal } from "../../../cardgames_site/web/class/refusal.js";
import { checksum } from "../../../cardgames_site/web/page/checksum.js";
import * as school from "./school.mjs";

const { as, childCalled, childrenOn, codeOf, edit, fresh, scan, seeded, summaryOn } = school;
// As releases wrote them. Every later release must read them: never edit these files.
const [CLASS_1, CLASS_2, BACKUP_1] = JSON.parse(process.env.FROZEN);
seeded(1);

const tally = (level, device, earned, cleared = 0) => ({ level, device, earned, cleared });
const RESULTS = new Map([
  ["__proto__", [tally(1, 0, 1)]],
  ["here", [tally(1, 2 ** 32 - 1, 9, 4)]],
  ["stars/oppgave #1 på", [tally(2, 77, 3, 1), tally(2, 0, 2), tally(3, 78, 1)]],
]);
const RECORD = { edits: 3, picture: "ufo", name: "Åse <b> 🦊 ليلى", results: RESULTS };
const CODE = { kind: "board", route: "01-suits,guide/på 🦊", ledger: new Map([[7, RECORD]]) };
// As version 1 wrote them. Every later release must read it: never edit this.
const VERSION_1 =
  "class1.x8o_Q_oe9cx1hIBC-mqcGfdmxE4_xw2b58XDdww2n4PhJf_G-ZIAE_KRqHEy7IEh80EulhFYtdL9BsYjXL2gxMgf634HlrzgCwyAl5qAHz7nBdOUA-xGOw.0j16bwy";

test("a code holds its records and its route exactly, and ignores what follows it", () => {
  for (const end of ["", ". Hilsen Kari"]) assert.deepEqual(readCode(toCode(CODE) + end), CODE);
});

/** What the adults' page shows of a device, in the samples' form. */
function shows(device) {
  const plain = Object.fromEntries;
  const children = childrenOn(device).map(({ name, picture, practised, ...maps }) => {
    const mistakes = plain([...maps.answers].map(([lesson, { wrong }]) => [lesson, wrong]));
    const [stars, licences] = [plain(maps.stars), plain(maps.licences)];
    return [name, { picture, practised, stars, licences, mistakes }];
  });
  return plain(children);
}

function opened(backup) {
  const device = fresh();
  edit(device, (entries) => planBackup(entries, fromBackup(backup)).after);
  return device;
}

test("the devices, codes, passes and backup files of each version open whole", () => {
  for (const sample of [CLASS_1, CLASS_2].flatMap(Object.values)) {
    assert.deepEqual(shows(scan(fresh(), sample.code)), sample.shows);
    if (!sample.entries) continue;
    for (const device of [fresh(sample.entries), opened(sample.backup)]) {
      assert.deepEqual(shows(device), sample.shows);
      assert.deepEqual(shows(scan(scan(device, codeOf(device)), sample.code)), sample.shows);
      for (const [name, text] of Object.entries(sample.entries)) {
        if (/^(child\/\w+\/)?(code\/|stars\/|who$)/.test(name))
          assert.equal(device.entries.get(name), text);
      }
    }
  }
  assert.equal(
    readCode(CLASS_2.board.code).route,
    "05-answering,hearts?game=hearts&deal=7&check=4229",
  );
  const { routes, beaten } = summaryOn(scan(fresh(), CLASS_2.handIn.code), "Emma");
  assert.deepEqual(
    [[...routes], [...beaten]],
    [[["01-suits,licence/hearts", [1]]], [["hearts/2", 2]]],
  );
  const { name, stars, practised } = childrenOn(scan(fresh(), VERSION_1)).find((it) => it.name);
  assert.deepEqual([name, [...stars.values()], practised], [RECORD.name, [2, 1, 3], 41]);
  const { entries } = opened(JSON.stringify(BACKUP_1));
  for (const [name, text] of Object.entries(BACKUP_1.entries)) {
    if (/activity|code|place|settings|stars|who/.test(name)) assert.equal(entries.get(name), text);
  }
});

test("version 1's resets, removals and joins hold, and can be corrected", () => {
  const { teacher, tablet, home, pass } = CLASS_1;
  const device = fresh(teacher.entries);
  for (const { code } of [tablet, home, pass]) scan(device, code);
  assert.deepEqual(shows(device), teacher.shows);
  assert.deepEqual(
    shows(
      scan(
        fresh(tablet.entries),
        on(device, () => boardCode("")),
      ),
    ).Noah.stars,
    teacher.shows.Noah.stars,
  );

  assert.deepEqual(summaryOn(fresh(teacher.entries), "Nora").doubles, [
    { picture: "lion", name: "Nora" },
  ]);
  edit(device, resetLesson, childCalled(device, "Noah"), lessons[1]);
  edit(device, splitChild, childCalled(device, "Nora"));
  for (const { code } of [teacher, tablet]) scan(device, code);
  assert.deepEqual([...summaryOn(device, "Noah").stars.keys()], [lessons[2]]);
  const noras = childrenOn(device).filter(({ name }) => name === "Nora");
  assert.deepEqual(
    noras.map(({ stars }) => stars.get(lessons[3])),
    [3, 3],
  );
  assert.equal(childrenOn(scan(fresh(), on(fresh(tablet.entries), handInCode))).length, 4);
});

test("the board's link for thirty children who have done the month has 700 characters", (t) => {
  const { below, pick } = seeded(2);
  const teacher = school.typedClass(31);
  const tablets = Array.from({ length: 12 }, () => scan(fresh(), codeOf(teacher)));
  const children = [...on(teacher, classHere).keys()];
  for (const child of children) {
    for (const [game, some] of [
      ["go-fish", lessons.slice(0, 7)],
      ["hearts", lessons.slice(7)],
    ]) {
      const tablet = Object.assign(pick(tablets), { clock: below(4) * 7 * 86_400_000 });
      for (const lesson of some) school.play(tablet, child, lesson, pick([1, 2, 2, 3, 3, 3]));
      as(tablet, child, () => keepEarned({ passed: game }, ""));
      for (let number = below(4); number; number--) keepBeaten(game, number, 1 + below(2));
    }
  }
  for (const tablet of tablets) scan(teacher, on(tablet, handInCode));
  edit(teacher, removeChild, children[0]);
  for (const at of [1, 2]) edit(teacher, resetLesson, children[at], lessons[at]);

  const route = "13-passing,14-the-moon,licence/hearts,hearts?game=hearts&deal=7&check=4229";
  const code = on(teacher, () => boardCode(route));
  const link = `https://school.example/kortspill/sv/today/#${code}`;
  t.diagnostic(
    `board ${link.length}, hand-in ${on(tablets[0], handInCode).length}, class ${codeOf(teacher).length}`,
  );
  assert.ok(link.length <= 700, `${link.length} characters`);
  assert.equal(readCode(code).route, route);
  assert.deepEqual(shows(scan(fresh(), code)), shows(teacher));
});

test("a code that is cut or changed anywhere is refused", () => {
  const code = codeOf(school.typedClass(5));
  for (let at = "class2.".length; at < code.length; at++) {
    assert.throws(() => readCode(code.slice(0, at)), { message: "cut_short" });
    const changed = code.slice(0, at) + (code[at] === "a" ? "b" : "a") + code.slice(at + 1);
    assert.throws(() => readCode(changed), Refusal);
  }
  assert.throws(() => readCode(code.replace("class2", "class3")), { message: "newer" });
  assert.throws(() => readCode(code + "a".repeat(20_000)), { message: "too_large" });
  assert.throws(() => readCode("04-ask-or-fish"), { message: "foreign" });
  const long = toCode({ ...CODE, route: "a".repeat(200_000) });
  assert.throws(() => readCode(long), { message: "too_large" });
});

test("nonsense with a right checksum is refused, or can be taken and passed on", () => {
  const { below } = seeded(1);
  for (const [version, body] of [toCode(CODE), VERSION_1].map((code) => code.split("."))) {
    for (let round = 0; round < 100; round++) {
      const at = below(body.length);
      const changed = body.slice(0, at) + "A_x7"[below(4)].repeat(1 + below(40)) + body.slice(at);
      try {
        codeOf(scan(fresh(), `${version}.${changed}.${checksum(changed)}`));
      } catch (error) {
        assert.ok(error instanceof Refusal, error);
      }
    }
  }
});

test("a backup file that is cut, changed, newer or of another kind is refused", () => {
  const text = toBackup(new Map([["stars/a", "2"]]));
  assert.deepEqual(fromBackup(text.replaceAll("\n", "\r\n")).get("stars/a"), "2");
  for (const [bad, message] of [
    [text.slice(0, -12), "cut_short"],
    [toBackup(new Map(Array.from({ length: 20_001 }, (_, n) => [n, ""]))), "too_large"],
    [text.replace('"2"', '"3"'), "damaged"],
    [text.replace('"2"', "2"), "damaged"],
    [text.replace('"version": 2', '"version": 3'), "newer"],
    ...['{"format": "cardgames"}', "null", "[]", "", "PK\x03"].map((other) => [other, "foreign"]),
  ]) {
    assert.throws(() => fromBackup(bad), { message });
  }
});

const THREE = ["Emma", "Anne Marie", "Åsa-Li"];
const LISTS = [
  "\ufeffEmma\r\nAnne\u00a0Marie \r\n\r\nA\u030asa-Li\r\n",
  "Emma\tAnne Marie\tÅsa-Li",
  "Klasse 1B: Emma, Anne Marie og Åsa-Li.",
  "Hej! Här är klassen:\nEmma, Anne Marie,\nÅsa-Li",
  "Emma; Anne Marie och Åsa-Li",
  "1. Emma\n2) Anne Marie\n- Åsa-Li",
  "1. Emma 2. Anne Marie 3. Åsa-Li",
  'Fornavn\n"Emma"\n"Anne Marie"\n• Åsa-Li',
  "Nr\tEtternavn\tFornavn\n1\tAli\tEmma\n2\tWu\tAnne Marie\n3\tLie\tÅsa-Li",
  "Efternamn,Förnamn,Klass\nAli,Emma,1B\nWu,Anne Marie,1B\nLie,Åsa-Li,1B",
  "Navn\tKlasse\nHansen, Emma\t1B\nWu, Anne Marie\t1B\nLie, Åsa-Li\t1B",
  "Emma Hansen\nAnne Marie Wu\nÅsa-Li Lie",
  "sep=;\nKlasseliste 1B;;\n;;\nEtternavn;Fornavn;Foresatt\nAli;Emma;Kari\nWu;Anne Marie;Per\nLie;Åsa-Li;Eva",
  "Elever\nFornavn;Klasse\nEmma;1B\nAnne Marie;1B\nÅsa-Li;1B\n;\nAntall;3\nSkrevet ut 04.01.2027;",
  'Fornavn,Foresatte\nEmma,"Kari Ali\nPer Ali"\nAnne Marie,"Wu, Li"\nÅsa-Li,',
  "Elever\nEmma, Anne Marie og Åsa-Li",
  "Klassen vår\nNamn\n1.Emma\n2.Anne Marie\n3.Åsa-Li",
  "Fornavn;Kjønn\nEmma;J\nAnne Marie;\nÅsa-Li;J\n\nUnntatt offentlighet",
  "Brukernavn;Passord;Fullt navn\nemal;sol;Emma Ali\nanwu;regn;Anne Marie Wu\nasli;sky;Åsa-Li Lie",
];

test("first names are found in a list as people paste it", () => {
  for (const list of LISTS) assert.deepEqual(readingsOf(list), [THREE], list);
  for (const [list, expected] of [
    ["Anne Marie Hansen", ["Anne Marie Hansen"]],
    ["Emma Hansen\nEmma Haug", ["Emma Hansen", "Emma Haug"]],
    ["Emma Hansen\nEmma Haug\nBo Lie", ["Emma Han", "Emma Hau", "Bo"]],
    ["Fornavn;Etternavn\nEmma;Ali\nEmma;Wu\nBo;Lie", ["Emma A", "Emma W", "Bo"]],
    ["Emma H.\n<b>Bo</b>\nليلى", ["Emma H.", "<b>Bo</b>", "ليلى"]],
    ["Emma 1\nEmma 2", ["Emma 1", "Emma 2"]],
    ["Nr,Fornavn,Foresatt", []],
    [" \n,,", []],
  ]) {
    assert.deepEqual(readingsOf(list), [expected], list);
  }
  assert.throws(() => readingsOf("Bo,".repeat(10_000)), Refusal);
});

test("a table with no known heading is read in each way, for the adult to choose", () => {
  for (const [list, expected] of [
    ["Ola, Emma\nPer, Mason\nKari", ["Ola Per", "Emma Mason", "Ola Emma Per Mason Kari"]],
    ["Nordmann, Ola\nAli, Fatima", ["Nordmann Ali", "Ola Fatima", "Nordmann Ola Ali Fatima"]],
    ["1;Ahmed;Sara\n2;Nguyen;Minh", ["Ahmed Nguyen", "Sara Minh", "Ahmed Sara Nguyen Minh"]],
    ["Fornavn;Fornavn\nKari;Ola\nPer;Bo", ["Kari Per", "Ola Bo", "Kari Ola Per Bo"]],
  ]) {
    assert.deepEqual(
      readingsOf(list).map((names) => names.join(" ")),
      expected,
      list,
    );
  }
});
