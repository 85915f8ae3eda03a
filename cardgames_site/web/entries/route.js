// The script of the page that shows a route.
import "../frame/site.js";
import { all } from "../page/page.js";
import { startToday } from "../today/today.js";

for (const box of all(".site-today")) startToday(box);
