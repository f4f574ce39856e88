/** The parts of an OpenAPI 3.1 document that the page shows. */

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string | string[]} [type]
 * @property {string} [description]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {Schema} [items]
 * @property {Schema[]} [oneOf]
 * @property {Schema[]} [anyOf]
 * @property {Schema[]} [allOf]
 * @property {unknown[]} [enum]
 * @property {unknown} [default]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {unknown[]} [examples]
 */

/** @typedef {{summary?: string, value: unknown}} Example */
/** @typedef {{schema?: Schema, example?: unknown, examples?: Record<string, Example>}} Media */
/** @typedef {{$ref?: string, description?: string, content?: Record<string, Media>}} Body */
/** @typedef {{summary?: string, description?: string, requestBody?: Body, responses: Record<string, Body>}} Operation */

/**
 * @typedef {object} OpenApi
 * @property {{title: string, version: string, description?: string}} info
 * @property {Record<string, Record<string, Operation>>} paths
 * @property {{schemas?: Record<string, Schema>, responses?: Record<string, Body>}} [components]
 */

/** @param {string} reference */
export function nameOf(reference) {
  return reference.slice(reference.lastIndexOf("/") + 1);
}

/**
 * Follows references, and merges the parts of an `allOf` into one schema.
 * @param {OpenApi} api
 * @param {Schema} schema
 * @returns {Schema}
 */
export function resolve(api, { $ref, allOf = [], ...own }) {
  const target = $ref && api.components?.schemas?.[nameOf($ref)];
  const parts = [...(target ? [target] : []), ...allOf].map((part) => resolve(api, part));
  return [...parts, own].reduce((merged, part) => ({
    ...merged,
    ...part,
    properties: { ...merged.properties, ...part.properties },
    required: [...(merged.required ?? []), ...(part.required ?? [])],
  }));
}

/**
 * @param {OpenApi} api
 * @param {Media} media
 * @returns {Required<Example>[]}
 */
export function examplesOf(api, { schema = {}, example, examples }) {
  if (examples)
    return Object.entries(examples).map(([name, { summary, value }]) => ({
      summary: summary || name,
      value,
    }));
  const values = example === undefined ? (resolve(api, schema).examples ?? []) : [example];
  return values.map((value, index) => ({ summary: `Example ${index + 1}`, value }));
}
