// Keeps the table up to date. The server says when the page has changed; this fetches it again and
// swaps in the new parts, leaving alone whatever the player is writing.

import { restoreDrafts } from "./drafts.js";
import { announce, causesIn, parse } from "./requests.js";

const part = (id, page = document) => page.getElementById(id);
// The answer to a form replaces these.
let table = part("table");
let prose = document.querySelector("#post textarea");
const { home } = table.dataset;
let busy = false;
let again = false;
let retry;
// The stamp of the last page shown, whose bars and dice need not move a second time.
let seen = table.dataset.stamp;

function swap(id, page) {
  if (part(id) && part(id, page)) part(id).replaceChildren(...part(id, page).childNodes);
}

// Whatever the player was reading, or had reached by keyboard, is as they left it after the change.
function keepingOpen(change) {
  const open = [...document.querySelectorAll(".sums[open], .particulars")].filter((it) => it.open || (it.popover && it.matches(":popover-open")));
  const holder = document.activeElement?.closest(".sums, .particulars, .fighter");
  const focused = holder && (holder.id || holder.querySelector(".particulars").id);
  const scrolled = document.querySelector(".fighters").scrollTop;
  change();
  document.querySelector(".fighters").scrollTop = scrolled;
  if (focused) document.querySelector(`#${focused} > summary, h3 > [popovertarget="${focused}"]`)?.focus({ preventScroll: true });
  for (const { id, popover } of open) {
    if (popover) part(id)?.showPopover();
    else part(id)?.setAttribute("open", "");
  }
}

function show(page) {
  const writing = part("write")?.contains(document.activeElement);
  const top = prose?.getBoundingClientRect().top;
  const following = part("latest").getBoundingClientRect().top < innerHeight;
  const news = part("table", page).dataset.stamp !== table.dataset.stamp;
  const calls = !part("sequel") && part("sequel", page);
  document.title = page.title;
  table.dataset.stamp = part("table", page).dataset.stamp;
  seen = table.dataset.stamp;
  table.classList.toggle("still", !news);
  keepingOpen(() => {
    for (const id of ["scene", "standing", ...(news ? ["story", "voices", "proposal", "chapters"] : [])]) swap(id, page);
  });
  // A screen reader announces a change of text, but not an element that replaces another.
  if (news) part("spoken").textContent = (calls || part("next")).textContent;
  const question = part("turn", page)?.dataset.question;
  if (question && question !== part("turn").dataset.question) {
    part("turn").dataset.question = question;
    part("notice")?.remove();
    swap("turn", page);
  }
  restoreDrafts();
  if (!document.querySelector(".control[open]")) swap("controls", page);
  // On a phone the story and the standing grow above the form, which must not slide away from under a thumb.
  const stacked = part("standing").getBoundingClientRect().left < part("story").getBoundingClientRect().right;
  if (writing && stacked) scrollBy(0, prose.getBoundingClientRect().top - top);
  else if (news && following) part("latest").scrollIntoView({ block: "nearest" });
  if (calls && !writing) calls.scrollIntoView({ block: "center" });
}

async function refresh(always = false) {
  if (!table?.dataset.stamp) return;
  if (busy) return void (again = true);
  busy = true;
  // Or every failure of a long outage would start a series of retries of its own.
  clearTimeout(retry);
  try {
    const asked = table;
    const address = new URL(table.dataset.here, location);
    if (!always) address.searchParams.set("stamp", table.dataset.stamp);
    const answer = await fetch(address, { signal: AbortSignal.timeout?.(30000) });
    const text = await answer.text();
    // The link has stopped working, and leaving would take away the only way to its draft.
    if (answer.status === 404 && prose?.value) return announce("refused", causesIn(parse(text)));
    if (answer.status === 404) return location.assign(home);
    if (!answer.ok) throw new Error(answer.statusText);
    if (table !== asked) again = true;
    else if (answer.status === 200) show(parse(text));
    part("offline").hidden = true;
  } catch {
    part("offline").hidden = false;
    retry = setTimeout(refresh, 3000);
  } finally {
    busy = false;
  }
  if (again) {
    again = false;
    refresh();
  }
}

// A browser keeps only six connections to a site, so tabs in the background ask now and then.
let stream;
let told;
function listen() {
  stream?.close();
  if (document.hidden || !table?.dataset.stamp) return;
  stream = new EventSource(`${home}/stream`);
  stream.onmessage = (event) => {
    told = event.data;
    if (told !== table.dataset.stamp || !part("offline").hidden) refresh();
  };
  stream.onerror = () => refresh();
  stream.addEventListener("gone", () => refresh());
}

document.addEventListener("shown", () => {
  table = part("table");
  prose = document.querySelector("#post textarea");
  table?.classList.toggle("still", table.dataset.stamp === seen);
  seen = table?.dataset.stamp;
  // The stream may have told of a post that this answer is too old to hold.
  if (!stream || (told && told !== table?.dataset.stamp)) refresh();
  if (!stream || !table) listen();
});
document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
addEventListener("pagehide", () => stream?.close());
setInterval(() => {
  if (stream?.readyState === EventSource.CLOSED) listen();
  refresh(Boolean(document.querySelector("[data-due]:not(.late)")));
}, 15000);
listen();
if (table.dataset.stamp && !location.hash && part("story").children.length > 2) part("latest").scrollIntoView();
