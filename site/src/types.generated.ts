// Made from the Python dataclasses by tests/bundler/test_page_types.py.

export interface Block {
  notice: Notice | null;
  chart: Chart | null;
  table: TableHead | null;
}

export interface Brand {
  name: string;
  aliases: string[];
  domains: string[];
  parent: string | null;
  case_sensitive: boolean;
  exclusions: string[];
}

export interface BrandHints {
  named: NameCount[];
  duplicates: string[][];
  untracked: NameCount[];
  merged_spellings: string[][];
  flagged: number;
}

export interface Candidate {
  id: string;
  text: string;
  baseline: string;
}

export interface CellText {
  text: string;
  under: string;
  missing: boolean;
}

export interface Chart {
  name: string;
  title: string;
  kind: "interval" | "series" | "curve" | "bars" | "heatmap" | "lists";
  points: Point[];
  label_title: string;
  value_title: string;
  unit: "text" | "count" | "share" | "change" | "score" | "number" | "date" | "flag" | "list";
  group_title: string;
  panel_title: string;
  rules: Rule[];
  note: string;
}

export interface Choice {
  value: string;
  label: string;
}

export interface CitedPage {
  url: string;
  page: string | null;
  domain: string | null;
  owner: string | null;
}

export interface DoorEntry {
  page: string;
  engine: string | null;
  day: string | null;
  allowed: boolean | null;
  fetched: boolean | null;
  indexed: boolean | null;
  note: string;
}

export interface Engine {
  name: string;
  surface: string;
}

export interface Evidence {
  key: string;
  prompt: string;
  facts: Fact[];
  answer: Passage[] | null;
  findings: Finding[];
  citations: CitedPage[] | null;
  search_results: string[] | null;
  queries: string[] | null;
}

export interface Fact {
  label: string;
  value: string;
}

export interface Figure {
  label: string;
  value: string;
  detail: string;
  runs: Record<string, string> | null;
}

export interface FileOptions {
  sheet: string | null;
  encoding: string | null;
  separator: string | null;
  header_row: number | null;
  shape: string | null;
  date_format: string | null;
  list_separator: string | null;
  engine: string | null;
  prompt: string | null;
  day: string | null;
  repeated_keys: "ask" | "separate";
  columns: Record<string, string>;
}

export interface FileReport {
  name: string;
  description: string;
  guesses: Guess[];
  headings: string[];
  roles: RoleColumn[];
  preview: string[][];
  rows_read: number;
  rows_used: number;
  set_aside: Record<string, number>;
}

export interface Filters {
  engines: string[];
  start: string | null;
  end: string | null;
  run: string | null;
  prompt: string | null;
  topic: string | null;
  intent: string | null;
  stage: string | null;
  locale: string | null;
  origin: string | null;
  branded: boolean | null;
}

export interface Finding {
  brand: string;
  mentioned: boolean;
  rank: number | null;
  recommended: boolean | null;
  flag: string;
  overrides: Override[];
}

export interface Guess {
  option: string;
  label: string;
  value: string;
  choices: Choice[];
}

export interface Heading {
  key: string;
  label: string;
  help: string;
  numeric: boolean;
  sortable: boolean;
}

export interface Issue {
  place: string;
  message: string;
  remedy: string;
  field: string | null;
  file: string | null;
  row: number | null;
  severity: "error" | "warning";
  code: string;
}

export interface LabelHints {
  similar_engines: string[][];
  failures: NameCount[];
}

export interface Lock {
  day: string;
  fingerprint: string;
  parts: Record<string, string>;
}

export interface NameCount {
  name: string;
  runs: number;
}

export interface Notice {
  text: string;
  tone: "info" | "warning" | "good";
}

export interface Override {
  run: string;
  brand: string;
  decision: "mentioned" | "not_mentioned" | "recommended" | "not_recommended";
  reason: string;
}

export interface PageRow {
  cells: CellText[];
  focus: Record<string, string>;
}

export interface Passage {
  text: string;
  brand: string | null;
  counted: boolean;
}

export interface Piece {
  name: string;
  size: number;
}

export interface Point {
  label: string;
  value: number | null;
  low: number | null;
  high: number | null;
  group: string;
  panel: string;
  text: string;
  emphasis: boolean;
  segment: number;
}

export interface Prompt {
  id: string;
  text: string;
  version: string;
  locale: string;
  intent: string;
  stage: string;
  origin: string;
  topic: string;
}

export interface Refusal {
  issues: Issue[];
  reports: FileReport[];
}

export interface Registration {
  day: string;
  fingerprint: string;
  design: Record<string, string>;
}

export interface Robots {
  site: string;
  text: string;
}

export interface RoleColumn {
  role: string;
  label: string;
  heading: string;
}

export interface Rule {
  at: string | number;
  label: string;
  panel: string;
}

export interface Settings {
  names: "folded" | "exact";
  brand_source: "auto" | "listed" | "answer";
  roll_up: boolean;
  ordered: boolean;
  first_mention_order: boolean;
  items: "brands" | "domains" | "urls";
  empty_pairs: "agree" | "skip";
  resamples: number;
  seed: number;
  universe: "observed" | "tracked";
  pairing: "all" | "same_repeat";
  aggregation: "prompts" | "pairs";
  absence: "drop_item" | "absent";
  k: number;
  top_k_denominator: "k" | "shorter" | "observed";
  rbo_p: number;
  rbo_ties: "a" | "b" | "w";
  rbo_kind: "extrapolated" | "finite";
  rbo_depth: number | null;
  window: "week" | "four_weeks" | "dates";
  week_start: "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday";
  min_mention_runs: number;
  min_source_runs: number;
  min_days: number;
}

export interface ShownResult {
  title: string;
  summary: string[];
  figures: Figure[];
  blocks: Block[];
  method: Record<string, string | number | boolean | null>;
  how: string[];
  limits: string[];
  issues: Issue[];
  needs: Issue | null;
}

export interface SourceRole {
  domain: string;
  role: "mentions" | "validates" | "compares" | "competes" | "unrelated";
  prompt: string | null;
}

export interface Study {
  format: number;
  title: string;
  question: string;
  synthetic: boolean;
  target: string | null;
  brands: Brand[];
  timezone: string;
  columns: Record<string, string>;
  files: Record<string, FileOptions>;
  engine_names: Record<string, string>;
  statuses: Record<string, "valid" | "failed">;
  settings: Settings;
  filters: Filters;
  roster: Prompt[];
  engines: Engine[];
  schedule: string;
  start: string | null;
  end: string | null;
  locks: Lock[];
  versions: VersionEntry[];
  sources: SourceRole[];
  overrides: Override[];
  doors: DoorEntry[];
  robots: Robots[];
  trial: Trial | null;
  case_study: boolean;
}

export interface StudyFacts {
  study: Study;
  runs: number;
  reports: FileReport[];
  warnings: number;
  engines: string[];
  prompts: Choice[];
  traits: Record<string, string[]>;
  repeats: string[];
  first_day: string | null;
  last_day: string | null;
  windows: Choice[];
  any_branded: boolean;
  changed_since_lock: string[];
  undeclared: UndeclaredChange[];
}

export interface TableHead {
  name: string;
  title: string;
  note: string;
  headings: Heading[];
  total: number;
  opens: string | null;
  searchable: boolean;
  first: TablePage | null;
}

export interface TablePage {
  rows: PageRow[];
  offset: number;
  size: number;
  matching: number;
}

export interface Trial {
  targets: string[];
  controls: string[];
  start: string | null;
  intervention: string | null;
  end: string | null;
  checkpoints: string[];
  engine: string | null;
  page: string | null;
  outcome: "mention" | "own_citation";
  margin: number;
  retrievable: boolean | null;
  registration: Registration | null;
}

export interface UndeclaredChange {
  day: string;
  kind: string;
  note: string;
  engine: string | null;
  prompt: string | null;
}

export interface Unpacked {
  study: Study | null;
  pieces: Piece[];
}

export interface VersionEntry {
  day: string;
  kind: "roster" | "engine" | "model" | "parser" | "aliases" | "urls" | "retries" | "cadence" | "intervention" | "other";
  note: string;
  engine: string | null;
  prompt: string | null;
}

export const BLANK_STUDY: Study = {
  "format": 1,
  "title": "",
  "question": "",
  "synthetic": false,
  "target": null,
  "brands": [],
  "timezone": "UTC",
  "columns": {},
  "files": {},
  "engine_names": {},
  "statuses": {},
  "settings": {
    "names": "folded",
    "brand_source": "auto",
    "roll_up": false,
    "ordered": false,
    "first_mention_order": false,
    "items": "brands",
    "empty_pairs": "agree",
    "resamples": 2000,
    "seed": 1,
    "universe": "observed",
    "pairing": "all",
    "aggregation": "prompts",
    "absence": "drop_item",
    "k": 3,
    "top_k_denominator": "k",
    "rbo_p": 0.9,
    "rbo_ties": "b",
    "rbo_kind": "extrapolated",
    "rbo_depth": null,
    "window": "week",
    "week_start": "monday",
    "min_mention_runs": 7,
    "min_source_runs": 8,
    "min_days": 14
  },
  "filters": {
    "engines": [],
    "start": null,
    "end": null,
    "run": null,
    "prompt": null,
    "topic": null,
    "intent": null,
    "stage": null,
    "locale": null,
    "origin": null,
    "branded": null
  },
  "roster": [],
  "engines": [],
  "schedule": "",
  "start": null,
  "end": null,
  "locks": [],
  "versions": [],
  "sources": [],
  "overrides": [],
  "doors": [],
  "robots": [],
  "trial": null,
  "case_study": false
};

export const BLANK_BRAND: Brand = {
  "name": "",
  "aliases": [],
  "domains": [],
  "parent": null,
  "case_sensitive": false,
  "exclusions": []
};

export const BLANK_PROMPT: Prompt = {
  "id": "",
  "text": "",
  "version": "",
  "locale": "",
  "intent": "",
  "stage": "",
  "origin": "",
  "topic": ""
};

export const BLANK_DOOR: DoorEntry = {
  "page": "",
  "engine": null,
  "day": null,
  "allowed": null,
  "fetched": null,
  "indexed": null,
  "note": ""
};

export const BLANK_FILE_OPTIONS: FileOptions = {
  "sheet": null,
  "encoding": null,
  "separator": null,
  "header_row": null,
  "shape": null,
  "date_format": null,
  "list_separator": null,
  "engine": null,
  "prompt": null,
  "day": null,
  "repeated_keys": "ask",
  "columns": {}
};

export const BLANK_TRIAL: Trial = {
  "targets": [],
  "controls": [],
  "start": null,
  "intervention": null,
  "end": null,
  "checkpoints": [],
  "engine": null,
  "page": null,
  "outcome": "mention",
  "margin": 0.1,
  "retrievable": null,
  "registration": null
};

export const MAX_INPUT_BYTES = 250000000;

export const MEASURES = {
  "jaccard": "Jaccard",
  "exact_agreement": "Exact agreement",
  "overlap": "Overlap coefficient",
  "top_k": "Top-k overlap",
  "rbo": "Rank-biased overlap",
  "kendall": "Kendall\u2019s tau",
  "spearman": "Spearman\u2019s rho"
};

export const PLAN_FIELDS = [
  {
    "key": "rate",
    "value": 0.35,
    "label": "Typical rate",
    "help": "How often the brand appears, averaged over prompts.",
    "kind": "share",
    "min": 0,
    "max": 1
  },
  {
    "key": "spread",
    "value": 0.25,
    "label": "Spread between prompts",
    "help": "How far a typical prompt's rate lies from the average (standard deviation).",
    "kind": "share",
    "min": 0,
    "max": 0.5
  },
  {
    "key": "drift",
    "value": 0.12,
    "label": "Drift",
    "help": "How far a prompt's rate strays by itself in a period (standard deviation).",
    "kind": "share",
    "min": 0,
    "max": 0.5
  },
  {
    "key": "margin",
    "value": 0.1,
    "label": "Wanted margin of error",
    "help": "Half the width of one prompt's interval.",
    "kind": "share",
    "min": 0.005,
    "max": 0.5
  },
  {
    "key": "budget",
    "value": 500,
    "label": "Budget of runs",
    "help": "Runs to share among prompts, on one engine.",
    "kind": "count",
    "min": 2,
    "max": 1000000
  },
  {
    "key": "prompts",
    "value": 10,
    "label": "Trial prompts in each arm",
    "help": "Targets, and as many controls.",
    "kind": "count",
    "min": 1,
    "max": 500
  },
  {
    "key": "runs",
    "value": 14,
    "label": "Trial runs of each prompt",
    "help": "Valid runs before the change, and as many after it.",
    "kind": "count",
    "min": 1,
    "max": 5000
  },
  {
    "key": "effect",
    "value": 0.2,
    "label": "Hoped-for effect",
    "help": "The true gain in the targets' rate.",
    "kind": "share",
    "min": 0,
    "max": 1
  },
  {
    "key": "trial_margin",
    "value": 0.1,
    "label": "Trial margin",
    "help": "The smallest gain that would be worth having.",
    "kind": "share",
    "min": 0.005,
    "max": 0.99
  },
  {
    "key": "simulations",
    "value": 2000,
    "label": "Simulated trials",
    "help": "More give a steadier figure for power, and take longer.",
    "kind": "count",
    "min": 100,
    "max": 20000
  },
  {
    "key": "seed",
    "value": 1,
    "label": "Seed",
    "help": "The same seed gives the same figures.",
    "kind": "count",
    "min": 0,
    "max": 4294967295
  }
];
