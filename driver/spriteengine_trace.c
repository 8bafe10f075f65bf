// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Copyright The spriteengine authors */

#define CREATE_TRACE_POINTS
#include "spriteengine_trace.h"
