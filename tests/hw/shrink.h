/* SPDX-License-Identifier: MIT */
#ifndef SHRINK_H
#define SHRINK_H

#include "scene.h"

/* Simplifies a job in place for as long as it still fails. */
void shrink(struct scene *scene, bool (*fails)(void *opaque), void *opaque);

#endif
