// Small choices that the browser remembers, if it has room.

export function recall(name: string): string | null {
  return localStorage.getItem(`blockcl.${name}`);
}

/** Null forgets it. */
export function remember(name: string, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(`blockcl.${name}`);
    else localStorage.setItem(`blockcl.${name}`, value);
  } catch {
    // Losing a choice is better than losing the editor.
  }
}
