// The device has one score pad. Pads that are stored under a child can be swapped in.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { parsed } from "../page/json.js";
import { filled, listed, one, page } from "../page/page.js";
import { device } from "./device.js";

const PAD = "activity/score-pad";
const OTHER_PAD = /^child\/\w+\/activity\/score-pad$/;

const otherPads = () => device.names().filter((name) => OTHER_PAD.test(name));

/** @param {string} other */
function swapIn(other) {
  const [shown, wanted] = [device.read(PAD), device.read(other)];
  // Both go first, so that a full device has room for them.
  for (const name of [PAD, other]) device.write(name, null);
  device.write(PAD, wanted);
  device.write(other, shown);
}

/** @param {string} other */
function padButton(other) {
  const names = [parsed(device.read(other))?.names].flat().filter(Boolean).map(String);
  const list = listed(names);
  const label = list ? filled(page.words.pad_of, { names: list }) : page.words.other_pad;
  return h("button", { class: "site-plain", value: other }, label);
}

export function offerOtherPads() {
  const [first] = otherPads();
  if (!first) return;
  if (device.read(PAD) === null) swapIn(first);
  const row = document.createElement("p");
  row.className = "site-other-pads";
  patch(row, ...otherPads().map(padButton));
  row.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    swapIn(target.value);
    location.reload();
  });
  one(".site-activity").after(row);
}
