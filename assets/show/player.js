// Plays a run that is already in the browser. It goes by the clock, so a slow machine skips frames.
"use strict";
{
  const SPEEDS = [1, 2, 4, 0.25, 0.5];
  const GLIDE_SHARE = 0.55;
  const STEP_SECONDS = 0.3;
  let [speed, motion, parts] = [1, null, null];

  const last = () => LD.stage.view.length - 1;
  const ease = (t) => t * t * (3 - 2 * t);

  // Between whole numbers: glide early in the step and then hold, unless the run is continuous.
  function shaped(time) {
    if (LD.look.calm.matches) return Math.ceil(time);
    if (LD.stage.view.continuous) return time;
    const share = motion.playing ? GLIDE_SHARE : 1;
    return Math.floor(time) + ease(Math.min((time % 1) / share, 1));
  }

  function move(from, to, playing) {
    const mine = (motion = { time: from, to, playing, clock: performance.now() });
    const tick = (now) => {
      if (motion !== mine) return;
      const seconds = playing ? LD.stage.view.seconds / speed : STEP_SECONDS;
      const stride = Math.max(now - mine.clock, 0) / 1000 / seconds;
      mine.time += LD.clamp(to - mine.time, -stride, stride);
      mine.clock = now;
      if (mine.time === to) return stopAt(to);
      LD.stage.position = shaped(mine.time);
      LD.stage.redraw({ now: true });
      requestAnimationFrame(tick);
    };
    LD.stage.position = from;
    LD.stage.redraw({ now: true });
    requestAnimationFrame(tick);
  }

  function stopAt(step) {
    motion = null;
    LD.stage.position = step;
    LD.emit("step", step === last() ? -1 : step);
    LD.stage.redraw();
  }

  const withRun = (act) => async (value) => {
    if (LD.stage.view && (await player.loadRun()) && last() > 0) act(value);
  };

  const seek = withRun((step) => stopAt(LD.clamp(step, 0, last())));
  const stepBy = withRun((change) => {
    const from = motion && !motion.playing ? motion.to : LD.stage.step;
    const to = LD.clamp(from + change, 0, last());
    if (LD.look.calm.matches) stopAt(to);
    else move(from, to, false);
  });
  const play = withRun(() => move(LD.stage.step === last() ? 0 : LD.stage.step, last(), true));

  const player = (LD.player = {
    get moving() {
      return Boolean(motion);
    },
    // Resolves to whether every frame of the view is here.
    loadRun: async () => true,
    pause: () => motion && stopAt(motion.playing ? LD.stage.step : motion.to),
    play,
  });

  Object.assign(LD.commands, {
    play: () => (motion?.playing ? player.pause() : play()),
    first: () => seek(0),
    back: () => stepBy(-1),
    forward: () => stepBy(1),
    last: () => seek(Infinity),
    speed() {
      speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
      parts.speed.textContent = `${speed}×`;
      parts.speed.setAttribute("aria-label", `Speed ${speed}×`);
    },
  });
  const { back, forward, first } = LD.commands;
  Object.assign(LD.keys, { " ": LD.commands.play, arrowleft: back, arrowright: forward });
  Object.assign(LD.keys, { home: first, end: LD.commands.last });
  LD.keys.pageup ??= back;
  LD.keys.pagedown ??= forward;

  LD.on("build", () => {
    const skip = (name, title) =>
      LD.button({ name, title, "aria-label": title, class: `btn btn-plain skip ${name}` });
    const scrub = (event) => seek(Number(event.target.value));
    parts = {
      first: skip("first", "First frame"),
      back: skip("back", "Step back"),
      play: LD.button({ id: "play", name: "play", class: "btn btn-accent" }, "Play"),
      forward: skip("forward", "Step forward"),
      scrub: LD.element("input", { id: "scrub", type: "range", min: 0, "aria-label": "Frame", input: scrub }),
      caption: LD.element("span", { id: "caption" }),
      speed: LD.button({ name: "speed", "aria-label": "Speed 1×" }, "1×"),
    };
    LD.byId("player").append(...Object.values(parts));
  });

  LD.on("view", () => (motion = null));
  LD.on("drawn", () => {
    const still = last() === 0;
    for (const part of Object.values(parts)) if (part.disabled !== still) part.disabled = still;
    LD.setText(parts.play, motion?.playing ? "Pause" : "Play");
    parts.play.classList.toggle("playing", Boolean(motion?.playing));
    LD.setText(parts.caption, LD.stage.frame.caption);
    parts.scrub.max = last();
    LD.setRange(parts.scrub, LD.stage.step);
  });

  LD.setRange = (input, value) => {
    input.value = value;
    input.style.setProperty(
      "--filled",
      `${(100 * (input.value - input.min)) / (input.max - input.min || 1)}%`,
    );
  };
}
