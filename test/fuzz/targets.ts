// Each target takes any bytes, and throws if a parser breaks one of its promises.
import '../../src/formats/index.ts';
import assert from 'node:assert/strict';
import { win32 } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { judgeName } from '../../src/core/behavior/judge.ts';
import { behaviorNamesOf } from '../../src/core/behavior/source.ts';
import { validate } from '../../src/core/check/validate.ts';
import { ConfigSet } from '../../src/core/config-set.ts';
import { LoadstoneError, type ErrorCode } from '../../src/core/diagnostics/errors.ts';
import { indexerFor } from '../../src/core/files/claims.ts';
import { readModuleConfig } from '../../src/core/files/fomod/config.ts';
import { foldPath, sha256Of, sourceOfBytes } from '../../src/core/files/mod-file.ts';
import { cleanPath } from '../../src/core/files/paths.ts';
import { activePlugins, enabledMods, withModOnTop } from '../../src/core/files/profiles/lists.ts';
import { parseQtIni } from '../../src/core/files/profiles/qt-ini.ts';
import { decodeText } from '../../src/core/files/text.ts';
import { parseIdentifier, spellForm } from '../../src/core/forms/identifier.ts';
import type { JsonNode } from '../../src/core/json/nodes.ts';
import { MAX_JSON_DEPTH, parseJson } from '../../src/core/json/parse.ts';
import { snapshotSchema } from '../../src/core/snapshot/schemas.ts';
import { usesIn } from '../../src/core/uses.ts';
import { searchNames } from '../../src/formats/behaviors/answers.ts';
import { evaluateVariables } from '../../src/formats/daf/answers/evaluate.ts';
import { simulate } from '../../src/formats/daf/answers/simulate.ts';
import { matchLine } from '../../src/formats/distributors/answers/line-matches.ts';
import { documentChildren, solve, solveSetters } from '../../src/formats/jcontainers/answers/solve.ts';
import { readText } from '../../src/formats/jcontainers/documents/read.ts';
import { UNKNOWN_ORDER } from '../../src/formats/jcontainers/model/load-order.ts';
import { Miss, planAssignment } from '../../src/formats/jcontainers/paths/follow.ts';
import { conditionsAsJson } from '../../src/formats/oar/conditions/write-json.ts';
import { oarOf } from '../../src/formats/oar/load.ts';
import { listFacts } from '../../src/formats/oar/resolve/fact-list.ts';
import { resolveAnimation } from '../../src/formats/oar/resolve/resolve.ts';
import { runCalls } from '../../src/formats/papyrus/run/run.ts';
import { parseScript } from '../../src/formats/papyrus/syntax/parse.ts';
import { describeForm, listPlugins, searchForms } from '../../src/formats/plugins/answers.ts';
import { WORLD as RECEIVERS } from '../formats/distributors/world.ts';
import { sameGraph } from '../formats/jcontainers/arbitraries.ts';
import { ANIMATION, DAR, OAR } from '../formats/oar/submods.ts';
import { DAF, setOf, type Contents } from '../support/files.ts';
import { ROOT_GRAPH } from '../support/havok-builder.ts';

const textOf = (bytes: Buffer) => decodeText(bytes).text;

/** Undefined if it was refused with one of these codes. */
function unlessRefused<Result>(codes: ErrorCode[], run: () => Result): Result | undefined {
  try {
    return run();
  } catch (error) {
    if (error instanceof LoadstoneError && codes.includes(error.code)) return undefined;
    throw error;
  }
}

/** Runs every rule, and checks that each finding has words and a place inside the file. */
function checked(set: ConfigSet, bytes: Buffer) {
  const lines = textOf(bytes).split(/\r\n?|\n/).length;
  const validation = validate(set);
  for (const { message, line, column } of validation.diagnostics) {
    assert.doesNotMatch(message, /^$|\[object Object\]/);
    assert.ok(line >= 1 && line <= lines && column >= 1, `${line}:${column} is outside the file: ${message}`);
  }
  for (const use of usesIn(set)) assert.equal(typeof use.key, 'string');
  return { ...validation, refused: validation.diagnostics.some(({ effect }) => effect === 'refused') };
}

/** Whatever the file, the line that is said to give a keyword is one that is explained as giving it. */
function distributed(path: string, bytes: Buffer) {
  const set = setOf({ ...RECEIVERS, [path]: bytes });
  checked(set, bytes);
  for (const form of ['Sword', 'HotBow', 'Tome', 'Guard', 'Bandit']) {
    for (const { line, certain } of describeForm(set, form).distributedKeywords.slice(0, 3)) {
      const { verdict } = matchLine(set, { path, line, form, limit: 1 }).explanation!;
      assert.ok(verdict === 'yes' || (verdict === 'undecided' && !certain), `Line ${line} on ${form}: ${verdict}`);
    }
  }
}

/** Every rule runs, and every name that a behaviour file gives can be listed and looked up. */
function withNames(files: Contents, bytes: Buffer): void {
  const set = setOf(files);
  checked(set, bytes);
  const names = behaviorNamesOf(set);
  for (const { kind, name, definedBy } of searchNames(set, { query: '', modded: true, limit: 20 }).items) {
    assert.equal(judgeName(names, kind, name) === undefined, names.list(kind)!.has(name.toLowerCase()));
    for (const { path } of definedBy) assert.ok(set.tree.get(path));
    assert.ok((names.clipOf(name)?.seconds ?? 1) > 0);
  }
}

/** The index is the same whether the file streams past in pieces or is skipped through. */
function indexedAlike(path: string, bytes: Buffer): void {
  const indexer = indexerFor(path)!;
  const step = 1 + (bytes.length % 61);
  for (let at = 0; at < bytes.length; at += step) indexer.write(bytes.subarray(at, at + step));
  assert.deepEqual(indexer.end(), indexerFor(path)!.sample!(sourceOfBytes(bytes)));
  withNames({ [path]: bytes }, bytes);
}

/** The snapshot that is offered to fill in fits the schema, and leaves no fact missing. */
function resolvesWhenFilledIn(set: ConfigSet) {
  const snapshot = snapshotSchema.parse(listFacts(set, { animation: ANIMATION }).snapshot);
  const { status } = resolveAnimation(set, { animation: ANIMATION, snapshot, trace: true });
  assert.notEqual(status, 'incomplete');
  return status;
}

function valueOf(node: JsonNode): unknown {
  if (node.kind === 'array') return node.items.map(valueOf);
  if (node.kind === 'object')
    return Object.fromEntries(node.members.map(({ key, value }) => [key.value, valueOf(value)]));
  return node.kind === 'null' ? null : node.value;
}

function strictJsonOf(text: string): { value: unknown } | undefined {
  try {
    return { value: JSON.parse(text) };
  } catch {
    return undefined;
  }
}

const FORM = '__formData|A.esp|0x800';
const DOCUMENT = setOf({
  'a.json': {
    a: [1, 2.5, 'three', FORM, null, { b: 4 }],
    ints: { __metaInfo: { typeName: 'JIntMap' }, '-1': 5, 16: [6] },
    forms: { __metaInfo: { typeName: 'JFormMap' }, [FORM]: { b: 7 } },
    loop: '__reference|',
  },
});
const WORLD = {
  actor: { scale: 1, keywords: [] },
  target: { position: { z: 1 } },
  form: { type: 'WEAP', keywords: [] },
};

export const TARGETS: Record<string, (bytes: Buffer) => void | Promise<void>> = {
  /** It accepts what `JSON.parse` accepts, with the same value. */
  json(bytes) {
    const text = textOf(bytes);
    const { root, problems } = parseJson(text);
    for (const { start, end } of problems) assert.ok(start >= 0 && start <= end && start <= text.length);
    if (text.split(/[[{]/).length > MAX_JSON_DEPTH / 2) return;
    const expected = strictJsonOf(text);
    assert.equal(problems.length === 0, expected !== undefined);
    if (expected) assert.deepEqual(valueOf(root!), expected.value);
  },

  /** ASCII case never matters, and an answer's spelling of a form reads back as that form. */
  identifier(bytes) {
    const text = textOf(bytes);
    const form = parseIdentifier(text);
    assert.equal(parseIdentifier(text.replace(/[a-z]/g, (letter) => letter.toUpperCase())).key, form.key);
    if (form.kind !== 'local') return;
    assert.ok(Number.isInteger(form.id) && form.id >= 0 && form.id <= 0xffffff);
    assert.equal(parseIdentifier(spellForm(form.plugin, form.id)).key, form.key);
  },

  /** A path that is let through stays inside the mod's folder on Windows. */
  'file-path'(bytes) {
    const path = unlessRefused(['invalid-path'], () => cleanPath(textOf(bytes)));
    if (path === undefined) return;
    assert.equal(cleanPath(path), path);
    assert.equal(win32.resolve('C:\\mod', path), `C:\\mod\\${path.replaceAll('/', '\\')}`);
  },

  /** A miss has a reason, and what a setter wrote is found at the same path, unless it warned. */
  'jc-path'(bytes) {
    const query = { document: 'a.json', path: textOf(bytes) };
    const solved = solve(DOCUMENT, query);
    assert.ok(solved.found || solved.reason?.message);
    const edit = { path: query.path, as: 'int' as const, value: 12345, createMissingKeys: true };
    const edited = unlessRefused(['invalid-request'], () => solveSetters(DOCUMENT, { ...query, edits: [edit] }));
    if (edited?.results[0]!.success && !edited.results[0].warnings.some(({ code }) => code === 'ambiguous-json'))
      assert.equal(solve(setOf({ 'a.json': edited.file.content }), query).value, 12345);
  },

  /** The rules refuse exactly what cannot be solved in, and each listed path leads to its value. */
  'jc-document'(bytes) {
    const document = 'SKSE/Plugins/JCData/a.json';
    const set = setOf({ [document]: bytes });
    const { refused } = checked(set, bytes);
    const children = unlessRefused(['file-refused'], () => documentChildren(set, { document, limit: 5 }));
    assert.equal(children === undefined, refused);
    for (const { path, type } of children?.items ?? []) {
      if (path === null) continue;
      const solved = unlessRefused(['work-limit', 'limit-exceeded'], () => solve(set, { document, path }));
      assert.equal(solved?.type ?? type, type);
    }
  },

  /** The edited text reads as the setter leaves the containers, unless it warned. Form feeds part text, path and value. */
  'jc-setter'(bytes) {
    const [text = '', path = '', value = '[0.1]'] = textOf(bytes).split('\f');
    const [root, stored] = [readText(text).root, readText(value).root];
    if (!root || !stored) return;
    const edits = [{ path, as: 'object' as const, value, createMissingKeys: true }];
    const request = { document: 'a.json', edits };
    const edited = unlessRefused(['work-limit'], () => solveSetters(setOf({ 'a.json': text }), request));
    if (!edited) return;
    const { success, reason, warnings } = edited.results[0]!;
    const plan = planAssignment(root, path, stored, true, UNKNOWN_ORDER);
    assert.equal(success || reason?.code === 'not-writable', !(plan instanceof Miss));
    if (plan instanceof Miss || !success) return assert.equal(edited.file.content, text);
    if (warnings.some(({ code }) => code === 'ambiguous-json')) return;
    if (plan.container.kind === 'JArray') plan.container.values[plan.container.slotOf(plan.key)] = plan.value;
    else plan.container.set(plan.key, plan.value);
    assert.ok(sameGraph(root, readText(edited.file.content).root!), edited.file.content);
  },

  /** A save that loads is written in a form that loads too. The bytes are its content, since a checksum guards that. */
  async 'jc-save'(bytes) {
    const content = deflateRawSync(bytes).toString('base64url');
    const calls = [{ call: 'JDB.solveInt', args: ['.a[0]'] }, { wait: 20 }];
    const load = (save: string) => runCalls(DOCUMENT, { save, calls });
    const first = await load(`jcsave2.${sha256Of(content).slice(0, 16)}.${content}`).catch((error) => {
      assert.equal(error.code, 'invalid-save', error);
    });
    if (first) assert.deepEqual((await load(first.save)).results, first.results);
  },

  /** No script makes a mod invalid, line ends change nothing, and a run ends in an answer that tracing leaves alone, or in a stated error. */
  async papyrus(bytes) {
    const set = setOf({ 'Scripts/Source/A.psc': bytes, 'a.json': '{"a": [1]}' });
    assert.ok(checked(set, bytes).valid);
    const text = textOf(bytes);
    const [plain, resaved] = [text, text.replace(/\r\n?|\n/g, '\r\n')].map((each) => parseScript(each));
    assert.equal(resaved.problem?.message, plain.problem?.message);
    const calls = plain.tree?.routines
      .filter(({ parameters }) => parameters.length === 0)
      .map(({ name }) => ({ call: `A.${name.text}` }));
    const run = (trace: boolean) =>
      runCalls(set, { calls: [...(calls ?? [{ papyrus: text }]), { reload: true }], trace }, 100_000).catch((error) => {
        assert.match(error.code, /^(?:invalid-call|script-limit|work-limit|limit-exceeded)$/, error);
      });
    const first = await run(false);
    if (first && !/uuid/i.test(text)) assert.deepEqual((await run(true))?.results, first.results);
  },

  /** A preset that the rules refuse never plays. */
  preset(bytes) {
    const set = setOf({ [`${DAF}/animData/M/a.json`]: bytes });
    const { refused } = checked(set, bytes);
    const { winner } = simulate(set, { event: 5, snapshot: WORLD, trace: true });
    assert.ok(!(refused && winner));
  },

  kid: (bytes) => distributed('A_KID.ini', bytes),
  spid: (bytes) => distributed('A_DISTR.ini', bytes),

  /** The rules refuse exactly what cannot be evaluated, and tracing changes no result. */
  variables(bytes) {
    const set = setOf({ [`${DAF}/varData/M/a.json`]: bytes });
    const { refused } = checked(set, bytes);
    const [plain, traced] = [false, true].map((trace) =>
      unlessRefused(['file-refused'], () => evaluateVariables(set, { variables: 'M/a', snapshot: WORLD, trace })),
    );
    assert.equal(plain === undefined, refused);
    assert.deepEqual([traced?.status, traced?.writes], [plain?.status, plain?.writes]);
  },

  /** As a mod's config, a submod's and a user's: a submod is a candidate exactly when nothing is refused. */
  'oar-config'(bytes) {
    const valid = { [`${OAR}/M/config.json`]: { name: 'M' }, [`${OAR}/M/S/config.json`]: { name: 'S', priority: 1 } };
    for (const path of ['M/config.json', 'M/S/config.json', 'M/S/user.json']) {
      const set = setOf({ ...valid, [`${OAR}/M/S/a.hkx`]: '', [`${OAR}/${path}`]: bytes });
      const { refused } = checked(set, bytes);
      assert.equal(oarOf(set).dropped.length, refused ? 1 : 0);
      resolvesWhenFilledIn(set);
    }
  },

  /** No text drops the folder, and its conditions mean the same when they are written as JSON. */
  'dar-conditions'(bytes) {
    const files = { [`${DAR}/5/_conditions.txt`]: bytes, [`${DAR}/5/a.hkx`]: '' };
    const set = setOf(files);
    assert.ok(!checked(set, bytes).refused);
    const conditions = conditionsAsJson(oarOf(set).submods[0]!.conditions.map(({ condition }) => condition));
    const rewritten = setOf({ ...files, [`${DAR}/5/user.json`]: { priority: 5, conditions } });
    assert.equal(resolvesWhenFilledIn(rewritten), resolvesWhenFilledIn(set));
  },

  /** The index does not depend on how the bytes arrive, and every form in it can be described. */
  plugin(bytes) {
    const path = bytes.toString('latin1', 0, 4) === 'BTDX' ? 'A - Main.ba2' : 'A.esp';
    const set = setOf({ [path]: bytes });
    const indexer = indexerFor(path)!;
    const step = 1 + (bytes.length % 61);
    for (let at = 0; at < bytes.length; at += step) indexer.write(bytes.subarray(at, at + step));
    assert.ok(Buffer.from(indexer.end()).equals(set.tree.get(path)!.index!));
    for (const { message } of validate(set).diagnostics) assert.ok(message);
    listPlugins(set, { limit: 5 });
    for (const { id } of searchForms(set, { query: '', limit: 10 }).items) assert.equal(describeForm(set, id).id, id);
  },

  /** Lists name nothing twice and read the same in UTF-16 with CRLF, and a mod put on top changes no other. */
  profile(bytes) {
    const text = textOf(bytes);
    const resaved = textOf(Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'));
    const [plugins = '', order] = text.split('\f');
    const mods = enabledMods(text);
    for (const names of [mods, activePlugins(plugins, order)]) {
      assert.equal(new Set(names.map(foldPath)).size, names.length);
      assert.ok(!names.includes(''));
    }
    assert.deepEqual(enabledMods(resaved), mods);
    assert.deepEqual(parseQtIni(resaved), parseQtIni(text));
    const others = mods.filter((name) => foldPath(name) !== 'fix');
    assert.deepEqual(enabledMods(withModOnTop(bytes, 'Fix')), [...others, 'Fix']);
  },

  /** An `.hkx`, loose. */
  havok: (bytes) => indexedAlike(ROOT_GRAPH, bytes),

  bsa: (bytes) => indexedAlike('Skyrim - Animations.bsa', bytes),

  'nemesis-patch': (bytes) => withNames({ 'Nemesis_Engine/mod/a/0_master/#0106.txt': bytes }, bytes),

  'pandora-patch': (bytes) => withNames({ 'Pandora_Engine/mod/a/patches/0_master.xml': bytes }, bytes),

  injector: (bytes) => withNames({ 'SKSE/Plugins/BehaviorDataInjector/A_BDI.json': bytes }, bytes),

  'fnis-list': (bytes) => withNames({ 'meshes/actors/character/animations/A/FNIS_A_List.txt': bytes }, bytes),

  /** It is read, or refused as an installer. */
  fomod(bytes) {
    unlessRefused(['installer-invalid', 'limit-exceeded'], () => readModuleConfig(textOf(bytes)));
  },
};
