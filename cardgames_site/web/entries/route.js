// The script of the page that shows a route, and of the one that makes it.
import "../frame/site.js";
import { all } from "../page/page.js";
import { Maker } from "../today/maker.js";
import { startToday } from "../today/today.js";

for (const box of all(".site-today")) startToday(box);
for (const box of all(".site-maker")) new Maker(box);
