// Node has no file locks, and a lock file would outlive a killed process. These locks end with their process.
import { constants } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { createServer, type Server } from "node:net";

/** @internal */
export interface LockedFile {
  handle: FileHandle;
  close(): Promise<void>;
}

/** With this flag, `open` itself takes a lock on macOS and the BSDs. */
const O_EXLOCK = 0x20;
const LOCKS_ON_OPEN = ["darwin", "freebsd", "netbsd", "openbsd"].includes(process.platform);
/** Versions of Node differ in whether they pad a shorter name. */
const SOCKET_NAME_LENGTH = 107;

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** Elsewhere the lock is a name that only one process can listen on. It is no file, and no network address. */
function claimName(name: string): Promise<Server> {
  const path = process.platform === "win32" ? `\\\\.\\pipe\\${name}` : `\0${name}`.padEnd(SOCKET_NAME_LENGTH, "-");
  return new Promise((resolve, reject) => {
    const server = createServer((socket) => socket.destroy()).on("error", reject);
    server.listen({ path, exclusive: true }, () => resolve(server.unref()));
  });
}

/**
 * Opens or creates a file, to read and to write. Gives nothing if a live process on this machine has it.
 * @internal
 */
export async function openLocked(path: string): Promise<LockedFile | undefined> {
  const { O_RDWR, O_CREAT, O_NONBLOCK } = constants;
  let handle: FileHandle;
  try {
    handle = await open(path, O_RDWR | O_CREAT | (LOCKS_ON_OPEN ? O_EXLOCK | O_NONBLOCK : 0));
  } catch (error) {
    if (codeOf(error) === "EAGAIN") return undefined;
    throw error;
  }
  let server: Server | undefined;
  try {
    // By the file's identity, since links give it many paths.
    const { dev, ino } = await handle.stat({ bigint: true });
    if (!LOCKS_ON_OPEN) server = await claimName(`thoughtgraph-journal-${dev}-${ino}`);
  } catch (error) {
    // A sandbox may allow no such name. A second writer is then noticed when it writes.
    if (codeOf(error) === "EADDRINUSE") return handle.close().then(() => undefined);
  }
  return {
    handle,
    async close() {
      await new Promise((resolve) => (server ? server.close(resolve) : resolve(undefined)));
      await handle.close();
    },
  };
}
