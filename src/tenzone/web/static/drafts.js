// Keeps what is typed and picked in a form marked `data-draft`, until the form has done its work.
// docs/developers/architecture.md lists the attributes.

import { fieldsIn, fill, keyOf, pick, read } from "./fields.js";
import { patch } from "./patching.js";
import { announce, parse, post } from "./requests.js";
import { isUnstored, load, remove, removeAll, store, watch } from "./storage.js";

const PATIENCE = 10_000;
// By a draft's name, what its form held when this tab first saw it.
const pristine = new Map();
const reshaping = new WeakMap();

function nameOf(form) {
  const own = form?.getAttribute("data-draft") ?? form?.querySelector("[data-draft]")?.dataset.draft;
  return own ? `${document.body.dataset.seat} ${own}` : null;
}

const forms = () => [...document.forms].filter(nameOf);
const formCalled = (name) => forms().find((form) => nameOf(form) === name);
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const isBlank = (values) => !Object.values(values).some(Boolean);
const filled = (values) => Object.entries(values).filter(([, value]) => value !== null);

function remark(form, kind) {
  const old = form.querySelector(".draft-note");
  if (old?.dataset.kind === kind) return;
  old?.remove();
  if (kind) form.prepend(document.getElementById("draft-notes").content.querySelector(`[data-kind=${kind}]`).cloneNode(true));
}

function keep(form, draft) {
  const name = nameOf(form);
  if (isBlank(draft.values) && !draft.sent) remove(name);
  else store(name, { id: newId(), ...draft });
  // Or on Back the browser would refill the form by itself, with what may have been played since.
  form.setAttribute("autocomplete", isUnstored(name) ? "on" : "off");
  if (isUnstored(name)) remark(form, "unstored");
  else if (form.querySelector(".draft-note[data-kind=unstored]")) remark(form);
}

// Values that have no field just now stay: the form may be waiting for its shape.
function save(form) {
  const draft = load(nameOf(form));
  keep(form, { ...draft, values: { ...draft?.values, ...read(form, draft?.values) } });
}

function empty(form) {
  fill(form, Object.fromEntries(Object.keys(read(form)).map((key) => [key, pristine.get(nameOf(form))?.[key] ?? null])));
  remark(form);
}

// What was sent has done its work. Only what was written after it is still a draft.
function finish(name, id, sent) {
  const [form, draft] = [formCalled(name), load(name)];
  if (draft?.id !== id) return;
  const values = {};
  let rewritten = false;
  for (const key of [...(form?.querySelectorAll("textarea") ?? [])].map(keyOf)) {
    const [before, now] = [sent[key] ?? "", draft.values[key] ?? ""];
    rewritten ||= !now.startsWith(before);
    values[key] = now.startsWith(before) ? now.slice(before.length).trimStart() : now;
  }
  remove(name);
  if (!form) return;
  empty(form);
  fill(form, values);
  // A rewritten text keeps its id, so the server will say that a version of it was played.
  keep(form, { id: rewritten ? id : newId(), values });
}

function servedFields(form) {
  const own = new Set(fieldsIn(form));
  return [...form.querySelectorAll("input[type=hidden], [data-view]:checked")].filter((field) => !own.has(field)).map((field) => [field.name, field.value]);
}

// A request got no answer, so the server is asked whether it arrived.
async function settle(form, draft) {
  const name = nameOf(form);
  const body = new URLSearchParams([...servedFields(form), ...filled(draft.sent)]);
  body.set("request", draft.id);
  try {
    const answer = await post(form.dataset.receipt, body, AbortSignal.timeout?.(PATIENCE));
    if (!answer.ok || !(await answer.json()).played) return;
  } catch {
    // The draft keeps its id, so sending it again still can't play it twice.
    return;
  }
  finish(name, draft.id, draft.sent);
  announce();
}

// Has the server draw the form's changing part for the draft's values. A field that was just
// `touched` stays where it is on the screen.
async function reshape(form, touched) {
  const { id, dataset } = form.querySelector("[data-reshape]");
  const values = load(nameOf(form))?.values ?? read(form);
  const body = new URLSearchParams([...servedFields(form), ...filled(values), ...new URLSearchParams(dataset.reshape)]);
  const turn = {};
  reshaping.set(form, turn);
  let drawn;
  try {
    const answer = await post(form.getAttribute("action"), body, AbortSignal.timeout?.(PATIENCE));
    drawn = answer.ok && parse(await answer.text()).getElementById(id);
  } catch {
    // It is tried again when the connection returns.
  }
  if (!drawn || reshaping.get(form) !== turn || !form.isConnected) return;
  const part = document.getElementById(id);
  const focused = part.contains(document.activeElement) && document.activeElement.name;
  if (touched) {
    const top = touched.getBoundingClientRect().top;
    patch(part, drawn);
    part.dispatchEvent(new Event("reshaped", { bubbles: true }));
    if (touched.isConnected) scrollBy(0, touched.getBoundingClientRect().top - top);
  } else {
    part.replaceWith(drawn);
    if (focused) form.elements[focused]?.focus?.({ preventScroll: true });
  }
  const draft = load(nameOf(form));
  if (!draft) return;
  fill(form, draft.values);
  const now = read(form);
  const lost = Object.entries(draft.values).some(([key, value]) => value && now[key] !== value);
  if (lost) remark(form, "lost");
  if (lost || Object.keys(now).join() !== Object.keys(draft.values).join()) keep(form, { ...draft, values: now });
}

function isMisshapen(form, values, changed) {
  const part = form.querySelector("[data-reshape]");
  if (!part) return false;
  const [now, inside] = [read(form), read(part)];
  if (isBlank(pick(values, (key) => key in inside || !(key in now)))) return false;
  const differs = ([key, value]) => (value ? now[key] !== value : !(key in now));
  return changed.some((field) => "reshapes" in field.dataset) || Object.entries(values).some(differs) || Object.keys(now).some((key) => !(key in values));
}

async function restore(form, opening) {
  const name = nameOf(form);
  if (!pristine.has(name)) pristine.set(name, read(form));
  fieldsIn(form, load(name)?.values);
  if (load(name)?.sent && form.dataset.receipt) {
    // Until then the form is empty, and a first keystroke would replace the draft.
    form.inert = opening;
    await settle(form, load(name));
    form.inert = false;
  }
  const draft = load(name);
  if (!draft) return;
  if (!isUnstored(name)) form.setAttribute("autocomplete", "off");
  else remark(form, "unstored");
  const changed = fill(form, draft.values);
  const misshapen = isMisshapen(form, draft.values, changed);
  if (opening && (changed.length || misshapen) && !isUnstored(name)) remark(form, "restored");
  if (misshapen) await reshape(form);
  for (const { name: field } of changed) {
    let fold = form.querySelector(`[name="${CSS.escape(field)}"]`);
    while ((fold = fold?.parentElement.closest("details"))) fold.open = true;
  }
}

// To be called whenever fields are put on the page: `opening` if the whole page is new.
export const restoreDrafts = (opening = false) => Promise.all(forms().map((form) => restore(form, opening)));

export const forgetSeat = (seat) => removeAll((name) => name.split(" ").includes(seat));

// To be called as a form is sent. Gives its draft's id, and what to call for each outcome.
export function sending(form) {
  const name = nameOf(form);
  if (!name) return null;
  const before = load(name);
  const sent = read(form, before?.values);
  const id = before?.id ?? newId();
  keep(form, { id, values: { ...before?.values, ...sent }, sent: form.dataset.receipt && sent });
  reshaping.delete(form);
  return {
    id,
    done: () => finish(name, id, sent),
    // The answer is on the page now, and its form has the last word, but for what was typed meanwhile.
    answered(ok) {
      const [shown, draft] = [formCalled(name), load(name)];
      if (!shown || !draft) return;
      const served = read(shown, sent);
      const stays = (key, value) => key in sent && (value !== sent[key] || (!ok && !served[key]));
      fill(shown, pick(draft.values, stays));
      keep(shown, { id: shown.elements.request?.value ?? id, values: read(shown) });
    },
  };
}

for (const type of ["input", "change"]) {
  addEventListener(type, ({ target }) => {
    if (!nameOf(target.form) || "view" in target.dataset) return;
    save(target.form);
    if (type === "change" && "reshapes" in target.dataset) reshape(target.form, target);
  });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-discard]");
  if (!button || !confirm(button.dataset.discard)) return;
  remove(nameOf(button.form));
  empty(button.form);
  location.reload();
});

watch((name, gone) => {
  const form = formCalled(name);
  if (form && gone && !isUnstored(name)) empty(form);
  else if (form && !document.hidden) restore(form, false);
});

// A tab that was asleep has missed what the others did.
function catchUp() {
  if (document.hidden) return;
  for (const form of forms()) if (form.getAttribute("autocomplete") === "off" && !load(nameOf(form))) empty(form);
  restoreDrafts();
}
document.addEventListener("visibilitychange", catchUp);
addEventListener("pageshow", (event) => event.persisted && catchUp());
addEventListener("online", catchUp);

addEventListener("beforeunload", (event) => {
  if (forms().some((form) => isUnstored(nameOf(form)))) event.preventDefault();
});
