import type { Key } from './lock-keys.ts';

/** A node groups calls in four cells: those that read or write its key, and those that do so below. */
export interface KeyNode<Cell> {
  /** The root of a tree has none, so two trees never meet. */
  readonly parent: KeyNode<Cell> | undefined;
  readonly name: string;
  children?: Map<string, KeyNode<Cell>>;
  writers?: Cell;
  readers?: Cell;
  writersBelow?: Cell;
  readersBelow?: Cell;
}

/** A call meets its conflicts in a few cells along its key's path, however many calls are in them. */
export class KeyTrie<Cell> {
  readonly #roots = new Map<string, KeyNode<Cell>>();

  /** Visits each cell whose calls conflict with one of the keys, the nearest first. */
  forEachConflict(keys: readonly Key[], visit: (cell: Cell, key: Key) => void): void {
    for (const key of keys) {
      if (key.role === 'presence') continue;
      const { nearest, own } = this.#find(key);
      if (own?.writersBelow) visit(own.writersBelow, key);
      if (own?.readersBelow && key.write) visit(own.readersBelow, key);
      for (let node = nearest; node; node = node.parent) {
        if (node.writers) visit(node.writers, key);
        if (node.readers && key.write) visit(node.readers, key);
      }
    }
  }

  /** Replaces each cell that one of the keys belongs in with what `join` returns. */
  join(keys: readonly Key[], join: (cell: Cell | undefined) => Cell): void {
    for (const key of keys) {
      if (key.role === 'probe') continue;
      const own = this.nodeOf(key);
      if (key.write) own.writers = join(own.writers);
      else own.readers = join(own.readers);
      for (let node = own.parent; node; node = node.parent) {
        if (key.write) node.writersBelow = join(node.writersBelow);
        else node.readersBelow = join(node.readersBelow);
      }
    }
  }

  /** Drops the nodes of these keys, as far up as they are not used. */
  prune(keys: readonly Key[], isUsed: (node: KeyNode<Cell>) => boolean): void {
    for (const key of keys) {
      for (let node = this.#find(key).nearest; node && !isUsed(node); node = node.parent) {
        (node.parent?.children ?? this.#roots).delete(node.name);
      }
    }
  }

  /** The node of a key, made if need be. */
  nodeOf({ tree, path }: Key): KeyNode<Cell> {
    let node = this.#childOf(undefined, tree);
    for (const name of path) node = this.#childOf(node, name);
    return node;
  }

  /** The last node that exists on the way to a key. It is the key's `own` if all of them do. */
  #find({ tree, path }: Key): Record<'nearest' | 'own', KeyNode<Cell> | undefined> {
    let nearest = this.#roots.get(tree);
    for (const name of path) {
      const child = nearest?.children?.get(name);
      if (!child) return { nearest, own: undefined };
      nearest = child;
    }
    return { nearest, own: nearest };
  }

  #childOf(parent: KeyNode<Cell> | undefined, name: string): KeyNode<Cell> {
    const children = parent ? (parent.children ??= new Map()) : this.#roots;
    if (!children.has(name)) children.set(name, { parent, name });
    return children.get(name)!;
  }
}
