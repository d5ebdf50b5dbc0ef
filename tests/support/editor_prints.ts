// Prints the list in the .npy file on standard input as the editor shows it, an element a line.
import { readFileSync } from 'node:fs';
import { readNpy, toCsv } from '../../web/src/results/npy';

process.stdout.write(await toCsv(readNpy(new Uint8Array(readFileSync(0)), 1)).text());
