// Which input arrays get which of the files that were dropped together.

export interface Offer {
  file: File;
  /** The arrays in it, if it is an archive. */
  members: string[];
}

type Rule = (array: string, offer: Offer) => boolean;

/** `held` gives the name of each array's present file. No file displaces another of these. */
export function matchFiles(
  offers: Offer[],
  arrays: string[],
  held: (array: string) => string | undefined,
): Map<string, File> {
  const matches = new Map<string, File>();
  const free = (): string[] => arrays.filter((array) => !matches.has(array));
  const unmatched = (): Offer[] =>
    offers.filter(({ file }) => ![...matches.values()].includes(file));
  const give = (among: Offer[], most: number, takes: Rule): void => {
    for (const offer of among) {
      const takers = free().filter((array) => takes(array, offer));
      for (const array of takers.slice(0, most)) matches.set(array, offer.file);
    }
  };
  const namesArrays = ({ members }: Offer): boolean =>
    members.some((name) => arrays.includes(name));
  const plain = (): Offer[] => unmatched().filter((offer) => !namesArrays(offer));

  give(offers, Infinity, (array, { file }) => held(array) === file.name);
  give(plain(), 1, (array, { file }) => array === file.name.replace(/\.\w+$/, ''));
  give(offers, Infinity, (array, { members }) => members.includes(array));
  give(plain(), 1, (array) => held(array) === undefined);
  if (offers.length === 1) give(plain(), 1, () => true);
  return matches;
}
