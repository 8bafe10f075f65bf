// SPDX-License-Identifier: GPL-2.0-or-later
#include "qemu/osdep.h"
#include <dlfcn.h>
#include "qapi/error.h"

#include "card.h"

bool spriteengine_load_model(SpriteEngineModel *model, const char *path, Error **errp)
{
	void *library = dlopen(path, RTLD_NOW);

	if (!library)
		goto fail;
#define X(name)                                        \
	model->name = dlsym(library, "se_sim_" #name); \
	if (!model->name)                              \
		goto fail;
	SPRITEENGINE_MODEL_CALLS(X)
#undef X
	return true;

fail:
	error_setg(errp, "cannot load the card's model: %s", dlerror());
	error_append_hint(errp, "Name the library with model=PATH.\n");
	return false;
}
