// The script of the page that plays a lesson from a link.
import "./activities.js";
import { startLinkedLesson } from "../activities/linked-lesson.js";
import { one } from "../page/page.js";

startLinkedLesson(one(".site-activity[data-reads-hash]"));
