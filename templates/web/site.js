"use strict";
// Every form works without this. It adds readings as one types, saving, the quiz's clock, and pages that follow.
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

// Runs the job after a pause in the calls, and never twice at once.
function paced(job, pause) {
  let timer, running = false, again = false;
  async function run() {
    timer = null;
    if (running) return void (again = true);
    running = true;
    await job().finally(() => (running = false));
    if (again) { again = false; run(); }
  }
  return (wait = pause) => {
    if (wait === 0 || !timer) { clearTimeout(timer); timer = setTimeout(run, wait); }
  };
}

// Too large an upload holds the form back until it is replaced or removed, so that no attempt goes without it unnoticed.
function guardSize(picker) {
  const notice = one("[data-too-large]");
  picker.addEventListener("input", () => {
    notice.hidden = [...picker.files].reduce((sum, file) => sum + file.size, 0) <= Number(picker.dataset.largest);
    picker.setCustomValidity(notice.hidden ? "" : notice.querySelector("p").textContent);
    picker.reportValidity();
  });
  notice.querySelector("button").addEventListener("click", () => {
    picker.value = "";
    picker.dispatchEvent(new Event("input", { bubbles: true }));
    picker.focus();
  });
}

function liveForm(form) {
  const address = form.getAttribute("action"), status = one("[data-saved]"), picker = form.elements.file;
  const clock = one("[data-seconds]");
  let leaving = false, edits = 0, saved = 0, picks = 0, fileIsNew = false;
  const changed = new Set();
  let ends = clock && Date.now() + 1000 * clock.dataset.seconds;

  function say(text, isBad) {
    if (!status) return;
    status.textContent = text;
    status.classList.toggle("doubt", isBad);
  }

  const send = paced(async () => {
    if (leaving) return;
    const body = new FormData(form), sending = edits, withFile = fileIsNew, picked = picks;
    body.set("action", form.dataset.live);
    const fields = [...changed];
    changed.clear();
    if (!withFile) body.delete("file");
    for (const name of ["", ...fields]) body.append("only", name);
    try {
      const response = await fetch(address, { method: "POST", body, headers: { Accept: "application/json" } });
      const answer = await response.json();
      if (response.status === 429 || response.status >= 500) throw new Error();
      if (withFile && picked === picks) fileIsNew = false;
      if (answer.error) {
        fields.forEach((name) => changed.add(name));
        return say(`Not saved. ${answer.error}`, true);
      }
      if (answer.files) showAttached(answer.files, withFile && picked === picks);
      for (const line of all("[data-reading]")) {
        const reading = answer.readings[line.dataset.reading] || { readable: true, text: "" };
        if (line.textContent !== reading.text) line.textContent = reading.text;
        line.classList.toggle("doubt", !reading.readable);
      }
      if (clock && answer.seconds !== null) ends = Date.now() + 1000 * answer.seconds;
      saved = sending;
      say(saved === edits ? "Draft saved." : "Saving…", false);
    } catch {
      fields.forEach((name) => changed.add(name));
      say("Not saved: the server does not answer. Trying again.", true);
      send(3000);
    }
  }, 600);

  function showAttached(names, wasSent) {
    const notice = one("[data-attached]");
    notice.hidden = !names.length;
    notice.querySelector("code").textContent = names.join(", ");
    if (!names.length) form.elements.detach.checked = false;
    if (wasSent) picker.value = "";
  }

  function pointOutBlanks() {
    const notice = one("[data-blank]");
    if (!notice) return;
    const isBlank = (field) => (field.matches("fieldset") ? !field.querySelector(":checked") : !field.value.trim());
    const blank = all("[data-part]").filter(isBlank).map((field) => field.closest(".part").id);
    notice.hidden = !blank.length;
    const link = (id) => Object.assign(document.createElement("a"), { href: `#${encodeURIComponent(id)}`, textContent: id });
    notice.replaceChildren("Still blank: ", ...blank.flatMap((id) => [", ", link(id)]).slice(1), ".");
  }

  form.addEventListener("input", ({ target }) => {
    if (target.type === "checkbox" && target.checked && target.closest("fieldset")) {
      const clashes = (box) => box !== target && ("alone" in box.dataset || "alone" in target.dataset);
      [...target.closest("fieldset").elements].filter(clashes).forEach((box) => (box.checked = false));
    }
    if (target === picker) {
      const files = [...picker.files];
      picks += 1;
      fileIsNew = Boolean(status) && picker.validity.valid && files.length > 0 && files.every((file) => /\.(py|ipynb)$/i.test(file.name));
    }
    edits += 1;
    changed.add(target.name);
    say("Saving…", false);
    pointOutBlanks();
    send(clock && ends - Date.now() < 3000 ? 0 : undefined);
  });
  form.addEventListener("submit", (event) => {
    if (status && event.submitter.value === "save") {
      event.preventDefault();
      send(0);
    } else leaving = true;
  });
  addEventListener("pageshow", () => (leaving = false));
  addEventListener("beforeunload", (event) => status && !leaving && saved !== edits && event.preventDefault());
  pointOutBlanks();
  // So that Back and Reload give the same numbers.
  if (!status) history.replaceState(null, "", address);

  if (!clock) return;
  const ticking = setInterval(() => {
    const left = Math.max(0, Math.ceil((ends - Date.now()) / 1000));
    clock.textContent = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left` : "Time is up";
    clock.classList.toggle("urgent", left <= 60);
    if (left) return;
    clearInterval(ticking);
    if (saved !== edits) send(0);
    // If the last words could not be saved, the page stays, so that they are not lost.
    setTimeout(() => saved === edits && location.assign(address), 3500);
  }, 250);
}

async function replaceFrom(address) {
  const response = await fetch(address);
  if (response.status !== 200) return false;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  one("#changing").replaceWith(fresh.querySelector("#changing"));
  return true;
}

function liveLab(form) {
  const refit = paced(async () => {
    const address = `/lab?${new URLSearchParams(new FormData(form))}`;
    if (await replaceFrom(address).catch(() => false)) history.replaceState(null, "", address);
  }, 150);
  form.addEventListener("input", ({ target }) => {
    one(`[data-value="${target.name}"]`).textContent = target.value;
    one("#changing").setAttribute("aria-busy", "true");
    refit();
  });
}

async function followReport() {
  if (!document.hidden) await replaceFrom(`?since=${one("#changing").dataset.since}`).catch(() => false);
  setTimeout(followReport, 3000);
}

all("[data-largest]").forEach(guardSize);
all("[data-live]").forEach(liveForm);
all("[data-lab]").forEach(liveLab);
if (one("[data-since]")) setTimeout(followReport, 3000);
