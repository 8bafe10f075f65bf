/* SPDX-License-Identifier: MIT */
/*
 * libspriteengine: 2D games on the spriteengine card, or on its RTL in a desktop window.
 *
 * - Descriptors go by value, and an omitted field is a good default.
 * - A call that fails records an error, and returns NULL or false if it returns anything. Every
 *   call accepts a NULL handle, so a game may check once: see se_frame() and se_close().
 * - An asset can be freed at any time, even while a frame uses it. se_close() frees the rest.
 * - One thread at a time may use an engine and its assets.
 */
#ifndef SPRITEENGINE_H
#define SPRITEENGINE_H

#ifdef __cplusplus
extern "C" {
#endif

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(default)

#include "spriteengine/engine.h"
#include "spriteengine/image.h"
#include "spriteengine/draw.h"
#include "spriteengine/layer.h"
#include "spriteengine/map.h"
#include "spriteengine/sheet.h"
#include "spriteengine/text.h"
#include "spriteengine/input.h"
#include "spriteengine/schedule.h"
#include "spriteengine/collide.h"

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
