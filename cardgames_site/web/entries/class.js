// The script of the adults' page about the children.
import "../frame/site.js";
import "../class/class.js";
