// Prints what hash_report.c gives in a WebAssembly file: node wasm-report.mjs FILE

import { readFileSync } from 'node:fs';

const { exports } = (await WebAssembly.instantiate(readFileSync(process.argv[2]))).instance;
const start = exports.hash_report();
const memory = Buffer.from(exports.memory.buffer);
process.stdout.write(memory.subarray(start, memory.indexOf(0, start)));
