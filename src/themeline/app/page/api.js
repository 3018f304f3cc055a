// The page's only way to the server, with the types of its answers. Addresses are relative, and so have the token.

/**
 * @typedef {(number | null)[]} Years None, or a first and a last, of which null is open.
 * @typedef {{ search: string, years: Years, filter: string }} Query
 * @typedef {{ title: string, years: Years, types: string[], languages: string[], query: string, group: string }} Settings
 * @typedef {{ name: string, title: string, demo: boolean, bare: boolean, kind: string | null, papers: number | null, changed: number }} Entry
 * @typedef {Entry & { folder: string, settings: Settings, files: { name: string, bytes: number }[], marked: number, unfetched: Query | null, outdated: string[], command: string | null, shell: string }} Study
 * @typedef {{ id: number, study: string | null, label: string, status: string, step: string, left: string, remark: string, done: number, total: number, seconds: number, error: string | null, warnings: string[], awaited: boolean }} Job
 * @typedef {{ types: [string, number][], languages: [string, number][], years: [number, number][] }} Choices
 * @typedef {{ file: string, format: string, records: number, duplicates: number, refused_count: number, completions: number, edges: number, exported?: string, search?: string, filter?: string }} Read
 * @typedef {{ files: Read[], skipped: { file: string, reason: string }[], duplicates: number, excluded: Record<string, number>, routine?: string[], references: number, citations: number }} Account
 * @typedef {{ account: Account, papers: number, coverage: Record<string, number>, choices: Choices, notes: string[], completable: boolean }} Intake
 * @typedef {{ folder: string, version: string, largest: number, tooLarge: string }} About
 */

const GONE = 'themeline is not running. Start it again, and it opens a new tab. All that was saved is kept.';

/** The response, unless it is an error, whose message is then thrown. @param {string} method @param {string} path @param {unknown} [body] */
export async function send(method, path, body) {
  const content = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  // A short text is delivered even if the tab closes meanwhile.
  const keepalive = method === 'PATCH' && typeof content === 'string' && content.length < 15000;
  const response = await fetch(`api/${path}`, { method, body: content, keepalive }).catch(() => null);
  if (!response || response.status === 403) throw new Error(GONE);
  if (!response.ok) throw new Error(await response.json().then(({ error }) => error, () => response.statusText));
  return response;
}

/** @param {string} method @param {string} path @param {unknown} [body] @returns {Promise<any>} */
export const ask = async (method, path, body) => (await send(method, path, body)).json();

/** @type {Map<string, Promise<any>>} */
const slow = new Map();

/** An answer that may wait for the worker. A browser has few connections, so a question is open only once. @param {string} path @param {unknown} version */
export function askOnce(path, version) {
  const key = JSON.stringify([path, version]);
  const answer = slow.get(key) ?? ask('GET', path).finally(() => slow.delete(key));
  slow.set(key, answer);
  return answer;
}

/** For the same reason, calls that come while `act` waits become one more call after it. @param {() => Promise<unknown>} act */
export function oneAtATime(act) {
  let asked = 0;
  return async () => {
    if (asked++) return;
    for (let met = 0; met < asked;) {
      met = asked;
      await act();
    }
    asked = 0;
  };
}

/** @param {{ name: string }} study */
export const at = ({ name }, rest = '') => `studies/${encodeURIComponent(name)}${rest && `/${rest}`}`;
/** The route of one of a study's steps. @param {{ name: string }} study */
export const routeOf = ({ name }, step = '') => `study/${encodeURIComponent(name)}${step && `/${step}`}`;
/** @param {Study} study @returns {Promise<Intake>} */
export const intakeOf = (study) => askOnce(at(study, 'intake'), study.files);
/** @type {Promise<About>} */
export const about = ask('GET', 'about');

/** Saves some settings, and brings the study that the page holds up to date. @param {Study} study @param {Partial<Settings>} changes */
export async function change(study, changes) {
  Object.assign(study, await ask('PATCH', at(study), changes));
}
