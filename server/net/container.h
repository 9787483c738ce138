/* What running in a container does to addresses. */
#pragma once

#include "server/net/address.h"

/* Its own addresses and port then mean nothing outside. */
bool container_is_here(void);

/* The private addresses from which a client of a published port may seem to come, wherever it is.
 * Docker relays some connections from the container's gateway, and a rootless engine may from the
 * container's own address. Empty outside a container. */
AddressSet container_relays(void);
