// Small values that the browser remembers. If it has no room, they last as long as the page.

const unstored = new Map<string, string>();

export function recall(name: string): string | null {
  try {
    return unstored.get(name) ?? localStorage.getItem(`blockcl.${name}`);
  } catch {
    return null; // The browser blocks storage.
  }
}

/** Null forgets it. False if the browser could not store it. */
export function remember(name: string, value: string | null): boolean {
  unstored.delete(name);
  try {
    if (value === null) localStorage.removeItem(`blockcl.${name}`);
    else localStorage.setItem(`blockcl.${name}`, value);
    return true;
  } catch {
    if (value !== null) unstored.set(name, value);
    return false;
  }
}
