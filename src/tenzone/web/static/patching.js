// Brings a part of the page in line with a newer drawing of it. What is in both stays the same
// element, so that focus, open folds and a tap that has begun are not lost.

const KEPT = ["open", "checked", "hidden", "disabled"];

function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const marks = ["id", "data-key", "name", "type"].map((name) => node.getAttribute(name));
  return [node.tagName, node.classList[0], ...marks, node.matches("label.pick") && node.firstElementChild.value].join();
}

export function patch(old, drawn) {
  if (old.matches("select")) return void (old.textContent === drawn.textContent || old.replaceWith(drawn));
  for (const name of new Set([...old.getAttributeNames(), ...drawn.getAttributeNames()])) {
    if (KEPT.includes(name) || old.getAttribute(name) === drawn.getAttribute(name)) continue;
    if (drawn.hasAttribute(name)) old.setAttribute(name, drawn.getAttribute(name));
    else old.removeAttribute(name);
  }
  const [news, spare] = [[...drawn.childNodes], [...old.childNodes]];
  const pairs = news.map((node) => {
    const place = node instanceof Element ? spare.findIndex((other) => identity(other) === identity(node)) : -1;
    return [place < 0 ? null : spare.splice(place, 1)[0], node];
  });
  for (const node of spare) node.remove();
  let next = old.firstChild;
  for (const [same, node] of pairs) {
    if (same && same === next) next = next.nextSibling;
    else old.insertBefore(same ?? node, next);
    if (same) patch(same, node);
  }
}
