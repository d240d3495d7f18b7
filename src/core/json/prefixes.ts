/** One character of the prefixes that are alike up to it. */
interface Link<Tag> {
  readonly code: number;
  next: Link<Tag> | undefined;
  /** What another prefix has in this character's place. */
  readonly other: Link<Tag> | undefined;
  /** Set if a prefix ends here. */
  tag: Tag | undefined;
}

const MAX_LINKS = 65_536;
/** Printable ASCII that a JSON string holds without an escape. */
const PLAIN = /^[ !#-[\]-~]+$/;

/** Recognises how a string starts, in place and in one pass, however many starts are known. */
export class Prefixes<Tag extends { readonly prefix: string }> {
  readonly #head: Link<Tag> = { code: -1, next: undefined, other: undefined, tag: undefined };
  #links = 0;

  /** It is only a shortcut, so it passes over a prefix that is not plain, or one too many. */
  add(tag: Tag): void {
    const { prefix } = tag;
    if (this.#links + prefix.length > MAX_LINKS || !PLAIN.test(prefix)) return;
    let last = this.#head;
    for (let at = 0; at < prefix.length; at++) {
      const code = prefix.charCodeAt(at);
      let link = last.next;
      while (link && link.code !== code) link = link.other;
      if (!link) this.#links++;
      last = link ?? (last.next = { code, next: undefined, other: last.next, tag: undefined });
    }
    last.tag = tag;
  }

  /** The shortest that stands at `start`. */
  match(text: string, start: number): Tag | undefined {
    let link = this.#head.next;
    for (let at = start; link !== undefined; at++) {
      const code = text.charCodeAt(at);
      while (link.code !== code) if ((link = link.other) === undefined) return undefined;
      if (link.tag !== undefined) return link.tag;
      link = link.next;
    }
    return undefined;
  }
}
