// The script of a page with live cells.
import "../frame/site.js";
import "../editor/workshop.js";
