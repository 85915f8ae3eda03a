// The script of a page with no activity.
import "../frame/site.js";
import "../frame/clear.js";
import { startDiploma } from "../children/diploma.js";
import { all } from "../page/page.js";

for (const diploma of all(".diploma")) startDiploma(diploma);
