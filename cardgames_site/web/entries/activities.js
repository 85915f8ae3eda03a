// The script of a page with activities.
import "../frame/site.js";
import "../activities/activities.js";
import { startLinkedLesson } from "../activities/linked-lesson.js";
import { all } from "../page/page.js";

for (const box of all(".site-activity[data-reads-hash]")) startLinkedLesson(box);
