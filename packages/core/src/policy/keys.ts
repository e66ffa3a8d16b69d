export const MAX_KEY_LENGTH = 4096;

/** A key that a call reads or writes. */
export interface Key {
  /** As the policy gave it, without the scope. */
  text: string;
  /** Its segments, the scope first. None is empty. */
  path: string[];
  write: boolean;
  /** Set for a key of core's own. These form a tree of their own, which `/` does not overlap. */
  internal?: true;
}

export function parseKey(text: string, write: boolean, scope?: string): Key {
  const segments = text.split('/');
  const path = segments.includes('') ? segments.filter(Boolean) : segments;
  if (scope !== undefined) path.unshift(scope);
  return { text, path, write };
}

/** A key that no policy can name. `id` is one segment, whatever it contains. */
export function internalKey(id: string, write: boolean): Key {
  return { text: '', path: [id], write, internal: true };
}

/** A copy of the keys in a policy's value, or `undefined` if it has the wrong type. */
export function toKeyList(value: unknown): string[] | undefined {
  if (typeof value === 'string') return [value];
  if (!Array.isArray(value)) return undefined;
  return value.findIndex((key) => typeof key !== 'string') < 0 ? value.slice() : undefined;
}

/**
 * A trie of keys. Each node groups calls in four cells: those that read or write its key, and those
 * that read or write below it. So a call meets its conflicts in a few cells along its key's path,
 * however many calls are in them.
 */
export class KeyNode<Cell> {
  readonly parent: KeyNode<Cell> | undefined;
  readonly name: string;
  children: Map<string, KeyNode<Cell>> | undefined;
  writers: Cell | undefined;
  readers: Cell | undefined;
  writersBelow: Cell | undefined;
  readersBelow: Cell | undefined;

  constructor(parent?: KeyNode<Cell>, name = '') {
    this.parent = parent;
    this.name = name;
  }
}

/** The node of a key, made if need be. */
export function nodeAt<Cell>(root: KeyNode<Cell>, key: Key): KeyNode<Cell> {
  let node = root;
  for (const name of key.path) {
    const children = (node.children ??= new Map<string, KeyNode<Cell>>());
    let child = children.get(name);
    if (!child) children.set(name, (child = new KeyNode(node, name)));
    node = child;
  }
  return node;
}

/** Visits each cell whose calls conflict with one of the keys. `nodes` are those of the keys. */
export function forEachConflict<Cell>(
  keys: readonly Key[],
  nodes: readonly KeyNode<Cell>[],
  visit: (cell: Cell, key: Key) => void,
): void {
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i]!;
    const { writersBelow, readersBelow } = nodes[i]!;
    if (writersBelow) visit(writersBelow, key);
    if (readersBelow && key.write) visit(readersBelow, key);
    for (let node = nodes[i]; node; node = node.parent) {
      if (node.writers) visit(node.writers, key);
      if (node.readers && key.write) visit(node.readers, key);
    }
  }
}

/** Replaces each cell that one of the keys belongs in with what `join` returns. */
export function joinCells<Cell>(
  keys: readonly Key[],
  nodes: readonly KeyNode<Cell>[],
  join: (cell: Cell | undefined, key: Key) => Cell,
): void {
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i]!;
    const leaf = nodes[i]!;
    if (key.write) leaf.writers = join(leaf.writers, key);
    else leaf.readers = join(leaf.readers, key);
    for (let node = leaf.parent; node; node = node.parent) {
      if (key.write) node.writersBelow = join(node.writersBelow, key);
      else node.readersBelow = join(node.readersBelow, key);
    }
  }
}

export function someCell<Cell>(node: KeyNode<Cell>, test: (cell?: Cell) => boolean): boolean {
  return (
    test(node.writers) || test(node.readers) || test(node.writersBelow) || test(node.readersBelow)
  );
}

/** Drops a node and its ancestors, as far up as they are unused. */
export function prune<Cell>(leaf: KeyNode<Cell>, isUsed: (cell?: Cell) => boolean): void {
  for (let node = leaf; node.parent && !someCell(node, isUsed); node = node.parent) {
    const children = node.parent.children!;
    if (children.get(node.name) === node) children.delete(node.name);
  }
}
