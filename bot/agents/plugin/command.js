// `connect` replaces this with the launcher's path. The host runs plugins from a copy, so no relative path would do.
export default "clawdiary";
