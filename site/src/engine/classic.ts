// Pyodide refuses a classic worker, which it recognises by importScripts, because it could not
// load its modules there. Ours are bundled, so it loads none. Import this before Pyodide.
Object.assign(globalThis, { importScripts: undefined });
