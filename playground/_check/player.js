// Steps through a report, in which everything that belongs to one step has `data-step`.
(() => {
  const MILLISECONDS_A_STEP = 450;
  const MILLISECONDS_A_RUN = 8000;

  // Some notebooks run a copy of the script away from its place. Python fills in the id.
  const report = document.currentScript?.closest("#REPORT_ID") ?? document.getElementById("REPORT_ID");
  if (!report) return;
  const parts = [...report.querySelectorAll("[data-step]")];
  const steps = [...new Set(parts.map((part) => part.dataset.step))];
  const button = (name) => report.querySelector(`button[name=${name}]`);
  let place = steps.indexOf(report.dataset.shown);
  let timer = null;

  function show(wanted) {
    place = Math.max(0, Math.min(wanted, steps.length - 1));
    for (const part of parts) part.style.display = part.dataset.step === steps[place] ? "" : "none";
    report.querySelector("output").textContent = `Step ${steps[place]} of ${steps.at(-1)}`;
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    button("play").textContent = "▶ Play";
  }

  function advance() {
    show(place + 1);
    if (place === steps.length - 1) pause();
  }

  function play() {
    if (place === steps.length - 1) show(0);
    timer = setInterval(advance, Math.min(MILLISECONDS_A_STEP, MILLISECONDS_A_RUN / steps.length));
    button("play").textContent = "Pause";
  }

  function stepBy(change) {
    pause();
    show(place + change);
  }

  button("back").onclick = () => stepBy(-1);
  button("next").onclick = () => stepBy(1);
  button("play").onclick = () => (timer === null ? play() : pause());
  report.querySelector("[data-controls]").style.display = "flex";
  show(place);
})();
