// `connect` replaces this with the tools of the command table, and the place of the model's socket.
export const tools = [];
export const socket = "";
