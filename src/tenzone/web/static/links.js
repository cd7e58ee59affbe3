// While an invitation is out, the page of links shows the friend arrive.

import { parse } from "./requests.js";

const seats = (page = document) => page.getElementById("seats");
let stream;

async function refresh() {
  try {
    const answer = await fetch(location.href);
    const page = parse(await answer.text());
    // A post changes the stamp too, and must not close what the reader has opened.
    if (!seats(page) || seats(page).dataset.invited === seats().dataset.invited) return;
    document.getElementById("arrivals").replaceChildren(...page.getElementById("arrivals").childNodes);
    // The desk is gone once there is a second player.
    document.querySelector(".tabs").replaceWith(page.querySelector(".tabs"));
    seats().replaceWith(seats(page));
    document.dispatchEvent(new Event("shown"));
  } catch {
    setTimeout(listen, 3000);
  }
}

// A phone hides the page while the link is being sent. On its return, the stream's first message catches up.
function listen() {
  stream?.close();
  if (document.hidden || !Number(seats()?.dataset.invited)) return;
  stream = new EventSource(`${seats().dataset.home}/stream`);
  stream.onmessage = ({ data }) => data !== seats()?.dataset.stamp && refresh();
  stream.onerror = () => stream.readyState === EventSource.CLOSED && setTimeout(listen, 15000);
}

document.addEventListener("shown", listen);
document.addEventListener("visibilitychange", listen);
addEventListener("pagehide", () => stream?.close());
listen();
