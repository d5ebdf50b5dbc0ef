// An array as the runtime sends it: a .npy file in row order.

export type Value = number | bigint;

export interface ResultArray {
  /** Of 1 to 3 dimensions, without the lanes. */
  shape: number[];
  length: number;
  /** The names of an element's lanes or fields; one empty name for a plain number. */
  parts: string[];
  /** NumPy's code for each part, such as "f4". */
  kinds: string[];
  isRecord: boolean;
  at(element: number, part: number): Value;
}

type Reader = (view: DataView, offset: number, isLittle: boolean) => Value;

const READERS: Record<string, Reader> = {
  b1: (view, at) => view.getUint8(at),
  i1: (view, at) => view.getInt8(at),
  u1: (view, at) => view.getUint8(at),
  i2: (view, at, isLittle) => view.getInt16(at, isLittle),
  u2: (view, at, isLittle) => view.getUint16(at, isLittle),
  i4: (view, at, isLittle) => view.getInt32(at, isLittle),
  u4: (view, at, isLittle) => view.getUint32(at, isLittle),
  i8: (view, at, isLittle) => view.getBigInt64(at, isLittle),
  u8: (view, at, isLittle) => view.getBigUint64(at, isLittle),
  f4: (view, at, isLittle) => view.getFloat32(at, isLittle),
  f8: (view, at, isLittle) => view.getFloat64(at, isLittle),
};

function laneName(lane: number, lanes: number): string {
  if (lanes === 1) return '';
  return lanes <= 4 ? 'xyzw'.charAt(lane) : `s${lane.toString(16)}`;
}

/** The file cannot tell lanes from a last dimension, so `rank` does. */
export function readNpy(bytes: Uint8Array, rank: number): ResultArray {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [headerStart, headerLength] =
    bytes[6] === 1 ? [10, view.getUint16(8, true)] : [12, view.getUint32(8, true)];
  const start = headerStart + headerLength;
  const header = new TextDecoder().decode(bytes.subarray(headerStart, start));
  const sizes = (header.slice(header.lastIndexOf('(')).match(/\d+/g) ?? []).map(Number);
  const fields = [...header.matchAll(/\('([^']*)', '(.)(\w\d)'\)/g)];
  const [, order, kind = ''] = /^\{'descr': '(.)(\w\d)'/.exec(header) ?? [];
  const lanes = Array.from({ length: sizes[rank] ?? 1 }, (_, lane) =>
    laneName(lane, sizes[rank] ?? 1),
  );
  const isRecord = order === undefined;
  const kinds = isRecord ? fields.map((field) => field[3] ?? '') : lanes.map(() => kind);
  const unescape = (name = ''): string =>
    name.replace(/\\x(..)/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

  const isLittle = (order ?? fields[0]?.[2]) !== '>';
  const readers = kinds.map((each) => READERS[each]);
  let stride = 0;
  const offsets = kinds.map((each) => (stride += Number(each[1])) - Number(each[1]));
  const shape = sizes.slice(0, rank);
  return {
    shape,
    length: shape.reduce((product, size) => product * size, 1),
    parts: isRecord ? fields.map((field) => unescape(field[1])) : lanes,
    kinds,
    isRecord,
    at: (element, part) =>
      readers[part]?.(view, start + element * stride + (offsets[part] ?? 0), isLittle) ?? NaN,
  };
}

/**
 * With the fewest digits that read back as the same value, as the program prints it. JavaScript
 * does that itself only for doubles. tests/run/test_common_rules.py compares the two.
 */
export function formatValue(array: ResultArray, element: number, part: number): string {
  const value = array.at(element, part);
  if (array.kinds[part] !== 'f4' || typeof value !== 'number') return String(value);
  // Wherever fewer than 6 would do for a normal float, those 6 end in zeros.
  for (let digits = Math.abs(value) < 2 ** -126 ? 1 : 6; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(Number(value.toPrecision(9)));
}

/** As --out writes it. */
export function toCsv(array: ResultArray): Blob {
  const columns = array.shape.length === 1 ? 1 : (array.shape.at(-1) ?? 1);
  const lines: string[] = [];
  for (let first = 0; first < array.length; first += columns) {
    const cells = Array.from({ length: columns }, (_, column) =>
      array.parts.map((_name, part) => formatValue(array, first + column, part)),
    );
    lines.push(`${cells.flat().join(',')}\n`);
  }
  return new Blob([lines.join('')], { type: 'text/csv' });
}
