import { pairKeysOf, pathKeyOf } from '../../../../analysis/identity.ts';
import type { ConfigSet } from '../../../../core/config-set.ts';
import { nameOfFile } from '../../../../core/conflicts/file-name.ts';
import type { Finding } from '../../../../core/conflicts/finding.ts';
import type { Row, Table } from '../../../../core/conflicts/table.ts';
import { listOf, quote } from '../../../../core/diagnostics/wording.ts';
import type { GraphUse } from '../../variables/definition.ts';
import { assumeItRuns, graphUsersOf, placeOfUse, type GraphUser } from './users.ts';

/** A row for each file that writes, with the files that read what it writes. One popular variable makes millions. */
export class LeakTable implements Table {
  readonly certainties = ['certain', 'possible'] as const;
  readonly #users: readonly GraphUser[];
  readonly #readers = new Map<string, GraphUser[]>();
  #byPathKey: ReadonlyMap<string, GraphUser> | undefined;

  constructor(set: ConfigSet) {
    this.#users = graphUsersOf(set);
    for (const user of this.#users) {
      for (const [name, uses] of user.uses) {
        if (uses.some(isRead) && !this.#readers.get(name)?.push(user)) this.#readers.set(name, [user]);
      }
    }
  }

  row(index: number): Row | undefined {
    const writer = this.#users[index];
    if (!writer) return undefined;
    const written = [...writer.uses].filter(([, uses]) => uses.some(isWrite));
    const readers = [...new Set(written.flatMap(([name]) => this.#readers.get(name) ?? []))];
    return {
      length: readers.length,
      partiesAt: (column) => [writer.file, readers[column]!.file],
      findingAt: (column) => leakBetween(writer, readers[column]!),
    };
  }

  find(id: string): Finding | undefined {
    this.#byPathKey ??= new Map(this.#users.map((user) => [pathKeyOf(user.file), user]));
    const [writer, reader] = pairKeysOf(id).map((key) => this.#byPathKey!.get(key));
    return writer && reader && leakBetween(writer, reader);
  }
}

const isRead = ({ access }: GraphUse): boolean => access === 'read';
const isWrite = ({ access }: GraphUse): boolean => access === 'write';

function leakBetween(writer: GraphUser, reader: GraphUser): Finding | undefined {
  if (writer.file.mod === reader.file.mod) return undefined;
  const shared = [...writer.uses]
    .map(([name, uses]) => ({ writes: uses.filter(isWrite), reads: reader.uses.get(name)?.filter(isRead) ?? [] }))
    .filter(({ writes, reads }) => writes.length > 0 && reads.length > 0);
  if (shared.length === 0) return undefined;
  const onOneGraph = shared.some(({ writes, reads }) => writes.some(({ on }) => reads.some((read) => read.on === on)));
  const idle = [writer, reader].filter(({ runs }) => !runs);
  return {
    kind: 'graph-leak',
    certainty: onOneGraph && idle.length === 0 ? 'certain' : 'possible',
    parties: [writer.file, reader.file],
    describe() {
      const names = listOf(shared.map(({ writes }) => quote(writes[0]!.name)));
      const variables = `the graph variable${shared.length > 1 ? 's' : ''} ${names}`;
      return {
        message:
          `${nameOfFile(writer.file)} writes ${variables}, which ${nameOfFile(reader.file)} reads. ` +
          "A value stays after its animation ends, so one mod's animation changes the other's.",
        assumptions: [...idle.map(assumeItRuns), ...(onOneGraph ? [] : ["One event's Target is the other's actor."])],
        places: () =>
          shared.flatMap(({ writes, reads }) => [
            ...writes.map((use) => placeOfUse(writer, use)),
            ...reads.map((use) => placeOfUse(reader, use)),
          ]),
      };
    },
  };
}
