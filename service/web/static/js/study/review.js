import { api } from "../api.js";
import * as pack from "./pack.js";
import { studyScreen } from "./screen.js";
import { nextReview } from "./sources.js";

export default async function review() {
  const first = await nextReview();
  // A learner who came straight here, not by way of Today, may lose the network too.
  if (!first.offline && !pack.isForToday()) api.get("/today").then(pack.renew).catch(() => {});
  return studyScreen({ name: "Review", exit: "#/", first, skip: nextReview });
}
