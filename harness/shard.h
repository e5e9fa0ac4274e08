/* Divides one device's units among shards. The division depends on the units and the count alone. */
#ifndef HARNESS_SHARD_H
#define HARNESS_SHARD_H

#include "harness/plan.h"

/* Sets each unit's `shard`, from 1 to `shards`. */
void shard_assign(struct unit *units, size_t count, unsigned shards);

#endif
