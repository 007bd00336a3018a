// Bundles each script in pages/, and every style sheet, into static/built.
import { build } from "esbuild";
import { readdirSync } from "node:fs";

const here = import.meta.dirname;
const shared = ["theme.css", "base.css", "components.css"];
const sheets = new Set([...shared, ...readdirSync(`${here}/styles`).sort()]);
const options = { absWorkingDir: here, bundle: true, minify: true, logLevel: "warning" };

await build({
  ...options,
  entryPoints: ["pages/*.js"],
  outdir: "../static/built",
  format: "esm",
  splitting: true,
});
await build({
  ...options,
  stdin: {
    contents: [...sheets].map((name) => `@import "./styles/${name}";`).join("\n"),
    loader: "css",
    resolveDir: here,
  },
  outfile: "../static/built/site.css",
  loader: { ".woff2": "file" },
});
