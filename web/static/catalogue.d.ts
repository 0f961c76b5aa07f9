// The types of /static/catalogue.js, which web/words.py writes for the box's language.

export const language: string;
export function formOf(count: number): number;
export const messages: Map<string, string[]>;
