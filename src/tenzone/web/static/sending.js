// Sends every POST form without leaving the page, so that a failure loses nothing and the
// browser's history holds no POST to ask about. An answer replaces the body, and `shown` is fired.

import { forgetSeat, restoreDrafts, sending } from "./drafts.js";
import { announce, causesIn, parse, post } from "./requests.js";

const SLOW = 1000;
const PATIENCE = 10_000;
let current;
// Whether the page on show is another than the one at this address.
let strayed = false;

const addressOf = (element) => element.getAttribute("href") ?? element.getAttribute("src");
const isHere = (address) => address.origin + address.pathname + address.search === location.href.split("#")[0];

function show(page) {
  const loaded = [...document.querySelectorAll("head link, head script")].map(addressOf);
  for (const wanted of page.querySelectorAll("head link, head script")) {
    if (loaded.includes(addressOf(wanted))) continue;
    // A parsed script never runs, but a new one like it does.
    const copy = document.createElement(wanted.tagName);
    for (const { name, value } of wanted.attributes) copy.setAttribute(name, value);
    document.head.append(copy);
  }
  document.title = page.title;
  // Even setting the same language has every element styled again.
  if (document.documentElement.lang !== page.documentElement.lang) document.documentElement.lang = page.documentElement.lang;
  document.body.dataset.seat = page.body.dataset.seat;
  document.body.replaceChildren(...page.body.childNodes);
  scrollTo(0, 0);
  document.dispatchEvent(new Event("shown"));
}

async function follow(target) {
  // Going to an anchor of this same page would not fetch it again.
  if (isHere(target) && target.hash) {
    const answer = await fetch(target.href, { signal: AbortSignal.timeout?.(PATIENCE) });
    if (!answer.ok) throw new Error(answer.statusText);
    show(parse(await answer.text()));
    strayed = false;
    restoreDrafts(true);
  }
  location.assign(target.href);
}

function hasForm(page, form) {
  return [...page.forms].some((other) => ["id", "action"].every((name) => other.getAttribute(name) === form.getAttribute(name)));
}

function bodyOf(form, button, draft) {
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  if (draft && body.has("request")) body.set("request", draft.id);
  return form.getAttribute("enctype") === "multipart/form-data" ? body : new URLSearchParams(body);
}

async function send(form, button, signal, arrived) {
  const action = new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location);
  const draft = sending(form);
  const answer = await post(action, bodyOf(form, button, draft), signal);
  for (const seat of answer.headers.get("Tenzone-Forget")?.split(" ") ?? []) forgetSeat(seat);
  if (answer.status === 204) {
    arrived();
    draft?.done();
    announce();
    return follow(new URL(answer.headers.get("Location"), location)).catch(() => announce("unshown"));
  }
  const page = parse(await answer.text());
  arrived();
  // A proxy's own error page is none of ours.
  if (!page.getElementById("sending")) return announce("failed");
  const causes = causesIn(page);
  if (causes.length) return announce("refused", causes);
  if (!strayed && !hasForm(page, form)) {
    strayed = true;
    history.replaceState({ left: true }, "");
    history.pushState(null, "");
  }
  show(page);
  draft?.answered(answer.ok);
  restoreDrafts(true);
  location.replace(action.hash || "#main");
}

addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  // Its answer is a file, which the browser saves without leaving the page.
  if (event.submitter?.hasAttribute("data-download")) return;
  event.preventDefault();
  // A second tap is ignored, until the first has waited so long that it may be lost.
  if (current && performance.now() - current.since < PATIENCE) return;
  current?.stop.abort();
  const own = (current = { since: performance.now(), stop: new AbortController() });
  const timers = [setTimeout(announce, SLOW, "waiting"), setTimeout(announce, PATIENCE, "slow")];
  const arrived = () => timers.forEach(clearTimeout);
  announce();
  try {
    await send(form, event.submitter, own.stop.signal, arrived);
  } catch (error) {
    if (current === own) announce("failed");
    if (!(error instanceof TypeError || error instanceof DOMException)) throw error;
  } finally {
    arrived();
    if (current === own) current = null;
  }
});

addEventListener("popstate", ({ state }) => strayed && state?.left && location.reload());
document.addEventListener("click", (event) => {
  if (event.target.closest("#sending")) announce();
  // To the browser, a link to the page that was left is only an anchor of the one on show.
  const link = event.target.closest("a[href^='/']");
  if (!strayed || !link?.hash || !isHere(link) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  follow(link).catch(() => announce("failed"));
});
restoreDrafts(true);
