"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
let student = null;
let mine = null;

function idCode(id) {
  let code = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(id.normalize("NFC"))) {
    code = BigInt.asUintN(64, (code ^ BigInt(byte)) * 0x100000001b3n);
  }
  return code.toString(16);
}

const fields = (within = document) => [...within.querySelectorAll("[data-part]")];
const boxes = (field) => [...field.querySelectorAll("input")];
const nameOf = (field) => `${field.closest("section").dataset.problem}.${field.dataset.part}`;
const picked = (field) => boxes(field).filter((box) => box.checked).map((box) => box.value);
const valueOf = (field) => (field.matches("fieldset") ? picked(field) : field.value);
const answerOf = (field) => (field.matches("fieldset") ? picked(field).join(", ") : field.value.trimEnd());

// One draft for each problem's numbers, so that a newer handout keeps what still fits.
const draftName = (section) => JSON.stringify(["whywrong", data.assignment, mine.idCode, section.dataset.problem, section.dataset.variant]);

function withDrafts(action) {
  try {
    document.querySelectorAll("[data-problem]").forEach(action);
    byId("draft").textContent = "This browser keeps a draft as you type.";
  } catch {
    byId("draft").textContent = "This browser keeps no draft, so download your answers before you leave.";
  }
}

function saveDraft(section) {
  const values = fields(section).map((field) => [field.dataset.part, valueOf(field)]);
  localStorage.setItem(draftName(section), JSON.stringify(Object.fromEntries(values)));
}

function loadDraft(section) {
  const draft = new Map(Object.entries(JSON.parse(localStorage.getItem(draftName(section))) || {}));
  for (const field of fields(section).filter((each) => draft.has(each.dataset.part))) {
    const value = draft.get(field.dataset.part);
    if (field.matches("fieldset")) boxes(field).forEach((box) => (box.checked = value.includes(box.value)));
    else field.value = value;
  }
}

function pointOutBlanks(highlight) {
  const blank = fields().filter((field) => !answerOf(field).trim());
  byId("blank").hidden = !blank.length;
  byId("blank").textContent = `Still blank: ${blank.map(nameOf).join(", ")}.`;
  for (const field of fields()) {
    const card = field.closest(".part");
    card.classList.toggle("unreadable", blank.includes(field) && (highlight || card.matches(".unreadable")));
  }
}

function sheet() {
  const lines = [`assignment: ${data.assignment}`, `student: ${student}`];
  for (const section of document.querySelectorAll("[data-problem]")) {
    lines.push("", `[${section.dataset.problem}]`);
    if (section.dataset.variant) lines.push(`variant: ${section.dataset.variant}`);
    for (const field of fields(section)) {
      const answer = answerOf(field);
      // Indented, no line of an answer can pass for the start of the next.
      lines.push(`${field.dataset.part}:` + (answer.includes("\n") ? `\n${answer}`.replaceAll("\n", "\n  ") : ` ${answer}`));
    }
  }
  return lines.join("\n") + "\n";
}

function notebook() {
  const cells = data.pieces[mine.code].split("\n\n\n").map((source, index) => (
    { cell_type: "code", id: `cell-${index}`, metadata: {}, execution_count: null, outputs: [], source: source.trim() }
  ));
  const kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
  return JSON.stringify({ cells, metadata: { kernelspec }, nbformat: 4, nbformat_minor: 5 }, null, 1);
}

function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
}

byId("who").addEventListener("submit", (event) => {
  event.preventDefault();
  student = byId("student").value.trim();
  const lower = idCode(student.toLowerCase());
  const code = [idCode(student), lower, data.aliases[lower]].find((each) => each in data.students);
  mine = code && { ...data.students[code], idCode: code };
  byId("unknown").hidden = Boolean(mine);
  byId("hand-in").hidden = !mine;
  byId("problems").replaceChildren(...(mine ? mine.problems : []).map((problem) => {
    const section = document.createElement("section");
    section.className = "problem";
    Object.assign(section.dataset, { problem: problem.id, variant: problem.variant });
    section.innerHTML = problem.pieces.map((index) => data.pieces[index]).join("");
    return section;
  }));
  if (!mine) return;
  for (const id of ["with-code", "script", "notebook"]) byId(id).hidden = mine.code === null;
  withDrafts(loadDraft);
  pointOutBlanks(false);
});

byId("problems").addEventListener("input", ({ target }) => {
  if (target.type === "checkbox" && target.checked) {
    const clashes = (box) => box !== target && ("alone" in box.dataset || "alone" in target.dataset);
    boxes(target.closest("fieldset")).filter(clashes).forEach((box) => (box.checked = false));
  }
  withDrafts(saveDraft);
  pointOutBlanks(false);
});

byId("answers").addEventListener("click", () => {
  pointOutBlanks(true);
  download("answers.txt", sheet());
});
byId("script").addEventListener("click", () => download("solution.py", data.pieces[mine.code]));
byId("notebook").addEventListener("click", () => download("solution.ipynb", notebook()));
