// The bundles are committed, so that neither installing nor exporting needs Node.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const outdir = "../../graders/web/static/vendor";
const { metafile } = buildSync({
  entryPoints: ["codemirror.js", "zip.js"], outdir, bundle: true, minify: true, format: "esm",
  target: "es2021", metafile: true, banner: { js: "// Built by tools/editor. See licences.txt." },
});
const homes = Object.keys(metafile.inputs).map((path) => path.match(/node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
const licences = [...new Set(homes.filter(Boolean))].sort().map((home) => {
  const { name, version } = JSON.parse(readFileSync(`${home}/package.json`));
  const file = readdirSync(home).find((file) => /^licen[cs]e/i.test(file));
  return `==== ${name} ${version} ====\n\n${readFileSync(`${home}/${file}`, "utf8").trim()}\n`;
});
writeFileSync(`${outdir}/licences.txt`, licences.join("\n"));
