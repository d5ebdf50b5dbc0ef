// Fits the uses of a block to its new definition. What the user has put into them stays.
import { typeOf } from '../blocks/xml';
import { t } from '../i18n';
import { parseXml } from '../project/xml_text';
import { draftFrom, hasName, isTicked } from './draft';
import type { Draft } from './draft';
import { blocksOf, readPack, writePack } from './format';
import type { BlockJson, PartJson } from './format';
import { bodyText } from './from_function';

/** How the form has changed one block. */
export interface Renaming {
  from: string;
  to: string;
  /** The new names of its fields and sockets, by their old ones. */
  parts: Map<string, string>;
}

function partsByName(draft: Draft): Map<string, PartJson> {
  return new Map(draft.parts.filter(hasName).map(({ json }) => [json.name ?? '', json]));
}

function startOf(part: PartJson): string {
  if (part.type === 'field_checkbox') return isTicked(part) ? 'TRUE' : 'FALSE';
  if (part.type === 'field_input') return part.text ?? '';
  return String(part.options?.[0]?.[1] ?? part.value ?? part.default ?? 0);
}

/** A choice goes by its value, or else by its label. Undefined if the field cannot hold it. */
function carriedOver(text: string, old: PartJson, part: PartJson): string | undefined {
  if (part.type === 'field_checkbox') return old.type === part.type ? text : undefined;
  if (!part.options) return text;
  const label = old.options?.find(([, value]) => value === text)?.[0];
  const choice =
    part.options.find(([, value]) => value === text) ??
    part.options.find(([each]) => each === label);
  return choice?.[1];
}

function misfit(type: string): Error {
  return new Error(
    t('The project uses the block “{type}” in a way that would no longer fit. Change that first.', {
      type,
    }),
  );
}

export class Refit {
  /** A line for each value that has no place any more. */
  readonly losses = new Set<string>();
  private readonly before: Map<string, Draft>;
  private readonly after: Map<string, Draft>;

  constructor(
    oldPacks: string[],
    packs: string[],
    private readonly renaming?: Renaming,
  ) {
    const byType = (texts: string[]): Map<string, Draft> =>
      new Map(texts.flatMap(blocksOf).map((each) => [each.type, draftFrom(each, '')]));
    this.before = byType(oldPacks);
    this.after = byType(packs);
  }

  /** Throws rather than drop the user's blocks. */
  uses(root: Element): void {
    for (const use of root.querySelectorAll('block, shadow')) {
      const old = this.before.get(typeOf(use));
      if (old) this.use(use, old);
    }
  }

  /** The pack, with the uses in its blocks' functions fitted too. */
  pack(text: string): string {
    const pack = readPack(text);
    const changed = pack?.blocks.filter(this.body.bind(this)) ?? [];
    return pack && changed.length > 0 ? writePack(pack) : text;
  }

  private body({ body }: BlockJson): boolean {
    if (!body?.xml || !this.renaming || !body.xml.includes(this.renaming.from)) return false;
    const root = parseXml(body.xml);
    const before = bodyText(root);
    this.uses(root);
    if (bodyText(root) === before) return false;
    body.xml = bodyText(root);
    return true;
  }

  private use(use: Element, old: Draft): void {
    const renaming = old.type === this.renaming?.from ? this.renaming : undefined;
    const draft = this.after.get(renaming?.to ?? old.type);
    if (!draft)
      throw new Error(
        t('The project still uses the block “{type}”. Delete its uses first.', { type: old.type }),
      );
    if ((old.result === null) !== (draft.result === null)) throw misfit(old.type);
    if (draft.isLast && use.querySelector(':scope > next')) throw misfit(old.type);
    use.setAttribute('type', draft.type);
    const [oldParts, parts] = [partsByName(old), partsByName(draft)];
    const taken = new Set(renaming?.parts.values());
    for (const child of use.querySelectorAll(':scope > :is(field, value, statement)')) {
      const name = child.getAttribute('name') ?? '';
      const newName = renaming?.parts.get(name) ?? (taken.has(name) ? '' : name);
      const oldPart = oldParts.get(name);
      if (oldPart && !this.move(child, oldPart, parts.get(newName))) this.drop(child, old, oldPart);
    }
  }

  private move(child: Element, old: PartJson, part: PartJson | undefined): boolean {
    const isField = child.localName === 'field';
    if (!part?.type.startsWith(isField ? 'field' : `input_${child.localName}`)) return false;
    const text = isField ? carriedOver(child.textContent, old, part) : '';
    if (text === undefined) return false;
    if (isField) child.textContent = text;
    child.setAttribute('name', part.name ?? '');
    return true;
  }

  private drop(child: Element, { type }: Draft, old: PartJson): void {
    if (child.querySelector('block')) throw misfit(type);
    const text = (child.querySelector('field') ?? child).textContent.trim();
    const label = old.options?.find(([, value]) => value === text)?.[0];
    // A choice that is gone would turn into another, even if it was the first.
    if (old.options || (text !== '' && text !== startOf(old)))
      this.losses.add(`${type}: ${old.name ?? ''} = ${typeof label === 'string' ? label : text}`);
    child.remove();
  }
}
