/* The Lua that redis_store.c sends. Each runs as a whole, with nothing else between its steps. */
#pragma once

/* Gives a StoreStatus, and the size of the recording that is stored. */
extern const char WRITE_ROOM_SCRIPT[];

/* Gives {name, fence, checkpoint, content} for each room. */
extern const char READ_ROOMS_SCRIPT[];

/* They give the next key, or the total, and then {id, board, score, json, has_replay} for each
 * result. */
extern const char READ_SCORES_SCRIPT[];
extern const char READ_REPLAYS_SCRIPT[];

/* Gives how many it removed. */
extern const char ERASE_SCRIPT[];
