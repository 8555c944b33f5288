// The address has the choice: #/practice/run?bank=…&topic=…&topic=…&track=…&tier=…, or ?mistake=….

import { api } from "../api.js";
import { studyScreen } from "./screen.js";

export default async function practice({ query }) {
  const [bank, track, tier, mistake] = ["bank", "track", "tier", "mistake"].map((name) => query.get(name) || null);
  const start = () => api.post("/practice", { bank, track, tier, mistake, topics: query.getAll("topic") });
  const [name, exit] = mistake ? ["Drill", "#/mistakes"] : ["Practice", "#/practice"];
  return studyScreen({ name, exit, first: await start(), skip: start });
}
