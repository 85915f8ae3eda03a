// Routes and other links, as people type them and as mail and messages pass them on.
import assert from "node:assert/strict";
import { test } from "node:test";
import { plainQuery, textInLink } from "../../../cardgames_site/web/links/arriving.js";
import { withCheck } from "../../../cardgames_site/web/links/route-check.js";
import { lessonText, readRoute, routeText } from "../../../cardgames_site/web/links/route-text.js";
import { linkIn } from "../../../cardgames_site/web/scanner/links.js";

const TOP = "https://here.example/cards/";
const NAMES = ["05-answering", "practice?topic=hearts", "hearts", "licence/hearts", "min side"];
const STOPS = Object.fromEntries(NAMES.map((name) => [name, {}]));
const TYPED = "05-answering,practice?topic=hearts,licence/hearts,hearts?game=hearts&limit=100";
const ROUTE = `min%20side,${lessonText("1-nb-Ab_c-0123abcd", "Blå, 50%")},${TYPED}`;
const LINK = `https://a.example/x/today/#${withCheck(ROUTE)}`;

/** What is played of the text after "#", without spaces in titles. */
const played = (text) => routeText(readRoute(text, STOPS).steps).replaceAll("%20", "");
const pasted = (message) => played(linkIn(message, TOP, "").replace("today/#", ""));
const WHOLE = ROUTE.replaceAll("%20", "");

test("a route that is typed by hand opens, and names what the site lacks", () => {
  const escaped = encodeURIComponent(TYPED);
  for (const text of [TYPED, `${TYPED}).`, escaped, `${TYPED.replaceAll(",", ", ")}/,`]) {
    assert.equal(played(text), TYPED, text);
  }
  const { steps, unknown } = readRoute("//a.example,constructor,practice?topic=x,%,hearts", STOPS);
  assert.deepEqual([steps.length, unknown.length], [1, 4]);
  assert.equal(readRoute("hearts,".repeat(21), STOPS).refusal, "too_long");
});

test("a route that is cut short anywhere is not played", () => {
  const text = withCheck(ROUTE);
  assert.equal(played(text), WHOLE);
  for (let end = 0; end < text.length; end++) assert.equal(played(text.slice(0, end)), "", end);
});

test("a route is whole wherever its line is broken", () => {
  for (const [link, whole, end] of [
    [LINK, WHOLE, "\nHilsen Kari"],
    [`https://a.example/today/#${TYPED}`, TYPED, "\n\nHilsen Kari"],
  ]) {
    for (let at = "https://a".length; at < link.length; at++) {
      for (const gap of ["\n", " \r\n> "]) {
        const message = `Lekse: ${link.slice(0, at)}${gap}${link.slice(at)}${end}`;
        assert.equal(pasted(message), whole, message);
      }
    }
  }
});

test("a line break that has become a space in the address gives all or nothing", () => {
  const text = withCheck(TYPED);
  for (let at = 0; at < text.length; at++) {
    assert.equal(played(`${text.slice(0, at)}%20${text.slice(at)}`), TYPED, at);
  }
});

test("a link check's wrapping and a sentence's marks come off", () => {
  const outlook = (link) => `https://check.example/?url=${encodeURIComponent(link)}&data=05%7C02`;
  const google = (link) => `https://search.example/url?sa=D&q=${encodeURIComponent(link)}&usg=A`;
  for (const text of [outlook(LINK), google(outlook(LINK)), `(${LINK}).`]) {
    assert.equal(pasted(text), WHOLE, text);
  }
  const handIn = "adults/today/#class2.Ab-c.1234567";
  assert.equal(linkIn(outlook(`https://a.example/${handIn}`), TOP, ""), handIn);
  assert.equal(linkIn(outlook("https://a.example/menu/"), TOP, ""), undefined);
  assert.equal(textInLink(google("https://a.example/lesson/#1-nb-A-0123abcd")), "1-nb-A-0123abcd");
  for (const marks of [".", ").", "%22", ".%20", "%C2%BB"]) {
    assert.equal(plainQuery(`?deal=7&check=4229${marks}&id=x`), "?deal=7&check=4229&id=x");
  }
});

test("a link from any copy of the site leads to the same page on this one", () => {
  for (const [text, path] of [
    ["https://a.example/x/today/#04-ask-or-fish,go-fish", "today/#04-ask-or-fish,go-fish"],
    ["Lekse: http://10.0.0.2:8000/sv/lesson/#1-AbC-_0a Hilsen Kari", "sv/lesson/#1-AbC-_0a"],
    ["(https://a.example/sv/today/index.html#practice).", "sv/today/#practice"],
    ["https://a.example/hearts/?game=hearts&seed=7", "hearts/?game=hearts&seed=7"],
    [
      "https://a.example/sv/adults/progress/#class1.Ab\r\n  Cd.1234567",
      "adults/progress/#class1.AbCd.1234567",
    ],
    ["class1.AbCd.1234567", "adults/progress/#class1.AbCd.1234567"],
    [`${TOP}sv/01-suits/`, "sv/01-suits/"],
    ["https://a.example/01-suits/", undefined],
    ["https://a.example/yesterday/#x", undefined],
    [`${TOP}/a.example/`, undefined],
    ["javascript:alert(1)//today/#x", undefined],
    ["WIFI:S:skole;;", undefined],
  ]) {
    assert.equal(linkIn(text, TOP, ""), path, text);
  }
});
