// Raw text runs as native code, so text that came from elsewhere needs the user's consent.
import { get, update } from 'idb-keyval';
import { blocksIn } from '../blocks/unknown';
import { typeOf } from '../blocks/xml';
import { parseXml } from './xml_text';

const KEY = 'approved texts';
const MAX_APPROVED = 500;
/** Any other build option can define a macro, and so bring in code. */
const HARMLESS_OPTIONS = /^(\s*-(cl-[\w=.-]+|w|Werror))*\s*$/;
/** Options that the program works out may differ between projects that look alike. */
const COMPUTED = 'build options: ';

function fieldsIn(element: Element): Element[] {
  return [...element.querySelectorAll('field, title')];
}

function textsOf(block: Element): string[] {
  const type = typeOf(block);
  if (type.startsWith('raw_')) {
    return fieldsIn(block)
      .filter(
        (field) =>
          field.parentElement === block &&
          !['TYPE', 'SIDE'].includes(field.getAttribute('name') ?? ''),
      )
      .map((field) => field.textContent);
  }
  const socket = type === 'build_options' ? block.querySelector(':scope > value') : null;
  if (!socket) return [];
  const options = fieldsIn(socket).map((field) => field.textContent);
  if (blocksIn(socket).some((each) => typeOf(each) !== 'text'))
    return [COMPUTED + options.join(' … ')];
  return options.filter((text) => !HARMLESS_OPTIONS.test(text));
}

/** Disabled blocks and covered shadows count, since one move brings them into play. */
function sourceTextsIn(xml: string): string[] {
  return /"(raw_|build_options)/.test(xml) ? blocksIn(parseXml(xml)).flatMap(textsOf) : [];
}

async function unapproved(texts: string[]): Promise<string[]> {
  const approved = await get<string[]>(KEY).catch(() => undefined);
  return [...new Set(texts)].filter((text) => !approved?.includes(text));
}

/** Its XML is always as the editor saves it. */
export class Trust {
  /** What came into the open project from elsewhere. It may have been edited since. */
  suspects: string[] = [];
  /** Of every project since the page loaded, since Redo, the clipboard and the bin bring blocks back. */
  private readonly foreign = new Set<string>();

  /** `before` is the project that the XML was loaded over, if it is the same project. */
  noteLoaded(xml: string, before = ''): void {
    const known = sourceTextsIn(before);
    for (const text of sourceTextsIn(xml)) if (!known.includes(text)) this.foreign.add(text);
    this.noteEdited(xml);
  }

  noteEdited(xml: string): void {
    const present =
      this.foreign.size > 0 ? sourceTextsIn(xml).filter((text) => this.foreign.has(text)) : [];
    this.suspects = [...new Set([...this.suspects, ...present])];
  }

  /** For a draft that this browser kept, whose other text is the user's own. */
  resume(xml: string, suspects: string[]): void {
    const isClear = suspects.length === 0;
    for (const text of isClear ? sourceTextsIn(xml) : []) this.foreign.delete(text);
    this.suspects = suspects;
  }

  /** What the user must see before this runs. */
  async textsToAskAbout(xml: string): Promise<string[]> {
    this.noteEdited(xml);
    return (await unapproved(this.suspects)).length > 0 ? unapproved(sourceTextsIn(xml)) : [];
  }

  /** If the browser cannot store it, the user is asked again another day. */
  async approve(xml: string): Promise<void> {
    const texts = sourceTextsIn(xml);
    if (texts.length === 0) return;
    for (const text of texts) this.foreign.delete(text);
    this.suspects = [];
    const lasting = texts.filter((text) => !text.startsWith(COMPUTED));
    await update<string[]>(KEY, (old = []) =>
      [...new Set([...lasting, ...old])].slice(0, MAX_APPROVED),
    ).catch(() => undefined);
  }
}
