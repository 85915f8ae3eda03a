// The script of a page with activities.
import "../frame/site.js";
import "../activities/activities.js";
