// The replay, and the index's sorting and filter. Every page reads without them.
"use strict";

function replay(controls) {
  const main = document.querySelector("main");
  const chapters = [...main.querySelectorAll(".chapter")];
  const { back, on, mode, step: slider } = controls.elements;
  const last = chapters.length - 1;
  const linked = () => chapters.findIndex((chapter) => `#${chapter.id}` === location.hash);
  const replaying = () => main.classList.contains("replaying");
  let shown = 0;

  function show(index) {
    const opened = [...chapters[shown].querySelectorAll("details[open] summary")];
    chapters[shown].classList.remove("shown");
    shown = Math.max(0, Math.min(last, index));
    const chapter = chapters[shown];
    chapter.classList.add("shown");
    // Whoever follows the orders or the dice wants them at the next step too.
    for (const summary of chapter.querySelectorAll("summary")) {
      summary.parentNode.open = opened.some((old) => old.textContent === summary.textContent);
    }
    slider.value = shown;
    slider.setAttribute("aria-valuetext", chapter.querySelector("h2").textContent);
    back.disabled = shown === 0;
    on.disabled = shown === last;
    for (const view of document.querySelectorAll(".views a")) view.hash = shown ? chapter.id : "";
  }

  function go(index) {
    show(index);
    if (chapters[shown].getBoundingClientRect().top < 0) chapters[shown].scrollIntoView();
  }

  // Not at every move of the slider: Safari allows only so many changes of address a minute.
  const remember = () => history.replaceState(null, "", `#${chapters[shown].id}`);

  function turn(by) {
    go(shown + by);
    remember();
  }

  function setReplaying(wanted) {
    main.classList.toggle("replaying", wanted);
    mode.textContent = wanted ? "Read it all" : "Replay it step by step";
  }

  slider.max = last;
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  slider.addEventListener("change", remember);
  back.addEventListener("click", () => turn(-1));
  on.addEventListener("click", () => turn(1));
  mode.addEventListener("click", () => setReplaying(!replaying()));
  addEventListener("hashchange", () => linked() >= 0 && show(linked()));
  addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && replaying() && !(event.altKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      turn(by);
    }
  });
  controls.hidden = last < 1;
  setReplaying(controls.dataset.start === "replay");
  show(linked() >= 0 ? linked() : "running" in controls.dataset ? last : 0);
}

function sortable(table) {
  const heads = [...table.tHead.rows[0].cells];
  const body = table.tBodies[0];
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  heads.forEach((head, column) => {
    const key = (row) => row.cells[column].dataset.key ?? row.cells[column].textContent.trim();
    const button = document.createElement("button");
    button.append(...head.childNodes);
    head.append(button);
    button.addEventListener("click", () => {
      const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of heads) other.removeAttribute("aria-sort");
      head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const rows = [...body.rows].sort((one, other) => sign * compare(key(one), key(other)));
      for (const row of rows) {
        row.classList.remove("fought");
        body.append(row);
      }
    });
  });
}

function filter(form) {
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const rows = [...document.querySelectorAll("#games tbody tr")];
  const texts = new Map(rows.map((row) => [row, fold(row.textContent)]));
  function sift() {
    const words = fold(form.elements.words.value).split(/\s+/);
    for (const [row, text] of texts) {
      const isKind = row.dataset.kinds.includes(form.elements.kind.value);
      row.hidden = !isKind || !words.every((word) => text.includes(word));
    }
    document.getElementById("none").hidden = rows.some((row) => !row.hidden);
  }
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", sift);
  form.addEventListener("change", sift);
  // Going back to the page fills the form in again, without either event.
  addEventListener("pageshow", sift);
  form.hidden = false;
}

document.querySelectorAll("form.replay").forEach(replay);
document.querySelectorAll("table.register").forEach(sortable);
document.querySelectorAll("form.filter").forEach(filter);
