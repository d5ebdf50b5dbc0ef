/** A class name, or any properties of the element. */
type Properties<T> = string | Partial<T>;

/** The page's element with this id, which must be of the given class. */
export function byId(id: string): HTMLElement;
export function byId<T extends HTMLElement>(id: string, kind: new () => T): T;
export function byId(id: string, kind: new () => HTMLElement = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}.`);
  return found;
}

/** Strings among the children become text, never markup. */
export function create<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Properties<HTMLElementTagNameMap[K]> = {},
  ...children: (string | Node)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  if (typeof properties === 'string') element.className = properties;
  else Object.assign(element, properties);
  element.append(...children);
  return element;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function button(
  properties: Properties<HTMLButtonElement>,
  label: string,
  action: () => unknown,
): HTMLButtonElement {
  const element = create('button', properties, label);
  element.type = 'button';
  element.addEventListener('click', action);
  return element;
}

export function onClick(id: string, action: () => unknown): void {
  byId(id, HTMLButtonElement).addEventListener('click', action);
}
