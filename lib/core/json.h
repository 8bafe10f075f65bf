/* SPDX-License-Identifier: MIT */
#ifndef SE_JSON_H
#define SE_JSON_H

#include <jansson.h>
#include <spriteengine.h>

/* Parses a file's text, which ends in a NUL and may start with a byte-order mark. */
json_t *se_json_parse(se_engine *se, const char *path, char *text, size_t size);

#endif
