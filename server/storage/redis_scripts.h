/* The Lua that redis_store.c sends. Each runs as a whole, with nothing else between its steps. */
#pragma once

/* They take the same arguments, and give a StoreStatus, the size of the recording that is stored,
 * and whether the party has been erased. The first is far shorter, and serves for most writes:
 * those that touch no result and no party. */
extern const char WRITE_ROOM_SCRIPT[];
extern const char WRITE_RESULTS_SCRIPT[];

/* Gives {name, fence, checkpoint, content} for each room. */
extern const char READ_ROOMS_SCRIPT[];

/* They give the next key, the total or the cursor, and then {id, board, score, json, has_replay}
 * for each result. */
extern const char READ_SCORES_SCRIPT[];
extern const char READ_REPLAYS_SCRIPT[];
extern const char READ_ALL_RESULTS_SCRIPT[];

/* Gives the cursor, and then {id, json, written} for each party. */
extern const char READ_ALL_PARTIES_SCRIPT[];
/* Gives whether it has been erased, and its JSON. */
extern const char READ_PARTY_SCRIPT[];
/* Gives the recording, and the JSON of its result. */
extern const char READ_REPLAY_SCRIPT[];

/* Gives how many it removed. */
extern const char ERASE_SCRIPT[];
/* Gives 0 if it has no more to do. */
extern const char SWEEP_SCRIPT[];

/* room. It is one line, with no double quote. */
extern const char NOTE_CRASH_SCRIPT[];
