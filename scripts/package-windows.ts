// Makes the portable zip for Windows from the built checkout and a Windows build of Node.
import { createWriteStream, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Command } from 'commander';
import { ZipFile } from 'yazl';

const MAX_ZIP_BYTES = 80_000_000;
const LICENSE_FILE = /^(?:licen[cs]e|copying|notice|unrarlicense)/i;
/** What never runs on Windows: types and source maps, other systems' add-ons, and Prisma's other databases. */
const NOT_RUN = [
  /\.(?:map|[cm]?ts|md)$/,
  /\/prebuilds\/(?!win32-)/,
  /\/query_compiler_(?!fast_bg\.postgresql\.(?:wasm-base64\.)?mjs$)[^/]+$/,
];

const checkout = resolve(import.meta.dirname, '..');
const program = new Command('package:windows')
  .requiredOption('--node <NODE_EXE>', 'A Windows build of Node, 20.19 or later')
  .requiredOption('--out <FILE>', 'The zip to write')
  .option('--node-license <FILE>', "Node's licence, if it does not lie beside node.exe");
const options = program.parse().opts<{ node: string; out: string; nodeLicense?: string }>();

// npm runs a script in the checkout, wherever it was called from.
const given = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);
const [node, out] = [given(options.node), given(options.out)];
const nodeLicense = options.nodeLicense ? given(options.nodeLicense) : findNodeLicense();

if (!existsSync(node) || readFileSync(node).toString('latin1', 0, 2) !== 'MZ') {
  program.error(`${node} is not a Windows program. Give node.exe.`);
}
if (!nodeLicense) program.error("Node's licence is not beside node.exe. Name it with --node-license.");
if (!existsSync(join(checkout, 'dist/web/index.html'))) program.error('There is no build. Run: npm run build');

/** Node's own download has it beside the program. Conda keeps it with the package that it unpacked. */
function findNodeLicense(): string | undefined {
  const records = join(dirname(node), 'conda-meta');
  const unpacked = (existsSync(records) ? readdirSync(records) : [])
    .filter((name) => name.startsWith('nodejs-'))
    .map((name) => JSON.parse(readFileSync(join(records, name), 'utf8')) as { extracted_package_dir: string })
    .map((record) => join(record.extracted_package_dir, 'info/licenses'));
  return [dirname(node), ...unpacked].map((folder) => join(folder, 'LICENSE')).find(existsSync);
}

/** Below a folder of the checkout, with forward slashes, and without the packages that are installed inside it. */
function filesIn(folder: string): string[] {
  return readdirSync(join(checkout, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(checkout, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .filter((path) => !path.includes('/node_modules/', folder.length))
    .sort();
}

function runtimePackages(): string[] {
  const lock = JSON.parse(readFileSync(join(checkout, 'package-lock.json'), 'utf8')) as {
    packages: Record<string, { dev?: boolean; devOptional?: boolean }>;
  };
  return Object.entries(lock.packages)
    .filter(([folder, { dev, devOptional }]) => folder && !dev && !devOptional && existsSync(join(checkout, folder)))
    .map(([folder]) => folder);
}

/** Each package's licence, or for one that ships no text, what its package.json declares. */
function licenseOf(folder: string): string {
  const read = (name: string): string => readFileSync(join(checkout, folder, name), 'utf8');
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const texts = readdirSync(join(checkout, folder), { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENSE_FILE.test(entry.name))
    .map((entry) => read(entry.name));
  return [`==== ${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
}

const zip = new ZipFile();
const add = (name: string, from: string): void => zip.addFile(resolve(checkout, from), `Loadstone/${name}`);
const addText = (name: string, text: string): void =>
  zip.addBuffer(Buffer.from(text.replace(/\r?\n/g, '\r\n')), `Loadstone/${name}`);

for (const name of ['Loadstone.cmd', 'README.txt']) {
  addText(name, readFileSync(join(checkout, 'scripts/windows', name), 'utf8'));
}
add('node.exe', node);
const packages = runtimePackages();
const code = ['dist', ...packages].flatMap(filesIn).filter((path) => !NOT_RUN.some((pattern) => pattern.test(path)));
const data = ['prisma', 'examples', 'docs'].flatMap(filesIn);
for (const path of ['package.json', 'README.md', 'LICENSE', 'NOTICE.md', ...data, ...code]) add(`app/${path}`, path);
add('licenses/Loadstone.txt', 'LICENSE');
add('licenses/NOTICE.txt', 'NOTICE.md');
add('licenses/Node.txt', nodeLicense!);
add('licenses/page.txt', 'dist/web/assets/licenses.txt');
addText('licenses/packages.txt', packages.map(licenseOf).join('\n\n'));
zip.end();

mkdirSync(dirname(out), { recursive: true });
await pipeline(zip.outputStream, createWriteStream(`${out}.part`));
renameSync(`${out}.part`, out);
const { size } = statSync(out);
const megabytes = `${(size / 1e6).toFixed(1)} MB`;
if (size > MAX_ZIP_BYTES) program.error(`${out} has ${megabytes}, past the limit of ${MAX_ZIP_BYTES / 1e6} MB.`);
console.log(`Wrote ${out}: ${megabytes}.`);
