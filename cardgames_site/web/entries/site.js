// The script of a page with no activity.
import "../frame/site.js";
