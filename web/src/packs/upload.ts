// An uploaded pack joins the project's pack of the same name, so that no block vanishes.
import { t } from '../i18n';
import { ask } from '../views/ask';
import { readPack, writePack } from './format';
import type { BlockJson, Pack } from './format';
import { faultOf } from './test_compile';

function namesake(pack: Pack, { type }: BlockJson): BlockJson | undefined {
  return pack.blocks.find((each) => each.type === type);
}

/** Null if the user cancels. */
async function merged(own: Pack, uploaded: Pack): Promise<Pack | null> {
  const differing = own.blocks.filter(
    (each) => JSON.stringify(namesake(uploaded, each) ?? each) !== JSON.stringify(each),
  );
  const answer =
    differing.length === 0
      ? 'keep'
      : await ask(
          t('Replace blocks of “{name}”?', { name: own.name }),
          t('The file has other versions of these blocks. All other blocks stay.'),
          [
            { value: 'keep', label: t('Keep mine'), style: 'primary' },
            { value: 'replace', label: t('Replace'), style: 'danger' },
          ],
          differing.map(({ type }) => type).join('\n'),
        );
  if (!answer) return null;
  const kept = own.blocks.map((each) =>
    answer === 'keep' ? each : (namesake(uploaded, each) ?? each),
  );
  const added = uploaded.blocks.filter((each) => !namesake(own, each));
  return { ...uploaded, ...own, blocks: [...kept, ...added] };
}

async function requireSound(packs: string[], text: string): Promise<void> {
  const fault = await faultOf([...packs.filter(readPack), text]);
  if (fault) throw new Error(fault);
}

/** The project's packs with the uploaded one, or null if the user cancels. */
export async function withUpload(packs: string[], text: string): Promise<string[] | null> {
  const uploaded = readPack(text);
  const index = packs.findIndex((each) => uploaded && readPack(each)?.name === uploaded.name);
  const others = packs.filter((_, at) => at !== index);
  await requireSound(others, text);
  const own = readPack(packs[index] ?? '');
  if (!own || !uploaded) return [...packs, text];
  const pack = await merged(own, uploaded);
  if (!pack) return null;
  await requireSound(others, writePack(pack));
  return [...others, writePack(pack)];
}
