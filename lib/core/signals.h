/* SPDX-License-Identifier: MIT */
/*
 * SIGINT and SIGTERM end the loop, so that what follows it runs, unless the game handles them
 * itself. A second one ends even a game that is stuck.
 */
#ifndef SE_SIGNALS_H
#define SE_SIGNALS_H

#include <stdbool.h>

/* Returns which signals it caught, for se_signals_release(). */
unsigned int se_signals_catch(void);
void se_signals_release(unsigned int caught);

bool se_signals_want_quit(void);

#endif
