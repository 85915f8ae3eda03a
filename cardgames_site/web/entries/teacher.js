// The script of the teacher's page for today.
import "../frame/site.js";
import { one } from "../page/page.js";
import { startCollecting, takeFromAddress } from "../today/collecting.js";
import { Maker } from "../today/maker.js";

const handedIn = takeFromAddress();
startCollecting(new Maker(one(".site-maker")), handedIn);
