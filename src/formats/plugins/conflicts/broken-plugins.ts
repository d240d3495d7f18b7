import type { ConfigSet } from '../../../core/config-set.ts';
import { nameOfFile } from '../../../core/conflicts/file-name.ts';
import type { Description, Finding } from '../../../core/conflicts/finding.ts';
import { Reporter } from '../../../core/diagnostics/reporter.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import type { TreeFile } from '../../../core/files/tree.ts';
import { isPluginLoaded } from '../../../core/forms/load-order.ts';
import { reportDamage } from '../check.ts';
import type { Damage } from '../damage.ts';
import type { PluginHeader } from '../header.ts';
import { pluginFilesOf } from '../source.ts';

/** Only the copy that the game gets, and only if the load order has it. */
export function* brokenPlugins(set: ConfigSet): Generator<Finding> {
  for (const { file, index } of pluginFilesOf(set)) {
    const { damage, header } = index?.summary ?? {};
    if (!damage || !isPluginLoaded(file.path, set.loadOrder)) continue;
    yield {
      kind: 'broken-plugin',
      // That limit is Loadstone's, and not the game's.
      certainty: damage.kind === 'too-large' ? 'possible' : 'certain',
      parties: [file],
      describe: () => describe(file, damage, header),
    };
  }
}

function describe(file: TreeFile, damage: Damage, header: PluginHeader | undefined): Description {
  const reporter = new Reporter();
  reportDamage(file.path, damage, header, reporter);
  const { message, hint } = reporter.of(file)[0]!;
  const replaced = file.overwrote?.sha256 === file.sha256 ? undefined : file.overwrote;
  const replacing = replaced ? ` This copy replaces the one from ${replaced.mod}.` : '';
  return {
    message: `${nameOfFile(file)} cannot be read. ${message}${replacing}`,
    advice: hint,
    assumptions: damage.kind === 'too-large' ? [`The game cannot read ${quote(file.path)} either.`] : [],
  };
}
