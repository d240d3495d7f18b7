import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { WHOLE_MOD, type Description, type Finding, type InvolvedFile } from '../../core/conflicts/finding.ts';
import { countOf, listOf, quote } from '../../core/diagnostics/wording.ts';
import { isPackaging } from '../../core/files/kinds.ts';
import { digestOf } from '../../core/files/digest.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import type { Layer, Requirement } from '../../core/files/tree.ts';

const NAMED_FILES = 3;

/** One finding for each mod and each mod that it lists. What those require in turn shows once they are added. */
export function* missingRequirements(set: ConfigSet): Generator<Finding> {
  for (const patch of set.tree.layers) {
    for (const [index, requirement] of (patch.requires ?? []).entries()) {
      if (positionOf(set, patch, requirement) !== undefined) continue;
      yield {
        kind: 'missing-requirement',
        certainty: 'certain',
        parties: [wholeOf(patch)],
        subject: JSON.stringify([patch.mod, requirement?.mod ?? index]),
        describe: () => describeMissing(patch, requirement),
      };
    }
  }
}

/** A required mod is there, but not as the patch was checked with it: in that version, and beneath the patch. */
export function* requirementMismatches(set: ConfigSet): Generator<Finding> {
  const { layers } = set.tree;
  for (const [position, patch] of layers.entries()) {
    for (const requirement of patch.requires ?? []) {
      const at = positionOf(set, patch, requirement);
      if (!requirement || at === undefined) continue;
      const base = layers[at]!;
      const mismatch = (what: string, parties: Layer[], description: Description): Finding => ({
        kind: 'requirement-mismatch',
        certainty: 'certain',
        parties: parties.map(wholeOf),
        subject: JSON.stringify([patch.mod, base.mod, what]),
        describe: () => description,
      });
      // A fix knows the very files that it was made from, and is stale only if those change.
      if (base.version !== requirement.version && !patch.adjusts) {
        const [wanted, present] = [quote(requirement.version), quote(base.version ?? '')];
        yield mismatch('version', [patch, base], {
          message: `${patch.mod} is made for version ${wanted} of ${base.mod}, but the pack has version ${present}.`,
          advice: `Use version ${wanted} of ${base.mod}, or a version of ${patch.mod} that is made for ${present}.`,
        });
      }
      const lost = at > position ? pathsLost(patch, base) : [];
      if (lost.length > 0) {
        const files = `${countOf(lost.length, 'file')} of ${patch.mod}: ${listOf(lost.map(quote), 'and', NAMED_FILES)}`;
        yield mismatch('order', [base, patch], {
          message: `${patch.mod} is made to lie over ${base.mod}, but comes before it. So ${base.mod} replaces ${files}.`,
          advice: `Move ${patch.mod} after ${base.mod}.`,
        });
      }
    }
  }
}

function describeMissing({ mod }: Layer, requirement: Requirement): Description {
  if (!requirement) {
    return {
      message: `${mod} requires a private mod, which is not in this pack.`,
      advice: `Those who may see that mod find it in the list of what ${mod} requires. Add it, or remove ${mod}.`,
    };
  }
  const needed = `version ${quote(requirement.version)} of ${requirement.mod}`;
  if (requirement.takenDown) {
    return {
      message: `${mod} requires ${needed}, which the administrator took down.`,
      advice: `Remove ${mod}, or use a version of it that does not require ${requirement.mod}.`,
    };
  }
  return {
    message: `${mod} requires ${needed}, which is not in this pack.`,
    advice:
      requirement.mod === mod
        ? 'A pack has one version of each mod. Use one that is whole, or publish the two under different names.'
        : `Add ${needed} before ${mod}, or remove ${mod}.`,
  };
}

/** A fix that is being tried repeats the names of the mods that it copies from, so the first of a name counts. */
const positionsOf = perSet(({ tree }) => new Map(tree.layers.map(({ mod }, at) => [mod, at] as const).reverse()));

function positionOf(set: ConfigSet, patch: Layer, requirement: Requirement): number | undefined {
  return requirement && requirement.mod !== patch.mod ? positionsOf(set).get(requirement.mod) : undefined;
}

const hashesByPath = new WeakMap<Layer['files'], ReadonlyMap<string, string>>();

/** Assets count here, since the patch's author has said which mod should win. */
function pathsLost(patch: Layer, { files }: Layer): string[] {
  let hashes = hashesByPath.get(files);
  if (!hashes) hashesByPath.set(files, (hashes = new Map(files.map(({ path, sha256 }) => [foldPath(path), sha256]))));
  return patch.files
    .filter(({ path, sha256 }) => (hashes.get(foldPath(path)) ?? sha256) !== sha256 && !isPackaging(path))
    .map(({ path }) => path);
}

const digests = new WeakMap<Layer['files'], string>();

/** With the digest for its hash, a review ends when any file of the mod changes. */
export function wholeOf({ mod, files }: Layer): InvolvedFile {
  let digest = digests.get(files);
  if (!digest) digests.set(files, (digest = digestOf(files)));
  return { mod, path: WHOLE_MOD, sha256: digest };
}
