// @ts-check
// Sentences for players, in the box's language, as companion/kit/language.py gives them to Python.
// Pass each message as one literal, so that Babel finds it.

import { formOf, language, messages } from "./catalogue.js";

export { language };

/** @typedef {Record<string, string | number>} Fields */

const LOCALE = language === "en" ? "en-GB" : language;

/** @param {string} text @param {Fields} fields */
const filled = (text, fields) => text.replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));

/** A `marked` constant, or the id of a place or a colour. Any other text stays as it is. @param {string} text */
export const translated = (text) => messages.get(text)?.[0] ?? text;

/** A constant that is put through `translated` when it is shown. @param {string} message */
export const marked = (message) => message;

/** @param {string} message @param {Fields} [fields] */
export const say = (message, fields = {}) => filled(translated(message), fields);

/** The number is the field `count`. @param {string} one @param {string} many @param {number} count @param {Fields} [fields] */
export function sayCount(one, many, count, fields = {}) {
  return filled(messages.get(one)?.[formOf(count)] ?? (count === 1 ? one : many), { count, ...fields });
}

/** For a short message that could be translated in two ways. @param {string} context @param {string} message @param {Fields} [fields] */
export function sayAs(context, message, fields = {}) {
  return filled(messages.get(`${context}\x04${message}`)?.[0] ?? message, fields);
}

/** "Peru, Brazil and Congo". @param {string[]} names */
export const listed = (names) => new Intl.ListFormat(LOCALE).format(names);

/** With so many digits after the point. @param {number} value */
export function decimal(value, digits = 1) {
  return value.toLocaleString(LOCALE, { minimumFractionDigits: digits, maximumFractionDigits: digits });
}
