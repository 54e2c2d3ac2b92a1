// The command's own HTML report, inside the page, with buttons under each problem.
import { $, element, lang, say } from "./site.js";
import "./trace.js"; // The report's own script, which the export copies here.

const root = $("report").attachShadow({ mode: "open" });
const SETTING = `
  body { max-width: none; margin: 0; padding: 0; background: none; color: inherit; font: inherit; }
  h1 { font-size: 1.1rem; } .mark { font-size: 1.6rem; } footer, .again { display: none; }
  .buttons { display: flex; flex-wrap: wrap; gap: .5rem; margin: .7rem 0 0; }
  .buttons button { padding: .35rem .7rem; border: 1px solid var(--line); border-radius: .4rem;
    background: var(--paper); color: var(--accent); font: inherit; font-size: .9rem; font-weight: 600; cursor: pointer; }
  .buttons button:hover { background: var(--shade); }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }`;

export function showReport(checked, { point, replay }) {
  if (!checked) return root.replaceChildren();
  const page = new DOMParser().parseFromString(checked.html[lang], "text/html");
  // Its colours give way to the page's, where the page has the same names.
  const style = page.querySelector("style").textContent.replaceAll(":root", ":host");
  page.querySelector("script")?.remove();
  page.querySelectorAll("article").forEach((card, index) => {
    const problem = checked.problems[index], row = element("p", "buttons");
    const add = (text, action) => row.append(Object.assign(element("button", "", text), { onclick: action }));
    if (problem?.place) add(say("show-line", problem.place), () => point(problem));
    if (problem?.replay) add(say("replay"), () => replay(problem.replay));
    if (row.children.length) card.append(row);
  });
  if (checked.warning) page.body.prepend(element("p", "hint", checked.warning.says[lang]));
  root.replaceChildren(element("style", "", style + SETTING), page.body);
}
