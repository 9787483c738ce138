/* A room's secrets: tokens, browsers' ids, the password and the hosts' keys. */
#pragma once

#include "server/room/state.h"

/* 32 hex digits that nobody can guess. */
void access_make_token(const Room *room, char token[TOKEN_SIZE]);

/* These give no digest for NULL or "". */
Digest access_digest(const Room *room, const char *secret);
/* An id that is always the same for that room and label, and that nobody can guess. */
void access_make_id(const Room *room, const char *label, char id[PARTY_ID_SIZE]);
Digest access_token_digest(const Room *room, const char *token);

/* "" takes it away. */
void access_set_password(Room *room, const char *password);
/* Whatever a phone's keyboard has made of it: see fold_password. `guess` may be NULL. */
bool access_is_password(const Room *room, const char *guess);

/* Makes a new host token. `guest` may be 0. A guest's earlier one stops working. */
void access_add_host(Room *room, uint32_t guest, char token[TOKEN_SIZE]);
void access_keep_host(Access *access, HostKey key);
void access_remove_host(Access *access, uint32_t guest);
/* NULL if there is none. */
HostKey *access_key_of(const Access *access, uint32_t guest);

void access_archive(Access *access, Archive *archive);
