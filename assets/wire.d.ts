// Made from the shapes in playground/ by `python -m scripts.wire_types`.

export type Point = readonly [number, number, number];

export interface Vector {
  x: number;
  y: number;
  z: number;
}

export interface Camera {
  eye?: Vector;
  up?: Vector;
  center?: Vector;
}

export interface Source {
  preset: string;
  n?: number;
  noise?: number;
  seed?: number;
}

export interface OwnTable {
  digest: string;
  columns: ReadonlyArray<string>;
  side: number | null;
  labels: ReadonlyArray<number>;
  type: string;
  divisor: number;
  values: string;
}

/** Only in a request, for a table that has been sent before. */
export interface NamedTable {
  digest: string;
}

/** docs/formats.md describes each field. */
export interface Scene {
  version: number;
  lab: string;
  classes: ReadonlyArray<string>;
  points: ReadonlyArray<Point>;
  axes: ReadonlyArray<string>;
  knobs: Record<string, any>;
  step: number;
  window: ReadonlyArray<number>;
  notation: string;
  pair: ReadonlyArray<number> | null;
  scaling: ReadonlyArray<number> | null;
  camera: Camera | null;
  source: Source | null;
  home: ReadonlyArray<number>;
  working: number;
  seen?: ReadonlyArray<number> | null;
  table?: Source | OwnTable | NamedTable | null;
}

export type Relation = "=" | "!=" | "<" | "<=" | ">" | ">=" | "whole";

export type Tolerance = number | string | null;

/** Other knobs than the scene's, and another frame. */
export interface Setting {
  knobs: Record<string, any>;
  step: number | null;
}

/** One of the lab's named numbers, times a factor. */
export interface Term {
  knobs: Record<string, any>;
  step: number | null;
  name: string;
  times: number;
}

export interface Quantity {
  knobs: Record<string, any>;
  step: number | null;
  name: string;
  times: number;
  plus: number | Term;
}

export interface Condition {
  of: Quantity;
  is: Relation;
  value: number | Quantity;
  text: string;
}

/** How many `units` each point and class may move, and a reach or a list of values for knobs. */
export interface Vary {
  points: number;
  classes: number;
  units: ReadonlyArray<number>;
  knobs: Record<string, number | ReadonlyArray<any>>;
  needs: ReadonlyArray<Condition>;
}

/** What follows once a task is solved or given up. Only a student who gives up gets `scene`. */
export interface Reveal {
  knobs: Record<string, any>;
  step: number | null;
  text: string;
  show: ReadonlyArray<string> | null;
  scene: Scene | null;
}

export interface EveryTask {
  vary: Vary | null;
  hints: ReadonlyArray<string>;
  reveal: Reveal;
}

export interface Slip {
  ask: ReadonlyArray<Quantity>;
  text: string;
}

export interface NumberTask {
  vary: Vary | null;
  hints: ReadonlyArray<string>;
  reveal: Reveal;
  kind: "number";
  ask: ReadonlyArray<Quantity>;
  labels: ReadonlyArray<string>;
  within: Tolerance;
  direction: boolean;
  draw: string;
  slips: ReadonlyArray<Slip>;
}

export interface Option {
  text: string;
  why: string;
  right: boolean;
  when: ReadonlyArray<Condition>;
}

export interface ChoiceTask {
  vary: Vary | null;
  hints: ReadonlyArray<string>;
  reveal: Reveal;
  kind: "choice";
  options: ReadonlyArray<Option>;
}

export interface PickTask {
  vary: Vary | null;
  hints: ReadonlyArray<string>;
  reveal: Reveal;
  kind: "pick";
  layer: string;
  hint: string;
}

export interface GoalTask {
  vary: Vary | null;
  hints: ReadonlyArray<string>;
  reveal: Reveal;
  kind: "drag" | "build";
  knobs: ReadonlyArray<string>;
  goal: ReadonlyArray<Condition>;
  whole: boolean;
}

export type Task = NumberTask | ChoiceTask | PickTask | GoalTask;

/** One screen of a step. With no scene or parts of its own, it has those of the one before. */
export interface Click {
  text: string;
  scene: Scene | null;
  show: ReadonlyArray<string> | null;
  play: boolean;
  keep_points: boolean | string;
}

/** `right` is the place among the `options` of the one that the answer marks. */
export interface Question {
  text: string;
  scene: Scene | null;
  show: ReadonlyArray<string> | null;
  play: boolean;
  keep_points: boolean | string;
  answer: string;
  options: ReadonlyArray<string>;
  right: number | null;
}

/** Its `id` is for addresses. Its `key` lasts, and ties answers and variants to it.

    One that is `aside` is a side trip, off the marked route.
     */
export interface Step {
  id: string;
  key: string;
  title: string;
  text: string;
  reference: string;
  notes: string;
  notebook: string;
  markup: boolean;
  aside: boolean;
  minutes: number;
  scene: Scene;
  show: ReadonlyArray<string> | null;
  play: boolean;
  keep_points: boolean | string;
  then: ReadonlyArray<Click>;
  question: Question | null;
  task: NumberTask | ChoiceTask | PickTask | GoalTask | null;
}

/** Its `key`, which the editor makes, tells it from another set that has the same tasks. */
export interface Lesson {
  version: number;
  key: string;
  title: string;
  notation: string;
  reading: boolean;
  about: string;
  cover: string;
  steps: ReadonlyArray<Step>;
  numbered: ReadonlyArray<string>;
}

export type Trace = Record<string, any>;

export type Detail = "live" | "still" | "run";

export type FigureName = "plane" | "side" | "companion";

export type Layout = Record<string, any>;

export type Pair = readonly [number, number];

export type Patch = Partial<Scene>;

export interface OpenAction {
  do: "open";
  query?: string;
  fragment?: string;
}

export interface PresetAction {
  preset: string;
  n?: number;
  noise?: number;
  seed?: number;
  do: "preset";
}

export interface LabAction {
  do: "lab";
  lab: string;
  untouched?: boolean;
  knobs?: Record<string, any>;
  camera?: Camera | null;
}

export interface PressAction {
  do: "press";
  knob: string;
}

export interface DragAction {
  do: "drag";
  handle: string;
  to: readonly [number, number];
}

export interface PlainAction {
  do: "fit" | "standardise";
}

export type Action = OpenAction | PresetAction | LabAction | PressAction | DragAction | PlainAction;

/** Which parts to show, or None for the whole lab, and the words to set in its numbers. */
export interface Staging {
  show: ReadonlyArray<string> | null;
  words?: Record<string, string>;
  markup?: boolean;
  reading?: boolean;
  runs?: boolean;
  frozen?: boolean;
  no_handles?: boolean;
  lists_parts?: boolean;
  given?: Record<string, number>;
  drawn?: Record<string, ReadonlyArray<number>>;
}

/** Only the action "open" needs no scene. */
export interface RenderRequest {
  scene: Scene | null;
  action?: OpenAction | PresetAction | LabAction | PressAction | DragAction | PlainAction | null;
  detail?: Detail;
  stage?: Staging;
}

export interface LinkRequest {
  scene: Scene;
  base: string;
}

export interface ExportRequest {
  scene: Scene;
}

/** The answer to any request that names a table which the process does not hold. */
export interface TableWanted {
  missing_table: true;
}

export interface Formula {
  math: string;
}

/** They begin a line of the Working. */
export interface Words {
  words: string;
  place: number;
}

/** Each run is its text, which is MathML for maths, its style, and any layer that it lights. */
export interface Prose {
  runs: ReadonlyArray<readonly [string, string, string]>;
}

export interface Table {
  header: ReadonlyArray<string>;
  rows: ReadonlyArray<ReadonlyArray<string>>;
  inks: ReadonlyArray<string>;
}

export interface Handle {
  id: string;
  label: string;
  at: readonly [number, number];
  along: ReadonlyArray<Pair> | null;
  ring: boolean;
  turns: boolean;
  figure: FigureName;
  rail: ReadonlyArray<ReadonlyArray<number>> | null;
}

/** Places in the view's pool. */
export interface Figure {
  data: ReadonlyArray<number>;
  layout: number;
}

export interface Frame {
  headline: string;
  detail: string;
  caption: string;
  figures: Partial<Record<FigureName, Figure>>;
  formula: ReadonlyArray<number>;
  aside: ReadonlyArray<number>;
  working: ReadonlyArray<number>;
  lines: number;
  told: Record<string, number>;
  stale: boolean;
  locked: boolean;
  handles: ReadonlyArray<Handle>;
}

export interface NumberControl {
  id: string;
  label: string;
  place: "tabs" | "controls" | "more" | "viewpoints" | "pad";
  more: boolean;
  sets: Record<string, any>;
  to_end: boolean;
  kind: "Number";
  low: number;
  high: number;
  step: number;
  stops: ReadonlyArray<number>;
  whole: boolean;
}

export interface ChoiceControl {
  id: string;
  label: string;
  place: "tabs" | "controls" | "more" | "viewpoints" | "pad";
  more: boolean;
  sets: Record<string, any>;
  to_end: boolean;
  kind: "Choice";
  options: ReadonlyArray<readonly [string, string]>;
  presets: Record<string, string>;
}

export interface PicksControl {
  id: string;
  label: string;
  place: "tabs" | "controls" | "more" | "viewpoints" | "pad";
  more: boolean;
  sets: Record<string, any>;
  to_end: boolean;
  kind: "Picks";
  options: ReadonlyArray<readonly [string, string]>;
}

export interface NumbersControl {
  id: string;
  label: string;
  place: "tabs" | "controls" | "more" | "viewpoints" | "pad";
  more: boolean;
  sets: Record<string, any>;
  to_end: boolean;
  kind: "Numbers";
  fields: ReadonlyArray<string>;
}

export interface PadControl {
  id: string;
  label: string;
  place: "tabs" | "controls" | "more" | "viewpoints" | "pad";
  more: boolean;
  sets: Record<string, any>;
  to_end: boolean;
  kind: "Pad";
  most: number;
}

export interface PlainControl {
  id: string;
  label: string;
  place: "tabs" | "controls" | "more" | "viewpoints" | "pad";
  more: boolean;
  sets: Record<string, any>;
  to_end: boolean;
  kind: "Toggle" | "Button";
}

export type Control = NumberControl | ChoiceControl | PicksControl | NumbersControl | PadControl | PlainControl;

export interface View {
  lab: string;
  frames: Record<string, Frame>;
  pool: ReadonlyArray<Trace | Formula | Table | Words | Prose>;
  length: number;
  step: number;
  seconds: number;
  continuous: boolean;
  restarts: boolean;
  wide: boolean;
  flat: boolean;
  projected: boolean;
  viewpoint: string;
  pair: ReadonlyArray<number> | null;
  unlike: boolean;
  notes: ReadonlyArray<string>;
  hint: string;
  controls: ReadonlyArray<Control>;
  shown: Record<string, any>;
  keeps: Record<string, any>;
  clears: ReadonlyArray<string>;
  sampled: boolean;
  staged: ReadonlyArray<string> | null;
  progress?: string;
  result?: Frame;
  parts?: Record<string, readonly [string, string]>;
  sentence?: string;
  quantities?: Record<string, readonly [string, string]>;
}

/** `patch` holds the scene's fields that the request's action changed. */
export interface Rendered {
  patch: Patch;
  view: View;
}

/** The request cannot be met, for a reason that the user can act on. */
export interface Refused {
  error: string;
}

/** The callback met a bug, which is in the server's log. */
export interface Failed {
  failed: true;
}

export type Reply = Rendered | Refused | Failed;

/** A request or its reply as JSON text, on its way through the Dash callback. */
export interface Ticketed {
  ticket: number;
  body: string;
}

export interface Guess {
  x: string | null;
  y: string | null;
  label: string | null;
}

/** Opening a table with all its columns. */
export interface WholeOffer {
  button: string;
  words: string;
  first: boolean;
  wide: boolean;
}

/** `places` and `classes` hold the same few rows of each column, to sketch the plot from. */
export interface ColumnsQuestion {
  columns: ReadonlyArray<string>;
  numeric: ReadonlyArray<string>;
  preview: ReadonlyArray<ReadonlyArray<string>>;
  rows: number;
  guess: Guess;
  sheet: string;
  sheets: ReadonlyArray<string>;
  places: Record<string, ReadonlyArray<number | null>>;
  classes: Record<string, ReadonlyArray<number | null>>;
  whole: WholeOffer | null;
}

/** A scene and its notes, or else a question. */
export interface Opened {
  scene?: Scene;
  notes?: ReadonlyArray<string>;
  question?: ColumnsQuestion;
}

export interface Linked {
  link: string | null;
  qr?: string | null;
}

/** `part` counts the step, its clicks and its question, up to the one whose scene it shows. */
export interface Screen {
  part: number;
  play: boolean;
  asks: boolean;
  staging: Staging;
  solved?: Staging;
}

/** Which task an answer is for. `question` covers this student's own numbers. */
export interface Asked {
  step: string;
  key: string;
  words: string;
  question: string;
  older_id?: string;
}

/** `tasks` tell the set from others, and `revision` changes with its title or any task. */
export interface OpenLesson {
  version: number;
  key: string;
  title: string;
  notation: string;
  reading: boolean;
  about: string;
  cover: string;
  steps: ReadonlyArray<Step>;
  numbered: ReadonlyArray<string>;
  screens: ReadonlyArray<ReadonlyArray<Screen>>;
  titles: Record<string, ReadonlyArray<Prose>>;
  questions: Record<string, Asked>;
  tasks: ReadonlyArray<string>;
  revision: string;
  fingerprint: string;
  student?: string;
}

/** Its card on the course's map. The `picture` is a figure's `data` and `layout`. */
export interface Chapter {
  name: string;
  title: string;
  about: string;
  minutes: number;
  picture: Record<string, any>;
}

/** Of the glossary: how it is written, as words or symbols, and the layers that it lights. */
export interface Entry {
  words: ReadonlyArray<string>;
  symbols: ReadonlyArray<string>;
  meaning: string;
  layers: ReadonlyArray<string>;
  labs: ReadonlyArray<string>;
}

export interface Style {
  colours: ReadonlyArray<string>;
  symbols: ReadonlyArray<string>;
  inks: Record<string, string>;
  dark: Record<string, string>;
  accent: string;
  paper: string;
}

/** A few points of a preset, with coordinates from 0 to 100. */
export interface Thumbnail {
  title: string;
  points: ReadonlyArray<Point>;
}

export interface Limits {
  points: number;
  classes: number;
  noise: number;
  coordinate: number;
  upload: number;
  steps: number;
  lesson_cells: number;
  link: number;
}

/** `root` and `plotly` are addresses. The page opens on `scene` or `lesson`, if there is one.

    `showing` names a call of `playground.show`. What a tab kept from another call gives way.
     */
export interface PageConfig {
  root: string;
  plotly: string;
  style: Style;
  notations: Record<string, Record<string, string>>;
  presets: Record<string, Thumbnail>;
  featured: Record<string, ReadonlyArray<string>>;
  limits: Limits;
  shipped: ReadonlyArray<string>;
  chapters: ReadonlyArray<Chapter>;
  glossary: ReadonlyArray<Entry>;
  scene: Scene | null;
  lesson: OpenLesson | null;
  showing?: string;
}

export interface Slide {
  reference: string;
  play: boolean;
  scene: Scene;
  view: View;
}

export interface ExportConfig {
  style: Style;
  slides: ReadonlyArray<Slide>;
}

export interface MarkRequest {
  scene: Scene;
  task: Task;
  answer: any;
  abandoned?: any;
}

/** An `unread` answer was no answer at all. `given` comes only once the task is over. */
export interface Marked {
  right: boolean;
  text: string;
  drawn: Record<string, ReadonlyArray<number>>;
  wrong_boxes: ReadonlyArray<number>;
  option?: number;
  given?: Record<string, number>;
  unread?: boolean;
}

/** A typed answer's value as the page prints it, or else why it has none. */
export interface Reading {
  value?: string;
  fault?: string;
}

/** docs/exercises.md describes the fields. `shows_answer` and `marked` are for the screen. */
export interface Attempt {
  step: string;
  key: string;
  words: string;
  question: string;
  older_id?: string;
  answer: any;
  earlier: ReadonlyArray<any>;
  gave_up: boolean;
  within?: Tolerance;
  shows_answer?: boolean;
  marked?: Marked;
}

/** One student's answers to one set. An answer stays, whatever becomes of its task. */
export interface Work {
  key: string;
  title: string;
  tasks: ReadonlyArray<string>;
  revision: string;
  answers: ReadonlyArray<Attempt>;
  set_aside: ReadonlyArray<Attempt>;
}

/** `kept` is their work on any sets. `older` has answers of version 1, by fingerprint. */
export interface WorkRequest {
  lesson: Lesson;
  student: string;
  kept: ReadonlyArray<Work>;
  older: Record<string, any>;
  carried?: ReadonlyArray<Attempt>;
  checks_all?: boolean;
}

/** `place` is that of the work in `kept`. The `changed` steps had another question. */
export interface Resumed {
  lesson: OpenLesson;
  work: Work;
  place: number | null;
  changed: ReadonlyArray<string>;
}

/** With `proposes`, Python chooses what varies. */
export interface SamplesRequest {
  step: Step;
  proposes: boolean;
}

export interface Sample {
  scene: Scene;
  key: string;
}

/** `givens` states the scene's weights and probe, if the step's words do not. */
export interface Samples {
  givens: string;
  staging: Staging;
  scene: Scene;
  vary: Vary | null;
  samples: ReadonlyArray<Sample>;
  notes: ReadonlyArray<string>;
}

/** A gzipped file, and its size as sent. */
export interface Download {
  address: string;
  size: number;
}

/** A request that the build has answered. Its content is here, or else in a file. */
export interface Prepared {
  path: string;
  body: any;
  content: PreparedAnswer | Download;
}

/** `next` has the requests that are likely to follow. */
export interface PreparedAnswer {
  answer: any;
  next: ReadonlyArray<Prepared>;
}

/** One whose score a course system is told, and how many `tasks` it has. */
export interface PackagedLesson {
  name: string;
  title: string;
  tasks: number;
}

/** `runtime` starts Python. `extras` is added for the `slow` operations. */
export interface SiteConfig {
  worker: string;
  runtime: Record<string, Download>;
  extras: Download;
  slow: ReadonlyArray<string>;
  lessons: ReadonlyArray<string>;
  package: ReadonlyArray<PackagedLesson>;
  prepared: ReadonlyArray<Prepared>;
}
