// Fills values into a message, in this much of ICU's MessageFormat:
//
//     {name}    {place, ordinal}    {n, plural, =0 {No guests} one {# guest} other {# guests}}
//     {place, selectordinal, one {#st} other {#th}}
//
// A value is a number, a text, or a list of texts. The build has checked each catalogue's syntax.

/**
 * @typedef {number | string | string[]} Value
 * @typedef {Record<string, Value> | ((name: string) => Value | undefined)} Values
 * `language` is the message's, and `locale` the reader's. `isolates` says that even a text from
 * left to right must be kept from moving the words around it.
 * @typedef {{language: string, locale: Intl.Locale, isolates: boolean,
 *   ordinal: (place: number) => string}} Style
 */

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefe\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** @type {Record<string, any>} */
const formatters = {};

/**
 * Making one of Intl's objects takes far longer than using it, and captions are made in every frame.
 * @template Formatter
 * @param {new (tag: any, options?: any) => Formatter} Kind @param {unknown} tag
 * @param {string} [type] @returns {Formatter}
 */
export const intl = (Kind, tag, type) =>
  (formatters[`${Kind.name}${tag}${type}`] ??= new Kind(tag, { type }));

/** @param {string} message @param {Values} values @param {Style} style */
export function formatMessage(message, values, { language, locale, isolates, ordinal }) {
  const tokens = message.split(/([{}#])/).reverse();

  /** @param {Value} value @returns {string} */
  function write(value) {
    if (typeof value === 'number') return intl(Intl.NumberFormat, locale).format(value);
    if (Array.isArray(value)) return intl(Intl.ListFormat, locale).format(value.map(write));
    const isolated =
      value && !value.startsWith('\u2068') && (isolates || RIGHT_TO_LEFT.test(value));
    return isolated ? `\u2068${value}\u2069` : value;
  }

  /** Reads up to a closing brace, which it takes too. @param {Value} count what "#" stands for */
  function part(count) {
    let text = '';
    for (let token = tokens.pop(); token !== undefined && token !== '}'; token = tokens.pop()) {
      text += token === '{' ? placeholder() : token === '#' ? write(count) : token;
    }
    return text;
  }

  /** @returns {string} */
  function placeholder() {
    let [name, kind, form] = `${tokens.pop()}`.trim().split(/\s*,\s*/);
    const value = (typeof values === 'function' ? values(name) : values[name]) ?? '';
    /** @type {Record<string, string>} */
    const forms = {};
    for (; tokens.pop() === '{'; form = `${tokens.pop()}`.trim()) forms[form] = part(value);
    if (kind === 'ordinal') return ordinal(Number(value));
    if (!('other' in forms)) return write(value);
    const rules = intl(Intl.PluralRules, language, kind === 'plural' ? 'cardinal' : 'ordinal');
    return forms[`=${value}`] ?? forms[rules.select(Number(value))] ?? forms.other;
  }

  return part('#');
}
