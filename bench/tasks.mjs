// Times every task through factorflow.js, beside R: `npm run build`, then `npm run bench -- [OPTIONS] [PATTERN…]`.
//   PATTERN          only the jobs whose names match, as `cfa` or `/widest`
//   --cap SECONDS    when R is stopped, which makes the ratio a lower bound; 0 leaves R out. Default: 2, and at least
//                    twice our own time
//   --python PATH    a Python that can run tasks/convert.py. Without one, only CSV files are opened
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launchChromium } from "../scripts/chromium.mjs";
import { serve } from "../scripts/server.mjs";
import { findOnPath } from "../scripts/shell.mjs";
import { generate } from "./generate.mjs";
import { JOBS, SCALED } from "./tasks/jobs.mjs";
import { openPage } from "./tasks/timing.mjs";

const MOST_CANCEL_MS = 200;
const MOST_MEGABYTES = 1024;
/** For ten times the rows, with room for the noise of timing. */
const MOST_GROWTH = 13;

const { values: options, positionals: patterns } = parseArgs({
  allowPositionals: true,
  options: { cap: { type: "string", default: "2" }, python: { type: "string" } },
});
const wanted = JOBS.filter(({ name }) => !patterns.length || patterns.some((pattern) => name.match(pattern)));
const jobs = wanted.filter(({ extension }) => !extension || options.python);
const rscript = Number(options.cap) > 0 && findOnPath("Rscript");
const helper = (name) => join(import.meta.dirname, "tasks", name);

const scratch = mkdtempSync(join(tmpdir(), "factorflow-bench-"));
const [site, browser] = await Promise.all([serve(0), launchChromium()]);

async function onPage(path, work) {
  const page = await openPage(browser, site.url, path);
  return work(page).finally(page.close);
}

/** The best of as many runs as fit in a moment. A long job is then cancelled half way. */
async function time(page, job) {
  // Growth must not compare optimised code at one size with a first, unoptimised run at the other.
  const [runs, fewest] = [[], SCALED.includes(job.size) ? 2 : 1];
  for (const start = Date.now(); runs.length < fewest || (runs.length < 8 && Date.now() - start < 600); ) runs.push(await page.run(job));
  const [ms, cpu, busy] = ["ms", "cpu", "busy"].map((figure) => Math.min(...runs.map((run) => run[figure])));
  const half = Math.round(Math.min(ms / 2, 500));
  const cancelled = job.request && ms > 2 * MOST_CANCEL_MS ? (await page.run(job, half)).ms - half : 0;
  return { ms, cpu, cancel: Math.max(busy, cancelled) };
}

function timePeers(file, results) {
  const rivals = results.filter(({ peer }) => peer);
  if (!rivals.length) return;
  rivals.forEach((job) => (job.cap = Math.max(Number(options.cap), job.ms / 500)));
  const input = JSON.stringify({ file, jobs: rivals.map(({ peer, cap }) => ({ peer, cap })) });
  const lines = execFileSync(rscript, [helper("peers.R")], { input, encoding: "utf8" }).split("\n");
  rivals.forEach((job, index) => (job.peerMs = Number(lines[index])));
}

const results = [];
const failures = [];
const peaks = {};
try {
  for (const size of new Set(jobs.map(({ size }) => size))) {
    const own = jobs.filter((job) => job.size === size);
    const [{ shape }] = own;
    console.error(`${size}: ${JSON.stringify(shape)}`);
    const csv = join(scratch, `${size}.csv`);
    writeFileSync(csv, generate(shape));
    const timed = [];
    await onPage(csv, async (page) => {
      for (const job of own.filter(({ extension }) => !extension)) {
        await time(page, job).then((times) => timed.push({ ...job, ...times }), (error) => failures.push(`${job.name} failed: ${error.message.split("\n")[0]}`));
      }
    });
    for (const job of own.filter(({ extension }) => extension)) {
      const path = csv.replace(/csv$/, job.extension);
      execFileSync(options.python, [helper("convert.py"), csv, path]);
      timed.push({ ...job, ...(await onPage(path, (page) => time(page, job))) });
    }
    const fit = SCALED.includes(size) && own.find(({ analysis }) => analysis === "minres");
    if (fit) peaks[size] = await onPage(csv, (page) => page.run(fit).then(page.peakMegabytes));
    // R would spend the benchmark's time on reading the longest file.
    if (rscript && size !== SCALED[1]) timePeers(csv, timed);
    results.push(...timed);
    rmSync(csv);
  }
} finally {
  await browser.close().then(site.close);
  rmSync(scratch, { recursive: true });
}

const round = (value) => Number(value.toPrecision(3));
const isStopped = ({ peerMs }) => peerMs === Infinity;
const ratio = (job) => (isStopped(job) ? 1000 * job.cap : job.peerMs) / job.ms;
const versus = (job) => (Number.isNaN(job.peerMs) ? "R failed" : `${isStopped(job) ? "over " : ""}${round(ratio(job))}×`);
const row = (job) => [job.name, { ms: round(job.ms), "processor ms": round(job.cpu), "cancel ms": Math.round(job.cancel), ...("peerMs" in job && { "against R": versus(job) }) }];
const show = (title, rows) => rows.length && (console.log(title), console.table(Object.fromEntries(rows)));
show("By the wait", results.toSorted((a, b) => b.ms - a.ms).map(row));
show("Nearest to R, where R finished", results.filter(({ peerMs }) => Number.isFinite(peerMs)).sort((a, b) => ratio(a) - ratio(b)).slice(0, 15).map(row));

const [shorter, longer] = SCALED.map((size) => Object.fromEntries(results.filter((job) => job.size === size).map((job) => [job.analysis, job.ms])));
[shorter["peak MB"], longer["peak MB"]] = SCALED.map((size) => peaks[size]);
const growths = Object.keys(shorter).map((name) => [name, longer[name] / shorter[name]]).filter(([, growth]) => growth > 0);
show("At ten times the rows", growths.map(([name, growth]) => [name, { from: round(shorter[name]), to: round(longer[name]), growth: round(growth) }]));

const faults = [
  ...failures,
  ...results.filter(({ cancel }) => cancel > MOST_CANCEL_MS).map(({ name }) => `Cancel can take over ${MOST_CANCEL_MS} ms in ${name}`),
  ...growths.filter(([, growth]) => growth > MOST_GROWTH).map(([name]) => `${name} grows faster than the rows`),
  ...(longer["peak MB"] > MOST_MEGABYTES ? ["A million rows take more than 1 GB to open and fit"] : []),
];
if (jobs.length < wanted.length) console.log("Only CSV files were opened: the other formats need --python.");
faults.forEach((fault) => console.log(`SHORT: ${fault}.`));
process.exitCode = Number(faults.length > 0 || results.length === 0);
