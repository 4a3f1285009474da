// Where this copy of the app is. Other copies can share its origin, as on an account's GitHub Pages.

/** The address of the site's folder, which is above the release's, with its closing slash. */
export const folder = () => new URL("../..", import.meta.url).href;

/** The name of its database, and how the names of its caches start. */
export const storageName = () => `factorflow:${new URL(folder()).pathname}`;
