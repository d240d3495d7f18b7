import { MemberReader } from './members.ts';
import { Refusal, Scanner, type SyntaxProblem } from './scanner.ts';
import { readBlock } from './statements.ts';
import type { Dialect, Script, Statement } from './tree.ts';

export type Parsed<Tree> =
  | { readonly tree: Tree; readonly problem?: undefined }
  | { readonly tree?: undefined; readonly problem: SyntaxProblem };

export function parseScript(text: string): Parsed<Script> {
  return inEitherDialect(text, (tokens) => new MemberReader(tokens).readScript());
}

/** The body of a function, without its header. */
export function parseStatements(text: string): Parsed<readonly Statement[]> {
  return inEitherDialect(text, (tokens) => {
    tokens.skipEmptyLines();
    const body = readBlock(tokens);
    const isCloser = /^(?:end|else)/.test(tokens.kind);
    const hint = isCloser
      ? 'Nothing is open here for it to close.'
      : 'Functions and states belong in a script, which starts with ScriptName.';
    tokens.expect('<end>', 'a statement', hint);
    return body;
  });
}

/** Neither grammar holds the other. The problem is that of the one that gets further. */
function inEitherDialect<Tree>(text: string, read: (tokens: Scanner) => Tree): Parsed<Tree> {
  const attempt = (dialect: Dialect): Parsed<Tree> => {
    try {
      return { tree: read(new Scanner(text, dialect)) };
    } catch (error) {
      if (error instanceof Refusal) return { problem: error.problem };
      throw error;
    }
  };
  const skyrim = attempt('skyrim');
  if (!skyrim.problem) return skyrim;
  const fallout = attempt('fallout4');
  return !fallout.problem || fallout.problem.start > skyrim.problem.start ? fallout : skyrim;
}
