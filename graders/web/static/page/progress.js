// The title, the list of exercises, and how far the student has got through them.
import { $, element, fraction, lang, say, site } from "./site.js";

function scoreOf(work, node = element("span")) {
  const mark = work.mark ? fraction(work.mark.score, work.mark.outOf) : "", isOutdated = mark && !work.currentMark;
  node.className = `score ${work.isDone ? "full" : isOutdated ? "outdated" : ""}`;
  node.textContent = isOutdated ? say("earlier-mark", { mark }) : work.isDone ? `✓ ${mark}` : mark;
  return node;
}

/** The weighted mean, as in the batch. An exercise that has not been checked as it now is counts 0. */
function markOf({ weights, points }, works) {
  const share = ({ exercise, currentMark: mark }) => (mark ? (weights[exercise.id] ?? 0) * mark.score / mark.outOf : 0);
  const sum = (numbers) => numbers.reduce((total, each) => total + each);
  return fraction(points * sum(works.map(share)) / sum(Object.values(weights)) + 1e-9, points);
}

export function showProgress(works, current) {
  const isAlone = works.length === 1;
  const whole = site.assignments.find(({ weights }) => current.exercise.id in weights);
  const own = current.exercise.title[lang];
  $("title").replaceChildren(whole?.title[lang] ?? own, element("small", "", whole?.due?.[lang] ?? ""));
  document.title = whole && !isAlone ? `${own} · ${whole.title[lang]}` : own;
  scoreOf(current, $("badge"));
  $("overall").hidden = $("exercises").hidden = $("download-all").hidden = isAlone;
  const count = works.filter((work) => work.isDone).length;
  $("done").textContent = say("done", { count, total: works.length }) + (whole ? ` · ${markOf(whole, works)}` : "");
  Object.assign($("done-bar"), { max: works.length, value: count });
  works.forEach((work, index) => {
    const link = $("exercises").children[index] ?? $("exercises").appendChild(element("a"));
    link.href = `#${encodeURIComponent(work.exercise.id)}`;
    link.ariaCurrent = work === current ? "page" : null;
    link.replaceChildren(element("span", "number", index + 1), work.exercise.title[lang], scoreOf(work));
  });
}
