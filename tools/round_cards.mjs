// Rounds the picture cards' figures to whole units. They are drawn 1300 units wide, so nobody can
// see it, and a lesson that opens with several of them answers sooner.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import svgpath from "svgpath";

const [folder] = process.argv.slice(2);
const PATH_WITH_DECIMALS = /(?<= d=")[^".]*\.[^"]*/g;

for (const file of readdirSync(folder).map((name) => join(folder, name))) {
  const art = readFileSync(file, "utf8");
  const rounded = art.replace(PATH_WITH_DECIMALS, (path) => `${svgpath(path).rel().round(0)}`);
  writeFileSync(file, rounded);
}
