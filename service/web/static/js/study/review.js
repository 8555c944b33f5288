import { studyScreen } from "./screen.js";
import { nextReview } from "./sources.js";

export default async function review() {
  return studyScreen({ name: "Review", exit: "#/", first: await nextReview(), skip: nextReview });
}
