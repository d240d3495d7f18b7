// Node writes and reads a message in one go, which for a large pack would hold up every other request.
import { DefaultDeserializer, DefaultSerializer } from 'node:v8';
import { contentBytesOf } from '../core/files/held-content.ts';
import { FILES_PER_STEP, finishInTurns, type Steps } from '../core/files/steps.ts';
import { filesIn } from './message-files.ts';

const PIECE_BYTES = 1024 * 1024;

/** A whole message, or a piece of the bytes of a large one. */
type Frame<Message> = { readonly message: Message } | { readonly piece: Uint8Array; readonly totalBytes: number };

/** A child process, or `process` within one. */
interface Port {
  send?(frame: object, sent: (error: Error | null) => void): unknown;
}

/** Send one message at a time. If the other end has gone, the message is dropped. */
export async function sendTo(port: Port, message: object): Promise<void> {
  const send = (frame: Frame<object>): Promise<Error | null> => new Promise((sent) => port.send!(frame, sent));
  const batches = await finishInTurns(batchesOf(message));
  if (batches.length === 0) return void (await send({ message }));
  const bytes = await finishInTurns(write(message, batches));
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    if (await send({ piece: bytes.subarray(start, start + PIECE_BYTES), totalBytes: bytes.length })) return;
  }
}

export function receiveFrom<Message>(port: NodeJS.EventEmitter, receive: (message: Message) => void): void {
  let bytes: Buffer | undefined;
  let filled = 0;
  port.on('message', (frame: Frame<Message>) => {
    if ('message' in frame) return receive(frame.message);
    bytes ??= Buffer.allocUnsafeSlow(frame.totalBytes);
    bytes.set(frame.piece, filled);
    if ((filled += frame.piece.length) < bytes.length) return;
    void finishInTurns(read<Message>(bytes)).then(receive);
    [bytes, filled] = [undefined, 0];
  });
}

/** The message's files, a step's worth at a time. None if they do not fill one step. */
function* batchesOf(message: object): Steps<object[][]> {
  const { lists, contents } = filesIn(message);
  const batches: object[][] = [];
  let batch: object[] = [];
  let bytes = 0;
  for (const files of [...lists, ...contents]) {
    for (const file of files.values()) {
      bytes += contentBytesOf(file);
      if (batch.push(file) < FILES_PER_STEP && bytes < 4 * PIECE_BYTES) continue;
      batches.push(batch);
      [batch, bytes] = [[], 0];
      yield;
    }
    batch.push(files);
  }
  return batches;
}

/** A serializer writes each object once, so the message itself only refers to the files that went before it. */
function* write(message: object, batches: readonly object[][]): Steps<Buffer> {
  const serializer = new DefaultSerializer();
  serializer.writeHeader();
  serializer.writeUint32(batches.length);
  for (const batch of batches) {
    serializer.writeValue(batch);
    yield;
  }
  serializer.writeValue(message);
  return serializer.releaseBuffer();
}

function* read<Message>(bytes: Buffer): Steps<Message> {
  const deserializer = new DefaultDeserializer(bytes);
  deserializer.readHeader();
  for (let left = deserializer.readUint32(); left > 0; left--) {
    deserializer.readValue();
    yield;
  }
  return deserializer.readValue() as Message;
}
