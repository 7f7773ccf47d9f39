// Readings and checkpoints are written whole and read whole, and as compressed JSON take a tenth of the room.
import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';

const QUICKEST = { params: { [constants.ZSTD_c_compressionLevel]: 1 } };

export const packText = (json: string): Buffer => zstdCompressSync(json, QUICKEST);

export const pack = (value: unknown): Buffer => packText(JSON.stringify(value));

export const unpack = <Value>(bytes: Uint8Array): Value =>
  JSON.parse(zstdDecompressSync(bytes).toString()) as Value;
