// A reader and a writer of the binary stream that follow docs/binary-stream.md line by line, and
// share nothing with Carom's own. If they and the server disagree, the server or the page is wrong.

import assert from 'node:assert/strict';

const RECORD_KINDS = ['delta', 'keyframe', 'table', 'note'];
const TYPES = 'boolean enum u8 i8 u32 i32 fixed double bytes text object list'.split(' ');
const WIDTHS = { boolean: 8, enum: 8, u8: 8, i8: 8, u32: 32, i32: 32, fixed: 32, double: 64 };

const times = (count, make) => Array.from({ length: count }, make);
const isNumber = (field) => field.type in WIDTHS;
const wrap = (field, value) => BigInt.asUintN(WIDTHS[field.type], value);

class Bits {
  position = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  bit() {
    const byte = this.bytes[this.position >> 3];
    assert.notEqual(byte, undefined, 'A record ends too soon');
    return (byte >> (this.position++ & 7)) & 1;
  }

  bits(count) {
    let value = 0n;
    for (let index = 0; index < count; index++) if (this.bit()) value |= 1n << BigInt(index);
    return value;
  }

  byte() {
    return Number(this.bits(8));
  }

  varint() {
    const byte = this.byte();
    return byte < 128 ? byte : byte - 128 + 128 * this.varint();
  }

  string() {
    return Buffer.from(times(this.varint(), () => this.byte())).toString();
  }

  count() {
    let zeros = 0;
    while (!this.bit()) zeros++;
    return 2 ** zeros + Number(this.bits(zeros)) - 1;
  }

  change() {
    const [sign, shift, span] = [this.bit(), this.count(), this.count()];
    const odd = span === 0 ? 1n : (1n << BigInt(span)) + 2n * this.bits(span - 1) + 1n;
    return (sign ? -odd : odd) << BigInt(shift);
  }

  /** Counts, up to a 0. */
  *counts() {
    for (let count = this.count(); count !== 0; count = this.count()) yield count;
  }
}

function readField(bits) {
  const field = { name: bits.string(), type: TYPES[bits.varint()] };
  if (isNumber(field)) field.order = bits.varint();
  else if (field.type !== 'object') field.capacity = bits.varint();
  if (field.type === 'enum') field.names = times(bits.varint(), () => bits.string());
  if (field.type === 'object' || field.type === 'list') field.fields = readFields(bits);
  return field;
}

const readFields = (bits) => times(bits.varint(), () => readField(bits));

function readTable(bits) {
  assert.equal(bits.varint(), 1, 'The format');
  const [world, mode, rules] = [bits.string(), bits.string(), bits.varint()];
  return { world, mode, rules, fields: readFields(bits) };
}

// What is remembered of some fields is an array with an entry for each: the h of a number, the
// bytes of an array or a text, such an array again for an object, and an array of those for a list.

function readKeyframe(bits, fields) {
  return fields.map((field) => {
    if (isNumber(field)) {
      return times(field.order + 1, () => (bits.bit() ? wrap(field, bits.change()) : 0n));
    }
    if (field.type === 'object') return readKeyframe(bits, field.fields);
    if (field.type === 'list') return times(bits.count(), () => readKeyframe(bits, field.fields));
    return times(bits.count(), () => bits.byte());
  });
}

function blank(fields) {
  return fields.map((field) => {
    if (isNumber(field)) return times(field.order + 1, () => 0n);
    return field.type === 'object' ? blank(field.fields) : [];
  });
}

class Delta {
  constructor(bits) {
    this.bits = bits;
    this.toNextWritten = bits.count();
  }

  /** Gives what `read` gave, if the slot is written. */
  slot(read) {
    if (this.toNextWritten === 0 || --this.toNextWritten > 0) return undefined;
    const held = read();
    this.toNextWritten = this.bits.count();
    return held;
  }

  number(field, h, appended) {
    const guess = h.reduce((sum, part) => sum + part);
    const value = wrap(field, guess + (this.slot(() => this.bits.change()) ?? 0n));
    if (!appended && field.order >= 2) h[2] = wrap(field, value - h[0] - h[1]);
    if (!appended && field.order >= 1) h[1] = wrap(field, value - h[0]);
    h[0] = value;
  }

  array(bytes) {
    const length = this.bits.count();
    while (bytes.length < length) bytes.push(0);
    bytes.length = length;
    let index = 0;
    for (const count of this.bits.counts()) {
      index += count;
      bytes[index - 1] = this.bits.byte();
    }
  }

  list(field, elements) {
    const toAppend = this.slot(() => {
      let index = 0;
      for (const count of this.bits.counts()) {
        index += count - 1;
        elements.splice(index, 1);
      }
      return this.bits.count();
    });
    const kept = elements.length;
    elements.push(...times(toAppend ?? 0, () => blank(field.fields)));
    for (const [index, element] of elements.entries()) {
      this.walk(field.fields, element, index >= kept);
    }
  }

  walk(fields, memory, appended = false) {
    for (const [index, field] of fields.entries()) {
      if (isNumber(field)) this.number(field, memory[index], appended);
      else if (field.type === 'object') this.walk(field.fields, memory[index], appended);
      else if (field.type === 'list') this.list(field, memory[index]);
      else this.slot(() => this.array(memory[index]));
    }
  }
}

const SHOW = {
  boolean: ([pattern]) => pattern !== 0n,
  enum: ([pattern], field) => field.names[Number(pattern)],
  u8: ([pattern]) => Number(pattern),
  u32: ([pattern]) => Number(pattern),
  i8: ([pattern]) => Number(BigInt.asIntN(8, pattern)),
  i32: ([pattern]) => Number(BigInt.asIntN(32, pattern)),
  fixed: ([pattern]) => Number(BigInt.asIntN(32, pattern)) / 256,
  double: ([pattern]) => new Float64Array(BigUint64Array.of(pattern).buffer)[0],
  bytes: (bytes) => [...bytes],
  text: (bytes) => Buffer.from(bytes).toString(),
  object: (memory, field) => show(field.fields, memory),
  list: (elements, field) => elements.map((element) => show(field.fields, element)),
};

function show(fields, memory) {
  const entry = (field, index) => [field.name, SHOW[field.type](memory[index], field)];
  return Object.fromEntries(fields.map(entry));
}

/** The `{ kind, body }` of each record in a message. */
export function* recordsIn(message) {
  const bits = new Bits(message);
  while (bits.position < message.length * 8) {
    const head = bits.varint();
    const [start, size] = [bits.position / 8, head >> 2];
    assert.ok(start + size <= message.length, 'A message ends within a record');
    bits.position += size * 8;
    yield { kind: RECORD_KINDS[head & 3], body: new Bits(message.subarray(start, start + size)) };
  }
}

/** Every `{ tick, state }` in a connection's binary messages, as JSON would give them. */
export function decodeStream(messages) {
  const snapshots = [];
  let [table, memory, tick] = [];
  for (const { kind, body } of messages.flatMap((message) => [...recordsIn(message)])) {
    if (kind === 'table') table = readTable(body);
    if (kind === 'table' || kind === 'note') continue;
    tick = kind === 'keyframe' ? body.varint() : tick + 1;
    if (kind === 'keyframe') memory = readKeyframe(body, table.fields);
    else new Delta(body).walk(table.fields, memory);
    snapshots.push({ tick, state: show(table.fields, memory) });
  }
  return snapshots;
}

/** Takes the keys of a JSON input. */
export function encodeInput({ launch, pause, target, touch, hover, move, move_y, tick }) {
  const flags = [launch, pause, target !== undefined, touch, hover];
  const point = touch ?? hover;
  const bytes = Buffer.alloc(24);
  bytes[0] = 1;
  bytes[1] = flags.reduce((sum, set, bit) => sum + (set ? 1 << bit : 0), 0);
  bytes.writeInt8(move ?? 0, 2);
  bytes.writeInt8(move_y ?? 0, 3);
  for (const [index, value] of [target, point?.x, point?.y].entries()) {
    bytes.writeInt32LE(Math.round((value ?? 0) * 256), 4 + 4 * index);
  }
  bytes.writeBigUInt64LE(BigInt(tick ?? 0), 16);
  return bytes;
}
