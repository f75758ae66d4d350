import { get } from 'node:http'
import { afterAll, expect, test } from 'vitest'
import { serveOnLoopback } from './serve.ts'

const server = await serveOnLoopback(async (request) => new Response(new URL(request.url).pathname))
const { origin, port } = new URL(server.url)
afterAll(server.close)

const statusOf = (url, headers = {}) =>
  new Promise((resolve) => get(url, { headers }, (response) => resolve(response.resume().statusCode)))

test('it serves on loopback, and the handler never sees the secret', async () => {
  expect(origin).toMatch(/^http:\/\/127\.0\.0\.1:/)
  expect(await (await fetch(`${server.url}api/x`, { headers: { origin } })).text()).toBe('/api/x')
})

test('it refuses a request without the secret, for another host, or from another origin', async () => {
  expect(await statusOf(`${origin}/api/x`)).toBe(403)
  expect(await statusOf(`${server.url.slice(0, -2)}!/`)).toBe(403)
  expect(await statusOf(server.url, { host: `other.test:${port}` })).toBe(403)
  expect(await statusOf(server.url, { origin: 'http://other.test' })).toBe(403)
})

test("the address on a browser's command line works once", async () => {
  expect((await fetch(server.ticketUrl)).url).toBe(server.url)
  expect(await statusOf(server.ticketUrl)).toBe(403)
})
