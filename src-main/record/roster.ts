import type { Behavior, Entry } from '../unity/behaviors.ts';

/** An agent as a person thinks of it: the same one across episodes, whatever id Unity gives it. */
export interface Seat {
  readonly number: number;
  readonly behavior: Behavior;
  agentId: number;
  groupId: number;
  /** Of the episode in progress, or of the last until the next begins. */
  episodeReturn: number;
  totalReturn: number;
  /** Every member of a group is told the group's reward. */
  groupReturn: number;
  isBetweenEpisodes: boolean;
  /** Rises with each episode that begins. */
  episodeNumber: number;
}

export interface Returns {
  readonly total: number;
  readonly behaviors: readonly { readonly name: string; readonly totalReturn: number }[];
  readonly groups: readonly { readonly id: number; readonly totalReturn: number }[];
}

class BehaviorSeats {
  readonly byId = new Map<number, Seat>();
  /** Seats whose episode has ended, oldest first. */
  readonly waiting = new Set<Seat>();
  /** The id that each seat had before a newcomer took it, in case that agent was only resting. */
  readonly byFormerId = new Map<number, Seat>();
  readonly formerIds = new Map<Seat, number>();
}

/**
 * Seats agents and sums their rewards. Nothing in the protocol links an old id to a new one, so a
 * new id takes the seat that has waited longest.
 */
export class Roster {
  readonly seats: Seat[] = [];
  readonly #byBehavior = new Map<Behavior, BehaviorSeats>();

  /** The seat of each entry of one message. */
  seat(entries: readonly Entry[]): Map<Entry, Seat> {
    // Newcomers go last, so that none takes the seat of an agent that is back in this message.
    const claim = ({ behavior, record }: Entry): number => {
      const { byId, byFormerId } = this.#seatsOf(behavior);
      return byFormerId.has(record.agentId) ? 0 : byId.has(record.agentId) ? 1 : 2;
    };
    const ordered = [...entries].sort((a, b) => claim(a) - claim(b));
    return new Map(ordered.map((entry) => [entry, this.#admit(entry)]));
  }

  /** After a reset, which ends every episode without saying so. */
  restart(): void {
    for (const seat of this.seats) this.#rest(seat);
  }

  forgetReturns(): void {
    for (const seat of this.seats) seat.episodeReturn = seat.totalReturn = seat.groupReturn = 0;
  }

  get returns(): Returns {
    const behaviors = new Map<string, number>();
    const groups = new Map<number, number>();
    for (const { behavior, totalReturn, groupId, groupReturn } of this.seats) {
      behaviors.set(behavior.spec.name, (behaviors.get(behavior.spec.name) ?? 0) + totalReturn);
      // The member that has been there longest has heard of the most.
      const isFuller = Math.abs(groupReturn) >= Math.abs(groups.get(groupId) ?? 0);
      if (groupId !== 0 && isFuller) groups.set(groupId, groupReturn);
    }
    return {
      total: [...behaviors.values()].reduce((sum, value) => sum + value, 0),
      behaviors: [...behaviors].map(([name, totalReturn]) => ({ name, totalReturn })),
      groups: [...groups].map(([id, totalReturn]) => ({ id, totalReturn })),
    };
  }

  #admit({ behavior, record }: Entry): Seat {
    const seats = this.#seatsOf(behavior);
    const seat = seats.byId.get(record.agentId) ?? this.#seatNewcomer(behavior, record.agentId);
    if (seat.isBetweenEpisodes && !record.isDone) {
      seat.isBetweenEpisodes = false;
      seat.episodeReturn = 0;
      seat.episodeNumber++;
      seats.waiting.delete(seat);
    }
    seat.episodeReturn += record.reward;
    seat.totalReturn += record.reward;
    seat.groupReturn += record.groupReward;
    seat.groupId = record.groupId || seat.groupId;
    if (record.isDone) this.#rest(seat);
    return seat;
  }

  #seatNewcomer(behavior: Behavior, agentId: number): Seat {
    const seats = this.#seatsOf(behavior);
    const reclaimed = seats.byFormerId.get(agentId);
    const [longestWaiting] = seats.waiting;
    const seat = reclaimed ?? longestWaiting;
    if (!seat) return this.#addSeat(behavior, agentId);

    seats.byFormerId.delete(seats.formerIds.get(seat) ?? Number.NaN);
    if (reclaimed) {
      // Whoever sat there meanwhile was another agent after all.
      const other = this.#addSeat(behavior, seat.agentId);
      other.episodeReturn = other.totalReturn = seat.episodeReturn;
      seat.totalReturn -= seat.episodeReturn;
      if (seat.isBetweenEpisodes) this.#rest(other);
      seat.isBetweenEpisodes = true;
    } else {
      seats.byId.delete(seat.agentId);
      seats.byFormerId.set(seat.agentId, seat);
      seats.formerIds.set(seat, seat.agentId);
    }
    seat.agentId = agentId;
    seats.byId.set(agentId, seat);
    return seat;
  }

  #addSeat(behavior: Behavior, agentId: number): Seat {
    const seat = {
      number: this.seats.length + 1,
      behavior,
      agentId,
      groupId: 0,
      episodeReturn: 0,
      totalReturn: 0,
      groupReturn: 0,
      isBetweenEpisodes: false,
      episodeNumber: 1,
    };
    this.seats.push(seat);
    this.#seatsOf(behavior).byId.set(agentId, seat);
    return seat;
  }

  #rest(seat: Seat): void {
    seat.isBetweenEpisodes = true;
    this.#seatsOf(seat.behavior).waiting.add(seat);
  }

  #seatsOf(behavior: Behavior): BehaviorSeats {
    const seats = this.#byBehavior.get(behavior) ?? new BehaviorSeats();
    this.#byBehavior.set(behavior, seats);
    return seats;
  }
}
