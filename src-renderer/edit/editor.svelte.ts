import type { EditList, EditState, Operation } from '#service';
import { app, messageOf } from '../app/app.svelte.ts';
import { service } from '../app/connection.ts';

type Operations = readonly Operation[];

/** One demo's edit list. The service keeps the list; this keeps what it was, for undo and redo. */
export class Editor {
  static #latest: Editor | undefined;

  state = $state.raw<EditState>();
  /** Why the last request failed. */
  refusal = $state<string>();
  /** Where the stretch that is being marked starts. */
  mark = $state<number>();
  #past = $state.raw<readonly Operations[]>([]);
  #future = $state.raw<readonly Operations[]>([]);
  #waiting = $state(0);
  #queue: Promise<unknown> = Promise.resolve();

  private constructor(readonly path: string) {}

  /** The same editor while one demo stays open, so that a change of tab forgets nothing. */
  static of(path: string): Editor {
    if (Editor.#latest?.path !== path) Editor.#latest = new Editor(path);
    return Editor.#latest;
  }

  get isBusy(): boolean {
    return this.#waiting > 0;
  }

  get operations(): Operations {
    return this.state?.list.operations ?? [];
  }

  get canUndo(): boolean {
    return this.#past.length + this.operations.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  load(): Promise<boolean> {
    return this.#inTurn(async () => {
      const state = await service.openEdits(this.#subject);
      if (state.source.sha256 !== this.state?.source.sha256) this.#forget();
      this.state = state;
    });
  }

  /** Resolves to whether the operation was accepted. */
  add(operation: object): Promise<boolean> {
    return this.#change(() =>
      service.addEdit(this.#subject, this.#listOf(this.operations), operation),
    );
  }

  /** A run of episodes that are ticked the same way stays one entry. */
  setKept(episodeIndex: number, isKept: boolean): Promise<boolean> {
    const op = isKept ? 'restore-episodes' : 'drop-episodes';
    return this.#change(() => {
      const last = this.operations.at(-1);
      const earlier = last?.op === op ? `${last.episodes},` : '';
      const others = earlier ? this.operations.slice(0, -1) : this.operations;
      return this.#save([...others, { op, episodes: `${earlier}${episodeIndex + 1}` }]);
    });
  }

  remove(index: number): Promise<boolean> {
    return this.#change(() => this.#save(this.operations.filter((_, at) => at !== index)));
  }

  clear(): Promise<boolean> {
    return this.#change(() => this.#save([]));
  }

  /** Settles a list that was made before the file changed: it is meant for this one, or goes. */
  settle(isKept: boolean): Promise<boolean> {
    return this.#inTurn(async () => {
      const { list, source } = this.state!;
      const operations = isKept ? list.operations : [];
      this.state = await service.saveEdits(this.#subject, { ...list, operations, source });
      this.#forget();
    });
  }

  /** Further back than this run remembers, it takes off the last edit. */
  undo(): Promise<boolean> {
    return this.#inTurn(async () => {
      if (!this.canUndo) return;
      const undone = this.operations;
      this.state = await this.#save(this.#past.at(-1) ?? undone.slice(0, -1));
      this.#past = this.#past.slice(0, -1);
      this.#future = [...this.#future, undone];
    });
  }

  redo(): Promise<boolean> {
    return this.#inTurn(async () => {
      const [before, redone] = [this.operations, this.#future.at(-1)];
      if (!redone) return;
      this.state = await this.#save(redone);
      this.#past = [...this.#past, before];
      this.#future = this.#future.slice(0, -1);
    });
  }

  get #subject(): Parameters<typeof service.openEdits>[0] {
    return { path: this.path, choices: $state.snapshot(app.choices[this.path]) };
  }

  /** Earlier lists and the mark count steps of the file as it was. */
  #forget(): void {
    this.#past = this.#future = [];
    this.mark = undefined;
  }

  #listOf(operations: Operations): EditList {
    const { list, source } = this.state!;
    return { ...list, operations, source: list.source ?? source };
  }

  #save(operations: Operations): Promise<EditState> {
    return service.saveEdits(this.#subject, this.#listOf(operations));
  }

  #change(request: () => Promise<EditState>): Promise<boolean> {
    return this.#inTurn(async () => {
      const before = this.operations;
      this.state = await request();
      this.#past = [...this.#past, before];
      this.#future = [];
    });
  }

  /** Each request builds on the list that the one before it left. */
  async #inTurn(work: () => Promise<void>): Promise<boolean> {
    this.#waiting++;
    const turn = this.#queue.then(work).then(() => undefined, messageOf);
    this.#queue = turn;
    this.refusal = await turn;
    this.#waiting--;
    return this.refusal === undefined;
  }
}
