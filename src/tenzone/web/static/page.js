// What every page has. Each form also works without it.

async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Plain HTTP on a local network has no clipboard API.
  const box = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
  document.body.append(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  if (!copied) throw new Error("not copied");
}

document.addEventListener("click", async (event) => {
  const control = event.target.closest("[data-copy]");
  if (!control) return;
  event.preventDefault();
  const label = (control.dataset.label ??= control.textContent);
  try {
    await copy(JSON.parse(control.dataset.copy));
  } catch {
    if (control.href) location.assign(control.href);
    return;
  }
  control.textContent = `✓ ${label}`;
  control.focus();
  setTimeout(() => (control.textContent = label), 1500);
});

document.addEventListener("click", ({ target }) => {
  const url = target.closest("[data-share]")?.dataset.share;
  // It fails when the user closes the list of apps.
  if (url) navigator.share({ url }).catch(() => {});
});

function offerScripted() {
  for (const element of document.querySelectorAll("[data-needs-script]")) element.hidden = false;
  for (const element of document.querySelectorAll("[data-share]")) element.hidden = !navigator.share;
}
document.addEventListener("shown", offerScripted);
offerScripted();
