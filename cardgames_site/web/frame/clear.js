// The privacy page's button that deletes all that is stored.
import { device, tab } from "../children/device.js";
import { showCourse } from "../course/course.js";
import { one, onTap, page } from "../page/page.js";

onTap(".site-clear-yes", () => {
  for (const area of [device, tab]) for (const name of area.names()) area.write(name, null);
  showCourse();
  one(".site-who").hidden = true;
  one(".site-cleared").textContent = page.words.cleared;
});
