/* SPDX-License-Identifier: MIT */
/* Runs a random scene on a rig, and cuts a failure down to size. */
#ifndef RANDOM_RUN_H
#define RANDOM_RUN_H

#include "rig.h"

/* Loads the scene and its memory timing. */
void random_run_load(struct rig *rig, uint32_t seed);

/* Shrinks the loaded scene if it fails on a new card, and returns whether it does. */
bool random_run_shrink(struct rig *rig, uint32_t seed);

/* Runs the loaded scene on a new card. */
bool random_run_alone(struct rig *rig, uint32_t seed);

#endif
