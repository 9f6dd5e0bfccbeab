"use strict";

// A personal link carries its token after the #, which no server sees until it is posted.
function signInFromLink() {
  const form = document.getElementById("sign-in");
  if (!form || location.hash.length < 2) return;
  form.elements.token.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  form.submit();
}

function takeDrops(input) {
  const most = input.dataset.mostMb;
  const highlight = (isOn) => document.body.classList.toggle("dragging", isOn);
  const checkSize = () => {
    const isTooLarge = input.files[0]?.size > most * 1e6;
    input.setCustomValidity(isTooLarge ? `The limit is ${most} MB.` : "");
  };
  input.addEventListener("change", checkSize);
  addEventListener("dragleave", () => highlight(false));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    highlight(true);
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    highlight(false);
    const files = event.dataTransfer.files;
    if (!files.length) return;
    input.files = files;
    checkSize();
    if (files.length > 1) input.setCustomValidity("Hand in one file. Put several in a zip.");
    input.form.requestSubmit();
  });
}

// Fetches this page again and shows its new #live part, for as long as that has data-every.
async function keepLive(live) {
  const LONGEST_PAUSE = 5000;
  const FOCUSABLE = "a, button, summary";
  const all = (selector) => [...live.querySelectorAll(selector)];
  let shown = live.innerHTML;
  for (let every = +live.dataset.every, pause = every; every; ) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    pause = Math.min(1.3 * pause, LONGEST_PAUSE);
    if (document.hidden) continue;
    const response = await fetch(location.pathname).catch(() => null);
    // Signed out, or an error worth reading. Anything else may be a restart, so it waits.
    if (response?.redirected || response?.status === 500) return location.reload();
    const text = await response?.text().catch(() => "");
    const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("live");
    if (!fresh) continue;
    every = +fresh.dataset.every;
    if (fresh.innerHTML === shown) continue;
    const open = all("details").map((details) => details.open);
    const focus = all(FOCUSABLE).indexOf(document.activeElement);
    const scrolled = all(".scroll").map((box) => box.scrollLeft);
    shown = fresh.innerHTML;
    pause = every;
    live.replaceChildren(...fresh.childNodes);
    all("details").forEach((details, index) => (details.open = open[index] ?? details.open));
    all(".scroll").forEach((box, index) => (box.scrollLeft = scrolled[index] ?? 0));
    all(FOCUSABLE)[focus]?.focus({ preventScroll: true });
  }
}

signInFromLink();
addEventListener("hashchange", signInFromLink);
document.querySelectorAll("input[data-most-mb]").forEach(takeDrops);
document.querySelectorAll("#live[data-every]").forEach(keepLive);
