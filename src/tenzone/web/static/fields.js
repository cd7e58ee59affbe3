// A form's fields as plain values, and back. A box that is not ticked is null.

const SKIPPED = ["submit", "button", "reset", "image", "file", "password"];
const ownHidden = new WeakMap();

// A value typed for one question (`data-for`) is never put in the field of another.
export const keyOf = (field) => (field.dataset.for ? `${field.name}\n${field.dataset.for}` : field.name);

const ticks = (field) => field.type === "checkbox" || field.type === "radio";

// A hidden field that came filled is the server's, unless it is marked `data-kept`.
function isOwn(field, draft) {
  if (field.type !== "hidden") return !SKIPPED.includes(field.type) && !("view" in field.dataset);
  if (!ownHidden.has(field)) ownHidden.set(field, !field.value || "kept" in field.dataset || field.name in draft);
  return ownHidden.get(field);
}

export function fieldsIn(root, draft = {}) {
  return [...root.querySelectorAll("input[name], select[name], textarea[name]")].filter((field) => isOwn(field, draft));
}

export function read(root, draft) {
  const values = {};
  for (const field of fieldsIn(root, draft)) {
    if (!ticks(field) || field.checked) values[keyOf(field)] = field.value;
    else values[keyOf(field)] ??= null;
  }
  return values;
}

// Gives the fields that it changed. A value that is not on offer is passed over.
export function fill(root, values) {
  const changed = fieldsIn(root, values).filter((field) => {
    const value = values[keyOf(field)];
    if (value === undefined) return false;
    if (ticks(field)) {
      const was = field.checked;
      field.checked = value === field.value;
      return field.checked !== was;
    }
    if (field.value === (value ?? "")) return false;
    if (field.options && ![...field.options].some((option) => option.value === (value ?? ""))) return false;
    field.value = value ?? "";
    return true;
  });
  root.dispatchEvent(new CustomEvent("refilled", { bubbles: true, detail: changed }));
  return changed;
}

export const pick = (values, wanted) => Object.fromEntries(Object.entries(values).filter(([key, value]) => wanted(key, value)));
