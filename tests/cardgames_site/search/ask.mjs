// Reads {engine, index, language, questions} and prints each question's hits.
// An argument is the game whose page the questions are asked on.
import { readFileSync } from "node:fs";

const given = JSON.parse(readFileSync(0, "utf8"));
const { engine } = await import(`data:text/javascript,${encodeURIComponent(given.engine)}`);
const find = engine(given.index, given.language);
console.log(JSON.stringify(given.questions.map((question) => find(question, process.argv[2]))));
