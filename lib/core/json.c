/* SPDX-License-Identifier: MIT */
#include "core/json.h"

#include "core/error.h"
#include "core/file.h"

json_t *se_json_parse(se_engine *se, const char *path, char *text, size_t size)
{
	const char *start = se_after_bom(text);
	json_error_t error;
	json_t *root = json_loadb(start, size - (start - text), JSON_REJECT_DUPLICATES, &error);

	if (!root)
		se_fail(se, "%s:%d: %s", path, error.line, error.text);
	return root;
}
