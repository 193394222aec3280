import type { ComponentType } from "preact";
import { About } from "../views/About";
import { Agreement } from "../views/Agreement";
import { Brands } from "../views/Brands";
import { Calculator } from "../views/Calculator";
import { Check } from "../views/Check";
import { CompareLists } from "../views/CompareLists";
import { CompareRates } from "../views/CompareRates";
import { Doors } from "../views/Doors";
import { Export } from "../views/Export";
import { Open } from "../views/Open";
import { Planner } from "../views/Planner";
import { Report } from "../views/Report";
import { Runs } from "../views/Runs";
import { Setup } from "../views/Setup";
import { Stability } from "../views/Stability";
import { TrialDesign } from "../views/TrialDesign";
import { TrialResult } from "../views/TrialResult";
import { Visibility } from "../views/Visibility";

type Entry = [route: string, label: string, view: ComponentType];

export const QUICK: [Entry, ...Entry[]] = [
  ["calculator", "Stability calculator", Calculator],
  ["lists", "Compare lists", CompareLists],
  ["compare-rates", "Compare rates", CompareRates],
  ["planner", "Planner", Planner],
];
export const MENU: Record<string, Entry[]> = {
  "Quick tools": QUICK,
  "Your study": [
    ["open", "Open", Open],
    ["check", "Check", Check],
    ["brands", "Brands", Brands],
    ["evidence", "Evidence", Runs],
    ["setup", "Set-up", Setup],
    ["trial-design", "Trial design", TrialDesign],
  ],
  Results: [
    ["stability", "Stability", Stability],
    ["agreement", "Agreement", Agreement],
    ["visibility", "Visibility", Visibility],
    ["report", "Weekly report", Report],
    ["doors", "Four doors", Doors],
    ["trial", "Trial result", TrialResult],
  ],
  More: [
    ["export", "Save and export", Export],
    ["about", "About", About],
  ],
};
