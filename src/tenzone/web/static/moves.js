// Keeps a turn's form in step with its picks. The server still judges everything.

const isPick = (field) => field.name.startsWith("m.") && !field.disabled && field.value && (field.checked || !["radio", "checkbox"].includes(field.type));
const picksIn = (root) => [...root.querySelectorAll("input, select")].filter(isPick);
const write = (element, text) => element.textContent === text || (element.textContent = text);

function share(input, total) {
  const takes = input?.dataset.takes;
  return takes === "all" ? total : Number(takes ?? 0);
}

function count(group) {
  const total = Number(group.dataset.budget);
  const inputs = [...group.querySelectorAll("input[data-takes]")];
  const picked = new Map(inputs.filter((input) => input.checked).map((input) => [input.name, input]));
  const left = [...picked.values()].reduce((rest, input) => rest - share(input, total), total);
  const output = group.querySelector(".budget output");
  write(output, String(left).replace("-", "−"));
  output.parentElement.classList.toggle("over", left < 0);
  // A browser leaves a disabled field out of the form, so a picked one is never disabled.
  for (const input of inputs) input.disabled = !input.checked && share(input, total) > Math.max(0, left + share(picked.get(input.name), total));
  // Rows that share the budget appear one by one, while there is some left.
  const tabs = [...group.querySelectorAll(".rows > .tab")];
  const used = tabs.findLastIndex((tab) => tab.matches(".filled, .faulty"));
  tabs.forEach((tab, place) => (tab.hidden = place > used + (left > 0) && !tab.control.checked));
}

function reveal(box) {
  const form = box.closest("form");
  box.hidden = form?.elements[box.dataset.with]?.value !== box.dataset.withValue;
  for (const input of box.querySelectorAll("input, select")) input.disabled = box.hidden;
}

// What is picked in the steps that are out of sight is listed beside the buttons.
function list() {
  const line = document.getElementById("picked");
  const steps = document.querySelector("#turn .steps");
  const nameOf = (field) => (field.checked ? field.closest("label").querySelector(".label").firstChild.textContent : field.value);
  if (line && steps) write(line, picksIn(steps.closest(".move-form")).map(nameOf).join(" · "));
}

// For browsers that can't size a box to its text.
function grow() {
  const box = document.querySelector("#post textarea");
  if (box && box.scrollHeight > box.clientHeight) box.style.height = `${box.scrollHeight + 2}px`;
}

// These change at every scroll. If they were inherited, the whole page would be styled again.
const lengths = new Map();
function handOutLengths() {
  for (const { style } of document.querySelectorAll("html, body, .side, #dock")) lengths.forEach((pixels, name) => style.setProperty(name, `${pixels}px`));
}

function measure() {
  const dock = document.getElementById("dock");
  if (!dock) return;
  lengths.set("--dock", dock.offsetHeight);
  lengths.set("--below", Math.max(0, dock.closest(".side").getBoundingClientRect().bottom - innerHeight));
  handOutLengths();
  document.documentElement.classList.add("measured");
}
const room = new ResizeObserver(() => requestAnimationFrame(measure));
for (const type of ["scroll", "resize"]) addEventListener(type, measure);

function refresh(root) {
  root.querySelectorAll("[data-with]").forEach(reveal);
  for (const tab of root.querySelectorAll(".tab")) tab.classList.toggle("filled", picksIn(tab.nextElementSibling).length > 0);
  root.querySelectorAll("[data-budget]").forEach(count);
  list();
  if (!CSS.supports("field-sizing", "content")) grow();
  handOutLengths();
  room.disconnect();
  for (const box of document.querySelectorAll("#dock, #write")) room.observe(box);
}

// A verdict, its buttons and its marks were about the draft as it was. A refusal's rule stays in
// sight while the text is corrected.
function outdate(form) {
  if (form?.id !== "post") return;
  form.querySelector("#notice:not(.bad)")?.remove();
  form.querySelector("#notice .fixes")?.remove();
  for (const marked of form.querySelectorAll(".faulty")) marked.classList.remove("faulty");
  for (const marked of form.querySelectorAll("[aria-describedby=notice]")) for (const name of ["aria-invalid", "aria-describedby"]) marked.removeAttribute(name);
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.id !== "post" && !target.closest(".move-form")) return;
  const changes = !("view" in target.dataset);
  if (changes) outdate(target.form);
  // Picking after a refusal is the way to mend it, and its notice would cover the form.
  if (changes && target.closest("#turn")) document.getElementById("notice")?.remove();
  refresh(target.form);
});

// The page swaps the form when the fight moves on, and a draft or the browser refills it.
new MutationObserver((changes) => {
  for (const change of changes) {
    for (const node of change.addedNodes) if (node instanceof Element) refresh(node);
  }
}).observe(document.body, { childList: true, subtree: true });
addEventListener("refilled", ({ target, detail }) => {
  if (detail.length) outdate(target);
  refresh(target);
});
addEventListener("reshaped", ({ target }) => refresh(target));
addEventListener("pageshow", () => refresh(document));
refresh(document);
